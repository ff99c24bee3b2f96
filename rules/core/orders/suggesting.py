"""Writing sensible orders for a player to change, so that nobody starts from a blank form."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.game.actions import CheckedAct
from rules.core.game.definition import Game
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.geometry.places import Route
from rules.core.geometry.space import gap, touching
from rules.core.model.base import PieceId, SeatId, Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.intent import Intent
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import DONE, MOVE
from rules.core.orders.goals import goal_is_over
from rules.core.orders.phrases import AUTO
from rules.core.orders.plain_words import briefly, in_plain_words
from rules.core.orders.queue import Goal
from rules.core.state.pieces import Piece

_MOST_ACTIONS = 4
_BESIDE = 1
_DYING, _ENOUGH_FOR_THE_DYING = 1 / 3, 2
_REST_HOLD: Syntax = "rest: hold"


def suggested_orders(
    game: Game[Any],
    view: World[Any],
    seat: SeatId,
    goals: Mapping[PieceId, Goal],
    rng: Random,
    spent: Callable[[Piece], bool] = lambda _: False,
    ordered: Collection[PieceId | None] = (),
) -> str:
    """A line for each figure that is yet to act this round, those ready now first. If all are `spent`, for all.

    Those already `ordered` are left out, and None among them stands for the seat itself.
    """
    actors = game.actors(view, seat)
    own = view.commanded_by(seat)
    if None in actors and len(actors) == 1 and not (own and game.yields(view, seat)):
        return "" if None in ordered else bind(game, view, seat, game.choose_expertly(view, seat, actors, rng)).order
    ready = {actor.id: actor for actor in actors if actor}
    to_act = [*ready.values(), *(piece for piece in own if piece.id not in ready and not spent(piece))]
    board = scratch(game, view.content, view.state, scratch_dice(rng))
    lines, attackers = [], Counter[PieceId]()
    for piece in (piece for piece in to_act or own if piece.id not in ordered):
        goal = goals.get(piece.id)
        carries_on = goal and not goal_is_over(view, piece.id, goal) and not game.melee(view, piece)
        words = [goal.text] if goal and carries_on else _plan(game, board, seat, piece, rng, attackers)
        lines.append(f"{typed_name(piece)}: {', '.join(words) or 'hold'}")
    # Where figures have no activations, nothing else would end the seat's turn.
    return "\n".join(lines if game.activations else [*lines, _REST_HOLD])


@dataclass
class _Plan:
    """One figure's actions in a dry run, and the world as they leave it."""

    context: Context[Any]
    words: list[str] = field(default_factory=list)
    steps: list[Bound[Any]] = field(default_factory=list)


def _plan(
    game: Game[Any], board: Context[Any], seat: SeatId, piece: Piece, rng: Random, attackers: Counter[PieceId]
) -> list[str]:
    """One figure's orders. `attackers` counts those who have been sent at each enemy."""
    plan = _direct_plan(game, board, seat, piece, rng)
    if any(_is_seen_to(game, board, piece, enemy, attackers) for enemy in _victims(board, plan, piece)):
        without = scratch(game, board.content, board.state, scratch_dice(rng))
        for enemy in without.enemies_of(piece):
            enemy.position = None if _is_seen_to(game, board, piece, enemy, attackers) else enemy.position
        plan = _direct_plan(game, without, seat, piece, rng)
    attackers.update(enemy.id for enemy in _victims(board, plan, piece))

    # Later figures plan round where this one will stand, and leave it what it has picked up.
    after = plan.context.state.pieces
    for moved in (each for each in board.on_board() if piece.id in (each.id, each.group)):
        moved.position = after.get(moved.id, moved).position or moved.position

    for step in plan.steps:
        if step.offer.verb == game.fetch_verb and (taken := step.arguments.first(Piece)) and taken.id in after:
            board.piece(taken.id).position = after[taken.id].position
    if goal := _as_a_goal(game, board, plan):
        return goal
    # By post, what the others do first may give a figure that has only moved something to do after all.
    idle = AUTO not in plan.words and all(step.offer.verb == MOVE for step in plan.steps)
    able = any(actor and actor.id == piece.id for actor in game.actors(plan.context, seat))
    return [*plan.words, AUTO] if idle and able and board.state.options.by_post else plan.words


def _direct_plan(game: Game[Any], board: Context[Any], seat: SeatId, piece: Piece, rng: Random) -> _Plan:
    plan = _dry_run(game, board, seat, piece, rng)
    if heading := _real_heading(board, plan, piece):
        direct = _dry_run(game, board, seat, piece, rng, heading)
        return direct if plan.words[1] in direct.words else plan
    return plan


def _victims(board: World[Any], plan: _Plan, piece: Piece) -> list[Piece]:
    """The enemies that a plan attacks or makes for."""
    aimed = {target.id for step in plan.steps if (target := step.arguments.first(Piece))}
    return [
        each for each in board.enemies_of(piece) if each.id in aimed or f"{MOVE} to {typed_name(each)}" in plan.words
    ]


def _is_seen_to(game: Game[Any], board: World[Any], piece: Piece, enemy: Piece, attackers: Counter[PieceId]) -> bool:
    """Whether enough have been sent at a dying enemy. A dry run rolls no blows, so it would look as inviting to all."""
    left, full = game.phrasebook.health(board, enemy)
    is_dying = left <= max(1, full * _DYING) and full > 0
    return is_dying and attackers[enemy.id] >= _ENOUGH_FOR_THE_DYING and not touching(piece.body, enemy.body)


def _as_a_goal(game: Game[Any], board: World[Any], plan: _Plan) -> list[Syntax] | None:
    """`fetch`, for a plan that only walks to a token and takes it. It outlasts a rival getting there first."""
    tokens = [piece for piece in board.in_play(*game.takeable) if game.fetch_verb]
    for token in tokens:
        going, taking = f"{MOVE} to {typed_name(token)}", f"{game.fetch_verb} {typed_name(token)}"
        if plan.words[:1] == [going] and {*plan.words} <= {going, taking}:
            return [f"fetch {typed_name(token)}"]
    return None


def _dry_run(
    game: Game[Any], board: Context[Any], seat: SeatId, piece: Piece, rng: Random, heading: Intent | None = None
) -> _Plan:
    """The automatic player's actions up to the first die. What follows depends on it, so is left to that player.

    With a `heading`, the figure first makes that move until it arrives.
    """
    dice_supply = scratch_dice(rng)
    context = scratch(game, board.content, board.state, dice_supply)
    if all(actor is None or actor.id != piece.id for actor in game.actors(context, seat)):
        game.prepare_preview(context, seat, context.piece(piece.id))
    if context.state.active != piece.id:
        dice_supply.supplied = deque(game.preview_faces)
    plan, begun = _Plan(context), False
    with suppress(Refusal):
        while any(actor and actor.id == piece.id for actor in game.actors(context, seat)):
            if begun and (dice_supply.seeded.drawn or len(plan.words) == _MOST_ACTIONS):
                plan.words.append(AUTO)
                break
            view = game.seen(context.state, context.content, seat)
            exact = bind(game, view, seat, heading or game.choose_expertly(view, seat, [view.piece(piece.id)], rng))
            if exact.offer.verb == DONE:
                break
            if (bound := _sayable(game, exact, rng)) is None:
                plan.words.append(AUTO)
                break
            if not bound.offer.implied:
                plan.words.append(briefly(game, bound).words)
                plan.steps.append(bound)
            CheckedAct.of(bound).run(game, context)
            heading, begun = heading if _falls_short(bound) else None, True
            if bound is not exact and bound.offer.verb == MOVE and not _next_deed(game, context, seat, piece, rng):
                # The automatic player would only shuffle on to the very spot that it had in mind.
                break
    return plan


def _sayable(game: Game[Any], exact: Bound[Any], rng: Random) -> Bound[Any] | None:
    """The action with its place in words, if some such place serves for what the figure would do next."""
    ways = in_plain_words(game, exact)
    if ways == [exact]:
        return exact

    def deed_after(way: Bound[Any]) -> str | None:
        offer = way.offer
        context = scratch(game, offer.world.content, offer.state, scratch_dice(Random(0), game.preview_faces))
        CheckedAct.of(way).run(game, context)
        return _next_deed(game, context, offer.seat, offer.actor, rng)

    wanted = deed_after(exact)
    return next((way for way in ways if wanted is None or deed_after(way) == wanted), None)


def _next_deed(game: Game[Any], context: Context[Any], seat: SeatId, piece: Piece, rng: Random) -> str | None:
    """The verb that the automatic player would use next, unless that is to move or to stop."""
    view = game.seen(context.state, context.content, seat)
    able = [actor for actor in game.actors(view, seat) if actor and actor.id == piece.id]
    verb = game.choose_expertly(view, seat, able, rng).verb if able else DONE
    return None if verb in (MOVE, DONE) else verb


def _real_heading(board: World[Any], plan: _Plan, piece: Piece) -> Intent | None:
    """The move to have made at once, where the automatic player, which thinks afresh after a move, changed its mind."""
    if len(plan.steps) < 2 or not _falls_short(plan.steps[0]) or plan.words[0] == plan.words[1]:
        return None
    then = plan.steps[1]
    if then.offer.verb == MOVE:
        return then.intent
    target, stop = then.arguments.first(Piece), plan.steps[0].arguments.first(Route)
    other = next((each for each in board.on_board() if target and each.id == target.id != piece.id), None)
    if other and stop and gap(piece.body.moved_to(stop.path.end), other.body) <= _BESIDE:
        return Intent(verb=MOVE, actor=piece.handle, words=f"to {other.handle}")
    return None


def _falls_short(step: Bound[Any]) -> bool:
    route = step.arguments.first(Route)
    return step.offer.verb == MOVE and route is not None and not route.arrived
