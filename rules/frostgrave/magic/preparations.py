"""Spells that are cast before a game. They cannot be empowered, and failing one does no harm."""

from collections.abc import Mapping

from rules.core.effects.instance import Effect
from rules.core.effects.registry import Held
from rules.core.model import SeatId
from rules.core.pieces import Piece
from rules.core.questions import Question
from rules.frostgrave.battle.damage import SUMMONED
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.events import Noted, SpellRolled
from rules.frostgrave.figures import APPRENTICE, SPELL, counted, figures, figures_of, full_health, give, is_caster
from rules.frostgrave.magic.aims import illusions
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.magic.conditions import failed_test
from rules.frostgrave.magic.conjuring import beside, conjure
from rules.frostgrave.moments import VOCABULARY, Invocation, Invoked, Practised, Prepared
from rules.frostgrave.mutations.growth import take_hold
from rules.frostgrave.profiles import FigureProfile, ItemProfile, SpellProfile
from rules.frostgrave.state import Play, View
from rules.frostgrave.table.scenario import scenario
from rules.frostgrave.topics import PREPARING
from rules.frostgrave.warbands.catalogue import playable
from rules.frostgrave.warbands.legality import outfit_problems
from rules.frostgrave.warbands.text import recruit
from rules.frostgrave.warbands.warband import MOST_SOLDIERS, MOST_SPECIALISTS, Item

_WAIVE = "none"


def plan(play: Play) -> None:
    """Each spellcaster may try each such spell once, starting with any that helps the rest.

    A scenario that fixes the size of a warband has none.
    """
    state = play.state
    for caster in () if scenario(play).soldiers else filter(is_caster, figures(play)):
        tried = state.warbands[caster.owner].interlude.tried if caster.owner in state.warbands else []
        spells = [spell for spell in counted(caster, SPELL) if (caster.kind, spell) not in tried]
        spells.sort(key=lambda spell: spell not in play.content.concerning("value casting"))
        state.unprepared += [(caster.id, spell) for spell in spells if _fits(play, caster, spell)]


def due(view: View, seat: SeatId) -> list[tuple[Piece, str]]:
    own = {piece.id: piece for piece in figures_of(view, seat)}
    return [(own[caster], spell) for caster, spell in view.state.unprepared if caster in own]


def _fits(view: View, caster: Piece, spell: str) -> bool:
    if spell not in view.content or f"on {Prepared.name}" not in view.content[spell].clauses:
        return False
    return not failed_test(view, view.content[spell], view.content.profile(spell, SpellProfile).needs, caster, caster)


def prepare(play: Play, seat: SeatId) -> None:
    """Try whatever is left, making the sensible choices."""
    while left := due(play, seat):
        attempt(play, *left[0])


def attempt(play: Play, caster: Piece, spell: str, *, attended: bool = False) -> None:
    play.state.unprepared.remove((caster.id, spell))
    before = {piece.id: full_health(play, piece) for piece in figures(play)}
    play.invoke(spell, Prepared(piece=caster, entry=spell, attended=attended))
    # One zombie or illusion is all that a warband may have, so a success can rule out another try.
    left = [(play.state.pieces.get(key), each) for key, each in play.state.unprepared]
    play.state.unprepared = [(piece.id, each) for piece, each in left if piece and _fits(play, piece, each)]
    take_hold(play)
    for piece in figures(play):  # Health that is gained now, as from a Familiar, is there from the start.
        piece.counters["health"] += full_health(play, piece) - before.get(piece.id, full_health(play, piece))


def _succeeds(play: Play, moment: Invocation, penalty: int = 0, making: str = "") -> bool:
    caster = moment.user
    roll = casting_bonus(play, moment).plus(making, -penalty).on(play.roll("casting", D20))
    needed, name = counted(caster, SPELL)[moment.entry], play.content[moment.entry].name
    cast = roll.total >= needed
    play.emit(SpellRolled(caster=caster.ref, spell=name, roll=roll, needed=needed, cast=cast, before_game=True))
    play.announce(Practised(piece=caster))
    return cast


def choose(play: Play, moment: Invocation, choices: Mapping[str, str], newcomer: str = "") -> str:
    """The first is the sensible one. With a `newcomer`, the choice is of who makes way for it."""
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
def cast_beforehand(play: Play, held: Held, moment: Invocation) -> None:
    """On a success it does what it would in a game."""
    if _succeeds(play, moment):
        chooses = play.content.profile(moment.entry, SpellProfile).target == "soldier"
        choice = choose(play, moment, illusions(play)) if chooses else None
        play.invoke(
            moment.entry, Invoked(piece=moment.user, entry=moment.entry, choice=choice, attended=moment.attended)
        )


@VOCABULARY.reaction
def reveal_secret(play: Play, held: Held, moment: Invocation) -> None:
    if _succeeds(play, moment) and moment.user.owner:
        play.state.reports[moment.user.owner].secrets_revealed += 1


@VOCABULARY.reaction
def brew(play: Play, held: Held, moment: Invocation) -> None:
    """A lesser potion, which its brewer carries into this game and takes home if it is not used."""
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
def enlist(play: Play, held: Held, moment: Invocation, penalties: dict[str, int], bond: str = "") -> None:
    """A creature joins for good, in a free place or that of a soldier who cost nothing.

    With a `bond`, it bears that effect, and there can be only one for each spellcaster.
    """
    caster = moment.user
    band = [piece for piece in figures_of(play, caster.owner) if piece.id in play.state.members]
    soldiers = [piece for piece in band if not is_caster(piece)]
    spare = [piece for piece in soldiers if _is_spare(play, piece)] if len(soldiers) >= MOST_SOLDIERS else None
    if spare == [] or (bond and sum(bool(piece.effect(bond)) for piece in soldiers) > (caster.kind == APPRENTICE)):
        if moment.attended:
            play.emit(Noted(what="no-room", piece=caster.ref, detail=held.entry.name))
        return
    roomy = sum(_profile(play, piece).specialist for piece in soldiers) < MOST_SPECIALISTS
    kinds = [kind for kind in penalties if roomy or not play.content.profile(kind, FigureProfile).specialist]
    kind = choose(play, moment, {kind: play.content[kind].name for kind in kinds} | {_WAIVE: "Don't cast it"})
    leaver = None
    if spare and kind != _WAIVE:
        names = {piece.id: piece.name for piece in reversed(spare)} | {_WAIVE: "Nobody: don't cast it"}
        leaver = choose(play, moment, names, play.content[kind].name)
    if _WAIVE not in (kind, leaver) and _succeeds(play, moment, penalties[kind], play.content[kind].name):
        if caster.owner in play.state.warbands:
            play.state.soldiers_before.setdefault(caster.owner, list(play.state.warbands[caster.owner].soldiers))
        if leaver:
            _dismiss(play, play.piece(leaver))
        _join(play, caster, kind, bond)


def _profile(play: Play, piece: Piece) -> FigureProfile:
    return play.content.profile(piece.profile or "", FigureProfile)


def _is_spare(play: Play, piece: Piece) -> bool:
    warband = play.state.warbands.get(piece.owner or "")
    laden = warband and any(
        each.items or each.effects for each in warband.soldiers if each.name == play.state.members[piece.id]
    )
    return _profile(play, piece).cost == 0 and not laden


def _dismiss(play: Play, piece: Piece) -> None:
    name = play.state.members.pop(piece.id)
    if warband := play.state.warbands.get(piece.owner or ""):
        warband.soldiers = [soldier for soldier in warband.soldiers if soldier.name != name]
    play.emit(Noted(what="made-way", piece=piece.ref))
    play.delete(piece)


def _join(play: Play, caster: Piece, kind: str, bond: str) -> None:
    piece = conjure(play, kind, beside(play, caster), maker=caster, loyal=True)
    if piece is None:
        return
    piece.set_status(SUMMONED, on=False)
    piece.effects += [Effect(definition=bond)] if bond else []
    play.emit(Noted(what="joined", piece=piece.ref))
    warband = play.state.warbands.get(caster.owner or "")
    member = recruit(play.content[kind], warband.members if warband else ())
    member.effects = [bond] if bond else []
    play.state.members[piece.id] = member.name
    if warband:
        # Those who stayed at home keep their places, so the newcomer may have to leave after this game.
        warband.add(member)
        if any(fault.why in ("soldiers", "specialists") for fault in outfit_problems(warband, play.content)):
            warband.remove(member)
