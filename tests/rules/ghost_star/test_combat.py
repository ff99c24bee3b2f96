import pytest

from rules.core.offers.binding import bind
from rules.core.offers.intent import intend
from rules.ghost_star import refusals
from rules.ghost_star.battle.trades import trade_code
from rules.ghost_star.game import GAME
from rules.ghost_star.profiles import Trait
from tests.support.ghost_star import (
    CAPTAIN_FIRST,
    CONTENT,
    ENEMY_FIRST,
    aboard,
    entity,
    foes,
    held,
    meet,
    mind,
    reach_the_gate,
    stack,
    with_cards,
)
from tests.support.playtest import Playtest


def fight(printed=None, dice=CAPTAIN_FIRST, **position):
    return meet(aboard(with_cards(shade=entity(**printed or {})), **position), "shade", dice=dice)


def test_one_action_pays_trades_strikes_and_takes_the_reply():
    play = fight(reason=0)
    play.do("hit after ID to Reason + CT to Memory")
    assert mind(play, "memory", "ct", "id", "reason", "anger") == (19, 2, 1, 0, 2)
    assert play.state.option is None


def test_a_beaten_enemy_pays_its_reward_and_does_not_hit_back():
    play = fight({"strikes": 1, "reward": {"informed-decisions": 9}})
    play.do("hit")
    assert (mind(play, "id", "anger"), foes(play)) == ((5, 3), [])


@pytest.mark.parametrize(
    ("position", "action", "refusal"),
    [
        ({"reason": 0}, "hit", refusals.TooFewPoints),
        ({"tribalism": 0}, "hit", refusals.LockedOut),
        ({"judgment": 0}, "trade ct to memory", refusals.LockedOut),
        ({"tribalism": 0, "holding": ["torch-2"]}, "trade reason to fear", refusals.LockedOut),
        ({"reason": 5}, "trade id to reason", refusals.TraitFull),
        ({}, "trade fear to reason", refusals.NoSuchTrade),
        ({"holding": ["torch-1", "torch-2", "torch-3"]}, "trade memory to reason", refusals.NoSuchTrade),
        ({}, "trade everything", refusals.UnreadTrade),
        ({}, "go north", refusals.NoRetreat),
        ({}, "done", refusals.NoOptionOpen),
        ({"hand": ["pathfinder"]}, "play pathfinder 1", refusals.NotInCombat),
    ],
)
def test_what_a_fight_refuses(position, action, refusal):
    play = fight(**position)
    with pytest.raises(refusal):
        play.do(action)
    assert mind(play, "memory") == 18


def test_a_lock_ends_as_soon_as_its_scale_is_mended():
    play = fight(tribalism=0)
    play.do("hit after id to tribalism")
    assert mind(play, "reason") == 3


def test_a_trade_from_decisions_takes_whichever_route_is_free():
    play = fight(holding=["torch-1"], id=3)
    play.do("trade id to judgment")
    play.do("trade empathy to conscience")
    with pytest.raises(refusals.TradeUsed):
        play.do("trade id to reason")


def test_an_option_opened_by_hand_allows_trades_after_its_one_strike():
    play = fight(reason=5)
    play.do("option 1")
    play.do("hit")
    with pytest.raises(refusals.NoStrikeLeft):
        play.do("hit")
    play.do("trade id to reason")
    assert mind(play, "reason", "anger") == (5, 3)
    play.do("done")
    assert mind(play, "anger") == 2


def test_enduring_a_round_still_costs_memory_and_broken_defences_do_not_drain():
    play = fight(fear=0)
    play.do("endure")
    assert mind(play, "memory", "anger") == (17, 2)


@pytest.mark.parametrize(
    ("position", "printed", "ending"),
    [({"memory": 1}, {}, "memory"), ({"conscience": 1}, {"costs": [{"conscience": 1}]}, "conscience")],
)
def test_a_fatal_spend_is_flagged_confirmed_and_loses_even_a_won_fight(position, printed, ending):
    play = fight({"strikes": 1, **printed}, **position)
    assert bind(GAME, play.world, "p1", intend("hit")).forecast().caution == "fatal"
    before = play.state
    play.do("hit")
    play.answer("Step back")
    assert play.state == before
    play.do("hit")
    events = play.answer("End the run")
    assert (play.state.outcome.ending, foes(play), events[-1].kind) == (ending, ["shade"], "game_ended")


@pytest.mark.parametrize(
    ("dice", "options", "fear"),
    [(ENEMY_FIRST, {}, 2), (CAPTAIN_FIRST, {}, 3), (CAPTAIN_FIRST, {"late_first_attack": True}, 2)],
)
def test_a_first_attack_ability_fires_at_most_once(dice, options, fear):
    play = fight({"first_attack": {"fear": -1}}, dice, options=options)
    play.do("hit")
    play.do("hit")
    assert mind(play, "fear") == fear


def test_a_summons_joins_the_back_of_the_queue_and_cannot_summon():
    play = aboard(with_cards(caller=entity(strikes=1, first_attack={"summon": 1}), shade=entity(strikes=1)))
    stack(play, sector_1="roll-caller")
    assert foes(meet(play, "caller", "shade", dice=ENEMY_FIRST)) == ["caller", "shade", "roll-caller"]
    play.do("hit", *CAPTAIN_FIRST)
    play.do("hit", *ENEMY_FIRST)
    assert (foes(play), mind(play, "sorrow")) == (["roll-caller"], 2)
    play.do("hit")
    assert play.state.decks["sector-1"].discards == ["caller", "shade", "roll-caller"]


def test_torches_go_out_from_the_left_one_charge_at_a_time():
    play = fight({"attack": {"extinguish": 1}}, ENEMY_FIRST, holding=["torch-5", "torch-2", "torch-2"])
    assert sorted(held(play)) == ["torch-2", "torch-5"]
    play.do("hit")
    assert held(play) == ["torch-5"]


def test_a_packs_torch_goes_out_by_its_number_and_not_by_its_name():
    """Line 163: from left to right."""
    play = with_cards(shade=entity(attack={"extinguish": 1}), beacon=("torch", {"number": 7}))
    meet(aboard(play, holding=["beacon", "torch-5"]), "shade", dice=ENEMY_FIRST)
    assert held(play) == ["beacon"]


def test_a_trade_button_still_works_when_a_pack_renames_a_trait():
    fear = CONTENT["fear"]
    content = with_cards(shade=entity()).content.plus([fear.changed(profile=fear.profile | {"short": "Reaction"})])
    play = meet(aboard(Playtest(GAME, content), reason=0), "shade")
    play.do(f"trade {trade_code([(Trait.DECISIONS, Trait.REASON)])}")
    assert mind(play, "id", "reason") == (1, 1)


def test_a_shield_cancels_one_strike():
    play = fight(hand=["mind-shield"])
    play.do("play mind-shield 1")
    play.do("hit")
    assert mind(play, "memory", "anger") == (17, 3)
    play.do("hit")
    assert mind(play, "anger") == 2


def test_double_tap_buys_a_second_strike_at_its_usual_cost():
    play = fight(hand=["double-tap"])
    for action in ("play double-tap 1", "hit", "hit"):
        play.do(action)
    assert mind(play, "memory", "reason", "anger") == (17, 2, 2)


def test_an_unknown_gatekeeper_comes_with_emergency_cards_and_no_bonuses():
    play = reach_the_gate(aboard(), 5)
    assert (len(play.state.hand), play.piece(play.content[play.state.gatekeeper].name).effects) == (5, [])


@pytest.mark.parametrize(("gatekeeper", "struck"), [("zoroaster", True), ("vorrach", False)])
def test_no_card_takes_first_strike_from_a_gatekeeper_who_always_has_it(gatekeeper, struck):
    play = aboard(hand=["flight-log"])
    play.do("play flight-log 2")
    assert (mind(reach_the_gate(play, gatekeeper=gatekeeper), "memory") < 18) is struck


def test_the_gatekeepers_summons_is_fought_first_and_beating_the_gatekeeper_wins():
    play = aboard(reason=5, empathy=5, memory=25)
    stack(play, sector_1="grudge")
    reach_the_gate(play, 1, *CAPTAIN_FIRST, gatekeeper="zoroaster", full=["chaos", "paranoia"])
    assert foes(play) == ["grudge", "zoroaster"]
    play.do("hit")
    play.do("hit after id to reason")
    while not play.state.outcome:
        play.do("hit")
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("gatekeeper", ("p1",))
