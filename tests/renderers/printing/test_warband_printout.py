"""Expected numbers are the second edition's profiles and Casting Numbers."""

import pytest

from data.loader import load_content
from renderers.frostgrave.presenter import PRESENTER
from renderers.printing.pdf import write_pdf
from rules.frostgrave.rosters.warband import Item, Member, Record, Warband
from tests.support.pdfs import pages

CONTENT = load_content("frostgrave")


def veteran(**fields):
    wizard = Member(
        name="Maud",
        profile="wizard",
        boosts={"health": 3, "fight": 2},
        effects=["smashed-leg", "smashed-leg", "crushed-arm"],
        items=[Item(id="staff"), Item(id="scroll", spell="heal"), Item(id="ring-of-protection")],
    )
    usual = {
        "name": "The Thorn",
        "school": "witch",
        "spells": {"curse": 2, "bone-dart": 0, "miraculous-cure": 0},
        "wizard": wizard,
        "apprentice": Member(name="Wren", profile="apprentice"),
        "soldiers": [Member(name="Bors", profile="knight", absent=True)],
        "level": 7,
        "experience": 45,
        "gold": 230,
        "games": 4,
        "base": "temple",
        "resources": ["kennel"],
    }
    return Warband(**usual | fields)


def text_of(warband):
    return " ".join(pages(write_pdf(PRESENTER.printout(warband, CONTENT))))


def test_stats_count_levels_injuries_and_items():
    maud, wren, bors = PRESENTER.printout(veteran(), CONTENT).members
    assert [value for _, value in maud.stats] == ["2", "+3", "+0", "11", "+4", "17"]
    assert [value for _, value in wren.stats] == ["6", "+2", "+0", "10", "+2", "15"]
    assert [value for _, value in bors.stats] == ["5", "+4", "+0", "13", "+1", "12"]
    assert [card.meters[0].maximum for card in (maud, wren, bors)] == [17, 15, 12]


def test_each_spell_has_the_wizards_number_and_the_apprentices():
    # Curse is 8, improved twice. Bone Dart is 10 and aligned. Miraculous Cure is 16 and neutral, with +3 in a Temple.
    (spells,) = PRESENTER.printout(veteran(), CONTENT).listings
    assert [row[:5] for row in spells.rows] == [
        ("Bone Dart", "Necromancer", "Line of Sight", "12", "14"),
        ("Curse", "Witch", "Line of Sight", "6", "8"),
        ("Miraculous Cure", "Thaumaturge", "Out of Game (A)", "20 (17)", "19"),
    ]
    assert "Apprentice" not in PRESENTER.printout(veteran(apprentice=None), CONTENT).listings[0].columns


@pytest.mark.parametrize(
    "words",
    [
        "The Thorn Frostgrave ? Witch Level 7 Experience 45 Gold 230",
        "Smashed Leg ?2",
        "Scroll of Heal",
        "Bors Knight ? recovering ? misses the next game",
        "Heavy Armour",
        "Temple: +3",
        "Kennel:",
        "Grimoire of Leap ?2",
        CONTENT["bone-dart"].text,
    ],
)
def test_the_sheet_has_what_play_in_person_needs(words):
    assert words in text_of(veteran(vault=[Item(id="grimoire", spell="leap")] * 2))


def test_every_item_spell_and_mutation_has_its_place():
    items = [Item(id=entry.id) for kind in ("item", "potion") for entry in CONTENT.of_kind(kind)]
    schools = {entry.id for entry in CONTENT.of_kind("school")}
    spells = {entry.id: 0 for entry in CONTENT.of_kind("spell") if entry.profile.get("school") in schools}
    warband = veteran(spells=spells)
    warband.wizard.items, warband.wizard.effects = items, [entry.id for entry in CONTENT.of_kind("mutation")]
    printout = PRESENTER.printout(warband, CONTENT)
    texts = {text for section in printout.members[0].sections for _, text in section.rows}
    assert texts >= {CONTENT[key].text for key in (*(item.id for item in items), *warband.wizard.effects)}
    assert {row[0] for row in printout.listings[0].rows} == {CONTENT[spell].name for spell in spells}


def test_a_vault_of_many_pages_is_printed_whole():
    entries = [entry for entry in CONTENT.of_kind("item") if entry.name.isascii()][:200]
    text = text_of(veteran(vault=[Item(id=entry.id) for entry in entries]))
    assert [entry.name for entry in entries if f"{entry.name}:" not in text] == []


def test_a_members_record_is_printed():
    warband = veteran()
    warband.wizard.record = Record(games=4, felled=2)
    assert "RECORD 4 games ? 2 foes felled" in text_of(warband)
