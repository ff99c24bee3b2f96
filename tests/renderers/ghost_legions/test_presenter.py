from renderers.ghost_legions.presenter import PRESENTER
from renderers.presenter import Viewpoint
from tests.support.legions import members, staged


def battle():
    return staged([("Team: 5 foot, medium, 4 rifles, 1 mortar", 20, 40)], [("Tank", 20, 20)], hits={"Team": 3})


def test_the_board_shows_each_figure_the_hits_and_the_score():
    play = battle()
    with play.arrange() as context:
        context.state.score_1, context.state.score_2 = 2, 4
    scene = PRESENTER.scene(Viewpoint(play.world))
    team = [token for token in scene.tokens if token.name == "Team"]
    assert [(token.label, [(mark.name, mark.text) for mark in token.marks]) for token in team] == [
        ("Te", [("3 hits", "3")]),
        *[("", [])] * 4,
    ]
    assert scene.subtitle == "Round 1 · Ours 2 – Theirs 4"


def test_any_figure_gives_its_units_card():
    play = battle()
    card = PRESENTER.card(Viewpoint(play.world), members(play.state, play.piece("Team"))[-1])
    assert (card.title, dict(card.stats)) == ("Team", {"cm per AP": "2/3", "Save": "4+", "MP": "5", "Points": "84"})
    assert dict(card.sections[0].rows)["1 × Mortar"] == "60 cm, FP D6 (D3 against armour)"
    assert "stand-ins" in card.footer


def test_the_status_gives_each_units_strength_and_hits():
    play = battle()
    status = play.words.say("status", play.world)
    assert "Team 5/5 (3 hits to save)" in status
    assert "Tank 6/6" in status
