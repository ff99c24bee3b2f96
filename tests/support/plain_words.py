"""One Frostgrave position for trying orders in plain words. The first player's edge is the south."""

from rules.core.geometry.board import Tag
from rules.core.orders.checking import check_orders
from rules.core.orders.queue import Queue
from tests.support.frostgrave import Figure, block, duel

FIGURES = (
    Figure("Maud", "wizard", 18, 28, spells=("bone-dart", "heal", "fog", "leap"), items=("potion-of-healing",)),
    Figure("Wat", "thug", 14, 26),
    Figure("Hob", "thug", 22, 26),
    Figure("Pia", "thief", 8, 22),
    Figure("Quin", "thief", 28, 22),
    Figure("Ash", "archer", 20, 32, lost=6),
    Figure("Orm", "thug", 14, 21, "p2"),
    Figure("Ursa", "archer", 20, 16, "p2"),
    Figure("Vane", "wizard", 26, 6, "p2"),
)
ROLES = {"Wat": "Thug", "Hob": "Thug 2", "Reserve": "Thug 3", "Orm": "Thug 4", "Rearguard": "Thug 5"}
ROLES |= {"Pia": "Thief", "Quin": "Thief 2", "Ash": "Archer", "Ursa": "Archer 2", "Maud": "Wizard", "Vane": "Wizard 2"}
TERRAIN = (
    block("Tower", 31, 26, 3, 3, 2, (Tag.SOLID, Tag.WALKABLE, Tag.OPAQUE, Tag.COVER)),
    block("Wall", 9, 27, 4, 0.5),
)


def street(*more, **options):
    play = duel(None, *FIGURES, *more, terrain=TERRAIN, tokens=((8, 18), (30, 19), (17, 13)), **options)
    with play.arrange() as context:
        for name, role in ROLES.items():
            context.piece(play.piece(name).id).role = role
    return play


def checked(play, text, seat="p1"):
    return check_orders(play.game, play.referee.view(seat), seat, text, {})


def short(play, text, seat="p1"):
    """What some words come to in the short syntax. They must all be understood."""
    found = checked(play, text, seat)
    assert found.problems == [], found.problems
    return "; ".join(Queue(turns=found.turns).written().splitlines())
