from random import Random

import pytest

from data.loader import load_content
from data.scenario_files import validated
from renderers.text import wording
from rules.core.edits.notices import Narrated
from rules.core.edits.pieces import RemovePiece
from rules.core.scenarios.loading import LoadScenario
from rules.core.scenarios.notices import BadScenario, ScenarioTableRolled, StepFailed
from rules.core.simulation.scenario_trial import try_scenario
from rules.core.state.events import RoundBegan
from rules.freeform.game import GAME
from tests.support.playtest import Playtest

ALTAR = {"what": "marker", "at": "H4", "name": "Altar", "reach": 1}
OMENS = {
    "name": "Omens",
    "dice": "d6",
    "rows": [{"low": 1, "high": 3, "text": "Silence"}, {"low": 4, "high": 6, "text": "{d4} crows"}],
}


def scenario(**fields):
    return validated({"name": "Barrow", "game": "freeform", **fields})


def loaded(**fields):
    play = Playtest(GAME).begin(2)
    play.do("add Knight at C4")
    play.edit(LoadScenario(scenario=scenario(**fields)))
    return play


def next_round(play, *faces):
    play.do("done")
    return play.do("done", *faces, seat="p2")


def play_one(play):
    """The automatic player's next action or answer."""
    referee, seat = play.referee, play.referee.waiting_on()[0]
    if seat in referee.questions:
        referee.answer(seat, referee.questions[seat].sensible)
    else:
        view = referee.view(seat)
        referee.act(seat, play.game.choose(view, seat, play.game.actors(view, seat), Random(0)))
    play.run_on()


def stories(play):
    return [event.text for event in play.events if isinstance(event, Narrated)]


def test_the_map_is_laid_and_the_figures_deployed():
    play = loaded(size="24x18", terrain=[{"look": "woods", "at": "B2"}], deploy=[{"player": 1, "at": "K8"}])
    board = play.state.board
    assert (board.width, board.depth, [piece.name for piece in board.terrain]) == (24, 18, ["Woods"])
    assert play.piece("Knight").position.point == (21, 15)


def test_a_smaller_board_keeps_every_figure_on_it():
    play = Playtest(GAME).begin(terrain="dense")
    play.do("add Knight at R18")
    play.edit(LoadScenario(scenario=scenario(size="12", keep="both")))
    assert play.state.board.contains(play.piece("Knight").position.point, 0.5)


def test_triggers_and_hidden_pieces_show_to_no_player():
    plain = loaded()
    secret = loaded(piece=[ALTAR | {"hidden": True}], trigger=[{"when": "round 2", "narrate": "Ambush"}])
    assert secret.referee.view("p1").state == plain.referee.view("p1").state


def test_round_triggers_spring_once_or_every_round():
    whens = ("round 1", "Round 3", "every round", "end of round 2")
    play = loaded(trigger=[{"when": when, "narrate": when} for when in whens])
    for _ in range(3):
        next_round(play)
    assert [stories(play).count(when) for when in whens] == [1, 1, 4, 1]


@pytest.mark.parametrize(("to", "sprung"), [("F4", False), ("13,7", True), ("M4", True), ("M1", False)])
def test_contact_counts_anywhere_along_a_move(to, sprung):
    play = loaded(piece=[ALTAR], trigger=[{"when": "contact with Altar", "narrate": "It hums."}])
    play.do(f"Knight: move to {to}")
    assert bool(stories(play)) is sprung


def test_a_pick_up_reveals_spawns_and_rolls():
    does = {"reveal": "Ghost", "spawn": "Wight", "count": 2, "table": "Omens"}
    play = loaded(
        creature=[{"name": "Wight", "base": "Large figure", "stats": {"fight": 4}}],
        piece=[ALTAR, {"what": "Figure", "at": "A1", "name": "Ghost", "hidden": True}],
        trigger=[{"when": "pick up Altar", **does}],
        table=[OMENS],
    )
    play.do("Knight: move to Altar", 5, 3)
    assert [piece.name for piece in play.referee.view("p2").on_board()] == ["Knight", "Ghost", "Wight", "Wight 2"]
    assert (play.piece("Wight").stats, play.piece("Wight").radius) == ({"fight": 4}, 1)
    assert play.last(ScenarioTableRolled).text == "3 crows"


def test_defeat_waits_for_the_last_of_them():
    ghouls = {"what": "Figure", "at": "H8", "name": "Ghoul", "count": 2}
    play = loaded(piece=[ghouls], trigger=[{"when": "defeat Ghoul", "end": "players win"}])
    play.edit(RemovePiece(piece="Ghoul"))
    assert play.state.outcome is None
    play.edit(RemovePiece(piece="Ghoul 2"))
    assert play.state.outcome.winners == ("p1", "p2")


def test_the_last_round_is_not_followed_by_the_start_of_another():
    last = {"when": "end of round 1", "reveal": "Altar", "end": "players lose"}
    play = loaded(piece=[ALTAR | {"hidden": True}], trigger=[last])
    assert not any(isinstance(event, RoundBegan) for event in next_round(play))
    assert (play.state.round, play.state.outcome.ending, play.state.outcome.winners) == (1, "scenario", ())
    assert play.piece("Altar").seen_by is None


def test_a_trigger_that_cannot_be_done_does_not_stop_play():
    play = loaded(piece=[ALTAR], trigger=[{"when": "round 2", "spawn": "Figure", "at": "Altar"}])
    play.edit(RemovePiece(piece="Altar"))
    next_round(play)
    assert (play.state.round, play.last(StepFailed).reason.kind) == (2, "unknown_name")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"size": "1x1"}, "size"),
        ({"options": "turns=backwards"}, "options"),
        ({"terrain": [{"look": "wall", "at": "Z99"}]}, "terrain 1"),
        ({"deploy": [{"player": 1, "at": "nowhere"}]}, "deploy 1"),
        ({"piece": [ALTAR, {"what": "Dragon", "at": "A1"}]}, "piece 2"),
        ({"piece": [ALTAR | {"count": 0}]}, "piece 1, count"),
        ({"piece": [ALTAR | {"colour": "red"}]}, "piece 1, colour"),
        ({"creature": [{"name": "Wight", "base": "Figure", "traits": ["Nonsense"]}]}, "creature 1"),
        ({"trigger": [{"when": "soon", "narrate": "x"}]}, "rule 1, when"),
        ({"trigger": [{"when": "contact Well", "narrate": "x"}]}, "rule 1, when 1, called"),
        ({"trigger": [{"when": "round 2"}]}, "rule 1"),
        ({"trigger": [{"when": "round 2", "end": "finder wins"}]}, "rule 1"),
        ({"trigger": [{"when": "round 2", "spawn": "Dragon"}]}, "rule 1, spawn"),
        ({"piece": [ALTAR], "trigger": [{"when": "round 2", "reveal": "Altar"}]}, "rule 1, reveal"),
        ({"reward": [{"prize": "glory"}]}, "rule 1, reward"),
        ({"table": [OMENS | {"dice": "d8"}]}, "table 1"),
        ({"table": [OMENS | {"dice": "six"}]}, "table 1"),
    ],
)
def test_a_fault_is_refused_by_its_field(fields, field):
    with pytest.raises(BadScenario) as refused:
        try_scenario(GAME, load_content("freeform"), scenario(**fields))
    assert f"**{field}**" in wording().refusal(refused.value)


def test_a_hidden_marker_springs_its_trigger():
    play = loaded(piece=[ALTAR | {"hidden": True}], trigger=[{"when": "contact Altar", "reveal": "Altar"}])
    play.do("Knight: move to M4")
    assert [piece.name for piece in play.referee.view("p2").on_board()] == ["Knight", "Altar"]
