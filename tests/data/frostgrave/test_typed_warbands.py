"""Warbands as people type them. Costs and Casting Numbers are the rulebook's."""

from random import Random

import pytest

from data.loader import load_content
from rules.core.model.refusals import OverLimit, Refusal
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.catalogue import known
from rules.frostgrave.rosters.reading.index import index_of
from tests.support.warband_files import FORUM_POST, SPELL_IDS, VETERAN_POST, WITCH, figures, ids, lost, read, said

CONTENT, RULES = load_content("frostgrave"), GAME.rosters


def test_a_forum_post():
    reading = read(FORUM_POST)
    band = reading.roster
    assert (band.name, band.school, band.gold) == ("The Marsh Lanterns", "witch", 400 - 100 - 125 - 75 - 75 - 10)
    assert list(band.spells) == [*SPELL_IDS[:6], "shield-spell", "glow"]
    assert [name for _, name in figures(band)] == [
        *("Maud the Grey", "Ilka", "Bors", "Wat", "Thug", "Thug 2", "Thief", "Thief 2", "Man-at-Arms", "War Hound")
    ]
    assert [ids(member.items) for member in band.members[:4]] == [
        ["staff", "dagger"],
        ["hand-weapon", "dagger"],
        [],
        [],
    ]
    assert [(note.line, note.why) for note in reading.notes] == [(3, "unread"), (12, "corrected"), (22, "unread")]
    assert RULES.problems(band, CONTENT) == []


def test_a_veteran_keeps_all_that_a_warband_can_hold():
    reading = read(VETERAN_POST)
    band = reading.roster
    assert (band.level, band.experience, band.games, band.gold) == (6, 40, 4, 1230)
    assert (band.base, band.resources) == ("treasury", ["kennel", "carrier-pigeons"])
    assert ids(band.vault) == ["grimoire:wall", "scroll:fog", "scroll:mud", "orb-of-power-6"]
    assert ({spell: by for spell, by in band.spells.items() if by}, len(band.spells)) == ({"curse": 1}, 9)
    assert (band.wizard.boosts, band.wizard.effects) == ({"fight": 1, "will": 1, "health": 2}, ["lost-toes"])
    assert ids(band.wizard.items) == ["staff-of-power-2", "ring-of-will", "scroll:heal", *["potion-of-healing"] * 2]
    assert ids(band.apprentice.items) == ["magic-hand-weapon-1-fight"]
    assert (band.captain.effects, band.captain.experience) == (["folio-riposte", "folio-dodge"], 40)
    assert [(each.name, each.absent, each.effects, ids(each.items)) for each in band.soldiers[1:]] == [
        ("Bors", False, [], ["magic-shield-1-armour"]),
        ("Ned", True, [], []),
        ("Bruno", False, ["companion"], []),
    ]
    assert lost(reading) == ["Wat (Archer)", "Thief: Tib", "Dragon (staff)", "Potion of Strength", "Rope"]
    assert RULES.problems(band, CONTENT) == []


@pytest.mark.parametrize(
    ("line", "soldiers"),
    [
        *((line, [("thug", "Thug"), ("thug", "Thug 2")]) for line in ("2x Thug", "2xThug", "Thugs (2)", "Thug (x2)")),
        *((line, [("thug", "Thug"), ("thug", "Thug 2")]) for line in ("Two thugs", "2 - Thugs", "Thug: 2", "2 * Thug")),
        *((line, [("thug", "Thug")]) for line in ("Thug 2", "2. Thug", "Soldier 3: Thug", "Thug (hand weapon) - free")),
        *((line, [("knight", "Bors")]) for line in ("Bors (Knight)", "Bors, Knight, 125", "Knight – Bors – 125 GC")),
        *(
            (line, [("knight", "Bors")])
            for line in ("a knight called Bors", "Bors the Knight", "Bors\tKnight\t5\t4\t0\t13\t1\t12")
        ),
        ("Thugs: Bob, Jim and Al", [("thug", "Bob"), ("thug", "Jim"), ("thug", "Al")]),
        ("1 thug 1 archer", [("thug", "Thug"), ("archer", "Archer")]),
        ("Soldiers: Bors (Knight), Archer: Wat", [("knight", "Bors"), ("archer", "Wat")]),
        ("Thug: Hammer\nThief: Poison\nKnight: Bear", [("thug", "Hammer"), ("thief", "Poison"), ("knight", "Bear")]),
        ('Thug: Bors "the Bold"\nThief: Tib, the Less', [("thug", 'Bors "the Bold"'), ("thief", "Tib, the Less")]),
        ("Thug: J. R. Hart", [("thug", "J. R. Hart")]),
        ("Apprentice: none\nNo captain\n0 Thugs", []),
    ],
)
def test_soldiers_are_written_in_many_ways(line, soldiers):
    reading = read(WITCH + line)
    assert (figures(reading.roster)[1:], said(reading)) == (soldiers, [])


@pytest.mark.parametrize(
    "lines",
    [
        "Witch: Maud",
        "Maud the Witch",
        "Maud (Wizard, Witch)",
        "Wizard Name: Maud\nWizard School: Witch",
        "Wizard,Maud\nSchool,Witch",
    ],
)
def test_a_wizards_name_is_no_misspelling(lines):
    band = read(lines).roster
    assert (band.school, band.wizard.name, band.spells) == ("witch", "Maud", {})


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Archer - 50gc", "Line 4: Archer costs 75gc, not 50gc."),
        ("Archer\nTotal: 50gc", "It all costs 75gc, not 50gc."),
        ("Knight M6 F+4 S+0 A13 W+1 H12", "Line 4: Knight has Move 5 by the book, not 6."),
        ("Mud (8)", "Line 4: Mud is cast on 10 by this wizard, not 8."),
        ("Spells: Reveal Deth", "Line 4: Reveal Death is not a second-edition spell: it is from the first edition."),
        ("Spells: Wild Dog", "Line 4: “Wild Dog” is no spell that I know."),
        ("Archer (Potion of Heeling)", "Line 4: I read “Potion of Heeling” as Potion of Healing."),
        ("Dark Knight", "Line 4: I took “Dark” for the Knight's name."),
        ("Thug (Scroll)", "Line 4: “Scroll” needs its spell, as in “Scroll of Heal”."),
        ("Archer (no bow)", "Line 4: “no bow” is no item that I know."),
        ("Knight's items: Ring of Will", "Line 4: I could not place “Knight's items: Ring of Will”"),
        ("Fight 2\nFight 4", "Line 5: I could not place “Fight 4”."),
        ("Soldiers: Dragon, Thug", "Line 4: I could not place “Dragon”"),
        ("Thug\n\nItems: Potion of Healing", "Line 6: I took “Potion of Healing” to be Thug's."),
        ("Gold: 500", "As a new warband it has 400gc left, not 500gc."),
        ("Gold: 230", "I kept its 230gc, though a new warband with these would have 400gc."),
    ],
)
def test_whatever_is_not_taken_as_written_is_said(line, note):
    (only,) = said(read(WITCH + line))
    assert only.startswith(note)


@pytest.mark.parametrize(
    ("items", "carried"),
    [
        ("Hand Weapon, +1 Fight, Dagger", ["magic-hand-weapon-1-fight", "dagger"]),
        ("magic sword (+1 dmg)", ["magic-hand-weapon-1-damage"]),
        ("Ring of Will (+1 Will)", ["ring-of-will"]),
    ],
)
def test_an_items_bonus_is_no_advance(items, carried):
    wizard = read(f"{WITCH}Items: {items}").roster.wizard
    assert (ids(wizard.items), wizard.boosts) == (carried, {})


def test_an_overspent_list_cannot_talk_its_way_out():
    band = read(WITCH + "4 Knights\nGold: 0").roster
    assert (band.gold, [fault.why for fault in RULES.problems(band, CONTENT)]) == (-100, ["gold"])


def test_a_second_warband_is_not_mixed_in():
    reading = read(WITCH + "Thug\nWizard: Zorn\nArcher")
    assert (figures(reading.roster), lost(reading)) == (
        [("wizard", "Maud"), ("thug", "Thug")],
        ["Wizard: Zorn", "Archer"],
    )


def test_a_school_is_deduced_only_if_no_other_would_do():
    assert read(WITCH.replace("School: Witch", "")).roster.school == "witch"
    band = read("Spells: Curse, Fog, Mud\nThug").roster
    assert [fault.why for fault in RULES.problems(band, CONTENT)] == ["no-school", "few-spells"]


def test_numbers_copied_from_the_spell_cards_are_no_improvements():
    cards = "Spells: Curse 7, Fog 8, Mud 10, Grenade 10, Bone Dart 10, Leap 8, Heal 8, Glow 10"
    band = read(f"School: Witch\nLevel 1\n{cards}").roster
    assert {spell: by for spell, by in band.spells.items() if by} == {"curse": 1}


@pytest.mark.parametrize(
    ("lines", "level", "unspent"),
    [("XP: 640", 6, 40), ("Level 6, 40 XP", 6, 40), ("Level: 1\nUnspent XP: 150", 1, 150), ("Health 16", 2, 0)],
)
def test_experience_may_be_all_that_was_earned_or_what_is_left(lines, level, unspent):
    band = read(WITCH + lines).roster
    assert (band.level, band.experience) == (level, unspent)


def test_a_list_builders_text():
    reading = read(
        "++ Warband (Frostgrave) [175pts] ++\n\n+ Spell Caster +\n\n< Wizard: Staff\n. < Wizard Attributes >: Witch\n"
        ". . Bone Dart, Curse, Fog, Glow, Grenade, Shield, Leap, Mud\n\n> Apprentice [100pts]:\n• 1x Hand Weapon\n\n"
        "## Soldiers [75 pts]\n\nArcher [75pts]: Bow, Quiver\n2x Thug: 2x Hand Weapon\n\n++ Total: [175pts] ++\n\n"
        "Created with BattleScribe (https://battlescribe.net)"
    )
    band = reading.roster
    assert (said(reading), RULES.problems(band, CONTENT), ids(band.apprentice.items)) == ([], [], ["hand-weapon"])
    assert [member.profile for member in band.soldiers] == ["archer", "thug", "thug"]


def test_a_web_page():
    reading = read("<p><b>Wizard:</b> Maud<br>School: Witch<br>\n<s>Thug</s><br>An Archer &amp; a Knight</p>")
    assert ([name for _, name in figures(reading.roster)], lost(reading)) == (
        ["Maud", "Archer", "Knight"],
        ["Thug"],
    )


def test_every_name_in_the_books_is_read_as_itself():
    for entry in known(CONTENT, "spell"):
        assert [CONTENT[spell].name for spell in read(f"Thug\nSpells: {entry.name}").roster.spells] == [entry.name]
    for entry in known(CONTENT, "soldier"):
        assert [CONTENT[each.profile].name for each in read(entry.name).roster.soldiers] == [entry.name]
    for entry in known(CONTENT, "gear", "potion", "item"):
        name = entry.name + " of Heal" * bool(entry.profile.get("names_spell"))
        assert [CONTENT[item.id].name for item in read(f"Wizard: Maud ({name})").roster.wizard.items] == [entry.name]


def test_no_real_name_is_taken_for_a_misspelt_one():
    index = index_of(CONTENT)
    for entry in CONTENT.entries[::7]:
        assert all(found.exact for found in index.find(entry.name, cut_short=True))


@pytest.mark.parametrize(
    "name", ["Shield", "Witch", "Level 6", "dead", "A; B", "Bors (the Bold)", '"', "2 Thugs", "*Star*", "7"]
)
def test_any_name_survives_being_edited_as_text(name):
    band = read(WITCH + "Knight").roster
    band.wizard.name, band.soldiers[0].name = name, name
    assert read(RULES.write(band, CONTENT), band.name).whole() == band


@pytest.mark.parametrize("seed", range(60))
def test_a_random_warband_reads_the_same_in_any_style_and_strange_lines_are_listed(seed):
    rng = Random(seed)
    band = RULES.random(CONTENT, rng)
    bullet, case = rng.choice(["", "- ", "* ", "[*]", "• "]), rng.choice([str, str.lower, str.upper])
    spell = rng.choice(["{}", "{} ({})", "{} - {}", "{} {}+", "**{}**: {}"])
    spells = [case(spell.format(CONTENT[each].name, band.casting_number(each, CONTENT))) for each in band.spells]
    soldier = rng.choice(["{0}: {1}", "{1} ({0})", "{1} the {0}", "{0} - {1} - {2}gc", '{0} "{1}" [{2} pts]'])
    for member, name in zip(band.soldiers, ("Bors", "Wat", "Tib", "Ned", "Hal", "Ulf", "Pip", "Old Tom"), strict=True):
        member.name = name
    soldiers = [
        soldier.format(CONTENT[x.profile].name, x.name, CONTENT[x.profile].profile["cost"]) for x in band.soldiers
    ]
    parts = [
        [f"School: {case(CONTENT[band.school].name)}", *RULES.write(band, CONTENT).split("\n")[2:4]],
        rng.choice([["Spells: " + ", ".join(spells)], ["Spells", *(bullet + each for each in spells)]]),
        [bullet + each for each in soldiers],
        ["I painted these over one long weekend in the rain"],
    ]
    rng.shuffle(parts)
    reading = read("\n".join(["Lanterns", *(line for part in parts for line in [*part, *[""] * rng.randrange(2)])]))
    assert reading.roster == band.model_copy(update={"name": "Lanterns"})
    assert lost(reading) == ["I painted these over one long weekend in the rain"]


@pytest.mark.parametrize("text", ["Thug\n" * 1001, "x" * 8001, "61 Thugs", "Vault: 501 Poisons\nThug", "Fog, " * 9000])
def test_past_a_limit_it_is_refused(text):
    with pytest.raises(OverLimit):
        read(text)


def test_text_with_no_warband_in_it_is_refused():
    with pytest.raises(Refusal, match="no-warband"):
        read("Hello there")


@pytest.mark.parametrize(
    ("lines", "members", "notes"),
    [
        ("2 theives\n2 markmen", "thief thief marksman marksman", ["corrected"] * 2),
        ("1 Thug\n2 Thug\n3 Thief\n4 Archer", "thug thug thief archer", ["numbering"]),
        ("1 Knight\n2 Archers\n3 Thugs", "knight archer archer thug thug thug", []),
        ("1x Knight\n2x Archer\n3x Thug", "knight archer archer thug thug thug", []),
        ("a couple of thugs", "thug thug", []),
        ("two ratfolk archers", "archer archer", ["corrected"]),
        ("Archers", "archer", ["how-many"]),
        ("3 Thugs (2 with daggers)", "thug thug thug", ["unread", "soldier-gear"]),
        ("3 Thugs (1 dead)", "thug thug thug", ["unread"]),
        ("Witch (no apprentice)\nThug", "thug", []),
        ("Wizard with Apprentice", "apprentice", []),
        ("Knight and her apprentice", "apprentice knight", []),
        ("Knight - killed a thug", "knight", ["unread"]),
        ("Thug, replaces an archer", "thug", ["unread"]),
        ("Knight - killed by a troll\nThug", "thug", ["unread", "dead"]),
        ("## The Fallen\n\n- Knight\n\nThug", "thug", ["dead"]),
        ("Thug\n\n## Dead\n\n- Knight", "thug", ["dead"]),
        ("Thug (Frostgrave Knight)", "thug", ["named"]),
        ("Casualties:\n\nLevel 0\nThug", "thug", []),
        ("Wishlist:\n\nKnight\nApprentice\n\nThug", "thug", ["unread"] * 2),
        ("Hoping to hire next: Knight, Ranger\nThug", "thug", ["unread"]),
        ("Knight 5 +4 +0 13 +1", "knight", ["unread"]),
    ],
)
def test_only_those_who_are_in_the_warband_are_counted(lines, members, notes):
    reading = read(WITCH + lines)
    assert [each.profile for each in reading.roster.members[1:]] == members.split()
    assert [note.why for note in reading.notes] == notes


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Thug - Blind Archer", [("wizard", "Wizard"), ("thug", "Blind Archer")]),
        ("Ann Knight (Thief)", [("wizard", "Wizard"), ("thief", "Ann Knight")]),
        ("Ann Knight (Witch)", [("wizard", "Ann Knight")]),
        ("Ranger (Witch)", [("wizard", "Ranger")]),
        (
            "Thug\nSoldiers: Toad, his apprentice",
            [("wizard", "Wizard"), ("apprentice", "Apprentice"), ("thug", "Thug")],
        ),
    ],
)
def test_a_name_and_a_type_are_told_apart(line, named):
    assert figures(read(line).roster) == named


@pytest.mark.parametrize(
    "lines", ["Level 3 -> 4\nGold: 100 + 160gc - 75 = 185", "Level\n4\n## Gold\n\n185", "Level 3 → 4\nTreasury:\n185gc"]
)
def test_a_number_may_follow_its_working_or_stand_below_its_label(lines):
    reading = read(WITCH + lines)
    band = reading.roster
    assert (band.level, band.gold, band.base, list(band.spells), lost(reading)) == (4, 185, None, SPELL_IDS, [])


def test_a_label_that_gets_no_number_is_listed():
    reading = read(WITCH + "Gold\n2 Thugs")
    assert (len(reading.roster.soldiers), list(reading.roster.spells), lost(reading)) == (2, SPELL_IDS, ["Gold"])


@pytest.mark.parametrize(
    ("lines", "spells"),
    [
        ("After much thought she has settled on these spells: Fog, Summon Imp", ["fog", "imp-spell"]),
        ("Spells: Fog\nSpells I want later: Wall, Push", ["fog"]),
        ("Witch, 2 thugs. Fog, Mud, Curse", ["fog", "mud", "curse"]),
    ],
)
def test_the_words_before_spells_say_whether_they_are_known(lines, spells):
    assert list(read(lines).roster.spells) == spells


@pytest.mark.parametrize(
    ("line", "vault"),
    [
        ("Grimoire: Heal, Scroll - Leap", ["grimoire:heal", "scroll:leap"]),
        ("Grimoire – Shield, Scroll — Imp", ["grimoire:shield-spell", "scroll:imp-spell"]),
        ("Grimoire: Heall, Scroll (Telekenesis)", ["grimoire:heal", "scroll:telekinesis"]),
        ("Grimoire: Heal, Wall", ["grimoire:heal", "grimoire:wall"]),
        ("3 Scrolls: Heal, Fog, Wall", ["scroll:heal", "scroll:fog", "scroll:wall"]),
        ("2 Scrolls: Heal", ["scroll:heal"] * 2),
        ("Scroll: Heal, Ring of Will, Shield", ["scroll:heal", "ring-of-will", "shield"]),
    ],
)
def test_a_scroll_or_grimoire_keeps_its_spell(line, vault):
    reading = read(f"{WITCH}Vault: {line}")
    assert (ids(reading.roster.vault), list(reading.roster.spells), lost(reading)) == (vault, SPELL_IDS, [])


def test_a_soldier_who_was_replaced_gives_way_and_is_listed():
    reading = read(f"{WITCH}\nThug -> Knight")
    assert ([member.profile for member in reading.roster.soldiers], lost(reading)) == (["knight"], ["Thug"])


def test_dead_on_a_line_of_its_own_is_not_passed_over():
    assert "Bors is alive" in "".join(said(read(f"{WITCH}\nKnight: Bors\nDead")))
