"""Hunter and entity cards, filled in over the plain card that every piece has."""

from dataclasses import replace

from renderers.card_text import card_text
from renderers.pictures.scene import Card, Meter, Section
from renderers.records import counted, record_line, times
from rules.core.content.entries import Provenance
from rules.core.effects.held_effect import HeldEffect
from rules.core.state.pieces import Piece
from rules.ghost_front import figures
from rules.ghost_front.battle.locks import locks_of, locks_on
from rules.ghost_front.figures import MIND, Weapon, number
from rules.ghost_front.profiles import EntityClassProfile, FactionProfile, Kind, Rating, Slot
from rules.ghost_front.rosters.squad import Hunter, Squad
from rules.ghost_front.state import Mission

SLOT_LABELS = {Slot.LONG: "LR", Slot.SHORT: "SR", Slot.CLOSE: "CC"}

_SHOWN_ELSEWHERE = (Kind.FACTION, Kind.WEAPON, Kind.TRAIT)


def hunter_card(mission: Mission, hunter: Piece, plain: Card) -> Card:
    archetype = mission.content[hunter.profile] if hunter.profile else None
    faction, arms = figures.faction(mission, hunter), figures.weapons(mission, hunter)
    mind = (
        "IMM" if figures.immune(hunter) else f"{number(mission, hunter, MIND)}/{number(mission, hunter, 'threshold')}"
    )
    ammunition = [
        Meter(f"{SLOT_LABELS[slot]} charges", figures.charges(hunter, slot), arm.capacity) for slot, arm in arms.items()
    ]
    sections = (
        Section("Weapons", tuple(_weapon_row(mission, hunter, slot, arm) for slot, arm in arms.items())),
        *_effect_sections(mission, hunter, {"Abilities": Kind.ABILITY, "Tool": Kind.TOOL, "Panics": Kind.HUNTER_PANIC}),
    )
    stand_in = archetype is not None and archetype.provenance is Provenance.STAND_IN
    return replace(
        plain,
        subtitle=" · ".join(entry.name for entry in (archetype, faction) if entry and entry.name != hunter.name),
        stats=(*_body(mission, hunter), ("MH", mind)),
        meters=() if plain.fate else (*plain.meters, *ammunition),
        sections=tuple(section for section in sections if section.rows),
        footer="Stand-in profile by Veilpost" if stand_in else "",
    )


def entity_card(mission: Mission, entity: Piece, plain: Card) -> Card:
    size, faction = number(mission, entity, "size"), figures.faction(mission, entity)
    profile = mission.content.profile(entity.profile, EntityClassProfile) if entity.profile else None
    codename, rated_as = (profile.codename, profile.rated_as) if profile else ("", None)
    headings = {"Abilities": Kind.ENTITY_ABILITY, "Equipment": Kind.ENTITY_EQUIPMENT, "Panics": Kind.ENTITY_PANIC}
    locks = tuple((SLOT_LABELS[lock.slot], mission.piece(lock.hunter).name) for lock in locks_on(mission, entity))
    sections = (*_effect_sections(mission, entity, headings), Section("Locks", locks))
    foe = mission.content[mission.content.profile(faction.id, FactionProfile).foe].name if faction else None
    notes = (f"Worth {size} AP", rated_as and f"Rated as {mission.content[rated_as].name}", foe and f"+1 to hit {foe}")
    return replace(
        plain,
        subtitle=" · ".join(
            filter(None, (codename and f"“{codename}”", f"Size {size}", faction.name if faction else ""))
        ),
        stats=(*_body(mission, entity), ("TRAP", str(number(mission, entity, "trap")))),
        sections=tuple(section for section in sections if section.rows),
        footer=" · ".join(filter(None, notes)),
    )


def token_card(piece: Piece, plain: Card) -> Card:
    if piece.kind != figures.CONTACT:
        return plain
    bonus = " It is Unstable, so the scan has +1." if figures.UNSTABLE in piece.statuses else ""
    return replace(
        plain, sections=(Section("Unknown signal", (("", f"Touch it and scan: 4+ reveals an entity.{bonus}"),)),)
    )


def with_record(card: Card, hunter: Hunter, squad: Squad) -> Card:
    record = record_line(
        counted(hunter.missions, "mission"), counted(hunter.captures, "capture"), times("fled", hunter.times_fled)
    )
    return replace(card, record=record, footer=" · ".join(filter(None, (squad.name, card.footer))))


def roll_of_the_dead(squad: Squad) -> Card:
    """A squad keeps only the names of those that it has lost."""
    names = Section("", (("", ", ".join(squad.fallen)),))
    return Card(title="The fallen", subtitle=squad.name, sections=(names,), fate="Killed in action")


def _body(mission: Mission, piece: Piece) -> tuple[tuple[str, str], ...]:
    move, combat, toughness, agility = (number(mission, piece, s) for s in ("move", "combat", "toughness", "agility"))
    return ("MOV", f'{move}"'), ("CB", f"{combat:+}"), ("TGH", str(toughness)), ("AGL", f"{agility}+")


def _weapon_row(mission: Mission, hunter: Piece, slot: Slot, arm: Weapon) -> tuple[str, str]:
    locked = [mission.piece(lock.entity).name for lock in locks_of(mission, hunter) if lock.slot is slot]
    parts = (
        [f"Locked on {' and '.join(locked)}."] if locked else [] if figures.charges(hunter, slot) else ["In Cooldown."]
    )
    parts.append(f"DMG {arm.profile.damage}.")
    for sign, rating in (("+1", Rating.VERY_SUITABLE), ("-1", Rating.UNSUITABLE)):
        if names := [each.name for each in mission.content.of_kind(Kind.ENTITY_CLASS) if arm.rating(each.id) is rating]:
            parts.append(f"{sign} vs {', '.join(names)}.")
    traits = [held for held in figures.borne(mission, hunter, Kind.TRAIT) if held.effect.slot == slot]
    return f"{SLOT_LABELS[slot]} {arm.name}", " ".join([*parts, *(": ".join(_row(held)) for held in traits)])


def _effect_sections(mission: Mission, piece: Piece, headings: dict[str, Kind]) -> list[Section]:
    effects = [held for held in mission.effects_on(piece) if held.entry.kind not in _SHOWN_ELSEWHERE]
    sections = [
        Section(heading, tuple(_row(held) for held in effects if held.entry.kind == kind))
        for heading, kind in headings.items()
    ]
    others = tuple(_row(held) for held in effects if held.entry.kind not in headings.values())
    return [*sections, Section("Conditions", others)]


def _row(held: HeldEffect) -> tuple[str, str]:
    return held.entry.name + (" (spent)" if held.exhausted else ""), card_text(held.entry)
