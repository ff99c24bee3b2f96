"""What Ghost Front's players call things."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from rules.core.context.world import World
from rules.core.game.phrasebook import REROLL_ANSWERS, Phrasebook, yes_or_no
from rules.core.state.pieces import Piece
from rules.ghost_front.figures import ASSET, CONTACT, ENTITY, MIND

_HIS = r"( (a|an|the|his|her|my|their))?"
_SCAN = (
    r"check( out)?|investigate|examine|reveal|sweep|identify|probe|inspect|search|scout out"
    r"|((have|has|take) a )?look (at|into)"
)


class FrontPhrasebook(Phrasebook):
    verbs = MappingProxyType(
        {
            rf"(throw|lob|toss|chuck|hurl|use){_HIS} (grenade|nade)|lob|nade|frag( out)?": "throw",
            _SCAN: "scan",
            rf"(switch|turn) on{_HIS} scanner": "scan",
            rf"recharge|(feed|slot|slap|load){_HIS}( fresh| new)? (cell|charge|battery)( into| in)?": "reload",
            r"chuck|toss|hurl": "throw",
            r"calm( down)?|steady|soothe|talk down|talk(?= .+ down$)|(use )?psychic recovery( on)?": "recover",
            rf"(spring|set|drop|throw|fling|open|try|use)( open)?{_HIS} trap( open)?( beneath| under)?": "trap",
            r"snare|contain|bottle": "trap",
            rf"hold{_HIS} (breath|breathe)": "hold-breath",
            rf"(fire|shoot|throw|use|launch|sink|send|put){_HIS} harpoon": "harpoon",
            rf"(put|get|take){_HIS} lock|lock (on|onto)|(fire|shoot|use){_HIS} mortar": "hit",
        }
    )
    nicknames = MappingProxyType(
        {
            **dict.fromkeys(
                ("objective", "obj", "blip", "signal", "marker", "point", "reading", "question mark"), (CONTACT, ASSET)
            ),
            **dict.fromkeys(("ghost", "spirit", "spook", "spectre", "specter", "phantom", "apparition"), (ENTITY,)),
            **dict.fromkeys(("doc", "doctor"), ("medic",)),
            **dict.fromkeys(("marksman", "sharpshooter"), ("sniper",)),
            "vet": ("veteran",),
            "op": ("operator",),
        }
    )
    answers = MappingProxyType({**REROLL_ANSWERS, **yes_or_no("glitchshot", "(glitch shot|glitchshot|glitch)")})
    details = MappingProxyType(
        {
            r"(with |at )?((the|his|her|my) )?(?P<slot>long|short)( range)?( weapon| gun)?(?= on| at|$)": (
                "with {slot}-range"
            ),
            r"(with )?(an )?lr": "with long-range",
            r"(with )?(an )?sr": "with short-range",
            r"with (the|his|her|my) (scanner|detector)": "",
        }
    )
    requirements = (r".*(at|on|reach|hit) threshold", r".* (is|'s) (trappable|ready)")
    using = ("use {item}", "throw {target} with {item}", "place {target} with {item}")
    healing = ("recover {}",)
    capture = "trap"

    def items(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return [held.entry.name for held in world.effects_on(piece) if held.entry.kind == "tool"]

    def health(self, world: World[Any], piece: Piece) -> tuple[float, float]:
        full = world.stat(piece, MIND)
        return piece.counters.get(MIND, full), full
