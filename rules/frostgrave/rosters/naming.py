"""Names for the members of a warband whose player gave none, and the roles that they also answer to."""

import re
from collections import Counter
from collections.abc import Iterable
from zlib import crc32

from rules.core.content.entries import Content, Entry
from rules.core.model.names import fold
from rules.frostgrave.rosters.catalogue import recruit
from rules.frostgrave.rosters.warband import Item, Member, Warband


def is_nameless(member: Member, content: Content) -> bool:
    """Whether it is called only by its type, as Thug 2 is."""
    return re.fullmatch(rf"{re.escape(content[member.profile].name)}(?: \d+)?", member.name) is not None


def free_name(warband: Warband, content: Content) -> str | None:
    """The warband's next name, with an initial of its own if one is left. None if it has used them all.

    Each warband starts at its own place in the list, so that two seldom meet with a name in common.
    """
    names = content.word_list("frostgrave.soldier-names")
    start = crc32(" ".join([warband.name, warband.school, *sorted(warband.spells)]).encode(errors="replace")) % len(
        names
    )
    taken = {fold(member.name) for member in (*warband.members, *warband.fallen)}
    initials = {fold(member.name)[:1] for member in warband.members if not is_nameless(member, content)}
    free = [name for name in (*names[start:], *names[:start]) if fold(name) not in taken]
    return min(free, key=lambda name: fold(name)[0] in initials, default=None)


def named_recruit(entry: Entry, warband: Warband, content: Content, items: Iterable[Item] = ()) -> Member:
    """A new member for a warband, with a name of its own."""
    return recruit(entry, [*warband.members, *warband.fallen], free_name(warband, content) or "", items)


def give_names(warband: Warband, members: Iterable[Member], content: Content) -> None:
    for member in members:
        warband.rename(member, free_name(warband, content) or member.name)


def nameless(warband: Warband, content: Content) -> list[Member]:
    return [member for member in warband.members if is_nameless(member, content)]


def roles(warband: Warband, content: Content) -> dict[str, str]:
    """What each named member is, by its name: Thug, Thug 2. A nameless one keeps the number that it has."""
    found, counts, taken = {}, Counter[str](), {fold(member.name) for member in warband.members}
    for member in warband.members:
        kind = content[member.profile].name
        while not is_nameless(member, content) and member.name not in found:
            counts[kind] += 1
            if fold(role := kind if counts[kind] == 1 else f"{kind} {counts[kind]}") not in taken:
                found[member.name] = role
    return found


def described(warband: Warband, name: str, content: Content) -> str:
    """A member as a list of choices shows it: Wat, Thug 2."""
    return with_role(name, roles(warband, content).get(name), content)


def with_role(name: str, role: str | None, content: Content) -> str:
    return content.word("core.name-and-role", name=name, role=role) if role else name
