"""A warband as lines that a player can paste and edit."""

from rules.core.content.entries import Content
from rules.core.model.base import Syntax
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.naming import is_nameless
from rules.frostgrave.rosters.reading.building import build
from rules.frostgrave.rosters.reading.index import index_of
from rules.frostgrave.rosters.reading.typed import describe
from rules.frostgrave.rosters.warband import Member, Warband


def write(warband: Warband, content: Content) -> Syntax:
    lines = [
        f"School: {content[warband.school].name if warband.school else ''}",
        f"Spells: {', '.join(content[spell].name for spell in warband.spells)}",
    ]
    return "\n".join([*lines, *(_line(member, content) for member in warband.members)])


def read(text: str, content: Content, name: str) -> Warband:
    """Read a warband, refusing text of which anything would be left out."""
    index = index_of(content)
    return build(describe(text, index), index, name, name).whole()


def _line(member: Member, content: Content) -> str:
    """A member's line. A name that could be taken for something else goes in quotes."""
    role, name = content[member.profile].name, member.name
    items = ", ".join(item_name(item, content) for item in member.items)
    carried = f" ({items})" if items else ""
    if is_nameless(member, content):
        return role + carried
    figures = describe(f"{role}: {name}", index_of(content)).figures
    if [figure.names for figure in figures] != [[name]]:
        name = '"{}"'.format(name.replace('"', '""'))
    return f"{role}: {name}{carried}"
