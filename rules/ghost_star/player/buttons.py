"""The buttons under the game's one message: the sensible choice, then the alternatives. Illegal ones drop out later."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.ghost_star.battle import doors
from rules.ghost_star.battle.enemies import enemy_card, opponent
from rules.ghost_star.battle.hand import legal_plays
from rules.ghost_star.battle.rooms import locked_sub_room
from rules.ghost_star.battle.trades import cost_label, trade_code
from rules.ghost_star.player.planning import ranked_trades
from rules.ghost_star.player.sensible import choose
from rules.ghost_star.profiles import Wall
from rules.ghost_star.setup.allocation import SMALL_TRAITS
from rules.ghost_star.state import DOCKED, Station

_COMPASS = (Wall.NORTH, Wall.EAST, Wall.SOUTH, Wall.WEST)
_TRADES_SHOWN = 6


def buttons(world: Station) -> list[Intent]:
    ways = [intend("go", to=wall.value) for wall in _COMPASS]
    if world.state.phase == DOCKED:
        return [choose(world), *ways, *(intend("set", trait=trait.value) for trait in SMALL_TRAITS)]
    cards = [intend("play", card=play.key) for play in legal_plays(world)]
    return [choose(world), *ways, *_doors(world), *_option(world), *cards, intend("surrender")]


def _doors(world: Station) -> Iterator[Intent]:
    if sub_room := locked_sub_room(world):
        yield from (intend("unlock", cost=cost_label(world, cost)) for cost in sub_room.doors)
    if wall := doors.wall_for_door(world, "red"):
        yield intend("breach", wall=wall.value)


def _option(world: Station) -> Iterator[Intent]:
    if enemy := opponent(world):
        yield from (intend("hit", weapon=cost_label(world, cost)) for cost in enemy_card(world, enemy.profile).costs)
    if world.state.option is None:
        yield from (intend("option", number=number) for number in (1, 2))
        return
    yield intend(DONE)
    with suppress(Refusal):
        for trade in ranked_trades(world)[:_TRADES_SHOWN]:
            yield intend("trade", trades=trade_code([trade]))
