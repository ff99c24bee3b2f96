"""Content packs: a GM's TOML, in the format of the built-in content, that changes or adds entries."""

from collections.abc import Iterable, Sequence

from data.faults import BadContent
from data.field_types import FieldTypes
from data.games import BASE_BOOK
from data.loader import read_entries
from data.parsing import check_values, write_toml
from data.text import NotText, decode, unfenced
from rules.core.content.entries import Content, Entry, Level, Provenance
from rules.core.content.old_rules import OldRules
from rules.core.content.parts import PART
from rules.core.model.names import MAX_NAME, fold, slug
from rules.core.model.refusals import OverLimit
from rules.core.tables.in_content import TABLE

MAX_BYTES = 3 * 2**20
"""An export is longer than the file that made it, since it gives each changed entry in full."""
MAX_ENTRIES = 2000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit("MB in a content pack", MAX_BYTES // 2**20)


def read_pack(data: bytes, source: str, base: Content, old_rules: OldRules | None = None) -> list[Entry]:
    """The entries that differ from `base`. One that is already there keeps every field that the pack leaves out."""
    check_size(len(data))
    try:
        text = unfenced(decode(data))
    except NotText as error:
        raise BadContent(source, "", "", "this is not a text file; save the pack as plain text") from error
    types, converted = FieldTypes(base), (old_rules or OldRules()).entry
    entries = read_entries(text, source, lambda fields: converted(_completed(source, base, types, fields)), base)
    for table in (entry for entry in entries if entry.kind == TABLE):
        raise BadContent(source, table.name, TABLE, "a pack cannot change the game's own tables")
    if len(entries) > MAX_ENTRIES:
        raise OverLimit("entries in a content pack", MAX_ENTRIES)
    seen: set[str] = set()
    for entry in entries:
        if entry.id in seen:
            raise BadContent(source, entry.name, "id", f"the pack has {entry.id} twice")
        seen.add(entry.id)
    changed = [entry for entry in entries if entry.id not in base or entry != base[entry.id]]
    if not changed:
        raise BadContent(source, "", "", "nothing in it differs from the rules as they are")
    credited = [_credited(entry, base) for entry in changed]
    # A pack is accepted only if its export would be.
    check_size(len(exported := write_pack(credited, base).encode()))
    check_values(exported)
    return credited


def write_pack(entries: Iterable[Entry], *bases: Content) -> str:
    """Entries as a pack's TOML, which reads back the same on top of any of `bases`."""
    blocks = []
    for entry in entries:
        fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"kind"})
        needed = {field for base in bases for field in _not_implied(entry, base)}
        fields |= entry.model_dump(mode="json", include=needed - fields.keys())
        blocks.append(write_toml({"name": fields.pop("name")} | fields, listed_as=entry.kind, dotted="profile"))
    return "\n".join(blocks)


def _not_implied(entry: Entry, base: Content) -> set[str]:
    """The fields that `read_pack` would fill in differently if they were left out, even at their defaults."""
    if entry.id not in base:
        return {"level", "provenance"}
    return {field for field in Entry.model_fields if getattr(entry, field) != getattr(base[entry.id], field)}


def _completed(source: str, base: Content, types: FieldTypes, typed: dict[str, object]) -> dict[str, object]:
    fields = types.applied_to(typed)
    kind, name = str(fields["kind"]), str(fields.get("name", fields.get("id", "")))[:MAX_NAME]
    kin = base.of_kind(kind)
    if not kin and kind != PART:
        kinds = ", ".join(sorted({entry.kind for entry in base.entries} - {TABLE}))
        raise BadContent(source, name, kind[:MAX_NAME], f"there is no such kind of entry; the kinds are {kinds}")
    if kind == PART:
        return {"book": BASE_BOOK, "provenance": Provenance.HOUSE} | fields
    if old := _replaced(source, kin, fields):
        profile = fields.get("profile", {})
        merged = {"profile": old.profile | profile} if isinstance(profile, dict) else {}
        return old.model_dump() | fields | merged | ({} if "id" in fields else {"name": old.name})
    if "id" not in fields and slug(name) in base:
        fields = fields | {"id": slug(f"{kind} {name}")}
    if (entry_id := str(fields.get("id"))) in base:
        raise BadContent(source, name, "id", f"{entry_id} is already a {base[entry_id].kind}; choose another id")
    # A game may play only some of its books, so a new entry goes in the one that is always open.
    book = BASE_BOOK if any(entry.book == BASE_BOOK for entry in kin) else kin[0].book
    level = Level.AUTO if any(entry.level is Level.AUTO for entry in kin) else Level.REFERENCE
    return {"book": book, "level": level, "provenance": Provenance.HOUSE} | fields


def _replaced(source: str, kin: Sequence[Entry], fields: dict[str, object]) -> Entry | None:
    if "id" in fields:
        return next((entry for entry in kin if entry.id == fields["id"]), None)
    namesakes = [entry for entry in kin if fold(entry.name) == fold(str(fields.get("name", "")))]
    if len(namesakes) > 1:
        ids = ", ".join(entry.id for entry in namesakes[:8])
        raise BadContent(source, namesakes[0].name, "id", f"several entries have this name; give one of {ids}")
    return next(iter(namesakes), None)


def _credited(entry: Entry, base: Content) -> Entry:
    """A pack's entry, with the provenance that it should have.

    Changed numbers are not the book's or ours, unless the pack goes out of its way to say whose they are.
    """
    inherited = entry.id in base and entry.provenance is base[entry.id].provenance
    return entry.changed(provenance=Provenance.HOUSE) if inherited else entry
