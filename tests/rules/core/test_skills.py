from random import Random

from rules.core.game.skills import choose_with
from rules.core.offers.binding import bind
from rules.core.state.game_state import Skill
from tests.support.frostgrave import Figure, duel


def test_an_easy_opponent_often_taps_another_button_but_never_one_with_a_warning():
    play = duel(None, Figure("Ash", "archer", 18, 30), Figure("Orm", "thug", 18, 20, "p2"), tokens=[(10, 28)])
    view = play.referee.view("p1")
    ash = view.named("Ash")

    def choices(skill):
        return [choose_with(skill, play.game, view, "p1", ash, Random(seed)) for seed in range(40)]

    lapses = [easy for easy, normal in zip(choices(Skill.EASY), choices(Skill.NORMAL), strict=True) if easy != normal]
    assert 5 <= len(lapses) <= 30
    assert not any(bind(play.game, view, "p1", each).forecast().caution for each in lapses)
