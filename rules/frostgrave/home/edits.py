"""Making the edits to a roster that need no dice."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from rules.core.content.entries import Content
from rules.core.state.events import Event
from rules.frostgrave.home.legality import has_room
from rules.frostgrave.rosters.borne import injuries
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.naming import named_recruit
from rules.frostgrave.rosters.vault import hand_over, take_from, valuables
from rules.frostgrave.rosters.warband import EditKind, Item, Member, RosterEdit, Warband

MOST_KEPT = 60
"""Effects on one member."""
MOST_STORED = 1000
"""Items in the vault, past which rules add none."""


class RosterEdited(Event, tag="frostgrave.roster_edited"):
    """A rule has changed a roster. `what` picks the wording."""

    what: str
    source: str
    member: str = ""
    detail: str = ""
    number: int = 0


class Edited(NamedTuple):
    """What an edit came to, and those that would take it back."""

    detail: str = ""
    number: int = 0
    undo: tuple[RosterEdit, ...] = ()
    member: Member | None = None
    """Who has joined."""
    what: str | None = None
    """How to tell it, where that is not by its kind."""


_Editor: TypeAlias = Callable[[Warband, Member | None, RosterEdit, Content], Edited | None]


def member_for(warband: Warband, edit: RosterEdit) -> Member | None:
    dead = [*warband.members[: warband.interlude.wizard_dead], *warband.fallen]
    return next((each for each in (dead if edit.fallen else warband.living + dead) if each.name == edit.member), None)


def make(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    """Make an edit. None if there was nothing to do."""
    named = filter(None, (edit.entry, *((edit.item.id, edit.item.spell) if edit.item else ())))
    return _EDITORS[edit.what](warband, member, edit, content) if all(each in content for each in named) else None


def rejoin(body: Member, content: Content, warband: Warband) -> Member:
    """Put one of the dead back on the roster, under another name if its own has been taken."""
    interlude, member = warband.interlude, body.model_copy(update={"preserved": 0, "absent": False}, deep=True)
    warband.fallen = [each for each in warband.fallen if each != body]
    interlude.casualties = [each for each in interlude.casualties if not (each.body and each.name == body.name)]
    if any(other.name == member.name for other in warband.members):
        member.name = named_recruit(content[member.profile], warband, content).name
    warband.add(member)
    return member


def _reverse(edit: RosterEdit, **fields: object) -> tuple[RosterEdit]:
    return (edit.model_copy(update={"fallen": False, **fields}),)


def _count(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    """Gold may be owed. Experience and levels stop at 0."""
    holder = warband.captain if edit.what == "captains-experience" else warband
    field = {"gold": "gold", "levels": "level"}.get(edit.what, "experience")
    if holder is None:
        return None
    held = getattr(holder, field)
    number = edit.number if field == "gold" else max(edit.number, -max(0, held))
    setattr(holder, field, held + number)
    return Edited(number=number, undo=_reverse(edit, number=-number)) if number else None


def _forgo(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    was, warband.interlude.reborn = warband.interlude.reborn, bool(edit.number)
    return None if was == bool(edit.number) else Edited(undo=_reverse(edit, number=int(was)))


def _test_treasure(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    warband.interlude.true_gold = bool(warband.interlude.tokens)
    return Edited() if warband.interlude.true_gold else None


def _gain_item(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    if edit.item is None or len(warband.belongings) >= MOST_STORED:
        return None
    if member:
        hand_over(member, edit.item, content)
    else:
        warband.vault.append(edit.item)
    return Edited(item_name(edit.item, content), undo=_reverse(edit, what="lose-item"))


def _lose_item(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    """The member's own goes first, and then the vault's."""
    if edit.item is None:
        return None
    if member and (item := _like(edit.item, member.items)):
        take_from(member, item, content)
    elif item := _like(edit.item, warband.vault):
        warband.vault.remove(item)
        member = None
    else:
        return None
    undo = _reverse(edit, what="gain-item", item=item, member=member.name if member else "")
    return Edited(item_name(item, content), undo=undo, what=None if member else "lose-stored")


def _like(wanted: Item, items: list[Item]) -> Item | None:
    alike = [each for each in items if each.id == wanted.id and wanted.spell in (None, each.spell)]
    return wanted if wanted in alike else next(iter(alike), None)


def _cure(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    """Cure the latest `number` injuries, or with 0 all."""
    hurts = [each for each in injuries(member, content) if edit.entry in ("", each)] if member else []
    if not (member and hurts):
        return None
    cured = hurts[-edit.number :]
    for injury in cured:
        member.effects.remove(injury)
    if (casualty := warband.interlude.casualty(member.name)) and casualty.injury in cured:
        warband.interlude.close_casualty(member.name)
    return Edited(", ".join(content[each].name for each in cured))


def _heal(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    if member is None or member.name not in warband.interlude.wounded:
        return None
    warband.heal(member.name)
    return Edited()


def _miss_game(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    if member is None or member not in warband.living:
        return None
    member.absent, sick = bool(edit.number), warband.interlude.report.sick
    sick[:] = [name for name in sick if name != member.name] + [member.name] * member.absent
    return Edited(undo=_reverse(edit, number=0))


def _keep(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    """With a `number`, a second copy stacks."""
    kept = edit.kept
    if member is None or kept is None or not (kept.inline or kept.definition in content):
        return None
    plain = kept.lasts == "for-good" and not kept.inline
    borne = kept.definition in member.effects if plain else kept in member.kept
    if (borne and not edit.number) or len(member.effects) + len(member.kept) >= MOST_KEPT:
        return None
    if plain:
        member.effects.append(kept.definition)
    else:
        member.kept.append(kept)
    entry = kept.inline or content[kept.definition]
    return Edited(entry.text or entry.name, undo=_reverse(edit, what="shed"), what=kept.lasts)


def _shed(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    if member is None or edit.kept is None:
        return None
    if kept := next((each for each in reversed(member.kept) if each.definition == edit.kept.definition), None):
        member.kept.remove(edit.kept if edit.kept in member.kept else kept)
    elif edit.kept.definition in member.effects:
        member.effects.remove(edit.kept.definition)
    else:
        return None
    name = kept.inline.name if kept and kept.inline else content[edit.kept.definition].name
    return Edited(name, undo=_reverse(edit, what="keep", kept=kept or edit.kept, number=1))


def _recruit(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    if not edit.entry or content[edit.entry].kind not in ("soldier", "creature"):
        return None
    newcomer = named_recruit(content[edit.entry], warband, content)
    newcomer.effects += [edit.kept.definition] if edit.kept and edit.kept.definition in content else []
    if not has_room(warband, newcomer, content):
        return Edited(content[edit.entry].name, what="no-room")
    warband.add(newcomer)
    return Edited(content[edit.entry].name, undo=_reverse(edit, what="dismiss", member=newcomer.name), member=newcomer)


def _dismiss(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    """With a `number`, it takes its items with it."""
    if member is None or not any(each is member for each in warband.members[1:]):
        return None
    warband.remove(member)
    warband.interlude.close_casualty(member.name)
    warband.vault += () if edit.number else valuables(member, content)
    return Edited()


def _revive(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    if member is warband.wizard and warband.interlude.wizard_dead:
        warband.interlude.wizard_dead = False
        warband.interlude.close_casualty(warband.wizard.name)
        return Edited(member=member)
    if member is None or member not in warband.fallen:
        return None
    if not has_room(warband, member, content):
        return Edited(member.name, what="no-room")
    return Edited(member=rejoin(member, content, warband))


def _preserve(warband: Warband, member: Member | None, edit: RosterEdit, content: Content) -> Edited | None:
    if member is None or member not in warband.fallen:
        return None
    member.preserved = edit.number + ("burial" not in warband.interlude.paid)  # This game's burial counts one off.
    return Edited(number=edit.number)


_EDITORS: Mapping[EditKind, _Editor] = {
    "gold": _count,
    "experience": _count,
    "captains-experience": _count,
    "levels": _count,
    "forgo-experience": _forgo,
    "test-treasure": _test_treasure,
    "gain-item": _gain_item,
    "lose-item": _lose_item,
    "cure": _cure,
    "heal": _heal,
    "miss-game": _miss_game,
    "keep": _keep,
    "shed": _shed,
    "recruit": _recruit,
    "dismiss": _dismiss,
    "revive": _revive,
    "preserve": _preserve,
}
