import pytest

from bot.registry import game_for
from data.loader import load_content
from rules.core.edits.values import SetValue
from rules.core.model.refusals import OutOfRange, Refusal
from rules.core.offers.rule_offers import NotForThisFigure, OfferUsedUp
from rules.core.scenarios.notices import BadScenario
from rules.core.simulation.scenario_trial import load, try_scenario
from rules.frostgrave.figures import PACK
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.events import UnitActivated
from tests.rules.core.scenarios.test_scenarios import ALTAR, GAME, loaded, next_round, play_one, scenario, stories
from tests.support.playtest import Playtest


def praying(**offer):
    return {"name": "Prayer", "offer": {"verb": "pray", **offer}, "do": {"narrate": "Amen"}}


def test_an_offer_is_for_some_figures_near_enough_and_only_once():
    play = loaded(piece=[ALTAR], rule=[praying(by="Knight", of="Altar", once="each")])
    play.do("add Squire at H5")
    with pytest.raises(OutOfRange):
        play.do("Knight: pray")
    with pytest.raises(NotForThisFigure):
        play.do("Squire: pray")
    play.do("Knight: move to 13,7")
    assert [each.actor for each in play.legal() if each.verb == "pray"] == [play.piece("Knight").handle]
    play.do("Knight: pray at Altar")
    next_round(play)
    with pytest.raises(OfferUsedUp):
        play.do("Knight: pray")
    assert stories(play) == ["Amen"]


def test_once_a_round_for_each_player():
    play = loaded(rule=[praying(once="player", per="round")])
    play.do("add Squire at H5")
    play.do("Knight: pray")
    with pytest.raises(OfferUsedUp):
        play.do("Squire: pray")
    next_round(play)
    play.do("Squire: pray")
    assert stories(play) == ["Amen", "Amen"]


def test_a_renamed_piece_is_still_the_one_and_a_players_namesake_is_not():
    play = loaded(piece=[ALTAR], rule=[praying(of="Altar", within=1)])
    play.edit(SetValue(piece="Altar", name="name", to="Shrine"))
    play.do("add Altar at C5")
    with pytest.raises(OutOfRange, match="Shrine"):
        play.do("Knight: pray")


def test_a_hidden_piece_is_not_offered():
    play = loaded(piece=[ALTAR | {"hidden": True}], rule=[praying(of="Altar", within=99)])
    assert "pray" not in [each.verb for each in play.legal()]
    with pytest.raises(Refusal):
        play.do("Knight: pray")


def in_game(game_id, players=1, rule=None, **options):
    play = Playtest(game_for(game_id)).begin(players, **options)
    load(play.referee, scenario(game=game_id, keep="both", rule=[rule or praying()]))
    play.run_on()
    return play


def pray_when_offered(play):
    for _ in range(60):
        seat = play.referee.waiting_on()[0]
        if intent := next((each for each in play.legal(seat) if each.verb == "pray"), None):
            play.do(f"{intent.actor}: pray" if intent.actor else "pray", seat=seat)
            return play.state.pieces.get((intent.actor or "#")[1:])
        play_one(play)
    raise AssertionError("never offered")


def test_in_frostgrave_it_is_a_figures_one_deed():
    play = in_game("frostgrave", scenario="tutorial")
    figure = pray_when_offered(play)
    with pytest.raises(Refusal):
        play.do(f"{figure.handle}: pray")
    assert stories(play) == ["Amen"]


def test_a_verb_that_is_also_the_games_keeps_both_meanings():
    play = in_game("frostgrave", rule=praying(verb="drink"), scenario="tutorial")
    with play.arrange() as context:
        wizard = context.on_board("wizard")[0]
        wizard.counters["health"] = 3
        wizard.counters[f"{PACK}potion-of-healing"] = 1
    play.orders("the wizard drinks her Potion of Healing")
    assert (play.piece(wizard.id).counters["health"] > 3, stories(play)) == (True, [])


def test_in_ghost_front_it_is_the_special_action():
    play = in_game("ghost-front")
    figure = pray_when_offered(play)
    with pytest.raises(Refusal):
        play.do(f"{figure.handle}: pray")
    assert stories(play) == ["Amen"]


def test_in_nightmares_it_costs_a_die():
    play = in_game("nightmares")
    figure = pray_when_offered(play)
    before = sum(figure.counters.values())
    play.do(f"{figure.handle}: pray")
    assert (sum(play.piece(figure.id).counters.values()), stories(play)) == (before - 1, ["Amen"] * 2)


def test_in_ghost_legions_it_costs_one_ap():
    play = in_game("ghost-legions", 2, pace="live")
    unit = pray_when_offered(play)
    rolled = play.last(UnitActivated).ap.total
    assert (Budget.of(play.world, unit).unspent, stories(play)) == (rolled - 1, ["Amen"])


def test_in_ghost_star_the_captain_takes_it():
    play = in_game("ghost-star")
    pray_when_offered(play)
    assert stories(play) == ["Amen"]


@pytest.mark.parametrize(
    ("rule", "field"),
    [
        (praying(verb="move"), "rule 1, offer, verb"),
        (praying(verb="hold"), "rule 1, offer, verb"),
        (praying(of="Alter"), "rule 1, offer, of 1, called"),
        (praying(by={"kind": "wizzard"}), "rule 1, offer, by 1, kind"),
        (praying(within=2), "rule 1, offer, of"),
        (praying() | {"public": False}, "rule 1, public"),
        (praying() | {"on": "round-end"}, "rule 1, on"),
    ],
)
def test_a_bad_offer_is_refused(rule, field):
    with pytest.raises(BadScenario) as refused:
        try_scenario(GAME, load_content("freeform"), scenario(piece=[ALTAR], rule=[rule]))
    assert refused.value.field == field
