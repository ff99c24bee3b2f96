"""What the players of When Nightmares Come call things."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from rules.core.context.world import World
from rules.core.game.phrasebook import REROLL_ANSWERS, Phrasebook, Spell
from rules.core.state.pieces import Piece
from rules.nightmares import profiles
from rules.nightmares.actions.using import usable_items
from rules.nightmares.battle.casting import known_spells
from rules.nightmares.state import CHARGES, MONSTER

_HIS = r"( (a|an|the|his|her|my|their))?"
_SCAN = (
    r"investigate|examine|check( out)?|inspect|((have|has|take) a )?look (at|into|over|through)|rummage( through)?"
    r"|comb|sweep|((have|has) a )?(poke|nose|look|root|search|rummage) (around|about)"
)
_WHATEVER = r"(something|anything|anyone|whatever|whichever \S+|the first \S+)( to| that| who| which)?"
_RANGE = r"(?P<range>\d+(\.\d+)?)( (\"|inch|inches))?"
_OVERWATCH = (
    rf"((go|stay|stand|sit|wait|set up|set|enter|take) )?((on|in|into) )?(overwatch|over watch)"
    rf"|keep{_HIS} (watch|lookout|eye out)( on overwatch)?|stand watch"
    rf"|((wait|ready) (for|to (shoot|fire)( on| at)?)|shoot|attack) {_WHATEVER} (move|come|stir)(?! within)"
    rf"|(wait|ready)(?= for {_WHATEVER} \S+ within)"
)


class NightmaresPhrasebook(Phrasebook):
    verbs = MappingProxyType(
        {
            _SCAN: "scan",
            _OVERWATCH: "overwatch",
            r"(take a |use (a|the|his|her|my) )?free move": "move",
            r"(get|stand|scramble) (back )?(up|to (his|her|my) feet)(?! to| on| onto| close| next)": "stand",
            rf"take{_HIS}( careful)? aim|line up": "aim",
            r"toss|chuck|hurl|lob|pitch|fling(?! \S+self)": "throw",
            r"apply|chug|swallow|quaff|(down|drain)(?= (a|an|the|his|her|my|it)( |$))": "use",
        }
    )
    nicknames = MappingProxyType(
        {
            **dict.fromkeys(("clue", "poi", "site", "marker", "pt", "question mark", "magnifying glass"), ("point",)),
            **dict.fromkeys(("spawn", "horror", "nightmare"), (MONSTER,)),
            **dict.fromkeys(("ghost", "spirit"), ("wraith",)),
            **dict.fromkeys(("rift", "gate"), ("portal", "nexus")),
        }
    )
    answers = REROLL_ANSWERS
    slang = MappingProxyType({"shotty": "shotgun", "xbow": "crossbow", "bandage": "bandages", "molotov": "firebomb"})
    details = MappingProxyType(
        {
            r"for free|(with|as|use) (a|the|his|her|my) free move": "for free",
            rf"(for {_WHATEVER} \S+ within|trigger (at|within)|inside) {_RANGE}": "when within {range}",
            rf"for {_WHATEVER} (move|come|stir)( near| close)?": "",
            r"((at|with|put) )?(a )?weight( of)? (?P<weight>\d)( behind it)?": "weight {weight}",
            r"((with|use|spend|on) )?((a|the|his|her|my) )?(?P<die>d(4|6|8|10|12))(?! d\d)": "spending {die}",
        }
    )
    triggers = MappingProxyType({rf"(.+ )?within {_RANGE}": "when within {range}"})
    using = ("use {item}", "use {item} on {target}", "throw {item} at {target}")
    healing = ("cast Heal on {}", "use Bandages on {}", "cast Revive on {}")
    waiting = "overwatch"

    def items(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return [world.content[key].name for key in usable_items(world, piece)]

    def spells(self, world: World[Any], piece: Piece) -> Sequence[Spell]:
        known = known_spells(world, piece) if CHARGES in piece.stats else []
        aims = [(entry.name, world.content.profile(entry.id, profiles.Spell).on) for entry in known]
        return [Spell(name, None if on == "place" else on == "foe", on == "foe") for name, on in aims]
