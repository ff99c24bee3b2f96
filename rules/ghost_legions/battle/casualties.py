"""Resolving hits: buying them off, saving the rest, and choosing who falls."""

import math
from collections.abc import Callable, Sequence

from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question, Topic
from rules.ghost_legions.battle.ground import linked
from rules.ghost_legions.battle.scoring import lose_unit, remove_figure
from rules.ghost_legions.events import HitsBoughtOff, SavesRolled
from rules.ghost_legions.figures import (
    base_gap,
    centre,
    enemy_units,
    figures,
    hits_on,
    kit_of,
    point_of,
    strength,
    troop_of,
)
from rules.ghost_legions.rosters.army import kit_cost
from rules.ghost_legions.state import DAMAGE, HITS, SAVE, Battle, Battlefield

BUY_OFF = Topic("buy off", budgeted=True, ask_when_live=True)
CASUALTIES = Topic("casualties")
FLAT_SAVE = 4
MOST_HITS_KEPT = 6


def save_needed(world: Battlefield, unit: Piece) -> int:
    base = FLAT_SAVE if world.state.options.flat_saves else unit.stats.get(SAVE, FLAT_SAVE)
    return int(world.tally(SAVE, unit, base).total)


def ask_buy_off(context: Battle, unit: Piece, ap: int, *, keep: int) -> int:
    """Ask how many hits to buy off with AP. `keep` is the AP that a sensible player would hold back to act with."""
    hits = hits_on(unit)
    most = min(hits, ap)
    question = Question(
        topic=BUY_OFF.name,
        choices={
            str(count): text_key("ghost-legions.buy-off", count=count)
            if count
            else text_key("ghost-legions.buy-off-none")
            for count in range(most + 1)
        },
        sensible=str(max(0, min(most, ap - keep))),
        subject=unit.ref,
        facts={"ap": ap, "hits": hits, "needs": save_needed(context, unit)},
    )
    return int(context.ask(unit.controller, question))


def resolve_hits(context: Battle, unit: Piece, ap: int, bought: int) -> None:
    if bought:
        unit.counters[HITS] -= bought
        context.emit(HitsBoughtOff(unit=unit.ref, bought=bought, ap_left=ap - bought))
    roll_saves(context, unit, hits_on(unit))


def roll_saves(context: Battle, unit: Piece, count: int, *, forced: bool = False) -> None:
    """Roll a unit's saves and take its losses. Each save removes its hit, passed or failed."""
    if count <= 0:
        return
    needs, machine = save_needed(context, unit), troop_of(context, unit).is_machine
    dice = context.roll_many("save", count)
    standing, _ = strength(context, unit)
    lost = min(standing, sum(face < needs for face in dice))
    left = standing - lost
    unit.counters[HITS] -= count
    context.emit(
        SavesRolled(unit=unit.ref, dice=dice, needs=needs, lost=lost, left=left, machine=machine, forced=forced)
    )
    if not left:
        lose_unit(context, unit, "destroyed")
    elif machine:
        unit.counters[DAMAGE] = left
    else:
        for _ in range(lost):
            _remove(context, unit, _choose_casualty(context, unit))


def _choose_casualty(context: Battle, unit: Piece) -> Piece:
    """The figure that falls.

    The owner picks a kind of figure that the chain can spare, and the rearmost of that kind goes.
    """
    members, troop = figures(context, unit), troop_of(context, unit)
    foes = enemy_units(context, unit)[:1]
    costs = {kit: kit_cost(context.content, troop, kit) for kit in {kit_of(context, figure) for figure in members}}

    def rank(figure: Piece) -> tuple[int, float]:
        return costs[kit_of(context, figure)], -base_gap(figure, foes[0]) if foes else 0

    def is_spare(figure: Piece) -> bool:
        return linked([point_of(each) for each in members if each is not figure], unit.radius)

    ranked = sorted(members, key=rank)
    kinds = _first_of_each_kind(context, ranked, is_spare) or _first_of_each_kind(context, ranked, lambda _: True)
    labels = {
        key: ", ".join(context.content[item].name for item in kit_of(context, figure))
        or text_key("ghost-legions.unarmed")
        for key, figure in kinds.items()
    }
    question = Question(topic=CASUALTIES.name, choices=labels, sensible=next(iter(kinds)), subject=unit.ref)
    return kinds[context.ask(unit.controller, question)]


def _first_of_each_kind(
    world: Battlefield, members: Sequence[Piece], may_fall: Callable[[Piece], bool]
) -> dict[str, Piece]:
    kinds: dict[str, Piece] = {}
    for figure in members:
        kind = "+".join(kit_of(world, figure)) or "unarmed"
        if kind not in kinds and may_fall(figure):
            kinds[kind] = figure
    return kinds


def _remove(context: Battle, unit: Piece, fallen: Piece) -> None:
    """Remove a casualty.

    The commanding piece must outlast its unit, so if it falls it becomes the most central survivor.
    """
    if fallen.id == unit.id:
        survivors = figures(context, unit)[1:]
        fallen = min(survivors, key=lambda figure: math.dist(point_of(figure), centre(survivors)))
        unit.position, context.state.kits[unit.id] = fallen.position, kit_of(context, fallen)
    remove_figure(context, fallen)
