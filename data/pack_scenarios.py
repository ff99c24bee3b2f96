"""A pack's `[[scenario]]`, which may be written with the fields of a scenario's file."""

from typing import Any

from data.scenario_files import validated
from rules.core.content.clauses import CLAUSES
from rules.core.content.entries import Content, Entry
from rules.core.content.faults import Fault
from rules.core.content.parts import BadPart
from rules.core.content.scenario_documents import opening_fields
from rules.core.content.scenario_entries import OFFER
from rules.core.scenarios.scenario import Scenario
from rules.core.scenarios.shorthand import Shorthand

_OF_A_FILE = {*Scenario.model_fields, *Shorthand.model_fields} - {*Entry.model_fields, "picture"}


def from_file_fields(typed: dict[str, Any], old: Entry | None, base: Content, game_id: str) -> dict[str, Any]:
    """A pack's scenario as an entry, if it has the fields of a scenario's file.

    One that changes `old` keeps whatever it leaves out, even within `setup`.
    """
    written = {key: value for key, value in typed.items() if key in _OF_A_FILE}
    if not written:
        return typed
    if written.get("game", game_id) != game_id:
        raise Fault(("game",), "that is not the game that this pack is for")
    before: dict[str, Any] = old.profile if old else {}
    if isinstance(written.get("setup", {}), dict):
        written["setup"] = before.get("setup", {}) | written.get("setup", {})
    kept = {"name": typed.get("name") or (old and old.name), "game": game_id, "options": before.get("options", "")}
    scenario = validated(before.get("extras", {}) | kept | written)
    try:
        fields = opening_fields(base, scenario.model_dump(mode="json", exclude_defaults=True))
    except BadPart as fault:
        raise Fault(("rule",), fault.problem) from fault
    changed = {"text": fields["text"]} if "briefing" in written else {}
    profile: dict[str, Any] = {"extras": {}, "options": ""} | fields["profile"]
    if "rule" in written or "rule" in before.get("extras", {}):
        changed |= {key: fields.get(key, []) for key in CLAUSES}
        profile = {OFFER: {}} | profile
    rest = {key: value for key, value in typed.items() if key not in _OF_A_FILE}
    for key in rest.keys() & {*changed, "profile"}:
        raise Fault((key,), "leave it out, since the fields of a scenario's file say this")
    return rest | changed | {"profile": {key: value for key, value in profile.items() if value or key in before}}
