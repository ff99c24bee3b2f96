"""What Frostgrave does around every rule, so that no entry need say it."""

from rules.core.effects.held_effect import HeldEffect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.collapses import with_falls
from rules.frostgrave.effects.rewards import is_between_games
from rules.frostgrave.effects.scopes import Playing, Seeing
from rules.frostgrave.figures import SPELL, full_health, health
from rules.frostgrave.moments import Invoked, SpellLanding
from rules.frostgrave.rosters.warband import figure_id
from rules.frostgrave.state import Play


def tidy_after(play: Play, held: HeldEffect) -> None:
    """An effect takes with it the Health and the spells that it gave, and whoever stood on its terrain falls."""
    if piece := held.bearer:
        if "value health" in held.entry.clauses:
            piece.counters["health"] = min(health(piece), full_health(play, piece))
        for key, before in held.effect.memory.items():
            if key.startswith(SPELL):
                piece.counters.pop(key, None)
                piece.counters |= {key: before} if before and isinstance(before, int) else {}
    if terrain := held.effect.terrain:
        held.effect.terrain = []
        with with_falls(play):
            play.remove_terrain(*terrain)


def remembered_member(scope: Seeing, key: str) -> Piece | None:
    """The figure in a game of a comrade whom the bearer remembered between games."""
    state, bearer = scope.world.state, scope.owner
    if bearer is None or is_between_games(scope):
        return None
    namesakes = (state.pieces.get(each) for each, name in state.members.items() if figure_id(name) == key)
    return next((piece for piece in namesakes if piece and piece.owner == bearer.owner), None)


def reached_by_spell(scope: Playing, piece: Piece) -> Piece | None:
    """The figure that a step is done to. The first time that another's spell reaches one, it may shed it or turn it."""
    moment = scope.moment
    if not isinstance(moment, Invoked) or piece is moment.piece or scope.held.entry.kind != "spell" or not piece.side:
        return piece
    if piece.id not in moment.landed_on:
        landing = scope.world.announce(SpellLanding(piece=piece, other=moment.piece, entry=moment.entry))
        moment.landed_on[piece.id] = None if landing.cancelled else landing.instead or piece
        if landing.instead:
            moment.landed_on.setdefault(landing.instead.id, landing.instead)
    reached = moment.landed_on[piece.id]
    return reached if reached and not reached.out else None
