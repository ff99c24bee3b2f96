"""What an author is told of a slip, and files in the formats before and after this one."""

from pathlib import Path

import pytest

from bot.registry import TITLES, game_for
from bot.stored_content import open_entries
from data.faults import BadContent, PackChangesNothing
from data.loader import load_content
from data.pack_lines import on_its_line
from data.packs import read_pack, write_pack
from data.words import worded
from rules.core.game.pack_check import check_pack
from rules.core.model.formats import NewerFormat
from rules.core.model.text_keys import TextKey

PACKS = Path(__file__).parents[1] / "fixtures" / "packs"
CHARM = '[[item]]\nname = "Decoy"\n\n[[item]]\nname = "Charm"\n'
TREASURE = '\n[[table]]\nname = "Treasure"\nrows = [\n[9, 9, "5gc"],\n%s,\n]'


def checked(text, game_id="frostgrave"):
    game, content, data = game_for(game_id), load_content(game_id), text.encode()
    entries = read_pack(data, "pack", content, game)
    with on_its_line(data, "pack"):
        check_pack(game, content, entries)
    return entries


def refused(text, game_id="frostgrave"):
    with pytest.raises(BadContent) as caught:
        checked(text, game_id)
    fault = caught.value
    return (
        fault.line,
        fault.entry,
        fault.field,
        worded(fault.problem) if type(fault.problem) is TextKey else fault.problem,
    )


@pytest.mark.parametrize(
    ("slip", "line", "field", "said"),
    [
        ('react = { on = "invoked", do = "heal" }', 6, "react 1, do 1", "write { heal = … }"),
        ('react = { on = "invoked", do = ["heal 3"] }', 6, "react 1, do 1", "write { heal = … }"),
        ('react = { on = "invoked", when = { heal = 3 }, do = "poison" }', 6, "react 1, when 1", "heal is a step"),
        (
            'react = [{ on = "invoked", do = [\n{ heal = 3 },\n{ attack = 3, tags = "magik" },\n] }]',
            8,
            "react 1, do 2, tags",
            "the nearest is magic",
        ),
        (
            '[[item.react]]\non = "invoked"\n[[item.react.do]]\nheal = 1\n[[item.react.do]]\nheal = 1\ntoo = "it"',
            12,
            "react 1, do 2",
            "the nearest is to",
        ),
        ('text = """a = [\n{"""\nmodify = [{ value = "armour", ad = 1 }]', 8, "modify 1, ad", "the nearest is add"),
        ('modify = [{ value = "armour", whose = "alies" }]', 6, "modify 1, whose", "the nearest is allies"),
        ('profile.price = 3\nprofile.target = "enmy"', 7, "profile, target", "the nearest is enemy"),
        ("profile.prize = 3", 6, "profile, prize", "the nearest is price"),
        ("price = 3", 6, "price", "profile.price"),
        ('uses = "two"', 6, "uses", "whole number"),
    ],
)
def test_a_slip_is_refused_with_its_line_entry_field_and_nearest_name(slip, line, field, said):
    *where, problem = refused(CHARM + slip)
    assert where == [line, "Charm", field]
    assert said in problem


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('\n[[spel]]\nname = "Zap"', 2, "the nearest is spell"),
        ('[[spell]]\nid = "bone-drt"\ntext = "Ow."', 2, "the nearest is bone-dart"),
        (TREASURE % '[1, 1, "Boots of Sped"]', 6, "the nearest is Boots of Speed"),
        (TREASURE % '[1, 1, "500gc", { gold = 50 }]', 6, "says 500"),
        (TREASURE % '[1, 1, "A ring", { item = "ring-of-wil" }]', 6, "the nearest is ring-of-will"),
        (TREASURE % '[1, 1, "[[Potoin]]"]', 6, "the nearest is Potion"),
        (TREASURE % '[1, 1, "[[Potion x9999]]"]', 6, "too many dice"),
        (TREASURE % '[3, 1, "5gc"]', 6, "lowest roll"),
        ('[[table]]\nname = "Potion"\nrows = [[1, 1, "[[Treasure]]"]]', 3, "lead back"),
        ('[[table]]\nname = "Odd"\ndice = "d6"\nrows = [[1, 4, "Imp"]]', 4, "a roll of 5"),
        ('[[table]]\nname = "Random Encounter Level 1"', 2, "encounters-1"),
        ('[[encounters]]\nid = "encounters-1"\nprofile.rows.3 = "encounters-1"', 3, "lead back"),
    ],
)
def test_a_slip_in_a_heading_or_a_table(text, line, said):
    found, _, _, problem = refused(text)
    assert (found, said in problem) == (line, True), problem


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ("react = [{ do = [{ heal = 3 ] }]", "The { on line 6 lacks its }"),
        ("react = [\n{ do = [] }\nuses = 1", "The [ on line 6 lacks its ]"),
        ("react = [{ on = 1,\ndo = [] }]", "Line 6 ends inside { }"),
    ],
)
def test_a_missing_bracket_is_found_where_it_opens(slip, said):
    assert said in refused(CHARM + slip)[-1]


def test_numbers_may_be_in_quotes():
    (_, charm) = checked(f'format = "2"\n{CHARM}uses = "2"\nmodify = {{ value = "armour", add = "+1" }}')
    assert (charm.uses, charm.modify[0].add) == (2, 1)


def test_a_name_may_hold_a_joined_emoji():
    assert checked('[[item]]\nname = "Lab 👩\u200d🔬"')[0].name == "Lab 👩\u200d🔬"


def test_a_newer_format_is_refused():
    with pytest.raises(NewerFormat):
        checked(f"format = 3\n{CHARM}")


def test_format_1_is_converted_from_a_file_and_from_the_database():
    entries = checked(text := (PACKS / "format-1.toml").read_text())
    assert list(open_entries("frostgrave", (PACKS / "format-1.stored.json").read_bytes())) == entries
    assert entries[3].react == load_content("frostgrave")["potion-of-healing"].react
    assert refused(f"format = 2\n{text}")[2] == "react 1, args"
    assert checked(write_pack(entries, load_content("frostgrave"))) == entries


def test_the_new_syntax_needs_no_format_and_comes_back_from_an_export():
    entries = checked(text := (PACKS / "Rime.toml").read_text())
    assert checked(text.replace("format = 2", "")) == entries
    assert checked(write_pack(entries, load_content("frostgrave"))) == entries
    content = load_content("frostgrave").plus(entries)
    assert [content.rolled("mutation", roll).id for roll in (117, 118)] == ["mutation-117", "glacier-hide"]
    assert content["mutation-118"].react


@pytest.mark.parametrize("game_id", TITLES)
def test_an_export_of_each_kind_comes_back_changed_or_not(game_id):
    content = load_content(game_id)
    firsts = list({entry.kind: entry for entry in content.entries}.values())
    with pytest.raises(PackChangesNothing):
        checked(write_pack([*firsts, *content.of_kind("table")[:-1]], content), game_id)
    assert len(checked(write_pack([each.changed(text="New.") for each in firsts], content), game_id)) == len(firsts)


def test_a_made_up_name_may_have_its_partner_in_a_built_in_entry():
    content = load_content("frostgrave")
    for entry in [entry for entry in content.entries if entry.permit][::40]:
        check_pack(game_for("frostgrave"), content, [entry])


def test_another_games_words_stay_unknown_once_it_is_imported():
    for game_id in TITLES:
        game_for(game_id)
    pack = '[[trait]]\nname = "Odd"\nreact = { on = "round-end", do = ["poison"] }'
    assert checked(pack)
    assert "poison is not a step" in refused(pack, "ghost-front")[-1]
