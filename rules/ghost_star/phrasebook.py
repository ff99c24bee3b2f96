"""How Ghost Star's captains say things."""

from types import MappingProxyType

from rules.core.game.phrasebook import Phrasebook

_WAY = r"(?P<way>north|south|east|west)(ern|ward)?"
_GO = (
    r"(go|move|head|walk|run|step|enter|take|try|explore|open|press on|push on)( on)?( through| to| into)?( the)?"
    rf"(( door| room| exit)( to| on)?( the)?)? {_WAY}( door| room| exit| corridor| hatch)?"
)


class StarPhrasebook(Phrasebook):
    verbs = MappingProxyType(
        {
            _GO: "go {way}",
            r"(hit|strike|attack|fight|shoot)( at)? (it|them|him|back|the (enemy|thing|creature|monster))|fight": "hit",
            rf"(the )?{_WAY}( door| room| exit| hatch)?": "go {way}",
            r"((take|choose|pick|use) )?(option|opt)": "option",
            r"swap|exchange": "trade",
            r"give up": "surrender",
        }
    )
