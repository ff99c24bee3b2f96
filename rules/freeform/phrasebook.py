"""How people say things at a table with no rules."""

from types import MappingProxyType

from rules.core.game.phrasebook import Phrasebook

_POINTS = r"(?P<points>\d+)( (point|hp|health|damage|dmg|wound|of))+"


class FreeformPhrasebook(Phrasebook):
    verbs = MappingProxyType(
        {
            rf"(take|lose|suffer) {_POINTS}": "set health -{points}",
            rf"(heal|regain|recover|gain) {_POINTS}": "set health +{points}",
            r"mark( (him|her|it))? as": "mark",
            r"delete|take( (him|her|it))? off the (board|table)": "remove",
        }
    )
