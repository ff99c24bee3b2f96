"""Warbands from spreadsheets, Warband Keeper, BattleScribe and New Recruit."""

import csv
import json
from io import BytesIO, StringIO
from random import Random

import pytest
from openpyxl import load_workbook

from data.loader import load_content
from data.roster_formats import BadRosterFile
from rules.core.model.refusals import OverLimit
from rules.frostgrave.game import GAME
from tests.support import warband_files as made
from tests.support.warband_files import SPELL_IDS, SPELLS, WIZARD_SHEET, figures, ids, lost, read, said, selection

CONTENT, RULES = load_content("frostgrave"), GAME.rosters


def delimited(rows, separator=",", **options):
    text = StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def markdown(rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" if row else "" for row in rows)


SAVERS = {
    "csv": delimited,
    "semicolons": lambda rows: delimited(rows, ";").encode("utf-16"),
    "tabs": lambda rows: delimited(rows, "\t"),
    "quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
    "markdown": markdown,
    "xlsx": lambda rows: made.workbook(Sheet=rows),
}


@pytest.mark.parametrize("saver", SAVERS)
def test_a_sheet_laid_out_like_the_printed_one(saver):
    reading = read(SAVERS[saver](WIZARD_SHEET))
    band = reading.roster
    assert figures(band) == [("wizard", "Maud"), ("apprentice", "Ilka"), ("knight", "Bors, the Bold")]
    assert (band.school, band.level, band.experience, band.gold) == ("witch", 2, 30, 55)
    assert band.spells == dict.fromkeys(SPELL_IDS, 0) | {"curse": 1}
    assert [ids(member.items) for member in band.members] == [["staff", "dagger"], ["staff"], ["ring-of-will"]]
    assert (band.wizard.boosts, lost(reading)) == ({"fight": 1}, [])


def test_rows_and_columns_that_are_not_understood_are_listed():
    reading = read(
        "Name,Type,Items,Paint,,Spell,CN\nMaud,Witch,,Red,,Curse,8\nShield,Thug,,,,Shield,14\n"
        "Smaug,Dragon,Potion of Healing,,,Fireball,9\nTotal,0,,,,Leap,10"
    )
    band = reading.roster
    assert (figures(band), list(band.spells)) == (
        [("wizard", "Maud"), ("thug", "Shield")],
        ["curse", "shield-spell", "leap"],
    )
    assert lost(reading) == ["Paint", "Smaug | Dragon | Potion of Healing | Fireball | 9", "Fireball"]
    assert band.soldiers[0].items == []


def test_lists_below_a_table_are_not_its_rows():
    reading = read(
        "#,Name,Type\n1,Maud,Wizard\n2,Bors,Knight\n3,,\nGold: 20,,\nSpells,,\nShield,14,\n"
        "Vault,,\nItem,Qty,Cost\nPotion of Healing,2,75\nRope,1,"
    )
    band = reading.roster
    assert (band.gold, list(band.spells), ids(band.vault)) == (20, ["shield-spell"], ["potion-of-healing"] * 2)
    assert (band.soldiers[0].items, [note.text for note in reading.notes if note.why == "unknown"]) == ([], ["Rope"])


@pytest.mark.parametrize("above", ["Exported,2026-01-02,,", "Details,,Values,"])
def test_stray_rows_and_cells_are_listed_and_change_nothing(above):
    reading = read(f"{above}\nName,Type,Move,Cost\n,Knight,#REF!,125\n,,0,0\nTotal,,5,125")
    assert (reading.roster.name, figures(reading.roster)[1:]) == ("Roster", [("knight", "Knight")])
    assert [note.text for note in reading.notes] == [" | ".join(filter(None, above.split(","))), "Move: #REF!"]


def test_json_with_a_remark_above_it():
    assert read('// My list\n{"wizard": {"name": "Maud"}}').roster.wizard.name == "Maud"


def test_a_sheet_with_a_column_for_each_figure():
    band = read("Name,Maud,Ilka,Bors\nType,Wizard,Apprentice,Knight\nMove,6,6,5\nSchool,Witch,,").roster
    assert (band.school, figures(band)) == ("witch", [("wizard", "Maud"), ("apprentice", "Ilka"), ("knight", "Bors")])


def test_a_workbook_with_lists_to_choose_from_and_a_copy_to_print():
    builder = [["Wizard"], ["Name", "Move", "Fight"], ["Maud", 6, 2], ["Name", "Soldier Type"], ["Bors", "Knight"]]
    every_spell = [entry.name for entry in CONTENT.of_kind("spell")[:80]]
    spells = [["", "Spell", "School"], *(["X" if name in SPELLS else "", name, "Witch"] for name in every_spell)]
    soldiers = [["Type", "Cost"], *([entry.name, 0] for entry in CONTENT.of_kind("soldier")[:15])]
    reading = read(
        made.workbook(Help=[["Fill in the yellow cells"]], Builder=builder, Spells=spells, Data=soldiers, Print=builder)
    )
    band = reading.roster
    assert (figures(band), set(band.spells)) == ([("wizard", "Maud"), ("knight", "Bors")], set(SPELL_IDS))
    assert (band.school, lost(reading)) == ("witch", ["Help", "Data", "Print"])


def test_a_veteran_from_warband_keeper():
    reading = read(made.keeper_veteran())
    band = reading.roster
    assert (band.name, band.level, band.experience, band.gold) == ("Marsh Lanterns", 3, 45, 310)
    assert band.spells == dict.fromkeys(SPELL_IDS, 0) | {"curse": 1}
    assert (band.wizard.boosts, band.wizard.effects) == ({"fight": 1, "health": 1}, ["lost-toes"])
    assert ids(band.wizard.items) == ["magic-hand-weapon-1-fight", "scroll:fools-gold", "dagger"]
    assert (band.base, band.resources, ids(band.vault)) == (
        "tower",
        ["enchanters-workshop", "kennel"],
        ["grimoire:wall"],
    )
    captain, bors = band.soldiers[:2]
    assert (captain.boosts, captain.experience) == ({"fight": 1}, 30)
    assert captain.effects == ["folio-furious-attack", "folio-coup-de-grace"]
    assert (bors.profile, bors.absent, ids(bors.items)) == ("man-at-arms", True, ["potion-of-healing"])
    assert figures(band)[4:] == [("thug", "Thug"), ("thug", "Thug 2"), ("snow-leopard", "Ghost")]
    assert lost(reading) == ["state: lich", "notes: Owes money", "giant blooded", "Thief: Tib", "Dragon: Smaug"]
    assert RULES.problems(band, CONTENT) == []


def test_a_house_ruled_casting_number_is_no_improvement():
    file = made.keeper_veteran()
    file["wizard"]["spells"][3]["cn"] = 10
    reading = read(file)
    assert reading.roster.spells["grenade"] == 0
    assert "Grenade is cast on 12 by this wizard, not 10." in said(reading)


def test_warband_keepers_first_format():
    old = {"wizard": {"school": "Witch", "items": ["Staff", "Dagger"]}, "vault": "Potion of Healing\nScroll of Wall"}
    band = read(old | {"soldiers": [{"type_key": "thug", "items": "Hand weapon\nRing of Will"}]}).roster
    assert [ids(each) for each in (band.wizard.items, band.vault, band.soldiers[0].items)] == [
        ["staff", "dagger"],
        ["potion-of-healing", "scroll:wall"],
        ["ring-of-will"],
    ]


def test_the_base_that_warband_keeper_gives_everybody_makes_no_veteran():
    reading = read({"gold": 400, "wizard": {"school": "Witch", "xp": 0}, "base": {"location": "laboratory"}})
    assert (reading.roster.base, reading.roster.games, lost(reading)) == (None, 0, ["Laboratory"])


TREES = {
    "json": lambda tree: json.dumps({"roster": tree}),
    "ros": made.as_xml,
    "rosz": lambda tree: made.zipped("list.ros", made.as_xml(tree)),
}


@pytest.mark.parametrize("saver", TREES)
def test_a_veteran_from_a_list_builder(saver):
    reading = read(TREES[saver](made.selection_tree()))
    band = reading.roster
    assert (band.name, band.school, band.level, band.experience, band.gold) == ("Marsh Lanterns", "witch", 2, 10, 40)
    assert list(band.spells.items())[:2] == [("curse", 1), ("fog", 0)]
    assert list(band.spells)[5:] == ["imp-spell", "shield-spell", "glow"]
    assert (band.wizard.name, band.wizard.boosts, band.wizard.effects) == ("Maud", {"fight": 1}, ["lost-eye"])
    assert ids(band.wizard.items) == ["magic-hand-weapon-1-fight", "scroll:heal"]
    assert [member.profile for member in band.soldiers] == ["apothecary", "man-at-arms", "man-at-arms"]
    assert (band.base, ids(band.vault)) == ("inn", ["grimoire:wall", "potion-of-healing", "potion-of-healing"])
    assert lost(reading) == ["Lucky Sock", "Theif", "Reveal Death"]


def test_a_new_list_at_first_edition_prices_is_repriced():
    fund = selection("< Warband Information", selection("< Warband Starting Fund", cost=500), kind="unit")
    force = {"selections": [fund, selection("Archer", kind="model", cost=-50)]}
    reading = read({"roster": {"costs": [{"value": 450}], "forces": [force]}})
    assert (reading.roster.gold, said(reading)[0]) == (400 - 75, "Archer costs 75gc, not 50gc.")


@pytest.mark.parametrize("seed", range(12))
def test_a_random_warband_reads_the_same_from_every_format(seed):
    rng = Random(seed)
    band = RULES.random(CONTENT, rng)
    for number, member in enumerate(band.members):
        member.name = rng.choice(["Fog", "Knight", "Zoë, Jr", 'The "Ox"', "Level", "Dead"]) + f" {'ABCDEFGHIJ'[number]}"
    school, spells = CONTENT[band.school].name, [CONTENT[spell].name for spell in band.spells]
    members = [(x.name, CONTENT[x.profile].name, [CONTENT[item.id].name for item in x.items]) for x in band.members]

    order = rng.sample(range(3), 3)
    rows = [("Name", "Type", "Items"), *((name, kind, ", ".join(items)) for name, kind, items in members)]
    rows = [*([row[column] for column in order] for row in rows), ["School", school], ["Spells", *spells]]
    kept = [
        {"name": name, "type_key": kind.lower().replace(" ", "_"), "item_slots": items} for name, kind, items in members
    ]
    casters = [{key: each[key] for key in ("name", "item_slots")} for each in kept[:2]]
    keeper = {
        "wizard": casters[0] | {"school": school, "spells": spells},
        "apprentice": casters[1],
        "soldiers": kept[2:],
    }
    models = [selection(kind, *map(selection, items), kind="model", customName=name) for name, kind, items in members]
    models[0]["selections"] += map(selection, [school, *spells])

    tree = {"forces": [{"selections": models}]}
    for file in (*(save(rows) for save in SAVERS.values()), keeper, *(save(tree) for save in TREES.values())):
        reading = read(file, band.name)
        assert (reading.roster, said(reading)) == (band, [])


def nested(depth):
    return (
        "<roster><forces><force>"
        + "<selections><selection>" * depth
        + "</selection></selections>" * depth
        + "</force></forces></roster>"
    )


@pytest.mark.parametrize(
    ("file", "refusal"),
    [
        ('<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aa">]><roster name="&a;"/>', BadRosterFile),
        ("<roster><forces>", BadRosterFile),
        (made.zipped("list.ros", "<roster/>")[:-9], BadRosterFile),
        (made.zipped("notes.txt", "Thug"), BadRosterFile),
        ({"roster": {"gameSystemName": "Stargrave", "forces": []}}, BadRosterFile),
        ({"wizard": {"spells": 6}}, BadRosterFile),
        ({"rows": []}, BadRosterFile),
        (made.zipped("list.ros", " " * (2**21 + 1)), OverLimit),
        (nested(21), OverLimit),
        (nested(5000), OverLimit),
        ({"forces": [{"selections": [{"name": "x"}] * 2000}]}, OverLimit),
    ],
    ids=range(11),
)
def test_a_damaged_or_oversized_file_is_refused(file, refusal):
    with pytest.raises(refusal):
        read(file)


def test_a_hidden_sheet_is_named_and_not_read():
    book, saved = load_workbook(BytesIO(made.workbook(Band=[["Thug"]], Spare=[["Knight"]]))), BytesIO()
    book["Spare"].sheet_state = "hidden"
    book.save(saved)
    reading = read(saved.getvalue())
    assert (figures(reading.roster)[1:], said(reading)) == ([("thug", "Thug")], ["The sheet “Spare”, which is hidden."])


@pytest.mark.parametrize("odd", ["lots", 2.5, [3], True])
def test_a_keeper_field_that_is_no_number_is_listed_and_the_rest_is_kept(odd):
    whole, reading = read(made.keeper_veteran()), read(made.keeper_veteran() | {"gold": odd})
    assert reading.roster == whole.roster.model_copy(update={"gold": 0})
    assert f"“{odd}” in gold, which should be a whole number." in said(reading)


def test_a_notes_column_gives_items_and_states_and_its_remarks_are_listed():
    reading = read(
        "Name,Type,Items,Notes\n"
        "Maud,Wizard,Staff,needs a new hat\n"
        'Bors,Knight,,"Ring of Will, killed a thug, Dead keen"\n'
        "Wat,Archer,,injured\n"
    )
    assert [(each.name, ids(each.items), each.absent) for each in reading.roster.members] == [
        ("Maud", ["staff"], False),
        ("Bors", ["ring-of-will"], False),
        ("Wat", [], True),
    ]
    assert [(note.why, note.text) for note in reading.notes if note.lost] == [
        ("unheld", "needs a new hat"),
        ("unheld", "killed a thug, Dead keen"),
    ]


def test_a_column_of_counts_is_never_numbering():
    band = read("Type,Qty\nKnight,1\nArcher,2\nThug,3").roster
    assert [each.profile for each in band.soldiers] == ["knight", *["archer"] * 2, *["thug"] * 3]
