import pytest

from bot.service.common.controls import Control
from bot.service.games.game_service import GameService
from tests.support.inspection import session_of


async def version(driver):
    return (await session_of(driver)).record.referee_state.version


async def test_one_post_is_one_message_with_one_board_and_one_ping(tower):
    await tower.play("player2: /done everyone:true")
    seen = await tower.play(
        "player1: /orders text:Archer: N 2, hit Blue Archer; Captain: hit nearest enemy preview:false"
    )
    (post,) = seen.posts
    assert (post.private, len(post.files), post.pinged) == (False, 1, ("player2",))
    assert post.text.index("Red Archer moves") < post.text.index("Rat moves")
    assert post.text.startswith("Round 2")


async def test_a_player_who_was_already_awaited_is_not_pinged_again(tower):
    assert (await tower.play("player1: /move figure:Archer to:N 2")).pinged == []


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("player3: /done", "no seat in this game"),
        ("player1: /move figure:Blue Archer to:N 2", "Blue Archer is player2's"),
        ("player1: /hit figure:Archer target:Rat", "must be within 30 cm"),
        ("player1: /hit figure:Archer target:Dragon", "can't find “Dragon”"),
        ("player1: /move figure:Archer to:L12", "toward L12"),
        ("player1: /scan", "don't know the action “scan”"),
        ("player1: /hit target:Blue Archer faces:6", "I roll the dice"),
        ("player1: /act action:Archer: N 1, N 2", "already moved"),
        ("player1: click Blue Captain: Done", "That button is player2's"),
    ],
)
async def test_bad_input_gets_a_private_reason_and_changes_nothing(tower, line, says):
    before = await version(tower)
    seen = await tower.play(line)
    assert seen.private
    assert says in seen.text
    assert await version(tower) == before


async def test_typed_text_never_pings_or_becomes_markup(tower):
    seen = await tower.play("player1: /hit figure:Archer target:@everyone **x** {{7*7}} <seat p2>")
    assert seen.pinged == []
    assert r"\*\*x\*\* {{7\*7}} \<seat p2>" in seen.markdown


async def test_autocomplete_lists_only_legal_targets_with_distance_and_chance(tower):
    seen = await tower.play("player1: complete /hit figure:Red Archer target:")
    assert seen.names == ["Blue Archer · 18 cm · 50%", "Blue Captain · 18.9 cm · 50%", "Blue Squire · 19.9 cm · 50%"]
    assert (await tower.play("player3: complete /hit target:")).names == []


async def test_autocomplete_is_worked_out_afresh_for_each_seat_and_after_each_move(tower):
    asking = "complete /hit figure:Red Archer target:Blue A"
    assert (await tower.play(f"player1: {asking}")).names[-1] == "Blue Archer · 18 cm · 50%"
    assert (await tower.play(f"player2: {asking}")).names == []
    await tower.play("player2: /move figure:Archer to:away from Red Archer")
    assert "18 cm" not in "".join((await tower.play(f"player1: {asking}")).names)


async def test_typing_brings_up_a_move_that_the_first_list_had_no_room_for(tower):
    first = (await tower.play("player1: complete /move figure:Archer to:")).names
    assert len(first) == 8
    assert not [name for name in first if name.startswith("NW")]
    assert (await tower.play("player1: complete /move figure:Archer to:nw")).names[-1].startswith("NW")


@pytest.mark.parametrize(("typed", "first"), [("to Blue Ar", "to Blue Archer"), ("to", "to Chest"), ("N 1", "N 1")])
async def test_a_half_typed_place_is_not_listed_beside_the_whole_one_but_a_shorter_move_is(tower, typed, first):
    assert (await tower.play(f"player1: complete /move figure:Archer to:{typed}")).choices[0].value == first


@pytest.mark.parametrize("command", ["/move figure:Archer to:", "/act action:Red Archer: move "])
async def test_a_move_that_is_listed_as_toward_is_found_by_typing_that(tower, command):
    names = (await tower.play(f"player1: complete {command}towa Ch")).names
    assert [name for name in names if "toward Chest" in name]


async def test_an_action_is_found_by_its_figures_label(tower):
    archer = next(piece for piece in (await session_of(tower)).referee.world.in_play() if piece.name == "Red Archer")
    assert (await tower.play(f"player1: complete /act action:{archer.label}: do")).names == ["Red Archer: Done"]


@pytest.mark.parametrize("command", ["/hit target:", "/move to:", "/act action:"])
@pytest.mark.parametrize("part", ["name", "value"])
async def test_a_suggestion_works_whether_its_value_or_its_label_comes_back(tower, command, part):
    choice = (await tower.play(f"player1: complete {command}")).choices[0]
    assert not (await tower.play(f"player1: {command}{getattr(choice, part)}")).private


async def test_a_button_works_after_a_restart_and_after_a_teammates_move_but_only_once(tower):
    await tower.play("player2: /move figure:Archer to:N 1\nrestart")
    assert "Red Captain shoots" in (await tower.play("player1: click Red Captain: Hit")).text
    before = await version(tower)
    assert "earlier moment" in (await tower.play("player1: click Red Captain: Hit")).text
    assert await version(tower) == before


async def test_a_question_survives_a_restart_and_holds_up_a_teammates_action(tower):
    game_service = tower.bot.service(GameService)
    async with game_service.changing((await session_of(tower)).record.id, None) as session:
        session.record.referee_state.standing["p2"] = {"dodge": "ask"}
        session.record.referee_state.supplied = [6, 1]
    asked = await tower.play("player1: /hit figure:Archer target:Blue Archer")
    assert "Does Blue Archer dodge?" in asked.text
    assert "once player2 answers" in (await tower.play("player1: /move figure:Captain to:W 3")).text
    await tower.play("restart")
    assert (await tower.play("player2: complete /act action:")).names == ["Dodge", "Stand"]
    answered = await tower.play("player2: click Dodge")
    assert "shoots" not in answered.text
    assert "Red Captain moves 3 cm" in answered.text


async def test_any_action_can_be_reached_by_tapping(tower):
    seen = await tower.play(
        "player1: click All actions\nplayer1: click Red Archer\nplayer1: click Move…\n"
        "player1: click Type it\nplayer1: submit to:E 3"
    )
    assert "Red Archer moves 3 cm" in seen.text


async def test_orders_are_previewed_in_private_and_a_mistake_keeps_the_draft(tower):
    refused = await tower.play("player1: /orders text:Archer: N 2; Captain: dance")
    assert refused.private
    assert (await tower.play("player1: click Edit")).form.fields == {"Orders": "Archer: N 2; Captain: dance"}
    previewed = await tower.play("player1: submit orders:Archer: N 2, hit Blue Archer")
    assert previewed.private
    assert "hit Blue Archer · 18.1 cm · 50%" in previewed.text
    assert len(previewed.files) == 1
    assert "Red Archer shoots" in (await tower.play("player1: click Run orders")).text


async def test_a_run_button_is_only_for_the_draft_that_it_showed(tower):
    await tower.play("player1: /orders text:Archer: N 2\nplayer1: /orders text:Archer: dance")
    assert "earlier moment" in (await tower.play("player1: click Run orders")).text


async def test_the_form_opens_with_suggestions_and_survives_a_restart(tower):
    form = (await tower.play("player1: /orders")).form
    assert form.fields["Orders"] == "Red Captain: hit Blue Captain\nRed Archer: hit Blue Archer"
    await tower.play("restart")
    assert "Send: run orders now" in (await tower.play("player1: submit")).buttons


async def test_orders_can_be_built_by_tapping_from_where_the_figure_will_stand(tower):
    taps = ["My orders", "Build by tapping", "Red Archer", "Move…", "E 12", "Hit…"]
    menu = await tower.play("\n".join(f"player1: click {label}" for label in taps))
    assert "Blue Archer · 6 cm · 50%" in menu.buttons
    seen = await tower.play(
        "\n".join(f"player1: click {label}" for label in ["Blue Archer ·", "Rest: hold", "Preview", "Run orders"])
    )
    assert "Red Archer shoots 🟥 Blue Archer" in seen.text
    assert list((await session_of(tower)).record.waiting) == ["p2"]


async def test_orders_given_out_of_turn_wait_in_secret_and_again_repeats_them(tower):
    await tower.play("player1: /done everyone:true")
    queued = await tower.play("player1: /orders text:Archer: N 1; rest: hold\nplayer1: click Queue orders")
    assert queued.private
    assert "Red Archer moves 1 cm" in (await tower.play("player2: /done everyone:true")).text
    await tower.play("player2: /done everyone:true")
    assert "Red Archer moves 1 cm" in (await tower.play("player1: /orders text:again preview:false")).text


async def test_status_tells_what_happened_since_i_last_acted(tower):
    await tower.play("player1: /move figure:Archer to:N 2\nplayer2: /move figure:Archer to:N 3")
    seen = await tower.play("player1: /game status")
    assert seen.private
    assert "Blue Archer moves" in seen.text
    assert "Red Archer moves" not in seen.text


async def test_a_long_report_is_summarised_with_the_rest_a_tap_away(tower):
    turns = "\\nnext turn\\n".join(["Archer: N 0.5; Captain: S 0.5"] * 20)
    await tower.play(f"player1: /orders\nplayer1: submit orders:{turns}\nplayer1: click Run orders")
    await tower.play(f"player2: /orders\nplayer2: submit orders:{turns}")
    (post,) = (await tower.play("player2: click Run orders")).posts
    assert "Round 21" in post.text
    assert "80 moves" in post.text
    page = await tower.play("player3: click Every roll")
    assert "Blue Archer moves 0.5 cm" in page.text
    assert "Later" in page.buttons


async def test_measuring_gives_sight_the_blocker_and_threats(tower):
    blocked = await tower.play("player1: /measure from:Red Archer to:Rat")
    assert "51.9 cm, no sight, behind Keep" in blocked.text
    exposed = await tower.play("player1: /measure from:Red Archer to:30,14")
    assert "Blue Captain and Blue Archer could charge" in exposed.text


async def test_an_actions_odds(tower):
    seen = await tower.play("player1: /odds action:Archer: hit Blue Archer")
    assert "Success 50% · Failure 50%" in seen.text
    assert "Success 50%" in seen.files[0].alt_text


async def test_a_roll_in_the_channel_goes_into_the_log_and_a_private_one_only_into_ones_own(tower):
    await tower.play("player1: /roll dice:1d1 open sesame\nplayer1: /roll dice:1d1 hush show:Only me")
    mine, theirs = await tower.play("player1: /game log"), await tower.play("player2: /game log")
    assert "hush" in mine.text
    assert ("open sesame" in theirs.text, "hush" in theirs.text) == (True, False)


async def test_a_button_does_nothing_from_another_channel(tower, monkeypatch):
    first = (await session_of(tower)).record.id
    monkeypatch.setattr("bot.service.reports.prompts.Control", lambda _, *rest, **more: Control(first, *rest, **more))
    await tower.play("in server other\ngm: /game new game:freeform")
    assert "no game in this channel" in (await tower.play("player3: click Join")).text


async def test_drawing_is_rate_limited(tower, monkeypatch):
    monkeypatch.setattr("bot.service.common.render_queue.PICTURES_A_MINUTE", 2)
    await tower.play("player1: /board zoom:Rat\nplayer1: /card figure:Rat")
    assert "at most 2 pictures a minute" in (await tower.play("player1: /board")).text
    assert (await tower.play("wait 1m\nplayer1: /board")).files


async def test_status_out_of_turn_says_who_is_awaited_and_that_my_orders_are_queued(tower):
    await tower.play("player1: /done everyone:true\nplayer1: /orders text:rest: hold preview:false")
    seen = await tower.play("player1: /game status")
    assert "Waiting for player2" in seen.text
    assert "You have orders queued" in seen.text
    assert "orders queued" not in (await tower.play("player2: /game status")).text


async def test_a_goal_that_will_carry_on_is_listed_and_previewed(tower):
    await tower.play("player1: /orders text:Captain: follow Rat; rest: hold preview:false")
    assert "Red Captain: follow Rat" in (await tower.play("player1: click My orders")).text
    assert "Red Captain: follow Rat" in (await tower.play("player1: /orders text:rest: hold")).text


async def test_tapping_goes_on_to_the_next_figure_once_one_has_no_action_left(tower):
    taps = ["My orders", "Build by tapping", "Red Archer", "Hit…", "Blue Archer ·"]
    await tower.play("\n".join(f"player1: click {label}" for label in taps[:-1]))
    assert (await tower.play(f"player1: click {taps[-1]}")).buttons[:2] == ["Red Captain", "✓ Red Archer"]


async def test_measuring_from_all_my_figures_lists_the_nearest_first_and_the_threat_once(tower):
    lines = (await tower.play("player1: /measure to:30,14")).text.splitlines()
    assert [line.split(" (")[0] for line in lines[1:3]] == ["- Red Archer", "- Red Captain"]
    assert sum("could charge" in line for line in lines) == 1


async def test_an_actions_odds_out_of_turn(tower):
    await tower.play("player1: /done everyone:true")
    assert "Who should hit" in (await tower.play("player1: /odds action:hit Blue Archer")).text
    assert "Success 50%" in (await tower.play("player1: /odds action:Archer: hit Blue Archer")).text


async def test_status_says_when_the_game_is_over(tower):
    await tower.play("player1: /move figure:Archer to:N 2\ngm: /game end\ngm: click End the game")
    assert "This game is over" in (await tower.play("player1: /game status")).text


async def test_players_whose_turn_it_is_together_share_a_line(tower):
    assert "player1 and player2, your turn" in (await tower.play("player1: /move figure:Archer to:N 2")).text
