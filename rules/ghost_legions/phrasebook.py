"""What Ghost Legions' players call things."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from rules.core.context.world import World
from rules.core.game.phrasebook import IF_NEEDED, Phrasebook, up_to
from rules.core.state.pieces import Piece
from rules.ghost_legions.figures import strength, weapons_of
from rules.ghost_legions.profiles import UNIT
from rules.ghost_legions.state import OBJECTIVE

_BUY = (
    r"(buyoff|(buy|pay|shrug|shake)( (it|them|(the|any|their|its) hit))? off?"
    r"|get rid of|clear(?= (up to |max )?\d| (both|all) hit)|cancel)"
)
_AP = r"(ap|action point)"
_AT_MOST = r"(up to |max |only |at most |no more than )"
_BUY_UP_TO = (
    rf"{_BUY}( hit)?( :)?( up to| at most| max| no more than)? (?P<most>\d+|one)( hit)?( max| at most)?{IF_NEEDED}"
)
_BUY_ALL = (
    rf"{_BUY}( (all|both|any|every|everything|the|their|its|of|as many))*( hit)?( as (it|they) can)?"
    rf"(?!( hit)?( :)? (up to|ask|sensible|\d)){IF_NEEDED}"
)


def _weapon_ids(world: World[Any], unit: Piece) -> list[str]:
    figures = (each for each in world.pieces() if each.group == unit.id)
    return list(dict.fromkeys(key for figure in figures for key, _ in weapons_of(world, figure)))


class LegionsPhrasebook(Phrasebook):
    verbs = MappingProxyType({r"(spend )?(the )?rest (on|for) (shoot|fire)( at)?": "hit", r"line(?= the)": "move"})
    nicknames = MappingProxyType(
        {
            **dict.fromkeys(("obj", "flag", "point", "marker"), (OBJECTIVE,)),
            **dict.fromkeys(("squad", "regiment", "section"), (UNIT,)),
            **dict.fromkeys(("cav", "horse", "horsemen", "rider"), ("cavalry",)),
            **dict.fromkeys(("cannon", "artillery", "arty", "battery"), ("gun",)),
            **dict.fromkeys(("infantry", "inf"), ("foot",)),
            **dict.fromkeys(("vehicle", "armour", "armor"), ("armoured vehicle", "heavy armour")),
            **dict.fromkeys(("machine gun", "machine gunner", "gunner"), ("mg team", "gun")),
            "longbow": ("longbowmen",),
            "rifle": ("riflemen",),
            "maa": ("men at arms",),
        }
    )
    answers = MappingProxyType(
        {
            rf"(no|dont|never|without) {_BUY}( any)?( hit)?|(buy off|take) (no|the) hit": "buy off up to 0",
            **up_to("buy off", "((buy|pay) off|buyoff|hit(?= on them))"),
            _BUY_UP_TO: "buy off up to {most}",
            _BUY_ALL: "buy off up to 6",
        }
    )
    details = MappingProxyType(
        {
            rf"((with|w|use|spend|for) )?{_AT_MOST}?(?P<most>\d+)( of (their|its))? {_AP}( max)?": "with {most}",
            r"((with|use|spend) )?((all|the|any|their|its|remaining|leftover|rest of) )+ap": "",
            r"(with|use|spend) (up to )?(?P<points>\d)$": "with {points}",
            r"with (everything|all) (it|they) (has|have)( get)?": "",
            r"(with the (rest|balance|remainder)|remainder)$": "",
            r"with (what|whatever|anything)( ap)?( 's| is| they have( get)?)? (left( over)?|remain)": "",
        }
    )
    charge = "charge"
    haste = "run"

    def weapons(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return [world.content[key].name for key in _weapon_ids(world, piece)]

    def sorts(self, world: World[Any], piece: Piece) -> Sequence[str]:
        has_bows = any("bow" in key for key in _weapon_ids(world, piece))
        return ("archer", "bowman", "bow") if has_bows else ()

    def health(self, world: World[Any], piece: Piece) -> tuple[float, float]:
        return strength(world, piece) if piece.kind == UNIT else (1, 1)
