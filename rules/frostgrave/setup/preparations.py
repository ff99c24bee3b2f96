"""Which spells and scrolls a warband tries before a game, and in what order."""

from rules.core.effects.nodes import Step, within_nodes
from rules.core.language.lasting import THIS, Give
from rules.core.language.roles import IT
from rules.core.model.base import SeatId
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.figures import SPELL, counted, figures, figures_of, full_health, is_caster
from rules.frostgrave.magic import enlisting, scrolls
from rules.frostgrave.magic.aiming import Aiming, is_true_of
from rules.frostgrave.moments import Invoked, Prepared
from rules.frostgrave.mutations.onset import apply_new_mutations
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.setup.preparing_steps import Enlist
from rules.frostgrave.state import Play, View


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
    if spell not in view.content:
        return False
    entry, _ = view.amended(view.content[spell], Prepared(piece=caster, entry=spell))
    if f"on {Prepared.name}" not in entry.clauses:
        return False
    needs = Aiming(view, caster, view.content[spell]).profile.needs
    enlists = any(isinstance(node, Enlist) for node in within_nodes(view.vocabulary.steps_on(entry, Prepared.name)))
    if enlists and not enlisting.has_roster(view, caster.owner or ""):
        return False
    borne = caster.effect(spell) and any(map(_gives_itself, view.vocabulary.steps_on(entry, Invoked.name)))
    return not borne and is_true_of(view, entry, needs, caster, caster)


def _gives_itself(step: Step) -> bool:
    return isinstance(step, Give) and step.give == THIS and step.to == IT and not step.everywhere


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
