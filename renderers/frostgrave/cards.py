"""What goes on a figure's card and on a warband's sheet."""

from collections import Counter

from renderers import records
from renderers.card_text import card_text
from renderers.pictures.scene import Card, Section
from renderers.presenter import FALLEN
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import armour
from rules.frostgrave.figures import APPRENTICE, CREATURE, PACK, SCROLL, SPELL, counted
from rules.frostgrave.profiles import STATS
from rules.frostgrave.rosters.borne import holdings
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.warband import Member, Record, Warband
from rules.frostgrave.state import View

_DEAD = "Dead"
_SIGNED = ("fight", "shoot", "will")
_ON_THE_SHEET = ("Gear", "Mutations")
_HEADINGS = {"gear": "Gear", "item": "Gear", "trait": "Traits", "mutation": "Mutations"}


def stat_boxes(view: View, piece: Piece) -> tuple[tuple[str, str], ...]:
    """A card's boxes of stats. A stat that something has changed is split, with the true value first."""
    boxes = []
    for stat in STATS:
        base, now = piece.stats.get(stat, 0), armour(view, piece) if stat == "armour" else view.stat(piece, stat)
        style = "+g" if stat in _SIGNED else "g"
        boxes.append((stat.capitalize(), f"{base:{style}}" + (f"/{now:{style}}" if now != base else "")))
    return tuple(boxes)


def sections(view: View, piece: Piece) -> tuple[Section, ...]:
    content = view.content
    rows: dict[str, list[tuple[str, str]]] = {"Spells": [], "Gear": [], "Traits": [], "Mutations": [], "Effects": []}
    for spell, number in counted(piece, SPELL).items():
        rows["Spells"] += [(f"{content[spell].name} {number}", card_text(content[spell]))] if spell in content else []
    held = view.effects_on(piece)
    copies = Counter(each.entry.id for each in held)
    for entry in {each.entry.id: each.entry for each in held}.values():
        rows["Effects" if entry.profile.get("from_vault") else _HEADINGS.get(entry.kind, "Effects")].append(
            (entry.name.replace("(X)", _x(view, piece, copies[entry.id], entry.id)), card_text(entry))
        )
    for prefix, lead in ((PACK, ""), (SCROLL, "Scroll of ")):
        for key, number in counted(piece, prefix).items():
            times = f" ×{number}" if number > 1 else ""
            rows["Gear"] += [(f"{lead}{content[key].name}{times}", card_text(content[key]))] if key in content else []
    own = content[piece.profile] if piece.kind == CREATURE and piece.profile and piece.profile in content else None
    rows["Notes"] = [("", card_text(own))] if own and own.text and own.id not in copies else []
    headings = {"Spells": "Spells (rolled at -2)"} if piece.kind == APPRENTICE else {}
    return tuple(Section(headings.get(heading, heading), tuple(found)) for heading, found in rows.items() if found)


def _x(view: View, piece: Piece, copies: int, trait: str) -> str:
    gold = view.content[piece.profile].profile.get(trait) if piece.profile and piece.kind == CREATURE else None
    return f"({gold}gc)" if gold else f"({copies})"


def sheet(view: View, warband: Warband, band: list[Piece]) -> Card:
    """The whole warband on one page."""
    content = view.content
    spells = ", ".join(f"{content[spell].name} {warband.casting_number(spell, content)}" for spell in warband.spells)
    band_lines = tuple(_line(view, piece) for piece in band)
    kept = {
        "Vault": [item_name(item, content) for item in warband.vault],
        "Base": [entry.name for entry in holdings(warband, content)],
        "Missing the next game": [member.name for member in warband.members if member.absent],
        "Dead": [member.name for member in (*warband.members, *warband.fallen) if fate(warband, member) == _DEAD],
    }
    extras = [Section(heading, (("", ", ".join(names)),)) for heading, names in kept.items() if names]
    totals = {"Gold": warband.gold, "Level": warband.level, "XP": warband.experience, "Games": warband.games}
    return Card(
        title=warband.name,
        subtitle=f"{content[warband.school or 'wizard'].name}'s warband",
        stats=tuple((name, str(total)) for name, total in totals.items()),
        sections=(Section("Spells", (("", spells),)), Section("Warband", band_lines), *extras),
    )


def _line(view: View, piece: Piece) -> tuple[str, str]:
    stats = " ".join(f"{name[0]}{value}" for name, value in stat_boxes(view, piece))
    gear = [name for section in sections(view, piece) if section.heading in _ON_THE_SHEET for name, _ in section.rows]
    name = f"{piece.name} ({piece.role})" if piece.role else piece.name
    return name, " · ".join(filter(None, (stats, ", ".join(gear))))


def record(done: Record) -> str:
    return records.record_line(
        records.counted(done.games, "game"),
        records.counted(done.felled, "foe felled", "foes felled"),
        records.counted(done.treasure, "treasure carried off", "treasures carried off"),
        records.times("down", done.times_down),
    )


def fate(warband: Warband, member: Member) -> str:
    """Why a member cannot play, if it cannot. Until its Survival Roll, one that went down is only fallen."""
    if any(member is each for each in warband.fallen) or (member is warband.wizard and warband.interlude.wizard_dead):
        return _DEAD
    if any(member.name in report.down for report in warband.unsettled):
        return FALLEN
    return "Recovering" if member.absent else ""
