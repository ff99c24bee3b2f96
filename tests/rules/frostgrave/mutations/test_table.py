"""The 1,000 entries as they are loaded."""

import pytest

from data.loader import load_content
from rules.core.content.entries import Level
from rules.core.simulation.playing import Policy
from rules.frostgrave.game import GAME
from rules.frostgrave.mutations.edits import Mutate, MutationBorne, Unmutate
from rules.frostgrave.mutations.table import MutationRolled
from tests.support.frostgrave import act, duel, ends_turn, pool, script
from tests.support.mutations.games import play_with
from tests.support.mutations.stage import FOE, PLAIN, STRUCK, away, turn
from tests.support.playtest import Playtest

WIZARD = PLAIN.but(profile="wizard", health=None, stats={})


def mutations():
    return load_content("frostgrave").of_kind("mutation")


def test_each_number_has_one_entry():
    assert [entry.roll for entry in mutations()] == [(number, number) for number in range(1, 1001)]


def test_an_entry_is_auto_unless_it_leaves_something_to_the_players():
    for entry in mutations():
        by_hand = "By hand:" in entry.text
        assert entry.level is (Level.PROMPTED if by_hand else Level.AUTO)
        assert by_hand == any(step.word == "remind" for step in GAME.vocabulary.steps_on(entry))
    assert sum(entry.level is Level.AUTO for entry in mutations()) >= 700


@pytest.mark.parametrize(("faces", "name"), [((10, 10, 10), "Three Lives"), ((10, 8, 7), "Large Brain")])
def test_three_d10_are_read_as_digits(faces, name):
    play = duel(None, WIZARD)
    play.edit(Mutate(target="Me"), *faces)
    assert play.last(MutationRolled).name == name


def test_a_mutation_already_borne_is_rolled_again_or_refused():
    play = duel(None, WIZARD.but("mutation-87"))
    play.edit(Mutate(target="Me"), 10, 8, 7, 10, 10, 1)
    assert play.last(MutationRolled).name == "Crystalline Body"
    with pytest.raises(MutationBorne):
        play.edit(Mutate(target="Me", mutation="mutation-87"))


def test_stats_change_with_a_mutation_and_come_back_without_it():
    def stats():
        me = play.piece("Me")
        return play.world.stat(me, "will"), play.world.stat(me, "health"), me.counters["health"]

    play = duel(None, WIZARD)
    play.edit(Mutate(target="Me", mutation="mutation-87"))
    assert stats() == (6, 12, 12)
    play.edit(Unmutate(target="Me", mutation="mutation-87"))
    assert stats() == (4, 14, 12)


def test_two_shells_take_armour_off_only_once():
    play = duel(None, PLAIN.but("mutation-128", "mutation-177", profile="knight"))
    assert play.world.stat(play.piece("Me"), "armour") == 13 - 2 + 2 + 3


def test_a_mutation_given_in_a_game_goes_home_with_the_warband():
    play = Playtest(GAME).begin(2)
    wizard = next(piece for piece in play.world.on_board("wizard") if piece.owner == "p1")
    play.edit(Mutate(target=wizard.handle, mutation="mutation-87"))
    assert GAME.outcome(play.world, "called").rosters["p1"]["wizard"]["effects"] == ["mutation-87"]


def test_a_prompted_mutation_is_raised_when_it_matters():
    play = duel(None, PLAIN.but("mutation-957"), FOE)
    assert [event.name for event in act(play, *STRUCK) if event.kind == "effect_prompted"] == ["Shared Pain"]


def test_a_game_ends_with_mutations_on_every_figure():
    """tests/benchmarks/mutations.py does this for all 1,000."""
    assert play_with(range(7, 1001, 17), Policy.RANDOM, 1, round_limit=1).state.outcome


@pytest.mark.parametrize(
    ("order", "casting"), [("hit Me", ()), ("cast bone dart at Me", (19,)), ("cast grenade at 18,24", (19,))]
)
def test_a_figure_that_is_blinded_as_it_activates_cannot_do_what_it_meant_to(order, casting):
    """Blinding Aura: Will TN12, or no shooting attack and no action that needs a line of sight."""
    looker = away(2, profile="wizard", items=("bow", "quiver"), spells=("bone-dart", "grenade"))
    figures, attempt = [PLAIN.but("mutation-512"), looker], f"Foe: {order}"
    script(figures, turn(2), (attempt, 11), then=lambda play: len([e for e in play.events if "roll" in vars(e)]) == 1)()
    script(
        figures, turn(2), (attempt, 12, *casting, 19, 2), then=lambda play: play.piece("Me").counters["health"] < 30
    )()


def test_an_inflated_figure_passes_its_next_swimming_roll_and_no_later_one():
    inflates = [("Me: use Inflate", 19), "Me: done", ends_turn()]
    swims = [("Me: done",), ends_turn(), ("Me: done", 2)]
    script([PLAIN.but("mutation-171")], *inflates, *swims, terrain=[pool(18, 24)], Me={"lost": 3})()
