"""Rosters as files: JSON that holds everything, plain text that holds the choices, and a game's other formats."""

import base64
import binascii
import json
import re
from contextlib import suppress
from pathlib import PurePath
from typing import Any, TypeAlias

from pydantic import Field, JsonValue, ValidationError

from bot.model.rosters import Document, StoredRoster
from bot.registry import TITLES, game_for, presenter_for, roster_formats_for
from bot.service.games.roster_rules import roster_rules
from bot.service.rosters.notices import RosterNeedsGame, RosterOfAnotherGame
from bot.service.rosters.reading import OpenedRoster, missing_entries_refused
from bot.service.rosters.roster_service import roster_name
from data.parsing import check_values
from data.roster_formats import MAX_UNPACKED_MB, BadRosterFile, first_json_value, opens_as_json
from data.text import NotText, decode, straight_quotes, tidy, unfenced
from renderers.pictures.uploads import clean_uploads, fitted
from rules.core.content.entries import Content
from rules.core.game.content_check import RuleChecker
from rules.core.game.pack_check import leaves
from rules.core.model.base import Frozen
from rules.core.model.formats import Format
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.rosters.roster import Reading, Roster

FORMAT = Format("roster file")
KIND = "veilpost-roster"
MAX_FILE_BYTES = 8 * 2**20
MAX_CHARACTERS = 500_000
"""Nothing stops a roster from growing, so this is far past any campaign: a vault of over 6,000 items."""
MAX_TEXT = 8_000
MAX_NUMBER = 10**9
PORTRAIT_SIDE = 512

_MAX_VALUES = 50_000
_MAX_PLAIN_BYTES = 200_000
_ZIP = b"PK\x03\x04"
_PORTRAIT_BYTES = 5 * 2**20
"""All of a file's together, which Base64 makes a third larger."""
_SPACES = re.compile(r"[^\S\n]+")


class RosterFile(Frozen):
    kind: str
    format: int
    game: str
    roster: dict[str, JsonValue]
    portraits: dict[str, str] = Field(default_factory=dict)
    """Base64 pictures, by member. A digest would mean nothing in another server."""


Given: TypeAlias = RosterFile | str | bytes
"""An export, a file's text, or a zip archive."""


def name_from(filename: str) -> str:
    name = PurePath(filename).stem.replace("_", " ").replace("-", " ")[:MAX_NAME]
    return (name.title() if name.islower() else name) if fold(name) else "Roster"


def to_json(stored: StoredRoster, portraits: dict[str, bytes]) -> bytes:
    encoded = {name: base64.b64encode(data).decode() for name, data in fitted(portraits, _PORTRAIT_BYTES).items()}
    roster: Document = stored.document | {"portraits": {}}
    file = RosterFile(kind=KIND, format=FORMAT.current, game=stored.game, roster=roster, portraits=encoded)
    return file.model_dump_json(indent=2).encode()


def to_text(opened: OpenedRoster) -> bytes | None:
    """A roster as text.

    It is None if that would not read back as the same choices, as when a name holds the text's own punctuation.
    """
    with suppress(Refusal):
        text = opened.text()
        if isinstance(read := read_file(text.encode()), str):
            again = from_text(opened.stored.game, read, opened.content, opened.stored.name).whole()
            if opened.rules.write(again, opened.content) == straight_quotes(tidy(text)):
                return text.encode()
    return None


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise OverLimit("MB in a file", MAX_FILE_BYTES // 2**20)


def read_file(data: bytes) -> Given:
    if data.startswith(_ZIP):
        return data
    # Guessing the encoding of a large file is slow, and only those that a program saves have reason to be large.
    if len(data) > _MAX_PLAIN_BYTES and KIND.encode() not in (visible := data.replace(b"\0", b"")):
        if not visible.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith((b"{", b"<")):
            raise BadRosterFile("foreign")
        if len(data) > MAX_UNPACKED_MB * 2**20:
            raise OverLimit("MB in a roster from another program", MAX_UNPACKED_MB)
    check_values(data, _MAX_VALUES)
    try:
        return read_text(decode(data))
    except NotText as error:
        raise BadRosterFile("binary") from error


def read_text(text: str) -> RosterFile | str:
    """An exported roster, or else the text."""
    if f'"{KIND}"' not in text:
        return text
    document = first_json_value(text)
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise BadRosterFile("foreign")
    try:
        file = RosterFile.model_validate(FORMAT.upgraded(document))
    except ValidationError as error:
        raise _bad_field(error) from error
    if file.game not in TITLES:
        raise BadRosterFile("field", "game")
    return file


def game_of(given: Given, named: str) -> str:
    """The game that a roster file is for. `named` is the game that its owner says it is for, if any."""
    if isinstance(given, RosterFile):
        if named not in ("", given.game):
            raise RosterOfAnotherGame(TITLES[given.game], TITLES[named])
        return given.game
    if named:
        return named
    for game_id in TITLES:
        if (formats := roster_formats_for(game_id)) and formats.recognises(given):
            return game_id
    if isinstance(given, str):
        _require_plain(given)
    raise RosterNeedsGame


def read_roster(
    game_id: str, given: Given, content: Content, name: str, otherwise: str
) -> tuple[Reading[Any], dict[str, bytes]]:
    """Reads a roster and its portraits from a file of any kind.

    It is called `name`, or else what the file calls it, or else `otherwise`.
    """
    if isinstance(given, RosterFile):
        game_of(given, game_id)
        roster, portraits = from_file(given, content, name)
        return Reading(roster), portraits
    return from_text(game_id, given, content, name, otherwise), {}


def from_file(file: RosterFile, content: Content, name: str) -> tuple[Roster, dict[str, bytes]]:
    """Reads an exported roster and its portraits.

    It may be illegal, as one that is half built is, but its game must be able to read it.
    """
    rules = roster_rules(file.game)
    if len(json.dumps(file.roster)) > MAX_CHARACTERS:
        raise OverLimit("characters in a roster", MAX_CHARACTERS)
    try:
        roster: Roster = rules.roster_type.model_validate(file.roster)
    except ValidationError as error:
        raise _bad_field(error) from error
    for path, value in leaves(roster.model_dump(mode="json")):
        if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
            raise BadRosterFile("field", f"{path[:80]}: numbers go no further than {MAX_NUMBER:,}")
    roster.name = roster_name(name or tidy(roster.name))
    try:
        with missing_entries_refused():
            for entry in rules.own_rules(roster):
                RuleChecker(game_for(file.game), content).check_entry(entry)
            rules.problems(roster, content)
            rules.write(roster, content)
            presenter_for(file.game).roster_cards(roster, content, {})
    except (LookupError, ValueError, ArithmeticError) as error:
        # It has the right shape, but holds something that no game could have made, such as a spell for a sword.
        raise BadRosterFile("altered") from error
    members = [member for member in rules.members(roster) if member in file.portraits]
    return roster, clean_uploads({each: _portrait(each, file.portraits[each]) for each in members}, PORTRAIT_SIDE)


def from_text(game_id: str, given: str | bytes, content: Content, name: str, otherwise: str = "Roster") -> Reading[Any]:
    """Reads a roster from text, or from another program's file.

    Line numbers in a note or a refusal are those of the text as it was given.
    """
    rules, name = roster_rules(game_id), name and roster_name(name)
    if isinstance(given, str) and not unfenced(given := tidy(given)).strip():
        raise BadRosterFile("empty")
    try:
        if formats := roster_formats_for(game_id):
            return formats.read(given, content, name, roster_name(otherwise))
        if len(text := _require_plain(given)) > MAX_TEXT:
            raise OverLimit("characters in a roster written as text", MAX_TEXT)
        lines = unfenced(_SPACES.sub(" ", straight_quotes(text)))
        return Reading(rules.read(lines, content, name or roster_name(otherwise)))
    except ValidationError as error:
        raise _bad_field(error) from error


def _require_plain(given: str | bytes) -> str:
    if isinstance(given, bytes):
        raise BadRosterFile("binary")
    if opens_as_json(given):
        first_json_value(given)
        raise BadRosterFile("foreign")
    return given


def _portrait(member: str, encoded: str) -> bytes:
    try:
        return base64.b64decode(encoded, validate=True)
    except (binascii.Error, ValueError) as error:
        raise BadRosterFile("field", f"portraits.{member}") from error


def _bad_field(error: ValidationError) -> BadRosterFile:
    fault = error.errors()[0]
    return BadRosterFile("field", f"{'.'.join(map(str, fault['loc']))[:80]}: {fault['msg'][:200]}")
