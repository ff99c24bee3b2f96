"""Telling a warband's format from its contents, since files are often misnamed."""

import re

from data import battlescribe
from data.frostgrave.warband_files.keeper import describe_keeper, is_keeper_file
from data.frostgrave.warband_files.posts import describe_text
from data.frostgrave.warband_files.selections import describe_roster
from data.roster_formats import BadRosterFile, first_json_value, opens_as_json
from rules.core.content.entries import Content
from rules.core.model.names import fold
from rules.core.rosters.roster import Reading
from rules.frostgrave.rosters.reading.building import build
from rules.frostgrave.rosters.reading.description import Description
from rules.frostgrave.rosters.reading.index import NameIndex, index_of
from rules.frostgrave.rosters.warband import Warband

_XML = re.compile(r"\s*<(?:\?xml|roster\b|!DOCTYPE roster)")
_OWN_MARKS = re.compile(r"""gameSystemName"?\s*[=:]\s*["'][^"']{0,40}Frostgrave|"wizard"\s*:\s*\{""", re.IGNORECASE)


class WarbandFormats:
    def recognises(self, given: str | bytes) -> bool:
        text = battlescribe.unzipped(given) if isinstance(given, bytes) else given
        return bool(text and _OWN_MARKS.search(text))

    def read(self, given: str | bytes, content: Content, name: str, otherwise: str) -> Reading[Warband]:
        index = index_of(content)
        return build(_describe(given, index), index, name, otherwise)


def _describe(given: str | bytes, index: NameIndex) -> Description:
    if isinstance(given, bytes):
        if (text := battlescribe.unzipped(given)) is not None:
            return _from_tree(*battlescribe.from_xml(text), index)
        if b"xl/workbook" not in given:
            raise BadRosterFile("binary")
        from data.frostgrave.warband_files.workbook import describe_workbook

        return describe_workbook(given, index)
    if _XML.match(given) and "<html" not in given[:500]:
        return _from_tree(*battlescribe.from_xml(given), index)
    if not (opens_as_json(given) or ("{" in given and _OWN_MARKS.search(given))):
        return describe_text(given, index)
    document = first_json_value(given)
    if is_keeper_file(document):
        return describe_keeper(document)
    roster = document.get("roster", document) if isinstance(document, dict) else None
    if not isinstance(roster, dict) or "forces" not in roster:
        raise BadRosterFile("foreign")
    return _from_tree(*battlescribe.from_json(roster), index)


def _from_tree(game: str, roster: battlescribe.Selection, index: NameIndex) -> Description:
    if game and ("frostgrave" not in fold(game).replace(" ", "") or "archipelago" in fold(game)):
        raise BadRosterFile("other-game", game[:60])
    return describe_roster(roster, index)


FORMATS = WarbandFormats()
