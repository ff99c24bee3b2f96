"""Switching the supplements and their optional rules on."""

import pytest

from data.words import worded
from rules.core.game.actions import Edit
from rules.core.game.options import BadOption, read_options
from rules.core.model.refusals import Refusal
from rules.core.state.effect import Effect
from rules.core.state.events import EffectPrompted
from rules.frostgrave.battle.encounters import roll_encounter
from rules.frostgrave.events import EncounterRolled, Noted
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.books import TITLES
from rules.frostgrave.rosters.criticals import CASTING_CRITICALS
from rules.frostgrave.setup.books import BookNotInUse
from tests.support.frostgrave import MARK, ME, PAL, act, duel, ends_turn, hurt, refused, script
from tests.support.frostgrave_probes import CONTENT
from tests.support.playtest import Playtest
from tests.support.postgame import member, to_battle, veterans

MUSKETEER = PAL.but(profile="magazine-musketeer")
PLAYED = ("spell", "trait", "item", "potion", "soldier", "creature", "trick", "mystic-brand")


class Meet(Edit, tag="tests.meet"):
    level: int

    def change(self, game, context):
        roll_encounter(context, self.level)


def bench(*orders, **options):
    play = Playtest(GAME.workshop).begin(**options)
    for order in ("school witch", *orders):
        play.do(order)
    return play.state.warband


def faults(warband):
    return [fault.why for fault in GAME.rosters.problems(warband, CONTENT)]


@pytest.mark.parametrize(
    ("typed", "read"), [("Pits + thaw", "thaw+pits"), ("red king", "red-king"), ("off", "none"), ("true", "all")]
)
def test_books_are_read_as_people_type_them(typed, read):
    assert read_options(GAME, {"books": typed}).books == read


def test_an_unknown_book_is_refused_with_the_list():
    with pytest.raises(BadOption) as refusal:
        read_options(GAME, {"books": "thaw+narnia"})
    assert "fireheart" in worded(refusal.value.problem)


@pytest.mark.parametrize(
    ("order", "option", "gold"),
    [
        ("hire javelineer", {"books": "thaw"}, 25),
        ("hire musketeer", {"black_powder": True}, 60),
        ("equip Wizard with pistol", {"black_powder": True}, 50),
        ("equip Wizard with apotropaic charm", {"books": "fireheart"}, 300),
        ("learn homunculus", {"books": "thaw"}, 0),
        ("learn sound wave", {"books": "malcor"}, 0),
    ],
)
def test_a_book_must_be_in_use_to_draw_on_it(order, option, gold):
    assert bench(order, **option).gold == 400 - gold
    with pytest.raises(Refusal):
        bench(order, books="pacts")


def test_a_soldier_who_joins_some_other_way_is_not_for_hire():
    with pytest.raises(Refusal):
        bench("hire foulhorn", books="all")
    assert "not-for-hire" in faults(veterans(soldiers=[member("Vlad", "red-vampire")], games=0))


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [
        (["knight"] * 3 + ["magazine-dire-hound"], []),
        (["knight"] * 4 + ["magazine-dire-hound"], ["specialists"]),
        (["wild-trapper"] * 2, ["only-one"]),
        (["thaw-crow-master"], ["needs-resource"]),
    ],
)
def test_some_soldiers_serve_on_terms(kinds, expected):
    assert faults(veterans(soldiers=[member(f"S{n}", kind) for n, kind in enumerate(kinds)])) == expected


def test_a_warband_from_a_book_that_is_not_in_use_is_turned_away_with_the_option_to_set():
    band = veterans(soldiers=[member("Jav", "thaw-javelineer")])
    with pytest.raises(BookNotInUse) as refusal:
        to_battle(band)
    assert refusal.value.switch == "books=thaw"
    play = to_battle(band, books="thaw", casting_criticals=True)
    assert play.piece("Jav").effect("thaw-javelin")
    assert CASTING_CRITICALS in [effect.definition for effect in play.state.effects]


@pytest.mark.parametrize(
    ("bestiary", "level", "faces", "met"),
    [
        ("thaw", 2, [20], [("The Ghoul King", 1), ("Ghoul", 4)]),
        ("pacts", 2, [1, 20], [("Barbarian", 2), ("Werewolf", 1)]),
        ("bog", 2, [4], [("Giant Mosquitoes", 4)]),
        ("fireheart", 3, [17], [("Gnawgrubs", 1)]),
        ("core", 1, [11], [("Giant Rat", 4)]),
    ],
)
def test_creatures_are_met_on_a_books_own_table(bestiary, level, faces, met):
    play = duel(None, ME, bestiary=bestiary, books="all")
    play.edit(Meet(level=level), *faces)
    assert [(event.creature, event.count) for event in play.events if isinstance(event, EncounterRolled)] == met


def test_a_mixed_bestiary_draws_only_on_the_books_in_use():
    play = duel(None, ME, books="thaw")
    for _ in range(12):
        play.edit(Meet(level=1), 7)
    assert {event.creature for event in play.events if isinstance(event, EncounterRolled)} == {"Bear", "Frost Wraith"}


def test_every_row_of_every_encounter_table_names_something_that_can_be_played():
    rows = [row for table in CONTENT.of_kind("encounters") for row in table.profile["rows"]]
    named = {part.partition(" x")[0] for row in rows for part in row.split(", ")}
    assert {CONTENT[each].level for each in named} == {"auto", "prompted"}


def test_whatever_is_not_enforced_is_raised_at_some_moment():
    entries = [entry for kind in PLAYED for entry in CONTENT.of_kind(kind) if entry.book in TITLES.values()]
    raised = {entry.id for entry in entries if any(step.word == "remind" for step in GAME.vocabulary.steps_on(entry))}
    assert {entry.id for entry in entries if entry.level != "auto"} - raised == {"conclave-mirror-monster"}


def test_a_reminder_comes_once_a_game():
    play = script([PAL.but(items=("red-slippery-boots",))], "Pal: move N 1", ends_turn(), "Pal: move N 1")()
    assert [event.name for event in play.events if isinstance(event, EffectPrompted)] == ["Slippery Boots"]


@pytest.mark.parametrize(
    ("item", "step"),
    [("red-sword-of-woe", "Mark: move to Me"), ("red-skull-staff", ("Me: cast raise zombie", 19))],
)
def test_an_item_is_raised_again_when_it_comes_to_matter(item, step):
    play = script([ME.but(items=(item,), spells=("raise-zombie",)), MARK.but(y=20)], step)()
    assert [event.name for event in play.events if isinstance(event, EffectPrompted)] == [CONTENT[item].name]


@pytest.mark.parametrize(
    ("face", "note", "detail", "experience"),
    [(20, "critical-success", "Up to 2 others", 0), (1, "critical-failure", "The nearest friend", 10)],
)
def test_a_casting_critical_gives_the_spells_own_result(face, note, detail, experience):
    play = duel(None, ME.but(spells=("elemental-bolt",)), MARK, casting_criticals=True)
    with play.arrange() as context:
        context.add_effect(Effect(definition=CASTING_CRITICALS))
    act(play, "Me: cast elemental bolt at Mark empower up to 20", face)
    assert (play.last(Noted).what, play.last(Noted).detail[: len(detail)]) == (note, detail)
    assert (play.piece("Me").counters["health"], play.state.reports["p1"].scenario_experience) == (30, experience)


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([5], {"Pal": {"statuses": ["unloaded"], "lost": 0}}),
        ([11, 15, 5], hurt(Me=5, Pal=0)),
        ([17, 15, 5], hurt(Pal=16 - 11)),
        ([19, 15, 5], hurt(Pal=20 - 11)),
    ],
)
def test_a_natural_1_with_a_firearm_misfires(dice, expected):
    play = script([MUSKETEER, ME, MARK], ("Pal: hit Mark", 1, 5, *dice), **expected)()
    assert bool(play.piece("Pal").effect("magazine-musket")) == (dice[0] < 15)


def test_a_dud_is_cleaned_and_then_reloaded():
    steps = ("Pal: hit Mark", 1, 5, 6), "Pal: reload", ends_turn(), refused("Pal: hit Mark"), "Pal: reload"
    script([MUSKETEER, MARK], *steps, ("Pal: hit Mark", 12, 5), **hurt(Mark=12 + 2 - 1 + 2 - 10))()


def test_a_duellist_fires_both_pistols_before_reloading():
    shot = ("Pal: hit Mark", 2, 15)
    script([PAL.but(profile="magazine-duellist"), MARK], shot, ends_turn(), shot, ends_turn(), refused(shot[0]))()


def test_a_natural_20_with_a_firearm_calls_for_an_encounter_roll():
    shot = ("Pal: hit Mark", 20, 5, 10, 1, 7)
    script([MUSKETEER, MARK], shot, options={"encounters": True}, Bear={"team": "wild"})()


def test_nobody_carries_two_long_guns():
    assert faults(veterans(wizard=member("Wiz", "wizard", "magazine-musket", "magazine-blunderbuss"))) == ["long-gun"]


@pytest.mark.parametrize(("kind", "least"), [("spell", 0.8), ("trait", 0.8), ("item", 0.5)])
def test_enough_is_enforced_without_counting_the_core_rules(kind, least):
    levels = [entry.level for entry in CONTENT.of_kind(kind) if entry.counted and entry.book != "Core Rules"]
    assert levels.count("auto") >= least * len(levels)
