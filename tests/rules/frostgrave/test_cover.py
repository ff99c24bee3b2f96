"""Cover goes by how much of the target the piece that it touches hides (rulebook lines 66-71, ruling 14)."""

import pytest

from rules.core.game.measuring import measure
from rules.core.geometry.board import Tag
from rules.frostgrave.events import Shot
from rules.frostgrave.game import GAME
from tests.support.frostgrave import MARK, ME, act, block, duel
from tests.support.strict_orders import preview, read_orders

BOWMAN = ME.but(profile="archer", items=())
SOFT = (Tag.COVER, Tag.DIFFICULT)


def low(height, *tags):
    """It touches MARK, who is 1.25" tall, on the side of the shot."""
    return block("Low", 18, 17.6, 3, 0.2, height, *tags)


def beside(share, *tags):
    """Taller than MARK, and across this share of its width."""
    return block("Post", 18.5 - share + 1, 17.6, 2, 0.2, 2, *tags)


def bonus(terrain, target=MARK):
    play = duel(None, BOWMAN, target, terrain=terrain)
    act(play, "Me: hit Mark")
    return play.last(Shot).against.bonus - 2


@pytest.mark.parametrize(
    ("piece", "expected"),
    [
        (low(0.1), 0),
        (low(1.25 / 3), 2),
        (low(0.8), 2),
        (low(1.05), 4),
        (beside(0.03), 0),
        (beside(1 / 3), 2),
        (beside(0.8), 4),
        (low(1.25 / 3, SOFT), 0),
        (beside(1 / 3, SOFT), 0),
        (low(1.05, SOFT), 2),
        (low(1.05, (Tag.COVER, Tag.HEAVY)), 4),
        (low(1.05, (Tag.SOLID,)), 4),
        (block("Behind", 18, 16.4, 3, 0.2), 0),
        (block("Rubble", 18, 17, 4, 4, 0.4, SOFT), 0),
        (block("Woods", 18, 17, 4, 4, 3, (Tag.SCREEN, *SOFT)), 2),
        (block("Apart", 18, 19, 3, 0.2, 1), 1),
        (block("Mine", 18, 23.4, 3, 0.2, 1), 0),
    ],
)
def test_what_a_piece_is_worth(piece, expected):
    assert bonus([piece]) == expected
    measured = measure(GAME, duel(None, BOWMAN, MARK, terrain=[piece]).world, "Me", "Mark", None)
    assert measured.cover == (piece.name,) * bool(expected)


@pytest.mark.parametrize(("piece", "counts"), [(low(0.1), False), (low(0.8), True), (low(1.05, (Tag.SOLID,)), True)])
def test_a_preview_names_only_what_would_add_to_the_roll(piece, counts):
    view = duel(None, BOWMAN, MARK, terrain=[piece]).referee.view("p1")
    (shot,) = preview(GAME, view, "p1", read_orders(GAME, view, "p1", "Me: hit Mark"))
    assert shot.cover == (piece.name,) * counts


@pytest.mark.parametrize(("back", "expected"), [(0.1, 0), (1.2, 2)])
def test_a_roof_covers_as_much_as_its_edge_hides(back, expected):
    # From 1.2" up and 7" off, the edge of a roof 3" high hides 1.8 * back / (7 - back) of what stands on it.
    assert bonus([block("House", 18, 15 + back, 4, 4, 3)], MARK.but(z=3)) == expected


def test_seeking_cover_passes_over_rubble_that_would_give_none():
    terrain = [block("Rubble", 18, 17, 1.5, 1.5, 0.3, SOFT), block("Low", 21, 17.6, 2, 0.2, 0.7)]
    play = duel(None, BOWMAN, MARK, terrain=terrain)
    act(play, "Mark: move cover from Me")
    act(play, "Me: hit Mark")
    assert play.last(Shot).against.bonus == 2 + 2
