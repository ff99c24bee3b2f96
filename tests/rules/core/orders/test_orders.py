from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.geometry.space import at
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.orders.completing import completed_orders
from rules.core.orders.notices import (
    BadOrder,
    NoOrders,
    NothingToRepeat,
    OnlyAnAnswer,
    OrderFailed,
    OrdersInterrupted,
    OrdersUnused,
)
from rules.core.orders.queue import Fallback, Queue
from rules.core.orders.reading import expand_again
from rules.core.orders.suggesting import suggested_orders
from tests.support.strict_orders import preview, read_orders
from tests.support.tiny.games import WORDS, tower
from tests.support.tiny.tower import TOWER, Loosed

WORLD = tower().world
PLAIN = [("Red Archer", [("move", "to 12.5,8"), ("hit", "Blue Archer")]), ("Red Captain", [("move", "cover from Rat")])]


def read(text):
    return read_orders(TOWER, WORLD, "p1", text)


def outline(turn):
    return [(each.name, [(o.intents[0].verb, o.intents[0].words) for o in each.orders]) for each in turn.activations]


def queue(play, seat="p1"):
    return play.referee.own_state.queues[seat]


def weaken(play, name):
    with play.arrange() as context:
        context.piece(play.piece(name).id).counters["health"] = 1


@pytest.mark.parametrize(
    "text",
    [
        "Red Archer: move to 12.5,8, hit Blue Archer; Red Captain: cover from Rat",
        "archer: MOVE to 12.5,8 then shoot Blue Archer.\r\n\r\ncaptain: cover from Rat.",
        "- RA: move to 12.5,8 and hit Blue Archer\n- RC: cover from Rat",
        "1. Red Archer:\nmove to 12.5,8\nhit Blue Archer\n2. Red Captian: cover from Rat",
        "Red Archer move to 12.5,8, and then hit Blue Archer; Red Captain move cover from Rat",
        "Red Archer: mvoe to 12.5,8; Red Captain: cover from Rat; Red Archer: hit Blue Archer",
    ],
)
def test_orders_read_the_same_however_they_are_typed(text):
    (turn,) = read(text)
    assert outline(turn) == PLAIN


def test_one_line_can_order_several_figures():
    assert outline(read("Archer and Captain: hold")[0]) == [
        ("Red Archer", [("done", "")]),
        ("Red Captain", [("done", "")]),
    ]


@pytest.mark.parametrize("text", ["Archer: dodge yes, move N 1", "Archer: move N 1 dodge yes"])
def test_an_order_can_carry_an_answer(text):
    (intent,) = read(text)[0].activations[0].orders[0].intents
    assert (intent.words, intent.answers) == ("N 1", {"dodge": "yes"})


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("Archer: hold\nWizard: hold", 2, "Try Red Captain or Red Archer"),
        ("\n\nArcher: dance", 3, "It has move, hit, open and done"),
        ("move N 3", 1, "as in “Red Captain: move N 3”"),
        ("rest: dance", 1, "It has move, hit, open and done"),
    ],
)
def test_a_mistake_names_its_line_and_the_fix(text, line, says):
    with pytest.raises(BadOrder) as refused:
        read(text)
    assert refused.value.line == line
    assert says in WORDS.refusal(refused.value)


def test_limits_and_emptiness():
    assert len(read("Archer: " + "move N 1, " * 50)[0].activations[0].orders) == 50
    with pytest.raises(OverLimit):
        read("Archer: " + "move N 1, " * 51)
    for nothing in (" ; \n", "Archer: then"):
        with pytest.raises(NoOrders):
            read(nothing)
    with pytest.raises(NothingToRepeat):
        expand_again("again", "")
    assert expand_again("Again; Captain: hold", r"Archer: \1 hold") == r"Archer: \1 hold; Captain: hold"


def test_a_queue_is_written_as_text_that_reads_back():
    turns = read("Archer: hit Rat else toward Rat; Captain: fetch T2; rest: auto\nnext turn\nArcher: auto")
    written = Queue(turns=turns).written()
    assert Queue(turns=read(written)).written() == written
    assert len(read(written)) == 2


WORDS_OF_ORDERS = [
    *("Red", "Archer", "Captain", ":", ";", ",", "\n", "move", "to", "hit", "else", "then", "and", "rest", "hold"),
    *("auto", "fetch", "follow", "T2", "M14", "next", "turn", "dodge", "yes", "4", "#"),
]


@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(WORDS_OF_ORDERS), max_size=12).map(" ".join)))
def test_any_text_gives_orders_or_a_refusal(text):
    try:
        turns = read(text)
        preview(TOWER, WORLD, "p1", turns)
    except Refusal as refusal:
        turns = WORDS.refusal(refusal)
    assert turns


def test_a_whole_turn_runs_and_each_figure_is_done_when_its_orders_end():
    play = tower()
    play.orders("Captain: move W 3; Archer: move N 2, hit Blue Archer", 4)
    assert (play.piece("Red Captain").position.x, play.piece("Blue Archer").counters["health"]) == (17, 1)
    assert (play.referee.waiting_on(), queue(play).turns) == (("p2",), [])


def test_when_a_die_spoils_a_later_order_it_can_stop_and_keep_the_rest():
    play = tower()
    play.referee.own_state.queue("p1").on_stale = Fallback.ASK
    weaken(play, "Blue Archer")
    play.orders("Archer: hit Blue Archer; Captain: hit Blue Archer, move W 3", 6)
    assert play.last(OrderFailed).text == "hit Blue Archer"
    assert play.last(OrderFailed).reason.kind == "not_on_board"
    assert (queue(play).paused, queue(play).written()) == (True, "Red Captain: move W 3")
    queue(play).paused = False
    play.run_on()
    assert play.piece("Red Captain").position.x == 17


@pytest.mark.parametrize(("policy", "shots"), [(Fallback.HOLD, 1), (Fallback.AUTO, 2)])
def test_a_stale_order_holds_or_goes_automatic_as_its_owner_chose(policy, shots):
    play = tower()
    weaken(play, "Blue Archer")
    play.referee.own_state.queue("p1").on_stale = policy
    events = play.orders("Archer: hit Blue Archer; Captain: hit Blue Archer", 6)
    assert sum(isinstance(event, Loosed) for event in events) == shots
    assert play.referee.waiting_on() == ("p2",)


def test_else_is_taken_only_when_the_first_choice_is_illegal():
    play = tower()
    play.orders("Archer: hit Rat else N 2; Captain: hit Blue Captain, else W 2", 1)
    assert (play.piece("Red Archer").position.y, play.piece("Red Captain").position.x) == (12, 20)


def test_a_discovery_hands_control_back():
    play = tower()
    with play.arrange() as context:
        context.piece(play.piece("Red Archer").id).position = at(6, 20)
    play.orders("Archer: move to Chest, open; Captain: move W 3")
    assert play.last(OrdersInterrupted)
    assert (play.piece("Red Captain").position.x, queue(play).written()) == (20, "Red Captain: move W 3")


def test_orders_with_no_action_left_are_reported_and_not_carried_over():
    play = tower()
    play.orders("Archer: hit Blue Archer, move N 2; rest: hold", 1)
    play.orders("rest: hold", seat="p2")
    assert (play.last(OrdersUnused).texts, play.piece("Red Archer").position.y) == (("move N 2",), 14)


def test_queued_orders_wait_for_their_turn_and_choose_their_target_then():
    play = tower()
    play.orders("rest: hold")
    play.orders("Archer: hit nearest enemy\nnext turn\nCaptain: W 3")
    assert not [event for event in play.events if isinstance(event, Loosed)]
    play.orders("Blue Captain: move to Red Archer; rest: hold", seat="p2")
    assert (play.state.round, play.last(Loosed).target.name) == (2, "Blue Captain")
    assert play.piece("Red Captain").position.x == 20


def test_rest_covers_one_round_only():
    play = tower()
    play.referee.own_state.automatic = ["p2"]
    play.orders("rest: hold")
    assert (play.state.round, queue(play).turns) == (2, [])


def test_a_goal_carries_on_in_later_posts_until_it_is_met():
    play = tower()
    play.orders("Captain: fetch T2; rest: hold")
    assert play.piece("Red Captain").position.x == 8
    play.orders("rest: hold", seat="p2")
    play.orders("Archer: hold")
    assert (play.world.on_board("chest"), queue(play).goals) == ([], {})


def test_new_orders_replace_a_figures_goal():
    play = tower()
    play.orders("Captain: follow Rat; rest: hold")
    play.orders("rest: hold", seat="p2")
    play.orders("Captain: hold")
    assert queue(play).goals == {}


def test_a_preview_gives_paths_chances_and_threats_and_touches_nothing():
    play = tower()
    before = play.state.model_copy(deep=True)
    move, shot = preview(TOWER, play.world, "p1", read("Archer: move E 10, hit Blue Archer"))
    assert (move.path.end.point, shot.forecast.distance, shot.forecast.chance) == ((30, 14), 8, 0.5)
    assert "Blue Archer" in move.exposure.chargers
    assert "Rat" not in move.exposure.shooters
    assert (play.state, play.referee.own_state.drawn) == (before, 0)


def test_a_preview_refuses_what_is_surely_illegal_and_only_doubts_what_dice_could_change():
    with pytest.raises(BadOrder):
        preview(TOWER, WORLD, "p1", read("Archer: hit Rat"))
    _, doubtful = preview(TOWER, WORLD, "p1", read("Captain: hit Blue Captain; Archer: hit Rat"))
    assert doubtful.doubt.kind == "out_of_range"


def test_a_preview_says_when_an_order_would_fall_to_the_automatic_player():
    (planned,) = preview(TOWER, WORLD, "p1", read("Archer: hit Dragon else auto"))
    assert (planned.fallen_back, planned.doubt.kind) == (True, "unknown_name")


def test_suggested_orders_are_ready_to_run():
    text = suggested_orders(TOWER, WORLD, "p1", {}, Random(0))
    assert text == "Red Captain: hit Blue Captain\nRed Archer: hit Blue Archer"


@pytest.mark.parametrize(
    ("queued", "not_before", "form"),
    [
        ("Archer: move N 1", 0, "Red Captain: hit Blue Captain; Red Archer: move N 1"),
        ("Archer: hit Dragon; Captain: move W 1", 0, "Red Archer: hit Blue Archer; Red Captain: move W 1"),
        ("Archer: move N 1; rest: hold", 0, "Red Archer: move N 1; rest: hold"),
        (
            "Archer: move N 1; next turn; rest: auto",
            0,
            "Red Captain: hit Blue Captain; Red Archer: move N 1; next turn; rest: auto",
        ),
        (
            "rest: auto",
            2,
            "Red Captain: hit Blue Captain; Red Archer: hit Blue Archer; next turn; rest: auto",
        ),
    ],
)
def test_suggestions_fill_the_gaps_in_a_queue(queued, not_before, form):
    waiting = Queue(turns=read(queued), not_before=not_before)
    assert completed_orders(TOWER, WORLD, "p1", waiting, Random(0), lambda _: False).splitlines() == form.split("; ")


def test_a_preview_says_when_it_would_fall_back_and_when_no_action_is_left():
    (planned,) = preview(TOWER, WORLD, "p1", read("Archer: hit Dragon else N 2"))
    assert (planned.doubt.kind, planned.path.length) == ("unknown_name", 2)
    assert preview(TOWER, WORLD, "p1", read("Archer: hit Blue Archer, N 2"))[1].doubt.kind == "no_action_left"


def test_an_answer_on_any_line_covers_the_figures_actions_and_is_written_once():
    turns = read("Archer: dodge yes\nArcher: move N 1, hit Blue Archer")
    assert [order.intents[0].answers for order in turns[0].activations[0].orders] == [{"dodge": "yes"}] * 2
    assert Queue(turns=turns).written() == "Red Archer: move N 1, hit Blue Archer, dodge yes"
    assert WORDS.say("orders_preview", WORLD, turns, preview(TOWER, WORLD, "p1", turns), True).count("dodge yes") == 1
    with pytest.raises(OnlyAnAnswer):
        read("Archer: dodge yes")


def test_a_preview_says_where_a_move_stops_short():
    (short,) = preview(TOWER, WORLD, "p1", read("Archer: move to Rat"))
    (whole,) = preview(TOWER, WORLD, "p1", read("Archer: move N 2"))
    assert (short.stops_at, whole.stops_at) == (WORLD.board.square_name(short.path.end.point), None)
