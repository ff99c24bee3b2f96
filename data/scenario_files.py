"""A scenario as a TOML file that people can read, edit and pass on. Its map picture travels inside it."""

import base64
import binascii
from collections.abc import Mapping
from typing import Any

import tomli_w
from pydantic import ValidationError

from data.parsing import check_values, parse_toml, write_toml
from data.text import NotText, decode, tidy, unfenced
from data.typed_toml import with_plain_keys
from rules.core.content.faults import fault_in, readable
from rules.core.model.formats import NewerFormat
from rules.core.model.refusals import OverLimit, Reason, Refusal
from rules.core.scenarios.notices import BadScenario, ScenarioValue
from rules.core.scenarios.scenario import FORMAT, Scenario
from rules.core.scenarios.shorthand import Shorthand

MAX_MEGABYTES = 8
MAX_PICTURE_BYTES = 3 * 2**20

_MAX_TEXT_BYTES = 3_900_000
"""What the largest picture leaves of a file, once it is in Base64."""
_MAX_VALUES = 50_000
_PICTURE = "picture"
_KEYWORDS = ("keep", "look", "end", "to")


class UnreadableScenario(Refusal):
    problem: str


class _AsWritten(Scenario, Shorthand):
    """Every field that a file may have."""


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise OverLimit("MB in a scenario file", MAX_MEGABYTES)


def check_exportable(scenario: Scenario) -> None:
    """Refuses a scenario whose file would be refused, which commands could otherwise build."""
    written = write_scenario(scenario).encode()
    if len(written) > _MAX_TEXT_BYTES:
        raise OverLimit("bytes of text in a scenario", _MAX_TEXT_BYTES)
    check_values(written, _MAX_VALUES - 1)  # The picture's heading counts as one.


def write_scenario(scenario: Scenario, picture: bytes | None = None) -> str:
    fields = {"format": scenario.format} | scenario.model_dump(mode="json", exclude_defaults=True, exclude={_PICTURE})
    if scenario.setup == {}:
        fields["setup"] = [{}]
    blocks = [write_toml({key: value for key, value in fields.items() if not isinstance(value, list)}, dotted="setup")]
    for key, parts in fields.items():
        blocks += [write_toml(part, listed_as=key, tall="rows") for part in parts] if isinstance(parts, list) else []
    if picture:
        blocks.append(
            tomli_w.dumps({_PICTURE: {"base64": base64.encodebytes(picture).decode()}}, multiline_strings=True)
        )
    return "\n".join(blocks)


def read_scenario_file(content: bytes) -> tuple[Scenario, bytes | None]:
    check_size(len(content))
    try:
        return read_scenario(decode(content))
    except NotText as error:
        raise UnreadableScenario("It is not text") from error


def parse_scenario(text: str) -> dict[str, Any]:
    try:
        return with_plain_keys(parse_toml(unfenced(tidy(text)), _MAX_VALUES))
    except (ValueError, RecursionError) as error:
        raise UnreadableScenario(str(error)) from error


def read_scenario(text: str) -> tuple[Scenario, bytes | None]:
    """The scenario, and its picture's bytes as yet unchecked."""
    fields = parse_scenario(text)
    if type(found := fields.get("format")) is int and found > FORMAT:
        raise NewerFormat("scenario", found, FORMAT)
    picture = _picture(fields.pop(_PICTURE, None))
    return validated(_as_meant(fields)), picture


def _as_meant(fields: dict[str, Any]) -> dict[str, Any]:
    """A scenario's fields, allowing keywords in any case, a size that is one number, and one trait without brackets."""
    if isinstance(setup := fields.get("setup"), list) and len(setup) == 1:
        fields["setup"] = setup[0]
    parts = [each for value in fields.values() if isinstance(value, list) for each in value if isinstance(each, dict)]
    for part in (fields, *parts):
        for key in _KEYWORDS:
            if isinstance(part.get(key), str):
                part[key] = part[key].strip().lower()
        if type(part.get("size")) in (int, float):
            part["size"] = str(part["size"])
        if isinstance(part.get("traits"), str):
            part["traits"] = [part["traits"]]
    return fields


def validated(fields: Mapping[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(fields)
    except ValidationError as error:
        fault = fault_in(error.errors(), _AsWritten, fields)
        raise BadScenario(readable(fault.path)[:100], Reason.of(ScenarioValue(fault.problem))) from error


def _picture(section: object) -> bytes | None:
    try:
        match section:
            case None:
                return None
            case [{"base64": str(encoded)}]:
                return base64.b64decode(encoded)
    except (binascii.Error, ValueError):
        pass
    raise BadScenario(_PICTURE, Reason.of(ScenarioValue("It is damaged. Delete that section to go on without it")))
