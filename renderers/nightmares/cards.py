"""The cards of Hunters and Dark Spawn."""

from renderers.card_text import card_text
from renderers.markdown import plain
from renderers.pictures.scene import Section
from renderers.records import counted, record_line, times
from renderers.text import wording
from rules.core.state.pieces import Piece
from rules.nightmares.battle.fear import resolve
from rules.nightmares.battle.weapons import UNARMED, weapons_of
from rules.nightmares.profiles import ATTRIBUTES, ITEMS
from rules.nightmares.state import HUNTER, Hunter, View

_HEADINGS = {
    "Talents": ("ability", "skill", "advance", "upgrade"),
    "Traits": ("rank", "trait", "atrocity-ability"),
    "Kit": ITEMS,
    "Scars": ("dark-secret", "odd-touch"),
    "Just now": ("condition",),
}


def subtitle(world: View, piece: Piece) -> str:
    kinds = [held for held in world.effects_on(piece) if held.entry.kind in ("class", "caste")]
    if not kinds:
        return piece.kind.capitalize()
    entry, method = kinds[0].entry, kinds[0].effect.memory.get("method")
    return f"{entry.name} ({method})" if entry.profile.get("fighter") else entry.name


def stats(world: View, piece: Piece) -> tuple[tuple[str, str], ...]:
    move = ("Move", f'{world.stat(piece, "move"):g}"')
    if piece.kind == HUNTER:
        dice = tuple((name.capitalize(), f"D{piece.stats.get(name, 6)}") for name in ATTRIBUTES)
        return *dice, move, ("Resolve", str(resolve(world, piece))), ("Extract", f"{world.stat(piece, 'extraction'):g}")
    die, actions = f"D{piece.stats.get('die', 6)}", piece.stats.get("actions")
    return move, ("Actions", f"{actions} × {die}" if actions else "3"), ("Defence", die)


def record(hunter: Hunter) -> str:
    return record_line(
        counted(hunter.incidents, "Incident"),
        counted(hunter.kills, "foe felled", "foes felled"),
        counted(hunter.clues_found, "Clue found", "Clues found"),
        times("down", hunter.times_down),
    )


def sections(world: View, piece: Piece) -> tuple[Section, ...]:
    words, held = wording("nightmares"), world.effects_on(piece)
    arms = [arm for arm in weapons_of(world, piece) if arm.key != UNARMED] if piece.kind == HUNTER else []
    found = [
        Section(
            "Weapons", tuple((arm.name, plain(words.say("profile_weapon", arm.weapon.model_dump()))) for arm in arms)
        )
    ]
    for heading, kinds in _HEADINGS.items():
        rows = [(each.entry.name, card_text(each.entry)) for each in held if each.entry.kind in kinds]
        merged = (
            (f"{name} ×{count}" if (count := rows.count((name, text))) > 1 else name, text) for name, text in rows
        )
        found.append(Section(heading, tuple(dict.fromkeys(merged))))
    return tuple(section for section in found if section.rows)
