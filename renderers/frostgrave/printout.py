"""A warband as a player needs it for play in person."""

from collections import Counter
from collections.abc import Iterable, Sequence

from renderers.card_text import card_text
from renderers.frostgrave import cards
from renderers.pictures.scene import Card, Meter, Section
from renderers.printing.printout import Listing, Printout
from rules.core.content.entries import Content
from rules.core.state.pieces import Piece
from rules.frostgrave.figures import full_health, make_figure
from rules.frostgrave.home.ranks import members_who_play
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.moments import Invocation, Prepared
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.rosters.borne import effects_for_a_game, holdings, injuries
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.warband import CAPTAIN, Item, Member, Warband
from rules.frostgrave.state import View

_CATEGORIES = {
    "line-of-sight": "Line of Sight",
    "out-of-game": "Out of Game",
    "out-of-game-a": "Out of Game (A)",
    "out-of-game-b": "Out of Game (B)",
}


def printout(view: View, warband: Warband, band: Sequence[Piece]) -> Printout:
    """A warband as a printout. `band` has a figure for each member, in order."""
    content = view.content
    school = content[warband.school].name if warband.school else ""
    totals = {"Level": warband.level, "Experience": warband.experience, "Gold": warband.gold, "Games": warband.games}
    home = tuple((entry.name, card_text(entry)) for entry in holdings(warband, content))
    fallen = tuple((member.name, content[member.profile].name) for member in warband.fallen)
    return Printout(
        title=warband.name,
        subtitle=" · ".join(filter(None, ("Frostgrave", school))),
        totals=tuple((name, str(total)) for name, total in totals.items()),
        members=tuple(_member(view, warband, *each) for each in zip(warband.members, band, strict=True)),
        listings=(_spells(view, warband, band[: len(warband.casters)]),) if warband.spells else (),
        sections=(
            Section("Base and resources", home or (("", "None."),)),
            Section(
                "Vault",
                _items(sorted(warband.vault, key=lambda item: item_name(item, content)), content) or (("", "Empty."),),
            ),
            Section("Fallen, who might be revived", fallen),
        ),
    )


def _member(view: View, warband: Warband, member: Member, piece: Piece) -> Card:
    content, profile = view.content, view.content[member.profile]
    own = [content[effect.definition] for effect in make_figure(content, profile).effects]
    hurts = Counter(injuries(member, content))
    playing = [effect.definition for effect in effects_for_a_game(warband, member, content)]
    on_card = {section.heading: section.rows for section in cards.sections(view, piece)}
    elsewhere = {entry.name for entry in (*holdings(warband, content), *(content[each] for each in hurts))}
    notes = [row for row in (*on_card.get("Traits", ()), *on_card.get("Effects", ())) if row[0] not in elsewhere]
    if profile.text and piece.kind != "wizard" and all(text != card_text(profile) for _, text in notes):
        notes.append((profile.name, card_text(profile)))
    sections = (
        Section("Gear", tuple((entry.name, card_text(entry)) for entry in own if entry.kind == "gear")),
        Section("Items", _items(member.items, content)),
        Section(
            "Injuries",
            tuple(
                (_times(content[each].name, count) + " (treated)" * (each not in playing), card_text(content[each]))
                for each, count in hurts.items()
            ),
        ),
        Section("Mutations", on_card.get("Mutations", ())),
        Section("Notes", tuple(notes)),
    )
    health = full_health(view, piece)
    return Card(
        title=member.name,
        subtitle=piece.role or ("" if member.name == profile.name else profile.name),
        stats=tuple((name, value.rpartition("/")[2]) for name, value in cards.stat_boxes(view, piece)),
        meters=(Meter("Health", health, health),),
        marks=tuple(_marks(warband, member, content)),
        sections=sections,
        record=cards.record(member.record),
        fate=cards.fate(warband, member),
    )


def _marks(warband: Warband, member: Member, content: Content) -> Iterable[str]:
    if member.profile == CAPTAIN:
        yield f"{member.experience} experience"
    if member.master:
        yield f"the {member.master}'s companion"
    if member is warband.wizard and warband.interlude.wizard_dead:
        return
    if member.absent:
        yield "misses the next game"
    elif all(member is not each for each in members_who_play(warband, content)):
        yield "stays at the base"


def _items(items: Iterable[Item], content: Content) -> tuple[tuple[str, str], ...]:
    def name(item: Item) -> str:
        uses = content[item.id].uses
        return item_name(item, content) + (
            f" ({max(0, uses - item.spent)} of {uses} left)" if uses and item.spent else ""
        )

    counts = Counter((name(item), card_text(content[item.id])) for item in items)
    return tuple((_times(name, count), text) for (name, text), count in counts.items())


def _times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def _spells(view: View, warband: Warband, casters: Sequence[Piece]) -> Listing:
    content, rows = view.content, []
    for spell in warband.spells:
        profile, number = content.profile(spell, SpellProfile), warband.casting_number(spell, content)
        moment = Invocation if profile.in_game else Prepared
        needs = [number - casting_bonus(view, moment(piece=caster, entry=spell)).bonus for caster in casters]
        school = content[profile.school].name if profile.school in content else profile.school.title()
        categories = (_CATEGORIES.get(each, each.replace("-", " ").title()) for each in profile.categories)
        wizards = f"{number}" if needs[0] == number else f"{number} ({needs[0]:g})"
        others = (f"{need:g}" for need in needs[1:])
        rows.append((content[spell].name, school, " or ".join(categories), wizards, *others, card_text(content[spell])))
    note = "Wizard is the Casting Number, and in brackets the die needed once standing bonuses are counted."
    note += " Apprentice is the die needed, counting those and the -2." * (len(casters) > 1)
    columns = ("Spell", "School", "Category", *("Wizard", "Apprentice")[: len(casters)], "Effect")
    return Listing("Spells", columns, tuple(sorted(rows)), note)
