"""Spells that are cast before a game. They cannot be empowered, and failing one does no harm."""

from collections.abc import Mapping

from rules.core.effects.vocabulary import HeldEffect
from rules.core.model.base import SeatId
from rules.core.model.text_keys import Text, text_key
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.events import Noted, SpellRolled
from rules.frostgrave.figures import SPELL, counted, figures, figures_of, full_health, give, is_caster
from rules.frostgrave.magic import enlisting, scrolls
from rules.frostgrave.magic.aim_parameters import illusions
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.magic.conditions import failed_test
from rules.frostgrave.moments import VOCABULARY, Invocation, Invoked, Practised, Prepared
from rules.frostgrave.mutations.onset import apply_new_mutations
from rules.frostgrave.profiles import ItemProfile, SpellProfile
from rules.frostgrave.rosters.catalogue import playable
from rules.frostgrave.rosters.legality import has_room
from rules.frostgrave.rosters.naming import described, named_recruit
from rules.frostgrave.rosters.ranks import may_bond
from rules.frostgrave.rosters.warband import Item
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import PREPARING

_WAIVE = "none"


def plan(play: Play) -> None:
    """List the spells to try: each once for each spellcaster, starting with any that helps the rest.

    A scenario that fixes the size of a warband has none.
    """
    state = play.state
    for caster in () if scenario(play).soldiers else filter(is_caster, figures(play)):
        tried = state.warbands[caster.owner].interlude.tried if caster.owner in state.warbands else []
        spells = [spell for spell in counted(caster, SPELL) if (caster.kind, spell) not in tried]
        spells.sort(key=lambda spell: not _helps_the_rest(play, spell))
        state.unprepared += [(caster.id, spell) for spell in spells if _fits(play, caster, spell)]


def _helps_the_rest(view: View, spell: str) -> bool:
    return spell in view.content.concerning("value casting")


def _untried(view: View, seat: SeatId) -> list[Prepared]:
    own = {piece.id: piece for piece in figures_of(view, seat)}
    return [Prepared(piece=own[caster], entry=spell) for caster, spell in view.state.unprepared if caster in own]


def _readable(view: View, seat: SeatId) -> list[Prepared]:
    """The scrolls that could be read before the game.

    Any spellcaster may read any scroll that the warband has, and each comes first for those that it carries.
    """
    casters = [] if scenario(view).soldiers else [piece for piece in figures_of(view, seat) if is_caster(piece)]
    pairs = [(caster, spell) for caster in casters for spell in scrolls.carried_by(view, caster)]
    pairs += [(caster, spell) for caster in casters for spell in scrolls.owned(view, seat)]
    return [
        Prepared(piece=caster, entry=spell, from_scroll=True)
        for caster, spell in pairs
        if _fits(view, caster, spell) and view.content.profile(spell, SpellProfile).before_game
    ]


def choices(view: View, seat: SeatId) -> dict[str, Prepared]:
    """Each spell and scroll that is left, with the first spellcaster who can try it."""
    found: dict[str, Prepared] = {}
    for each in (*_untried(view, seat), *_readable(view, seat)):
        found.setdefault(scrolls.FROM_SCROLL * each.from_scroll + each.entry, each)
    return found


def _fits(view: View, caster: Piece, spell: str) -> bool:
    if spell not in view.content or f"on {Prepared.name}" not in view.content[spell].clauses:
        return False
    entry, needs = view.content[spell], view.content.profile(spell, SpellProfile).needs
    if any(clause.do == "enlist" for clause in entry.react) and not enlisting.has_roster(view, caster.owner or ""):
        return False
    borne = caster.effect(spell) and any(clause.do == "bestow" for clause in entry.react)
    return not (borne or failed_test(view, entry, needs, caster, caster))


def prepare(play: Play, seat: SeatId) -> None:
    """Try whatever is left, making the sensible choices."""
    _read_carried(play, seat, helpers=True)
    while left := _untried(play, seat):
        attempt(play, left[0])
    _read_carried(play, seat, helpers=False)
    play.state.brought.pop(seat, None)


def _read_carried(play: Play, seat: SeatId, *, helpers: bool) -> None:
    """Have each spellcaster read the scrolls that it carries, where that does good and they are no use in the game."""
    for each in {(each.user.id, each.entry): each for each in _readable(play, seat)}.values():
        caster, spell = each.user, each.entry
        if (
            helpers == _helps_the_rest(play, spell)
            and spell in scrolls.carried_by(play, caster)
            and not play.content.profile(spell, SpellProfile).in_game
            and _fits(play, caster, spell)
        ):
            attempt(play, each)


def attempt(play: Play, moment: Prepared) -> None:
    if not moment.from_scroll:
        play.state.unprepared.remove((moment.user.id, moment.entry))
    before = {piece.id: full_health(play, piece) for piece in figures(play)}
    play.invoke(moment.entry, moment)
    # One zombie or illusion is all that a warband may have, so a success can rule out another try.
    left = [(play.state.pieces.get(key), each) for key, each in play.state.unprepared]
    play.state.unprepared = [(piece.id, each) for piece, each in left if piece and _fits(play, piece, each)]
    apply_new_mutations(play)
    for piece in figures(play):  # Health that is gained now, as from a Familiar, is there from the start.
        piece.counters["health"] += full_health(play, piece) - before.get(piece.id, full_health(play, piece))


def _succeeds(play: Play, moment: Invocation, penalty: int = 0, making: str = "") -> bool:
    caster, name = moment.user, play.content[moment.entry].name
    if isinstance(moment, Prepared) and moment.from_scroll:
        scrolls.use_up(play, caster, moment.entry)
        play.emit(SpellRolled(caster=caster.ref, spell=name, roll=None, needed=0, cast=True, before_game=True))
        return True
    roll = casting_bonus(play, moment).plus(making, -penalty).on(play.roll("casting", D20))
    needed = counted(caster, SPELL)[moment.entry]
    cast = roll.total >= needed
    play.emit(SpellRolled(caster=caster.ref, spell=name, roll=roll, needed=needed, cast=cast, before_game=True))
    play.announce(Practised(piece=caster))
    return cast


def choose(play: Play, moment: Invocation, choices: Mapping[str, Text], newcomer: str = "") -> str:
    """Ask for one of the `choices`, of which the first is the sensible one.

    With a `newcomer`, the choice is of who makes way for it.
    """
    facts = {"about": play.content[moment.entry].name, "newcomer": newcomer}
    question = Question(
        topic=PREPARING.name,
        choices=dict(choices),
        sensible=next(iter(choices)),
        subject=moment.user.ref,
        facts={**facts},
    )
    return play.ask(moment.user.controller if moment.attended else None, question)


@VOCABULARY.reaction
def cast_beforehand(play: Play, held: HeldEffect, moment: Invocation) -> None:
    """Try a spell before the game. On a success it does what it would in a game."""
    if _succeeds(play, moment):
        chooses = play.content.profile(moment.entry, SpellProfile).target == "soldier"
        choice = choose(play, moment, illusions(play)) if chooses else None
        standing = {piece.id for piece in figures(play)}
        play.invoke(
            moment.entry, Invoked(piece=moment.user, entry=moment.entry, choice=choice, attended=moment.attended)
        )
        for piece in (each for each in figures(play) if each.id not in standing):
            enlisting.bind(play, piece, moment.entry)


@VOCABULARY.reaction
def reveal_secret(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if _succeeds(play, moment) and moment.user.owner:
        play.state.reports[moment.user.owner].secrets_revealed += 1


@VOCABULARY.reaction
def brew(play: Play, held: HeldEffect, moment: Invocation) -> None:
    """Try to brew a lesser potion, which its brewer carries into this game and takes home if it is not used."""
    if _succeeds(play, moment):
        lesser = [
            entry
            for entry in playable(play.content, "potion")
            if not play.content.profile(entry.id, ItemProfile).greater
        ]
        potion = choose(play, moment, {entry.id: entry.name for entry in lesser})
        give(play.content, moment.user, Item(id=potion))
        play.state.brewed.append((moment.user.id, potion))
        play.emit(Noted(what="brewed", piece=moment.user.ref, detail=play.content[potion].name))


@VOCABULARY.reaction
def enlist(play: Play, held: HeldEffect, moment: Invocation, penalties: dict[str, int], bond: str = "") -> None:
    """Try to add a creature to the warband for good. If there is no place for it, only its player can make one.

    With a `bond`, it bears that effect, and there can be only one for each spellcaster.
    """
    caster, content = moment.user, play.content
    warband = enlisting.roster_of(play, caster.owner or "")
    newcomers = {kind: named_recruit(content[kind], warband, content) for kind in penalties}
    free = [kind for kind, newcomer in newcomers.items() if has_room(warband, newcomer, content)]
    bonded = bond and not may_bond(warband, caster.kind, bond)
    if bonded or not (free or moment.attended):
        last = all(each.entry != moment.entry for each in _untried(play, caster.owner or ""))
        if moment.attended or (last and not bonded):
            play.emit(Noted(what="no-room", piece=caster.ref, detail=held.entry.name))
        return
    waive, labels = (
        {_WAIVE: text_key("frostgrave.dont-cast-it")},
        {kind: content[kind].name for kind in (*free, *penalties)},
    )
    kind = choose(play, moment, {**labels, **waive} if free else {**waive, **labels})
    if kind == _WAIVE:
        return
    newcomer, leaver = newcomers[kind], None
    if kind not in free:
        able = [each for each in warband.soldiers if has_room(warband, newcomer, content, each)]
        names = {f"soldier-{number}": each.name for number, each in enumerate(able)}
        shown = {key: described(warband, name, content) for key, name in names.items()}
        if (
            key := choose(play, moment, {_WAIVE: text_key("frostgrave.nobody-dont-cast-it")} | shown, labels[kind])
        ) == _WAIVE:
            return
        leaver = warband.named(names[key])
    if _succeeds(play, moment, penalties[kind], labels[kind]):
        if bond:
            newcomer.effects, newcomer.master = [bond], caster.kind
        enlisting.join(play, caster, newcomer, leaver)
