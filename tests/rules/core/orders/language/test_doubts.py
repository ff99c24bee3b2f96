"""What has two readings is asked, what is not understood is quoted, and the rest is kept."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.model.refusals import Refusal
from rules.core.orders.queue import Queue
from tests.support.frostgrave import Figure
from tests.support.plain_words import checked, short, street

PLAY = street()


def kept(found):
    return Queue(turns=found.turns).written().splitlines()


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("the thief falls back", {"Pia (Thief)": "Pia: move back", "Quin (Thief 2)": "Quin: move back"}),
        ("Pia or Quin falls back", {"Pia": "Pia: move back", "Quin": "Quin: move back"}),
        (
            "Hob steps toward Wat. He falls back",
            {"Hob": "Hob: move toward Wat, move back", "Wat": "Hob: move toward Wat; Wat: move back"},
        ),
        ("Ash shoots Orm or Ursa", {"Orm": "Ash: hit Orm", "Ursa": "Ash: hit Ursa"}),
        (
            "Hob moves toward the archer",
            {"Ash (Archer)": "Hob: move toward Ash", "Ursa (Archer 2)": "Hob: move toward Ursa"},
        ),
    ],
)
def test_two_readings_become_choices_that_each_have_one(typed, choices):
    found = checked(PLAY, typed)
    assert not found.can_be_sent
    assert {choice.label: short(PLAY, choice.post) for choice in found.question[1]} == choices


def test_zap_asks_which_spell_if_there_are_two():
    play = street(Figure("Ilka", "apprentice", 16, 30, spells=("bone-dart", "elemental-bolt")))
    assert [choice.label for choice in checked(play, "Ilka zaps Ursa").question[1]] == ["Bone Dart", "Elemental Bolt"]


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("Hob tames the dragon. Ash shoots Ursa", "Hob tames the dragon"),
        ("Hob runs to the inn. Ash shoots Ursa", "Hob runs to the inn"),
        ("Hob flies to the tower. Ash shoots Ursa", "Hob flies to the tower"),
        ("Hob charges Orm if it rains. Ash shoots Ursa", "Hob charges Orm if it rains"),
        ("Ash shoots Ursa. Bob moves north and then charges Orm", "Bob moves north and then charges Orm"),
        ("Ash shoots Ursa; Orm: move north", "Orm: move north"),
        ("Hob: hit Vane; Ash shoots Ursa", "hit Vane"),
        ("Ash polishes the tower and shoots Ursa", "Ash polishes the tower"),
        ("Ash shoots Ursa. The ranger shoots Orm", "The ranger shoots Orm"),
        ("Ash shoots Ursa. My rangers fall back to the tower", "My rangers fall back to the tower"),
        ("Ash shoots Ursa and the dog charges Orm", "the dog charges Orm"),
        ("Ash shoots Ursa. thug 1 dances a jig", "thug 1 dances a jig"),
        ("Ash shoots Ursa. Hob puts the tower to the torch", "Hob puts the tower to the torch"),
    ],
)
def test_what_cannot_be_used_is_quoted_and_the_rest_kept(typed, quoted):
    found = checked(PLAY, typed)
    assert ([problem.text for problem in found.problems], kept(found)) == ([quoted], ["Ash: hit Ursa"])


@pytest.mark.parametrize(
    ("typed", "aside"),
    [
        ("Ash shoots Ursa so that she can't shoot back", "so that she can't shoot back"),
        ("Work was mad today. Ash shoots Ursa", "Work was mad today"),
        ("Ash grits his teeth and shoots Ursa", "Ash grits his teeth"),
        ("Their thug is going to charge. Ash shoots Ursa", "Their thug is going to charge"),
        ("On the left: Ash shoots Ursa", "On the left"),
        ("Ash shoots Ursa, to keep her head down", "to keep her head down"),
        ("Ash flexes and shoots Ursa", "Ash flexes"),
        ('"Take that, fiend!" Ash shoots Ursa', "Take that, fiend!"),
    ],
)
def test_talk_is_set_aside_but_never_unsaid(typed, aside):
    found = checked(PLAY, typed)
    assert (found.remarks, found.problems, kept(found)) == ([aside], [], ["Ash: hit Ursa"])


@pytest.mark.parametrize(
    ("typed", "endangered"),
    [("Maud zaps Ash", ["Ash"]), ("Maud: cast bone dart at my archer", ["Ash"]), ("Maud heals Ash", [])],
)
def test_harm_to_a_friend_is_found(typed, endangered):
    assert checked(PLAY, typed).endangered == endangered


def test_a_shot_into_a_fight_endangers_the_friend_who_is_in_it():
    play = street(Figure("Bors", "knight", 20, 17))
    assert checked(play, "Ash shoots Ursa").endangered == ["Bors"]


WORDS = (
    "Maud Ash the both thugs their my he him everyone else and then if otherwise not to at with behind between 2 K5 T1 "
    'moves shoots casts heal grabs charges stays runs cut up wins nearest enemy one same , . : ; ( ) " -> \n'
)


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join))
def test_any_words_give_orders_that_read_back_or_a_refusal(text):
    try:
        found = checked(PLAY, text)
    except Refusal as refusal:
        assert PLAY.words.refusal(refusal)  # noqa: PT017
        return
    assert all(PLAY.words.refusal(problem.as_refusal()) for problem in found.problems)
    assert not found.turns or checked(PLAY, Queue(turns=found.turns).written()).problems == []


def test_an_order_after_remarks_about_somebody_else_is_given_to_nobody():
    found = checked(PLAY, "Their thug grins. Their thug laughs. Move north")
    assert ([problem.text for problem in found.problems], found.turns) == (["Move north"], [])


@pytest.mark.parametrize("word", ["the", "will", "Hob and", "if"])
def test_a_post_of_one_word_over_and_over_is_refused(word):
    found = checked(PLAY, f"{word} " * 300 + "Ash jigs")
    assert (bool(found.problems), found.turns) == (True, [])
