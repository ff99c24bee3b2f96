"""The tree of selections in a roster from BattleScribe (`.ros`, `.rosz`) or New Recruit (those, or JSON)."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from data.roster_formats import MAX_UNPACKED_MB, BadRosterFile
from data.text import NotText, decode, tidy
from rules.core.model.refusals import OverLimit

MAX_SELECTIONS = 2_000
MAX_DEPTH = 20
MAX_TAGS = 50_000
_MAX_MEMBERS = 1_000
_LONGEST_TEXT = 200
_LARGEST = 10**6


@dataclass(frozen=True)
class Profile:
    type: str
    values: dict[str, str]


@dataclass(frozen=True)
class Selection:
    """One node of a roster's tree. A roster and its forces are selections too, of the types "roster" and "force"."""

    name: str
    type: str
    custom_name: str
    notes: str
    number: int
    cost: int | None
    """Its own, but a roster's is the total."""
    groups: tuple[str, ...]
    """The names of its group and its categories."""
    profiles: tuple[Profile, ...]
    children: tuple["Selection", ...]

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


def unzipped(archive: bytes) -> str | None:
    """The roster in a `.rosz`, or None if the archive holds none."""
    if archive.count(b"PK\x01\x02") > _MAX_MEMBERS:
        raise OverLimit("files in an archive", _MAX_MEMBERS)
    try:
        with ZipFile(BytesIO(archive)) as opened:
            members = [each for each in opened.infolist() if each.filename.lower().endswith(".ros")]
            members = [each for each in members if not each.filename.startswith("__MACOSX")]
            if len(members) > 1:
                raise OverLimit("rosters in an archive", 1)
            if not members:
                return None
            if members[0].file_size > MAX_UNPACKED_MB * 2**20:
                raise OverLimit("MB in a roster once unpacked", MAX_UNPACKED_MB)
            if members[0].compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadRosterFile("damaged", "archive")
            with opened.open(members[0]) as member:
                return decode(member.read(members[0].file_size))
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, NotText) as error:
        raise BadRosterFile("damaged", "archive") from error


def from_xml(text: str) -> tuple[str, Selection]:
    """Reads a `.ros` file: the name of its game, and the roster."""
    if text.count("<") > MAX_TAGS:
        raise OverLimit("tags in a roster", MAX_TAGS)
    try:
        root = fromstring(text.lstrip(), forbid_dtd=True)
    except (ParseError, DefusedXmlException) as error:
        raise BadRosterFile("damaged", "XML") from error
    if _tag(root) != "roster":
        raise BadRosterFile("foreign")
    return from_json(_as_json(root, 0))


def from_json(roster: dict[str, Any]) -> tuple[str, Selection]:
    """As `from_xml`. New Recruit's JSON is the same tree."""
    return _text(roster.get("gameSystemName")), _selection(roster, "roster", 0, [MAX_SELECTIONS])


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _as_json(element: Element, depth: int) -> dict[str, Any]:
    if depth > 2 * MAX_DEPTH:
        raise OverLimit("selections within each other", MAX_DEPTH)
    fields: dict[str, Any] = {**element.attrib, "$text": element.text}
    for group in element:
        fields[_tag(group)] = [_as_json(each, depth + 1) for each in group] if len(group) else group.text
    return fields


def _selection(fields: dict[str, Any], kind: str, depth: int, room: list[int]) -> Selection:
    """Reads one selection and those under it. `room` counts down across the whole tree."""
    room[0] -= 1
    if room[0] < 0:
        raise OverLimit("selections in a roster", MAX_SELECTIONS)
    if depth > MAX_DEPTH:
        raise OverLimit("selections within each other", MAX_DEPTH)
    # The first version of the format put selections inside their categories.
    categories = _listed(fields, "categories")
    holders = [(each, "category") for each in categories if _listed(each, "selections")]
    inner = [*holders, *((each, "") for each in _listed(fields, "selections"))]
    inner += [(each, "force") for each in _listed(fields, "forces")]
    costs = [_whole(each.get("value")) for each in _listed(fields, "costs")] or [_whole(fields.get("points"))]
    number = _whole(fields.get("number"))
    return Selection(
        name=_text(fields.get("name")),
        type=kind or _text(fields.get("type")),
        custom_name=_text(fields.get("customName")),
        notes=_text(fields.get("customNotes")),
        number=1 if number is None else max(0, number),
        cost=next(filter(None, costs), costs[0]),
        groups=(_text(fields.get("group")), *(_text(each.get("name")) for each in categories if not kind)),
        profiles=tuple(map(_profile, _listed(fields, "profiles"))),
        children=tuple(_selection(each, its_kind, depth + 1, room) for each, its_kind in inner),
    )


def _profile(fields: dict[str, Any]) -> Profile:
    values = {
        _text(each.get("name")): _text(each.get("value")) or _text(each.get("$text"))
        for each in _listed(fields, "characteristics")
    }
    return Profile(_text(fields.get("typeName") or fields.get("profileTypeName")), values)


def _listed(fields: dict[str, Any], key: str) -> list[dict[str, Any]]:
    value = fields.get(key)
    if isinstance(value, dict) or (isinstance(value, list) and not all(isinstance(each, dict) for each in value)):
        raise BadRosterFile("field", key)
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    return tidy(str(value)[:_LONGEST_TEXT]).strip() if isinstance(value, str | int | float) else ""


def _whole(value: object) -> int | None:
    if not (text := _text(value)):
        return None
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) <= _LARGEST:
        raise BadRosterFile("field", f"the number “{text[:20]}”")
    return round(number)
