import tomllib
from pathlib import Path

import pytest

from bot.service.exports.trial import Fork
from rules.core.edits.pieces import HidePiece, RemovePiece
from rules.core.edits.values import SetGameNumber, SetValue
from rules.core.engine.snapshot import Snapshot
from rules.core.game.likely_actions import likely_actions
from rules.core.model.base import PUBLIC
from rules.core.simulation.playing import Policy
from rules.ghost_star.game import GAME
from rules.ghost_star.refusals import CardsLieFaceUp, PastTheGate
from tests.support.conformance import assert_complete, assert_plays
from tests.support.ghost_star import aboard, foes, meet, mind, reach_the_gate
from tests.support.playtest import Playtest

FIXTURES = Path(__file__).parents[2] / "fixtures" / "ghost_star"


def test_content_and_wording_are_complete():
    assert_complete(GAME)


@pytest.mark.parametrize("policy", Policy)
@pytest.mark.parametrize("seed", range(3))
def test_a_run_ends(policy, seed):
    assert_plays(GAME, policy, seed)


@pytest.mark.parametrize("ending", ["gatekeeper", "memory", "conscience", "dead-ended"])
def test_a_recorded_run_reaches_its_ending(ending):
    run = tomllib.loads((FIXTURES / f"{ending}.toml").read_text(encoding="utf-8"))
    play = Playtest(GAME).begin(seed=run["seed"], **run["options"])
    for line in run["moves"]:
        (play.answer if play.referee.questions else play.do)(line)
    assert play.state.outcome.ending == ending


def test_the_order_of_the_decks_is_secret_and_a_draw_is_a_reveal():
    one, other = (Playtest(GAME).begin(faces=[3], seed=seed) for seed in (1, 2))
    assert one.state.decks != other.state.decks
    assert one.referee.view("p1").state == other.referee.view(PUBLIC).state
    for action, reveals in (("set", False), ("go", True)):
        one.referee.act("p1", next(intent for intent in one.legal() if intent.verb == action))
        assert one.referee.steps[-1].reveals is reveals


def test_a_fork_deals_the_unseen_cards_afresh():
    play = Playtest(GAME).begin(seed=5)
    for _ in range(12):
        if question := play.referee.questions.get("p1"):
            play.answer(question.sensible)
        else:
            play.do(first(play).order)
    before = play.state
    play.referee.snapshot = Snapshot(GAME.view(before, "p1"))
    play.edit(Fork())
    decks = [play.state.decks, before.decks]
    assert [len(deck.cards) for deck in decks[0].values()] == [len(deck.cards) for deck in decks[1].values()]
    fork, original = ([card for deck in each.values() for card in deck.cards] for each in decks)
    assert sorted(fork) == sorted(original)
    assert fork != original


def first(play):
    return likely_actions(GAME, play.referee.view(PUBLIC), "p1", 20)[0]


def test_the_first_button_finds_the_points_for_a_strike():
    play = meet(aboard(reason=0, empathy=0, id=2), "last-emperor")
    for _ in range(2):
        play.do(first(play).order)
    assert play.piece("Last Emperor").counters["strikes"] == 1


def test_the_first_button_restores_memory_before_spending_the_last():
    play = meet(aboard(memory=1, hand=["cold-coffee"]), "grudge")
    play.do(first(play).order)
    assert mind(play, "memory") == 4


def test_the_gm_can_edit_the_mind_and_the_enemy():
    play = meet(aboard(), "grudge")
    with pytest.raises(CardsLieFaceUp):
        play.edit(HidePiece(piece="Grudge"))
    play.edit(SetValue(piece="Grudge", name="strikes", to="0"))
    assert (foes(play), mind(play, "id")) == ([], 3)
    play.edit(SetValue(piece="Captain Ohtani", name="conscience", to="0"))
    assert play.state.outcome.ending == "conscience"


def test_the_gm_can_skip_to_the_gate():
    play = aboard()
    play.edit(SetGameNumber(name="sector", to="4"))
    assert foes(play) == [play.state.gatekeeper]
    with pytest.raises(PastTheGate):
        play.edit(SetGameNumber(name="sector", to="2"))


@pytest.mark.parametrize(("piece", "ending"), [("Vorrach", "gatekeeper"), ("Captain Ohtani", "memory")])
def test_removing_either_side_of_the_last_fight_ends_the_run(piece, ending):
    play = reach_the_gate(aboard(), gatekeeper="vorrach")
    play.edit(RemovePiece(piece=piece))
    assert play.state.outcome.ending == ending
