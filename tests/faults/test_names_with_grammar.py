"""A name may hold the words that orders use, whether it is being given or used, in quotes or not."""

import re
from random import Random

import pytest

from bot.registry import TITLES, game_for
from rules.core.geometry.place_refusals import PlaceOffBoard
from rules.core.geometry.space import gap
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.refusals import PerhapsOneName
from rules.core.orders.notices import OneActionOnly
from rules.core.orders.reading import read_action
from tests.support.frostgrave import FOE, ME, PAL, block, duel, end_turn
from tests.support.fuzzing.typed import _under_way
from tests.support.messages import hide_boards
from tests.support.playtest import Playtest
from tests.support.strict_orders import read_orders

NAMES = (
    *("Man at Arms", "Road to Ruin", "Man with No Name", "Eye on High", "Salt and Pepper", "Hit and Run"),
    *("Now and Then", "Something Else", "Lord of Ash", "Far from Home", "Near Miss", "Via Appia", "Hold Fast"),
    *("Rock then Roll", "At Bay", "Toward Dawn", "Two for One", "Dead as Dust", "Man at Arms 2", "Nearest Exit"),
    *("Stand and Move", "Bird on a Wire at Dusk", "Wolves' Den"),
)
PUNCTUATED = ("Bob, the Bold", "Act 2: Boss", "Stop; Go")
QUOTES = ('"{}"', "“{}”")


def freeform(*names):
    play = Playtest(game_for("freeform")).begin()
    for row, name in enumerate(names, 1):
        play.do(f'add "{name}" at B{row * 3}')
    return play


def squares(play):
    return {piece.name: play.world.board.square_name(piece.position.point) for piece in play.world.on_board()}


def bound(play, text):
    view = play.referee.view("p1")
    return bind(play.game, view, "p1", read_action(play.game, view, "p1", text))


async def test_man_at_arms_stands_at_c4(script):
    assert "Man at Arms at C4" in (await script("token-name-with-at")).after("add Man").text


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", ["{}", *QUOTES])
def test_a_token_is_added_and_moved_by_its_name(name, form):
    play, typed = freeform(), form.format(name)
    play.do(f"add {typed} at C4")
    assert squares(play) == {name: "C4"}
    play.do(f"{typed} move to D8")
    assert squares(play) == {name: "D8"}
    play = freeform()
    play.orders(f"add Page at B2, add {typed} at C4 and add Squire at F9")
    assert squares(play) == {"Page": "B2", name: "C4", "Squire": "F9"}


@pytest.mark.parametrize("name", [*PUNCTUATED, "Then", "At", "Rest", "and"])
@pytest.mark.parametrize("form", QUOTES)
def test_quotes_make_anything_a_name(name, form):
    play = freeform("Page")
    play.do(f"add {form.format(name)} at C4")
    play.orders(f"{form.format(name)}: move to H8; Page: move to {form.format(name)}")
    assert squares(play)[name] == "H8"
    assert gap(*(piece.body for piece in play.world.on_board())) < 0.05


@pytest.mark.parametrize("name", [*NAMES, *PUNCTUATED])
def test_a_suggested_order_adds_the_same_name(name):
    play = freeform()
    assert bound(play, bound(play, f'add "{name}" at C4').order).arguments["name"] == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("add Squire at Man at Arms", "Squire"),
        ("add Squire at man at arm", "Squire"),
        ("add Man at Arms 2 at Man at Arms", "Man at Arms 2"),
        ("add Sergeant at Arms at Man at Arms", "Sergeant at Arms"),
    ],
)
def test_the_place_may_hold_the_keyword_too(typed, name):
    play = freeform("Man at Arms")
    arguments = bound(play, typed).arguments
    assert (arguments["name"], play.world.board.square_name(arguments["at"].point)) == (name, "B3")


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("add Orc at Z99", PlaceOffBoard),
        ("add Man at Arms at Z99", PlaceOffBoard),
        ("add Orc at Nowhere", PerhapsOneName),
        ("add Orc at C4 and Elf at D4", PerhapsOneName),
        ("add Orc at Page and Elf at D4", PerhapsOneName),
        ("add Orc at C4 at D4", Refusal),
        ("add Orc then done", OneActionOnly),
        ("add Orc and add Elf at D4", OneActionOnly),
        ("add Orc and move to D4", OneActionOnly),
        ("Page: mark down then Mvoe C4", OneActionOnly),
    ],
)
def test_a_new_name_swallows_no_mistake_and_no_order(typed, refusal):
    with pytest.raises(refusal):
        bound(freeform("Page"), typed)


def test_marks_for_inches_are_not_quotes():
    play = freeform("Page")
    x, y = play.piece("Page").position.point
    play.orders('Page: move 3" east, move 2" south')
    assert play.piece("Page").position.point == pytest.approx((x + 3, y + 2))


@pytest.mark.parametrize("name", [*NAMES, *PUNCTUATED])
def test_terrain_is_a_place_and_a_waypoint(name):
    play = duel(None, ME, FOE.but(x=3, y=3), terrain=(block(name, 18, 27, 1, 1),))
    for place in (f"to {name}", f"toward “{name}”", f"via {name} to 19,27", f"19,27 via {name} and 19.2,26"):
        assert bound(play, f"Me: move {place}").arguments.path("to").end.y > 25.5


def test_a_group_and_a_list_of_figures_keep_their_names_whole():
    play = duel(None, ME, PAL.but(name="Salt and Pepper", x=20), PAL.but(name="Hit and Run", x=16), FOE.but(x=3, y=3))
    end_turn(play, 15, 5)
    (group,) = bound(play, "Me: group Salt and Pepper and Hit and Run").arguments.values()
    assert [piece.name for piece in group] == ["Salt and Pepper", "Hit and Run"]
    (turn,) = read_orders(play.game, play.world, "p1", "Salt and Pepper, Hit and Run and Me: hold")
    assert [each.name for each in turn.activations] == ["Salt and Pepper", "Hit and Run", "Me"]


@pytest.mark.parametrize("target", ["Man with No Name", "man with no nam", "'Man with No Name'"])
def test_a_target_may_hold_the_weapons_keyword(target):
    play = duel(None, ME, FOE.but(name="Man with No Name", x=18, y=23))
    for weapon in ("", " with hand weapon"):
        assert bound(play, f"Me: hit {target}{weapon}").arguments["target"].name == "Man with No Name"


@pytest.mark.parametrize("game_id", list(TITLES))
def test_every_listed_action_reads_the_same_with_such_names(game_id):
    """Each piece is given a name with no grammar in it, and then one that has."""
    play, rng = _under_way(game_id), Random(1)
    state, checked = play.referee.view("p1").state.model_copy(deep=True), 0
    pieces = {f"Zq{index}x": piece for index, piece in enumerate(state.pieces.values())}

    def view(names):
        for plain, piece in pieces.items():
            piece.name = names.get(plain, plain)
        return play.game.world(state.model_copy(deep=True), play.world.content)

    def meaning(world, text):
        (turn,) = read_orders(play.game, world, "p1", text)
        ((order,),) = (each.orders for each in turn.activations)
        (intent,) = order.intents
        found = bind(play.game, world, "p1", intent)
        return intent.actor, {
            key: getattr(value, "id", getattr(value, "path", value)) for key, value in found.arguments.items()
        }

    plain_view = view({})
    orders = [each.order for offer in open_offers(play.game, plain_view, "p1") for each in completions(offer)]
    for order in rng.sample(orders, min(40, len(orders))):
        try:
            expected = meaning(plain_view, order)
        except Refusal:
            continue  # Moves are listed unchecked.
        used = list(dict.fromkeys(re.findall(r"Zq\d+x", order)))
        names = dict(zip(used, rng.sample([*NAMES, *PUNCTUATED], len(used)), strict=True))
        form, typed = rng.choice(["{}", "{}", *QUOTES]), order
        for plain, name in names.items():
            typed = typed.replace(plain, form.format(name))
        assert meaning(view(names), typed) == expected, typed
        checked += 1
    assert checked


@pytest.mark.parametrize("game_id", [each for each in TITLES if game_for(each).workshop])
def test_a_rosters_figure_takes_such_a_name_and_answers_to_it(game_id):
    game = game_for(game_id)
    play = Playtest(game.workshop)
    play.begin(rosters=[game.rosters.random(play.content, Random(1))])
    current = play.state.given_names()[0]
    for name in ("Road to Ruin", "Now and Then", "Dead as Dust", "Hit and Run", "Man at Arms", "Something Else", "Al"):
        play.do(f"rename {current} to {name}")
        current = play.state.given_names()[0]
        assert current == name


async def test_the_gm_names_and_finds_such_things(driver, monkeypatch):
    hide_boards(monkeypatch)
    await driver.play("gm: /game new game:freeform\nplayer1: click Join\nplayer1: click Start")
    await driver.play("gm: /gm terrain add look:woods at:H8 name:“Road to Ruin”")
    seen = await driver.play('gm: /gm place what:Figure at:Road to Ruin name:"Hit and Run" player:player1')
    assert "Hit and Run at H8" in seen.text
    assert "C2" in (await driver.play("gm: /gm move figure:“Hit and Run” to:C2")).text
    seen = await driver.play("gm: /gm act player:player1 action:Hit and Run move to Road to Ruin")
    assert "Hit and Run moves" in seen.text
    assert "Road to Ruin" in (await driver.play("gm: /gm terrain remove terrain:“Road to Ruin”")).text
