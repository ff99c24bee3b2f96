"""Carrying out what a card says. Each field of a `CardEffect` has one small function here, under its own name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from rules.ghost_star.battle import doors, lights
from rules.ghost_star.battle.decks import COLONEL, discard, draw, sector_deck
from rules.ghost_star.battle.enemies import STRIKES, draw_entity, enemy_card, opponent
from rules.ghost_star.battle.mind import VICTORY, captain, change, check_empty_traits, end_run, points
from rules.ghost_star.events import CardDrawn, EnemyUnravelled, Shift, StrikeLanded
from rules.ghost_star.profiles import LAST_SECTOR, CardEffect, Deed, EntityCard, FlareCard, Trait
from rules.ghost_star.state import GATEKEEPER, Run


class Cause(NamedTuple):
    """Why the mind is changing. `key` chooses the wording, and `source` names the card."""

    key: str
    source: str


def carry_out(context: Run, card_effect: CardEffect, cause: Cause) -> None:
    for name, value in card_effect.parts():
        _PARTS[name](context, value, cause)


def collect(context: Run, finds: Sequence[str]) -> None:
    for find in finds:
        if find == COLONEL:
            _draw_colonel_card(context)
        elif lights.pick_up(context, find) and (entry := context.content[find]).kind == lights.FLARE:
            carry_out(context, context.content.profile(find, FlareCard).found, Cause("gift", entry.name))


def land_strikes(context: Run, count: int, paid: tuple[Shift, ...] = ()) -> None:
    """Strike the opponent, and defeat it if no strikes are left to land.

    A strike that costs the last point of a vital trait loses the run before it can win it.
    """
    enemy = opponent(context)
    if enemy is None:
        return
    left = enemy.counters[STRIKES] = max(0, enemy.counters.get(STRIKES, 0) - count)
    context.emit(StrikeLanded(attacker=captain(context).ref, target=enemy.ref, hit=True, paid=paid, left=left))
    check_empty_traits(context, paid)
    if not left:
        unravel(context, enemy.id)


def unravel(context: Run, enemy_id: str) -> None:
    state, enemy = context.state, context.piece(enemy_id)
    card = enemy_card(context, enemy.profile)
    context.delete(enemy)
    context.emit(EnemyUnravelled(name=enemy.name))
    state.record(Deed.KILLS)
    state.shields = 0
    if enemy.kind == GATEKEEPER:
        end_run(context, VICTORY)
    if isinstance(card, EntityCard) and enemy.profile:
        discard(context, sector_deck(card.sector), enemy.profile)
    carry_out(context, card.reward, Cause("reward", enemy.name))


def _draw_colonel_card(context: Run) -> None:
    if card := draw(context, COLONEL):
        context.state.hand.append(card)
        context.emit(CardDrawn(name=context.content[card].name, text=context.content[card].text, deck=COLONEL))


def _empty(context: Run, trait: Trait, cause: Cause) -> None:
    change(context, {trait: -points(context, trait)}, *cause)


def _door(context: Run, colour: Literal["blue", "red"], _: Cause) -> None:
    doors.make_door(context, doors.wall_for_door(context, colour), colour)


def _summon(context: Run, sector: int | str, _: Cause) -> None:
    draw_entity(context, sector if isinstance(sector, int) else context.roll("summons", LAST_SECTOR), summoned=True)


def _shield(context: Run, count: int, _: Cause) -> None:
    context.state.shields += count


def _strikes(context: Run, count: int, _: Cause) -> None:
    if context.state.option:
        context.state.option.strikes += count


def _forewarn(context: Run, on: bool, _: Cause) -> None:
    context.state.forewarned = on


def _unseen(context: Run, rooms: int, _: Cause) -> None:
    context.state.unseen += rooms


def _respite(context: Run, _on: bool, _: Cause) -> None:
    if room := context.state.room:
        room.respite = room.respite or "paid"


_PARTS: Mapping[str, Callable[[Run, Any, Cause], None]] = {
    "traits": lambda context, changes, cause: change(context, changes, *cause),
    "empty": _empty,
    "block": lambda context, count, cause: doors.block(context, count, cause.source),
    "unblock": lambda context, count, _: doors.unblock(context, count),
    "door": _door,
    "summon": _summon,
    "extinguish": lambda context, count, cause: lights.extinguish(context, count, cause.source),
    "finds": lambda context, finds, _: collect(context, finds),
    "shield": _shield,
    "strikes": _strikes,
    "wound": lambda context, count, _: land_strikes(context, count),
    "forewarn": _forewarn,
    "unseen": _unseen,
    "respite": _respite,
}
