"""Content packs: a GM's TOML, in the format of the built-in content, that changes or adds entries."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from data.faults import BadContent, PackChangesNothing
from data.field_types import FieldTypes
from data.games import BASE_BOOK
from data.loader import parse_content, read_entries
from data.pack_lines import on_its_line
from data.pack_scenarios import from_file_fields
from data.pack_tables import table_profile, with_table_in_profile
from data.parsing import check_values, write_toml
from data.tables.builtin import tables_by_name
from data.tables.from_packs import MIRRORS
from data.text import NotText, decode, unfenced
from rules.core.content.entries import Content, Entry, Level, Provenance
from rules.core.content.faults import Fault, readable
from rules.core.content.parts import PART, unknown
from rules.core.content.scenario_entries import SCENARIO, entry_id_of
from rules.core.content.script import listed
from rules.core.game.content_check import blaming_entry
from rules.core.game.definition import Game
from rules.core.model.formats import NewerFormat
from rules.core.model.names import MAX_NAME, fold, slug
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.tables.in_content import TABLE, table_id

FORMAT = 2
MAX_BYTES = 3 * 2**20
"""An export is longer than the file that made it, since it gives each changed entry in full."""
MAX_ENTRIES = 2000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit("MB in a content pack", MAX_BYTES // 2**20)


def read_pack(data: bytes, source: str, base: Content, game: Game[Any] | None = None) -> list[Entry]:
    """The entries that differ from `base`. One that is already there keeps every field that the pack leaves out."""
    check_size(len(data))
    try:
        text = unfenced(decode(data))
    except NotText as error:
        raise BadContent(source, "", "", "this is not a text file; save the pack as plain text") from error
    with on_its_line(data, source):
        entries = _changes(parse_content(text, source), source, base, game)
    if not entries:
        raise PackChangesNothing
    # A pack is accepted only if its export would be.
    check_size(len(exported := write_pack(entries, base).encode()))
    check_values(exported)
    return entries


def _changes(document: dict[str, Any], source: str, base: Content, game: Game[Any] | None) -> list[Entry]:
    is_old = _format_of(document, source) < FORMAT
    if not any(isinstance(rows, list) and rows for rows in document.values()):
        raise BadContent(source, "", "", "it has no entries; write each under a heading such as [[spell]]")
    types, game_id, rolls_stated = FieldTypes(base), game.id if game else None, set[str]()

    def complete(typed: dict[str, Any]) -> dict[str, Any]:
        try:
            fields = types.applied_to(typed)
            if game and fields["kind"] == SCENARIO and SCENARIO in game.profiles:
                fields = _scenario(fields, base, game, is_old=is_old)
            fields = _completed(base, fields, game_id)
        except Fault as fault:
            name, where = str(typed.get("name", typed.get("id", "")))[:MAX_NAME], readable(fault.path)
            raise BadContent(
                source, name, where, fault.problem, str(typed["kind"]), str(typed.get("id", ""))
            ) from fault
        if "roll" in typed:
            rolls_stated.add(str(fields.get("id")))
        return game.old_rules.entry(fields) if game and is_old else fields

    entries = read_entries(document, source, complete, base)
    if len(entries) > MAX_ENTRIES:
        raise OverLimit("entries in a content pack", MAX_ENTRIES)
    seen: set[str] = set()
    for entry in entries:
        if entry.id in seen:
            raise BadContent(source, entry.name, "id", f"the pack has {entry.id} twice", entry.kind, entry.id)
        seen.add(entry.id)
    changed, content = {}, base.plus(entries)
    for entry in (entry for entry in entries if entry.id not in base or entry != base[entry.id].as_written()):
        with blaming_entry(entry):
            changed[entry.id] = _credited(game.settled(entry, base, content) if game else entry, base)
    for old in _displaced(list(changed.values()), base, rolls_stated):
        changed[old.id] = changed.get(old.id, old.as_written()).changed(roll=None)
    return list(changed.values())


def _scenario(fields: dict[str, Any], base: Content, game: Game[Any], *, is_old: bool) -> dict[str, Any]:
    """A scenario as an entry of today's. An old one is converted first, since its changes go on top of old numbers."""
    old = _replaced(base.of_kind(SCENARIO), fields)
    if "id" not in fields and "name" in fields:
        fields = fields | ({"id": old.id, "name": old.name} if old else {"id": entry_id_of(slug(str(fields["name"])))})
    if (written := from_file_fields(fields, old, base, game.id)) is not fields:
        return written
    return game.old_rules.entry(fields) if is_old else fields


def _format_of(document: dict[str, Any], source: str) -> int:
    found = str(document.get("format", 1)).strip().removesuffix(".0")
    if not found.isdecimal() or not 0 < len(found.lstrip("0")) < 9:
        raise BadContent(source, "", "format", text_key("core.needs-whole-number"))
    if int(found) > FORMAT:
        raise NewerFormat("content pack", int(found), FORMAT)
    return int(found)


def _displaced(entries: Sequence[Entry], base: Content, rolls_stated: Container[str]) -> list[Entry]:
    """Those whose whole row a new entry takes. They leave the table, and stay for the rosters that have them."""
    taken = {(entry.kind, entry.roll) for entry in entries if entry.roll and entry.id not in base}
    return [old for old in base.entries if (old.kind, old.roll) in taken and old.id not in rolls_stated]


def write_pack(entries: Iterable[Entry], *bases: Content) -> str:
    """Entries as a pack's TOML, which reads back the same on top of any of `bases`."""
    blocks = [f"format = {FORMAT}\n"]
    for entry in map(Entry.as_written, entries):
        fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"kind"})
        needed = {field for base in bases for field in _not_implied(entry, base)}
        fields |= entry.model_dump(mode="json", include=needed - fields.keys())
        blocks.append(
            write_toml({"name": fields.pop("name")} | fields, listed_as=entry.kind, dotted="profile", tall="rows")
        )
    return "\n".join(blocks)


def _not_implied(entry: Entry, base: Content) -> set[str]:
    """The fields that `read_pack` would fill in differently if they were left out, even at their defaults."""
    if entry.id not in base:
        return {"level", "provenance"}
    old = base[entry.id].as_written()
    return {field for field in Entry.model_fields if getattr(entry, field) != getattr(old, field)}


def _completed(base: Content, fields: dict[str, Any], game_id: str | None) -> dict[str, Any]:
    kind, name = str(fields["kind"]), str(fields.get("name", fields.get("id", "")))[:MAX_NAME]
    kin = base.of_kind(kind)
    if "pack" in fields:
        raise Fault(("pack",), "leave it out, and name the pack as you add it")
    if "enforced" in fields:
        raise Fault(("enforced",), "leave it out, since I word it from the entry's rules")
    if kind == PART:
        return {"book": BASE_BOOK, "provenance": Provenance.HOUSE} | fields
    if not kin:
        raise Fault(
            (kind,),
            unknown(
                text_key("core.a-known", what="kind of entry"), kind, (PART, *(entry.kind for entry in base.entries))
            ),
        )
    _check_placing(kind, kin, fields)
    old = _replaced(kin, fields)
    if kind == TABLE:
        fields = _table(with_table_in_profile(fields), old, game_id)
    if old:
        profile = fields.get("profile", {})
        merged = {"profile": _merged(old.profile, profile)} if isinstance(profile, dict) and kind != TABLE else {}
        return old.as_written().model_dump() | fields | merged | ({} if "id" in fields else {"name": old.name})
    if "name" not in fields and "id" in fields:
        raise Fault(("id",), unknown(text_key("core.a-known", what=kind), name, tuple(entry.id for entry in kin)))
    if "id" not in fields:
        plain = "".join(filter(str.isprintable, slug(name)))
        fields = fields | {"id": slug(f"{kind} {plain}") if plain in base else plain}
    if (entry_id := str(fields.get("id"))) in base:
        raise Fault(("id",), f"{entry_id} is already a {base[entry_id].kind}; choose another id")
    # A game may play only some of its books, so a new entry goes in the one that is always open.
    book = BASE_BOOK if any(entry.book == BASE_BOOK for entry in kin) else kin[0].book
    level = Level.AUTO if any(entry.level is Level.AUTO for entry in kin) else Level.REFERENCE
    return {"book": book, "level": level, "provenance": Provenance.HOUSE} | fields


def _check_placing(kind: str, kin: Sequence[Entry], fields: dict[str, Any]) -> None:
    """Refuses a field that belongs further in, saying where."""
    for key in (key for key in fields if key not in Entry.model_fields and kind != TABLE):
        if key in ("on", "do", "when"):
            raise Fault((key,), "it goes in a clause, as in react = [{ on = …, do = […] }]")
        if any(key in entry.profile for entry in kin):
            raise Fault((key,), f"it goes in the profile: write profile.{key}")


def _merged(old: dict[str, Any], typed: dict[str, Any]) -> dict[str, Any]:
    """A profile with some keys changed. Some of its `rows` may be changed alone, as in `rows.20 = "imp"`."""
    rows, changes = old.get("rows"), typed.get("rows")
    if not (isinstance(rows, list) and isinstance(changes, dict)):
        return old | typed
    numbers = [str(number) for number in range(1, len(rows) + 1)]
    for key in changes.keys() - set(numbers):
        raise Fault(("profile", "rows", key), text_key("core.whole-number-between", least=1, most=len(rows)))
    return old | typed | {"rows": [changes.get(number, row) for number, row in zip(numbers, rows, strict=True)]}


def _table(fields: dict[str, Any], old: Entry | None, game_id: str | None) -> dict[str, Any]:
    """Rules find a table by its name, so its id follows from that, and neither can change."""
    name = old.name if old else str(fields.get("name", ""))
    if old and fold(str(fields.get("name", name))) not in map(fold, _names(old)):
        raise Fault(("name",), "a table cannot be renamed; leave out the id to add one under the new name")
    if not old and game_id and fold(name) in tables_by_name(game_id):
        mirrored = tables_by_name(game_id)[fold(name)].profile.get(MIRRORS)
        advice = f"change the entry with the id {mirrored}" if mirrored else "change the entries that it lists"
        raise Fault(("name",), f"the rules do not roll this table itself; {advice}, or use another name")
    if not name or not isinstance(typed := fields.get("profile", {}), dict):
        return fields
    try:
        profile = table_profile(name, typed, old, game_id)
    except Fault as fault:
        raise Fault(("profile", *fault.path), fault.problem) from fault
    return {"counted": False} | fields | {"id": table_id(name), "name": name, "profile": profile}


def _names(entry: Entry) -> list[str]:
    return [entry.name, *(map(str, listed(entry.profile.get("aliases", []))) if entry.kind == TABLE else ())]


def _replaced(kin: Sequence[Entry], fields: dict[str, object]) -> Entry | None:
    if "id" in fields:
        return next((entry for entry in kin if entry.id == fields["id"]), None)
    namesakes = [entry for entry in kin if fold(str(fields.get("name", ""))) in map(fold, _names(entry))]
    if len(namesakes) > 1:
        ids = ", ".join(entry.id for entry in namesakes[:8])
        raise Fault(("id",), f"several entries have this name; give one of {ids}")
    return next(iter(namesakes), None)


def _credited(entry: Entry, base: Content) -> Entry:
    """A pack's entry, with the provenance that it should have.

    Changed numbers are not the book's or ours, unless the pack goes out of its way to say whose they are.
    """
    inherited = entry.id in base and entry.provenance is base[entry.id].provenance
    return entry.changed(provenance=Provenance.HOUSE) if inherited else entry
