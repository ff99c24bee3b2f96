"""Warbands of our own invention, in the shapes in which other programs save them."""

import json
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from bot.service.rosters import files
from data.loader import load_content
from renderers.markdown import plain
from renderers.text import wording
from rules.frostgrave.rosters.naming import roles

FIXTURES = Path(__file__).parents[1] / "fixtures" / "warbands"
SPELLS = ["Curse", "Fog", "Poison Dart", "Grenade", "Bone Dart", "Leap", "Heal", "Glow"]
SPELL_IDS = ["curse", "fog", "poison-dart", "grenade", "bone-dart", "leap", "heal", "glow"]
WITCH = f"School: Witch\nSpells: {', '.join(SPELLS)}\nWizard: Maud\n"

FORUM_POST = """[b]The Marsh Lanterns[/b] (400gc)

Hi all, this is my first go at a list, so let me know what you think of it!

[u]Wizard[/u] - Maud the Grey (Witch) - Staff, dagger
Apprentice Ilka – 100gc, sword and dagger

[b]Spells[/b]
[list]
[*]Witch: Curse, Fog, Poison Dart
[*]Grenade (Enchanter) 12
[*]Bone Drt Necromancer / 12 / Line of Sight
[*]Aligned: Leap (10)
[*]Thaumaturge - Shield 14 (10+4)
[*]Glow 14+
[/list]
Bors the Knight 125gc
Archer "Wat" (bow, quiver, dagger) 75
2 x Thugs @ 0gc
Thief x2
A man-at-arms and a warhound
Maybe add a ranger, or two thugs
Total 385/400gc
"""

VETERAN_POST = """# Maud's Lanterns
**Maud, Level 6 Witch**
M6 F+3 S+0 A10 W+5 H16
XP: 640
Items: Staff of Power (2), Ring of Will, Scroll (Heal), 2 healing potions
Injuries: Lost toes

**Apprentice:** Ilka
M 6 | F +1 | S +0 | A 10 | W +3 | H 14
Items: Hand weapon +1 Fight

## Spells
1. Curse (7)
2. Fog (8)
3. Poison Dart (10)
4. Grenade (12)
5. Bone Dart (12)
6. Leap (10)
7. Heal (12)
8. Fool's Gold (14)
9. Imp (12)

## Soldiers
- Captain Hal (sword, shield, light armour) Riposte, Dodge, 40 xp
- Bors (Knight) - magic shield (+1 armour)
- ~~Wat (Archer)~~
- Tib (Thief) - dead
- Ned (Thug), injured
- Bruno, bear (animal companion)
- Dragon (staff)
  Items: Potion of Strength

Games played: 4
Treasury: 1,230gc
Base: Treasury (Kennel, carrier pigeons)
Vault:
- Grimoire: Wall
- Scrolls: Fog, Mud
- Orb of power
- Rope
"""

WIZARD_SHEET = [
    ["Wizard Sheet"],
    ["Wizard", "Maud", "", "School", "Witch"],
    ["M", "F", "S", "A", "W", "H", "Level", "Experience"],
    [6, "+3", "+0", 10, "+4", 14, 2, 230],
    ["Items", "Staff", "Dagger"],
    [],
    ["Apprentice", "Ilka"],
    ["M", "F", "S", "A", "W", "H"],
    [6, "+1", "+0", 10, "+2", 12],
    [],
    ["Name", "Casting Number"],
    *map(list, zip(SPELLS, (7, 8, 10, 12, 12, 10, 12, 14), strict=True)),
    [],
    ["Soldier", "Type", "M", "F", "S", "A", "W", "H", "Items"],
    ["Bors, the Bold", "Knight", 5, 4, 0, 13, 1, 12, "Ring of Will"],
    ["Gold Crowns", 55],
]


def read(given, name=""):
    data = given if isinstance(given, bytes) else (given if isinstance(given, str) else json.dumps(given)).encode()
    return files.from_text("frostgrave", files.read_file(data), load_content("frostgrave"), name)


def said(reading):
    return [plain(wording("frostgrave").refusal(note)) for note in reading.notes]


def lost(reading):
    return [note.text for note in reading.notes if note.lost]


def figures(warband):
    """Each member's type, with the name that its file gave it, or else with its role."""
    content = load_content("frostgrave")
    ours, known = content.word_list("frostgrave.soldier-names"), roles(warband, content)
    return [(each.profile, known[each.name] if each.name in ours else each.name) for each in warband.members]


def ids(items):
    return [f"{item.id}:{item.spell}" if item.spell else item.id for item in items]


def zipped(name, text):
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as opened:
        opened.writestr(name, text)
    return archive.getvalue()


def workbook(**sheets):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def keeper_veteran():
    """Level 3, for Fight, Health and Curse. Its stats count the wizard's Lost Toes, as that program's do."""
    unused = {"portrait": None, "notes": "", "mutations": [], "permanent_injuries": []}
    spells = [{"id": f"x::{name}", "name": name} for name in SPELLS]
    spells[0] |= {"base_cn": 8, "cn": 7, "cn_improve": 1}
    spells[3] |= {"base_cn": 10, "cn": 12, "cn_penalty": 2}
    wizard = {
        "name": "Maud",
        "school": "Witch",
        "level": 3,
        "xp": 345,
        "stats": {"move": 5, "fight": 3, "shoot": 0, "armour": 10, "will": 4, "health": 15},
        "item_slots": ["Hand Weapon, +1 Fight", "Scroll of Fool's Gold", "", "", ""],
        "has_dagger": True,
        "spells": spells,
        "permanent_injuries": [{"id": "lost_toes", "name": "Lost Toes"}],
        "level_history": [{"choice": "fight"}, {"choice": "improve_spell"}, {"choice": "health"}],
        "state": {"kind": "lich", "tier": 1},
        "fin_dalka": {"attempts": {}},
        "underworld_favors": {"markers": 0},
        "gender": "female",
    }
    captain = {
        "name": "Hal",
        "stats": {"move": 6, "fight": 3, "shoot": 1, "armour": 10, "will": 3, "health": 12},
        "item_slots": ["Light Armour", "Hand Weapon"],
        "xp": 130,
        "level": 1,
        "known_tricks": ["furious_attack", "coup_de_grace"],
        "origin": "hired",
    }
    soldiers = [
        {"type_key": "man_at_arms", "name": "Bors", "status": "injured", "item_slots": ["Potion of Healing"]},
        {"type_key": "thug", "name": "Thug", "status": "active", "fight": 2, "will": -1, "xp": 0, "level": 0},
        {"type_key": "thug", "name": "Thug", "status": "active", "notes": "Owes money", "giant_blooded": True},
        {"type_key": "thief", "name": "Tib", "status": "dead"},
        {"type_key": "companion_snow_leopard", "name": "Ghost", "status": "active"},
        {"type_key": "custom_1a", "name": "Smaug", "status": "active"},
    ]
    return {
        "id": "marsh-lanterns-1",
        "schema_version": 5,
        "name": "Marsh Lanterns",
        "gold": 310,
        "notes": "",
        "wizard": unused | wizard,
        "apprentice": unused | {"name": "Ilka", "level": 1, "item_slots": ["Staff"], "has_dagger": False},
        "captain": unused | captain,
        "homerules": {"max_soldiers": 8},
        "soldiers": [unused | soldier for soldier in soldiers],
        "custom_soldier_types": {"custom_1a": {"name": "Dragon"}},
        "vault_items": [{"id": "1", "name": "Grimoire: Wall", "notes": "", "source": "loot"}],
        "base": {"location": "tower", "resources": ["enchanters_workshop", "kennel"], "notes": ""},
        "horse": {"owned": False, "rider": None},
        "history": [{"when": "2026-01-01", "text": "Founded."}],
    }


def selection(name, *children, kind="upgrade", cost=0, **fields):
    costs = [{"name": "pts", "value": cost}]
    return {"name": name, "type": kind, "number": 1, "costs": costs, "selections": list(children)} | fields


def selection_tree():
    """A level 2 wizard, in the menus of the community's catalogue, which counts gold left as points."""
    values = {"LV": "2", "XP": "210", "M": "6", "F": "+3(+1)", "S": "+0", "A": "10", "W": "+4", "H": "14"}
    profile = {"typeName": "1< Wizard", "characteristics": [{"name": k, "$text": v} for k, v in values.items()]}
    spells = [selection(name) for name in ("Fog", "Poison Dart", "Grenade", "Bone Dart", "Imp", "Shield", "Glow")]
    wizard = selection(
        "< Wizard",
        selection("< Wizard Attributes >", selection("Witch", selection("Curse", selection("Improve")), *spells)),
        selection("Hand Weapon ", selection("+1 Fight")),
        selection("Items", selection("Scrolls", selection("Heal")), selection("Lucky Sock")),
        selection("Injuries", selection("Lost Eye")),
        selection("Reveal Death"),
        kind="model",
        customName="Maud",
        profiles=[profile],
    )
    warband = [
        selection("< Warband Information", selection("< Warband Starting Fund", cost=500), kind="unit"),
        wizard,
        selection("> Apprentice", selection("Staff"), kind="model", cost=-200),
        selection("Apothacary", kind="model", cost=-100),
        selection("Man-at-Arms", selection("Shield", number=2), kind="model", number=2),
        selection("Theif", kind="model", categories=[{"name": "> Dead or Dismissed "}]),
    ]
    vault = [selection("Grimoires", selection("Wall")), selection("Potion of Healing", number=2), selection("Inn")]
    force = {"name": "Warband", "selections": warband, "forces": [{"name": "The Vault", "selections": vault}]}
    costs = [{"name": "pts", "value": 40}]
    return {"name": "Marsh Lanterns", "gameSystemName": "Frostgrave", "costs": costs, "forces": [force]}


def as_xml(roster):
    def fill(element, fields):
        for key, value in fields.items():
            if isinstance(value, list):
                group = SubElement(element, key)
                for each in value:
                    fill(SubElement(group, key.removesuffix("s")), each)
            elif key == "$text":
                element.text = value
            else:
                element.set(key, str(value))
        return element

    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    return tostring(fill(root, roster), encoding="unicode", xml_declaration=True)
