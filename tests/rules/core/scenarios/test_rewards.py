import pytest

from bot.registry import game_for
from data.loader import load_content
from data.scenario_files import validated
from rules.core.edits.pieces import RemovePiece
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.game.actions import Conclude
from rules.core.game.endings import ABANDONED
from rules.core.game.options import read_options
from rules.core.rosters.roster import Entrant
from rules.core.scenarios.notices import BadScenario, RewardsEarned, RewardsNoted, ScenarioTableRolled
from rules.core.simulation.scenario_trial import load, try_scenario
from rules.freeform.game import GAME as FREEFORM
from tests.rules.core.scenarios.test_scenarios import ALTAR, loaded, next_round
from tests.support.playtest import Playtest


def paying(game_id, *prizes, **fields):
    rewards = [{"prize": prize, "to": "everyone"} for prize in prizes]
    return validated({"name": "Pay", "game": game_id, "reward": rewards, **fields})


def told(referee, kind):
    events = [each.event for step in referee.steps for each in step.told if isinstance(each.event, kind)]
    return [(line.seat, line.amount, line.currency) for event in events for line in event.lines]


@pytest.mark.parametrize(
    ("game_id", "field", "words"),
    [
        ("frostgrave", "gold", ["gc", " GC", " gold", " Gold Crowns", " crowns", " gp"]),
        ("frostgrave", "experience", ["xp", " XP", " exp", " experience", " experience points"]),
        ("ghost-front", "analysis_points", ["AP", " ap", " Analysis Points", " analysis point"]),
        ("nightmares", "experience", ["xp", " Experience"]),
        ("nightmares", "arcana", [" Arcana"]),
        ("nightmares", "clues", [" clue", " Clues"]),
    ],
)
def test_the_usual_words_reach_the_roster_even_from_a_game_called_at_once(game_id, field, words):
    play = Playtest(game_for(game_id)).begin(2)
    before = getattr(play.game.rosters.ready(play.content)[0], field)
    load(play.referee, paying(game_id, *(f"10{word}" for word in words)))
    play.edit(Conclude(ending=ABANDONED))
    outcome = play.state.outcome
    (line,) = [line for line in outcome.ledger if line.seat == "p1"]
    assert (play.game.rosters.purses[line.currency], line.amount) == (field, 10 * len(words))
    assert outcome.rosters["p1"][field] == before + 10 * len(words)


@pytest.mark.parametrize(
    ("game_id", "prize"),
    [("frostgrave", "5 glory"), ("frostgrave", "5 gold and 5 xp"), ("ghost-front", "5 xp"), ("nightmares", "5 gc")],
)
def test_a_currency_that_the_rosters_lack_is_refused(game_id, prize):
    with pytest.raises(BadScenario) as refused:
        try_scenario(game_for(game_id), load_content(game_id), paying(game_id, prize))
    assert (refused.value.field, refused.value.reason.kind) == ("rule 1, reward", "unknown_currency")


def test_a_roster_that_is_not_kept_gets_only_a_note_and_so_does_a_reward_marked_as_one():
    game = game_for("frostgrave")
    entrants = [Entrant(seat="p1", kept=True), Entrant(seat="p2")]
    referee = Referee.begin(game, load_content(game.id), RefereeState(seed="00"), read_options(game, {}), entrants)
    marker, trigger = {"what": "marker", "at": "A1"}, {"when": "defeat marker", "reward": "5 gc"}
    load(referee, paying(game.id, "9 gold (note)", piece=[marker], trigger=[trigger]))
    referee.edit(RemovePiece(piece="Marker"))
    assert (told(referee, RewardsEarned), told(referee, RewardsNoted)) == ([("p1", 5, "gold")], [("p2", 5, "gold")])
    referee.edit(Conclude(ending=ABANDONED))
    assert [(line.seat, line.amount) for line in referee.state.outcome.ledger] == [("p1", 5)]


def test_a_teammates_find_goes_to_the_shared_squad():
    play = Playtest(game_for("ghost-front")).begin(2)
    load(play.referee, paying("ghost-front", reward=[{"prize": "3 AP"}]))
    play.edit(Conclude(ending="called", winners=("p2",)))
    assert [(line.seat, line.amount) for line in play.state.outcome.rewards] == [("p1", 3)]


def test_with_no_rosters_every_reward_is_a_note():
    play = loaded(
        piece=[ALTAR],
        trigger=[{"when": "contact Altar", "reward": "5 gold", "end": "finder wins"}],
        reward=[{"prize": "1,000 glory"}, {"prize": "2 xp", "to": "everyone"}],
    )
    play.do("Knight: move to Altar")
    noted = [(line.seat, line.amount, line.currency) for line in play.last(RewardsNoted).lines]
    assert sorted(noted) == [("p1", 2, "xp"), ("p1", 5, "gold"), ("p1", 1000, "glory"), ("p2", 2, "xp")]
    assert not play.state.outcome.ledger
    assert not any("paid" in line or "pays" in line for line in play.lines)


def test_nothing_that_a_trigger_does_every_round_makes_the_position_grow():
    table = {"name": "Omens", "dice": "d2", "rows": [{"low": 1, "high": 2, "text": "Crows"}]}
    every = {"when": "every round", "reward": "1 gold", "narrate": "Dawn", "table": "Omens"}
    play, sizes = loaded(trigger=[every] * 5, table=[table]), {}
    while play.state.round < 19:
        next_round(play)
        sizes[play.state.round] = len(play.referee.snapshot.to_json(FREEFORM))
    assert sizes[19] == sizes[10]
    play.edit(Conclude(ending="called"))
    assert [line.amount for line in play.last(RewardsNoted).lines] == [95, 95]


def test_a_table_without_repeats_is_drawn_through_over_the_rounds():
    rows = [{"low": number, "high": number, "text": f"Omen {number}"} for number in range(1, 9)]
    table = {"name": "Omens", "dice": "d8", "repeats": False, "rows": rows}
    play, drawn = loaded(trigger=[{"when": "every round", "table": "Omens"}], table=[table]), []
    for _ in rows:
        drawn.append(play.last(ScenarioTableRolled).total)
        next_round(play)
    assert sorted(drawn) == list(range(1, 9))
