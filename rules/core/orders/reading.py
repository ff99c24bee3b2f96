"""Reading a post of orders, in plain words or the short syntax, sentence by sentence.

    The archer shoots their thug if he can see him. Both thieves go for the central treasure.
    Scout: move to B, scan; rest: hold

What cannot be read becomes a problem, and the rest is kept.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Intent
from rules.core.orders.language.composing.post import PostReader
from rules.core.orders.notices import NoOrders, NothingToRepeat, OneActionOnly
from rules.core.orders.problems import Problem
from rules.core.orders.queue import MAX_ORDERS_TEXT, Turn

_AGAIN = re.compile(r"(?:^|(?<=[;\n]))\s*again\s*\.?\s*(?=$|[;\n])", re.IGNORECASE)


@dataclass
class Reading:
    turns: list[Turn] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Words that were taken to order nothing, such as a reason or a battle cry."""

    def only_action(self) -> Intent | None:
        """Its one action, if that is all that it says."""
        orders = [order for turn in self.turns for each in turn.activations for order in each.orders]
        if self.problems or self.remarks or len(orders) != 1 or self.turns[0].rest:
            return None
        (order,) = orders
        return None if order.goal or order.auto or order.when or len(order.intents) > 1 else order.intents[0]


def expand_again(text: str, last: str) -> str:
    if len(text) > MAX_ORDERS_TEXT:
        raise OverLimit(text_key("core.characters-in-a-post-of-orders"), MAX_ORDERS_TEXT)
    if _AGAIN.search(text) and not last:
        raise NothingToRepeat
    return _AGAIN.sub(lambda _: last, text, count=1)


def understand(game: Game[Any], world: World[Any], seat: SeatId, text: str, *, now: bool = False) -> Reading:
    """All that can be read of a post. `world` is the seat's view. An action to take `now` need not say whose it is."""
    reader = PostReader(game, world, seat, text[:MAX_ORDERS_TEXT], now=now)
    turns = reader.read()
    return Reading(turns, reader.findings.problems, reader.findings.remarks)


def read_action(game: Game[Any], world: World[Any], seat: SeatId, text: str) -> Intent:
    """One action to take now. With no figure named, binding finds the one who can do it."""
    reading = understand(game, world, seat, " ".join(text.split()), now=True)
    if action := reading.only_action():
        return action
    if reading.turns:
        raise OneActionOnly
    raise reading.problems[0].refusal if reading.problems else NoOrders
