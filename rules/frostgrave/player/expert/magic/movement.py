"""Magic that moves figures and treasure."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from rules.core.geometry.air_distance import arc_length
from rules.core.geometry.arrays import Numbers
from rules.core.geometry.space import Body, gap
from rules.frostgrave.battle import activation, turn
from rules.frostgrave.battle.contact import can_see
from rules.frostgrave.battle.movement import RUN_FOR_IT, allowance
from rules.frostgrave.battle.rolls import D20, chance_of
from rules.frostgrave.battle.treasure import CENTRAL, DISTURBED
from rules.frostgrave.effects.activations import Hasten
from rules.frostgrave.effects.belongings import Drop
from rules.frostgrave.effects.guided_moves import Warp
from rules.frostgrave.effects.moving import Push, Teleport
from rules.frostgrave.effects.stat_rolls import Resist
from rules.frostgrave.figures import TREASURE
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import within_a_move
from rules.frostgrave.player.expert.fights import balance
from rules.frostgrave.player.expert.ground import Spots
from rules.frostgrave.player.expert.magic.casting import Casting, Deal, Prospect

_PASSENGERS_WEIGHED = 3
_LANDINGS_TRIED = 12
_A_DEED = 2.0
"""What a figure gives up, besides its moves, if it is sent somewhere before it has acted."""
_DROPPED = 0.5
"""The share of its stake that a carrier loses with its token, which it may yet pick up again."""
_TOKENS_INCH = 0.35
_TOO_FAR_TO_MATTER = 14
_FURTHEST_THROW, _USUAL_SCATTER = 12, 3
_CAUGHT = 0.6
"""The chance that a figure which may be thrown by a warp is."""
_GOING_FIRST = 0.15
"""The share of a token that is gained by reaching it, or leaving with it, before the enemy's soldiers act."""


def convey(casting: Casting) -> Iterator[Prospect]:
    if casting.profile.target == "destination":
        gain, square = _flight(casting, casting.user)
        yield Prospect(gain, square)
        return
    outlook = casting.outlook
    keen = sorted(casting.targets(casting.survey.friends), key=lambda each: -_keenness(casting, each))
    for friend in keen[:_PASSENGERS_WEIGHED]:
        if friend.carrying or friend.engaged_with or outlook.is_runner(friend) or casting.survey.has_acted(friend):
            gain, square = _flight(casting, friend)
            yield casting.at(friend, gain * weights.LEAPING, square)


def hasten(step: Hasten, deal: Deal) -> float:
    casting, friend, survey, view = deal.casting, deal.figure, deal.casting.survey, deal.casting.view
    ready = turn.is_due(view, friend.piece) and friend.piece in turn.ready(view, casting.user.piece.controller or "")
    if ready or friend.engaged_with or survey.has_acted(friend) or not survey.is_friend(friend):
        return 0
    tokens = within_a_move(survey, friend) if casting.outlook.is_runner(friend) else []
    raced = [each for each in tokens if any(gap(each.body, foe.piece.body) <= foe.speed for foe in survey.foes)]
    escape = casting.outlook.threats.where_it_stands(friend) / 2 if friend.carrying else 0
    return escape + _GOING_FIRST * max(map(survey.prize, raced), default=0)


def transpose(casting: Casting) -> Iterator[Prospect]:
    """Two friends change places, where that takes a carrier or runner further than it sets the other back."""
    outlook, survey, user = casting.outlook, casting.survey, casting.user
    free = casting.targets(each for each in survey.friends if not each.engaged_with)
    seen = [each for each in free if each is user or can_see(casting.view, user.piece, each.piece)]
    places = survey.places(seen)
    worths = np.array([outlook.progress(each, outlook.way_left(each, places)) for each in seen]).reshape(
        len(seen), len(seen)
    )
    gains = worths - worths.diagonal()[:, None]
    gains = np.triu((gains + gains.T) * (places.apart(places) <= (casting.profile.reach or np.inf)))
    for one, other in zip(*(gains > _A_DEED).nonzero(), strict=True):
        yield Prospect(float(gains[one, other]), seen[one].piece, seen[other].piece)


def teleport(step: Teleport, deal: Deal) -> float:
    """To a place that nobody chooses, which is sure only to end its fight. `convey` weighs one that is chosen."""
    return _parting(deal) if step.teleport.rolls else 0


def push(step: Push, deal: Deal) -> float:
    far, origin = step.push.number(deal.scope), step.origin.locate(deal.scope)
    if step.way == "random" or origin is None:
        return _parting(deal) * (far > 0)
    return _thrown(deal, origin, -far if step.way == "toward" else far)


def warp(step: Warp, deal: Deal) -> float:
    origin, by_id = step.origin.locate(deal.scope), deal.casting.survey.by_id
    caught = [deal._replace(figure=by_id[each.id]) for each in step.to.select(deal.scope) if each.id in by_id]
    return _CAUGHT * sum(_thrown(each, origin, step.distance) for each in caught) if origin else 0


def drop(step: Drop, deal: Deal) -> float:
    """Its own carrier loses all that picking the token up had won."""
    figure = deal.figure
    return deal.loss(figure.carrying * figure.stake * (2 if deal.casting.survey.is_friend(figure) else _DROPPED))


def scatter(casting: Casting, token: Body) -> float:
    """It goes only as far as suits the user, so it is worth trying on a token that a rival would reach first."""
    everyone = [each for each in casting.survey.by_id.values() if each.piece.controller and not each.carrying]
    nearest = min(everyone, key=lambda each: gap(token, each.piece.body), default=casting.user)
    return 0 if casting.survey.is_friend(nearest) else _TOKENS_INCH * _USUAL_SCATTER


def filch(casting: Casting) -> Iterator[Prospect]:
    for foe in casting.targets(each for each in casting.survey.foes if each.carrying):
        gain, square = _better_place(casting, casting.survey.places([foe]))
        sticks = 1 - chance_of(casting.resisted_at(foe), foe.will) if casting.steps(Resist) else 1
        yield casting.at(foe, gain * max(sticks, 1 / D20), square)


def levitate(casting: Casting) -> Iterator[Prospect]:
    for token in casting.view.on_board(TREASURE):
        movable = CENTRAL not in token.statuses or DISTURBED in token.statuses
        if movable and gap(casting.user.piece.body, token.body) <= casting.range:
            gain, square = _better_place(casting, casting.survey.place_of(token))
            yield Prospect(gain, token, square, token.body)


def _thrown(deal: Deal, origin: Body, inches: float) -> float:
    """A figure goes straight away from a place, or if `inches` is below nothing toward it, until a wall stops it."""
    casting, figure, ground = deal.casting, deal.figure, deal.casting.survey.ground
    start = casting.survey.point(figure)
    way = start - complex(*origin.position.point)
    far = int(min(abs(inches), _FURTHEST_THROW if inches > 0 else abs(way)))
    steps = np.arange(far + 1) * np.sign(inches) * way / max(0.01, abs(way))
    line = ground.spots_at(start + steps, np.zeros(far + 1))
    left = _way_left(casting, figure, line)
    thrown = int(np.append(ground.is_footing(line)[1:], False).argmin())
    return deal.loss(float(left[thrown] - left[0]) * casting.inch(figure)) + _parting(deal) * bool(thrown)


def _parting(deal: Deal) -> float:
    """The gain from taking a figure out of its fight."""
    survey, figure = deal.casting.survey, deal.figure
    held = [figure] if survey.is_friend(figure) else [survey.by_id[each] for each in figure.engaged_with]
    return sum(_rescue(deal.casting, each) for each in held if each.engaged_with and survey.is_friend(each))


def _keenness(casting: Casting, friend: Combatant) -> float:
    """A guess at who gains most by being sent somewhere, which is far quicker than finding out."""
    seen = friend is casting.user or can_see(casting.view, casting.user.piece, friend.piece)
    need = casting.outlook.pull(friend).rate + (friend.freedom / 4 if friend.engaged_with else 0)
    return need * (1 + casting.survey.has_acted(friend)) * (1 + seen / 2)


def _flight(casting: Casting, friend: Combatant) -> tuple[float, complex]:
    """The best landing, and its gain over what the figure could do on foot."""
    outlook, survey, profile = casting.outlook, casting.survey, casting.profile
    reach = (profile.laden_reach if friend.carrying else None) or profile.reach or casting.range
    here, squares = survey.places([friend]), survey.ground.squares
    squares = casting.squares_near(here.points[0], reach) if profile.sees_landing else squares
    squares = squares.only((here.apart(squares)[0] <= reach) & outlook.has_room(friend, squares))
    worths, on_foot = outlook.standing(friend, squares), _on_foot(casting, friend)
    for index in islice(np.argsort(-worths, kind="stable"), _LANDINGS_TRIED):
        arcs = profile.travels == "in-an-arc"
        if not arcs or arc_length(casting.view.board, here.position(0), squares.position(index)) <= reach:
            return float(worths[index]) - on_foot, complex(squares.points[index])
    return -np.inf, 0j


def _on_foot(casting: Casting, friend: Combatant) -> float:
    outlook, survey, view = casting.outlook, casting.survey, casting.view
    here = survey.places([friend])
    staying = float(outlook.standing(friend, here)[0])
    if friend.engaged_with or survey.has_acted(friend):
        return staying
    moves = activation.actions_left(view, friend.piece)
    stride = allowance(view, friend.piece) + (moves - 1) * friend.move / 2
    if friend.carrying and outlook.way_left(friend, here)[0] <= max(stride, RUN_FOR_IT):
        return np.inf  # It can walk off the table, which no spell does for it.
    if within_a_move(survey, friend) and outlook.is_runner(friend):
        return np.inf
    stops = outlook.squares_in_reach(friend, stride)[1]
    return float(outlook.standing(friend, stops).max(initial=staying)) + _A_DEED * (not friend.carrying)


def _rescue(casting: Casting, friend: Combatant) -> float:
    """The worth of getting a friend out of its fight, which is less than nothing if it is winning."""
    survey = casting.survey
    foes = [survey.by_id[each] for each in friend.engaged_with]
    return friend.freedom - sum(balance(survey, friend, foe, 0) + foe.freedom for foe in foes)


def _way_left(casting: Casting, figure: Combatant, spots: Spots) -> Numbers:
    """How far a figure would be from what it is probably after."""
    survey = casting.survey
    if survey.is_friend(figure):
        return casting.outlook.way_left(figure, spots)
    if figure.carrying:
        return survey.ground.to_the_edge[spots.cells]
    goals = survey.ground.spots(each.body.position for each in (*survey.loose, *survey.beacons, casting.user.piece))
    nearest: Numbers = goals.apart(spots).min(axis=0)
    return nearest


def _better_place(casting: Casting, token: Spots) -> tuple[float, complex]:
    """The best square for a token: near to friends and to the edge, and far from rivals."""
    survey = casting.survey
    takers = [each for each in survey.friends if not (each.carrying or each.bolt)] or [casting.user]
    rivals = [each for each in survey.foes if each.piece.controller]

    def merit(spots: Spots) -> Numbers:
        theirs = survey.charges(rivals, spots).min(axis=0, initial=_TOO_FAR_TO_MATTER)
        ours = survey.charges(takers, spots).min(axis=0) + survey.ground.to_the_edge[spots.cells] / 2
        worth: Numbers = _TOKENS_INCH * (theirs - ours)
        return worth

    squares = casting.squares_near(token.points[0], casting.profile.reach or 0)
    return casting.best_square(squares, merit(squares) - merit(token)[0])
