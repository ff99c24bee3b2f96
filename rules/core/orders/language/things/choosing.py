"""Which piece or terrain a description means. Where two would do equally well, the player is asked."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeAlias

from rules.core.geometry.board import Terrain
from rules.core.model.base import Syntax
from rules.core.offers.naming import of_sort, typed_name
from rules.core.offers.refusals import NothingToChoose, NotYourFigure
from rules.core.orders.language.things.description import Description, Side, Thing, pieces_among, shares_an_id
from rules.core.orders.language.things.ranking import shortlist
from rules.core.orders.language.things.viewpoint import MOST_OFFERED, Viewpoint, asking
from rules.core.orders.language.words import Words
from rules.core.state.pieces import Piece

NEAREST_ENEMY: Syntax = "nearest enemy"
_CLEARLY_NEARER = 2
"""How many times as far off the next must be, for `the thug` to mean the nearest."""
_CLEARLY_NEARER_TERRAIN, _AT_HAND_INCHES = 3, 3
"""The same for terrain that is not at hand, since players walk further to a house than to a thug."""

Usable: TypeAlias = Callable[[Piece], bool]
"""Whether the order could be carried out on a piece."""


def choose_figures(view: Viewpoint, found: Description) -> list[Piece]:
    """The seat's own figures that a sentence is about."""
    pieces = pieces_among(found.things)
    own = [piece for piece in pieces if (piece.owner if piece.out else piece.controller) == view.seat]
    if not own or found.side is Side.ENEMY:
        theirs, names = found.named or pieces[0], tuple(piece.name for piece in view.world.commanded_by(view.seat))
        raise NotYourFigure(theirs.name, theirs.controller, names)
    fitting = pieces_among(shortlist(view, found, own))
    if found.plural and found.count not in (None, len(fitting)):
        sets = [*combinations(fitting, found.count or 0)] or [tuple(fitting)]
        readings = [" & ".join(map(typed_name, each)) for each in sets[:MOST_OFFERED]]
        raise asking(found.words, {each: each for each in readings})
    if len(fitting) > 1 and not found.plural:
        raise view.which(found, fitting)
    return fitting


def choose_one(view: Viewpoint, found: Description, lean: Side, usable: Usable | None = None) -> Thing:
    """`lean` is the side that the verb is for."""
    things = shortlist(view, found, _on_its_side(view, found, lean))
    possible = [thing for thing in things if usable and things[1:] and (isinstance(thing, Terrain) or usable(thing))]
    things = possible or things
    if len(things) == 1:
        return things[0]
    things = sorted(things, key=view.distance)
    any_will_do = found.is_anybody_at_all and view.is_enemy(things[0])
    # Of two enemies that could both be attacked, being nearer does not make one the target.
    is_afar = view.is_enemy(things[0]) and view.distance(things[0]) > view.world.board.inch
    are_both_targets = possible and is_afar and not found.bare
    if any_will_do or (_first_stands_out(view, things) and not (found.colour or are_both_targets)):
        return things[0]
    named = [thing for thing in things if shares_an_id(thing, view.mentioned[-2:])]
    if len(named) == 1 and found.sort and not (found.colour or found.ranks or found.plural):
        return named[0]
    raise view.which(found, things)


def choose_among(view: Viewpoint, words: Words, things: Sequence[Thing]) -> Thing:
    """The one that stands out, for words that say no more than `him` does."""
    return choose_one(view, Description(words, [*things]), Side.EITHER)


def left_open(view: Viewpoint, found: Description, lean: Side) -> Syntax | None:
    """`nearest enemy` or the like, for a description that is best settled when its order runs."""
    side = found.side or lean
    is_for_an_enemy = side is Side.ENEMY or (side is Side.EITHER and found.is_anybody_at_all)
    is_the_nearest = found.ranks == ["nearest"] or (found.is_anybody_at_all and not found.ranks)
    if not (is_for_an_enemy and is_the_nearest) or found.beside or found.number:
        return None
    enemies = [thing for thing in found.things if view.is_enemy(thing)]
    everyone = [piece for piece in view.world.pieces() if view.is_enemy(piece) and not piece.group]
    if enemies and len(enemies) == len(of_sort(found.sort, everyone) if found.sort else everyone):
        return f"{NEAREST_ENEMY} {found.sort}".strip()
    return None


def _first_stands_out(view: Viewpoint, things: Sequence[Thing]) -> bool:
    nearest, second = map(view.distance, things[:2])
    is_a_walk = isinstance(things[0], Terrain) and nearest > _AT_HAND_INCHES * view.world.board.inch
    clearly = _CLEARLY_NEARER_TERRAIN if is_a_walk else _CLEARLY_NEARER
    are_on_one_side = len({view.side_of(thing) for thing in things}) == 1
    return are_on_one_side and second > nearest * clearly + view.world.board.inch / 2


def _on_its_side(view: Viewpoint, found: Description, lean: Side) -> list[Thing]:
    things, side = found.things, found.side or lean
    others = [thing for thing in things if not view.is_actor(thing)] or things
    if side is Side.EITHER:
        return [found.named] if found.named and found.bare and found.named in others else others
    fitting = [thing for thing in others if view.side_of(thing) in (side, None)]
    if fitting := fitting or [thing for thing in things if view.side_of(thing) is side]:
        return fitting
    if found.side:
        raise NothingToChoose(found.words.said)
    if len(things) == 1 and not found.sort:
        return things
    raise view.which(found, view.present(things))
