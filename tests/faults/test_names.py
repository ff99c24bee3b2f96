"""A name never falls on another thing unasked, and one whose piece has gone gets the true reason."""

import pytest

from bot.registry import game_for
from rules.core.game.measuring import measure
from rules.core.geometry.space import at
from rules.core.model.names import find, find_saved
from rules.core.model.refusals import AmbiguousName, NearName, Reason, Refusal, UnknownName
from rules.core.offers.refusals import NotOnBoard, PieceCarried
from rules.core.orders.notices import OrderFailed
from rules.core.orders.queue import Fallback
from rules.frostgrave.battle.treasure import pick_up
from tests.support.frostgrave import MARK, ME, duel
from tests.support.playtest import Playtest
from tests.support.strict_orders import preview, read_orders
from tests.support.tiny.games import WORDS, tower


def among(text, *names, **how):
    return find(text, names, lambda name: (name,), **how)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Boar", "Bear"),
        ("Light", "Fight"),
        ("Mary", "Mark"),
        ("Ana", "Ann"),
        ("Temple", "Templar"),
        ("Elemental Ball", "Elemental Bolt"),
        ("Thug 1", "Thug 12"),
        ("T1", "T10"),
        ("Squad I", "Squad II"),
        ("Squad VIII", "Squad XIII"),
        ("Marsh Cats", "Marsh Rats"),
        ("Wall", "Time Walk"),
        ("Old Guard", "Odd Guard"),
    ],
)
def test_another_word_is_not_taken_for_the_only_name(typed, name):
    with pytest.raises(UnknownName) as refused:
        among(typed, name)
    assert refused.value.candidates == (name,)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Theif", "Thief"),
        ("Thig", "Thug"),
        ("Wrath", "Wraith"),
        ("Barberian", "Barbarian"),
        ("Aparitian", "Apparition"),
        ("bonedart", "Bone Dart"),
        ("bone", "Bone Dart"),
        ("trol", "Snow Troll"),
    ],
)
def test_a_slip_or_a_short_form_stands(typed, name):
    assert among(typed, name, "Archer") == name


def test_a_near_miss_asks():
    with pytest.raises(NearName) as refused:
        among("Boar", "Bear", "Wolf")
    assert WORDS.refusal(refused.value).endswith("Did you mean Bear?")


def test_a_word_that_begins_one_name_and_is_part_of_another_is_asked_about():
    with pytest.raises(AmbiguousName):
        among("Demon", "Demon Hunter", "Minor Demon")


def test_how_far_a_name_that_somebody_chose_may_be_cut_short():
    assert among("dawn wacth", "The Dawn Watch", whole=True) == "The Dawn Watch"
    with pytest.raises(NearName):
        among("Dawn", "Dawn Watch", whole=True)
    assert find_saved("Dawn", ["Dawn Watch"], str) == "Dawn Watch"
    with pytest.raises(NearName):
        find_saved("Warband", ["Warband 2"], str)


async def test_the_start_of_a_campaigns_name_deletes_nothing(driver):
    await driver.play("gm: /campaign new name:Winter League 2 game:Frostgrave")
    seen = await driver.play("gm: /campaign delete campaign:Winter League")
    assert ("Did you mean Winter League 2?" in seen.text, seen.buttons) == (True, [])


@pytest.mark.parametrize(("lacked", "known"), [("Shield", "elemental-shield"), ("Heal", "steal-health")])
def test_a_spell_that_a_wizard_lacks_is_not_read_as_one_that_it_has(lacked, known):
    play = duel(None, ME.but(spells=(known,)), MARK)
    with pytest.raises(NearName):
        play.do(f"Me: cast {lacked}")


@pytest.mark.parametrize("order", ["hit {}", "move to {}", "follow {}"])
@pytest.mark.parametrize(
    ("typed", "refusal"),
    [("Blue Archer", NotOnBoard), ("BA", NotOnBoard), ("blue arhcer", NotOnBoard), ("Blue Arch", NearName)],
)
def test_a_fallen_figures_name_does_not_fall_on_a_living_one(order, typed, refusal):
    play = tower()
    with play.arrange() as context:
        context.piece(play.piece("Blue Captain").id).name = "Blue Archer 2"
        context.take_out(context.piece(play.piece("Blue Archer").id), "down")
    reason = first_objection(play, f"Red Archer: {order.format(typed)}")
    assert reason.kind == Reason.of(refusal("", ())).kind


def first_objection(play, text):
    view = play.referee.view("p1")
    try:
        planned = preview(play.game, view, "p1", read_orders(play.game, view, "p1", text))
    except Refusal as refusal:
        return refusal.reason
    return planned[0].doubt


@pytest.mark.parametrize("game_id", ["frostgrave", "ghost-front", "ghost-legions", "nightmares"])
def test_a_fallen_figures_label_is_no_square_in_any_game(game_id):
    play = Playtest(game_for(game_id)).begin(2)
    mover, *_, fallen = [piece for piece in play.world.in_play() if piece.owner and piece.group is None]
    with play.arrange() as context:
        context.piece(mover.id).position = at(5, 5)
        context.piece(fallen.id).label = "Z99"
        context.take_out(context.piece(fallen.id), "fled")
    with pytest.raises(NotOnBoard) as refused:
        measure(play.game, play.world, mover.handle, "Z99", play.piece(mover.id))
    assert play.words.refusal(refused.value) == f"{fallen.name} is not on the board: it has fled."


def test_a_reason_stored_before_it_said_how_is_still_worded():
    assert WORDS.reason(Reason(kind="not_on_board", fields={"name": "Rat"})) == "Rat is not on the board."


async def test_the_ping_says_who_carries_the_treasure_and_shows_no_order(script):
    played = await script("carried-treasure-is-off-the-board")
    (ping,) = played.after("Wz2: take T1").by("player1").posts
    assert ping.pinged == ("player1",)
    assert "your orders are paused: Aurelia now carries Treasure 1" in ping.text
    assert "move to T1" not in ping.text
    assert "off the board" not in played.everything.text


@pytest.fixture
def carried():
    play = Playtest(game_for("frostgrave")).begin(2, encounters="off")
    while play.state.round == 0 or "p1" not in play.referee.waiting_on():
        play.do("done", seat=play.referee.waiting_on()[0])

    def take():
        with play.arrange() as context:
            pick_up(context, context.piece(play.piece("Wz2").id), context.piece(play.piece("T1").id))

    return play, take


@pytest.mark.parametrize("order", ["move to T1", "move toward Treasure 1", "take T1", "fetch T1", "follow Treasure 1"])
def test_a_carried_token_is_said_to_be_carried(carried, order):
    play, take = carried
    take()
    with play.arrange() as context:
        context.piece(play.piece("T2").id).position = play.piece("Wz").position
    assert first_objection(play, f"Wz: {order}") == Reason.of(PieceCarried("Treasure 1", play.piece("Wz2").name))


def test_a_goal_that_somebody_else_reached_is_reported_once(carried):
    play, take = carried
    play.referee.own_state.queue("p1").on_stale = Fallback.ASK
    play.orders("Ap: fetch T1\nnext turn\nrest: hold")
    take()
    play.run_on()
    while not play.referee.own_state.queue("p1").paused:
        play.do("done", seat=play.referee.waiting_on()[0])
    assert play.last(OrderFailed).reason.kind == "piece_carried"
    assert "fetch" not in play.referee.own_state.queue("p1").written()
