"""What Frostgrave's players call things."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from rules.core.content.entries import Entry
from rules.core.context.world import World
from rules.core.effects.nodes import within_nodes
from rules.core.game.phrasebook import IF_NEEDED, Phrasebook, Spell, up_to
from rules.core.language.roles import BEARER
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.items import usable
from rules.frostgrave.effects.attacks import Attack
from rules.frostgrave.effects.health import Lose
from rules.frostgrave.figures import APPRENTICE, SPELL, TREASURE, WIZARD, counted, weapons
from rules.frostgrave.magic.purposes import FRIENDLY, purpose_of
from rules.frostgrave.moments import VOCABULARY, Invoked
from rules.frostgrave.profiles import SpellProfile, Tactic

_CUT = (
    r"(empower|cut|boost|bleed|bleeding|burn|pump|sacrifice|hurt(?= (him|her|my)self)"
    r"|(spend|pay|lose|give|spill|shed)(?= (up to |max |as many as |as much as |until )?"
    r"(\d+|one) (health|hp|point|drop|life|of))"
    r"|take(?= (up to )?(\d+|one) damage)|spend(?= up to \d+ (if|as|when) ))"
)
_WHOM = r"( (it|for it|(him|her|my)self|the (spell|roll|cast)|for))*"
_POINTS = (
    r"( (point|drop|of|my|his|her|own|health|hp|blood|life|damage))*( max| maximum| at most| tops)?"
    r"( to (empower( it)?|get it off|make it( work)?)| on it)?"
)
_WINS = r"((if|when|should) (he|she|it|they|i|we) win( the fight)?|on a win|on win|if win|if victorious)"
_THEY = r"( ,)?( i would (like|want)| have| make)?( he| she| i| they| him| her)?( to| will| should)?"
_FOE = r"( (him|her|it|them|the \S+))?"
_PUSH, _STEP = (
    rf"(push|shove|knock){_FOE}( back| off| away( from (him|her|me))?)?",
    r"(step|back|move|pull|fall) (back|off|away)|disengage",
)
_STAY = r"(stay|remain|keep)( in| put| lock| engage| fight)*( (the )?(combat|fight|melee|contact))?"
_CUT_UP_TO = (
    rf"((i |he |she )?(will|can|may|dont mind( him| her)?|((am|is) )?(happy|willing|ready|prepared) to) )?"
    rf"{_CUT}{_WHOM}( by| with)?({IF_NEEDED}( ,)?)"
    rf"( up to| upto| until| to| at most| max| no more than| as (much|many) as)? (?P<most>\d+|one){_POINTS}{IF_NEEDED}"
)
_NO_BLOOD = (
    r"(dont|wont|never|(do|does|will) not) (spend|pay|lose|spill|shed) (any|one|a)"
    r"( (point|drop|of|my|his|her|own))* (health|hp|blood)( (on|for) it)?"
)
_SO_MUCH_EMPOWER = (
    r"((with|w) (up to )?|up to |upto |max |at most |no more than )(?P<most>\d+|one)( (health|hp) (on|for|to))? empower"
)
_IF_IT_COSTS = (
    r"((even )?(if|though)|(do not|dont) (care|mind) if) it cost( (me|him|her))?( blood , so be it ,)?( up to)? "
    rf"(?P<most>\d+|one){_POINTS}(( ,)? so be it)?"
)
_STAY_ON_A_WIN = rf"{_STAY}( ,)? {_WINS}|{_WINS}{_THEY} {_STAY}|(no|dont) push( back)?( {_WINS})?"


class FrostgravePhrasebook(Phrasebook):
    verbs = MappingProxyType(
        {
            r"quaff|swig|chug|gulp( down)?|(down|drain|knock back)(?= (a|the|his|her|my|it)( |$))": "use",
            r"pop|drink( up)?|uncork|pot$|(swallow|neck|have)(?= (a|the|his|her|my)( heal)? potion)": "use",
            r"(hand|pass)( over)?(?= (a|the|his|her|my)( heal)? potion)": "give",
            r"(re)?(load|cock|wind|crank|span)( up)?|recharge|set about (re)?(load|wind)": "reload",
            r"(put|set|lay)( (it|the \S+))? down|let go of|lets? (it|the \S+) (fall|drop|go)": "drop",
        }
    )
    nicknames = MappingProxyType(
        {
            **dict.fromkeys(
                ("wiz", "mage", "master", "boss", "leader", "sorcerer", "sorceress", "witch", "mistress", "magician"),
                (WIZARD,),
            ),
            **dict.fromkeys(("ap", "app", "appr", "appy", "pupil", "student"), (APPRENTICE,)),
            **dict.fromkeys(("caster", "spellcaster"), (WIZARD, APPRENTICE)),
            **dict.fromkeys(
                ("xbow", "xbowman", "crossbow", "xbower", "crossbowwoman", "crossbowmen"), ("crossbowman",)
            ),
            **dict.fromkeys(("shooter", "bowman"), ("archer", "crossbowman", "tracker", "ranger", "marksman")),
            **dict.fromkeys(("dog", "hound", "doggo", "warhound", "mutt"), ("war hound", "wild dog")),
            **dict.fromkeys(("loot", "chest", "gold", "hoard", "shiny", "booty"), (TREASURE,)),
            **dict.fromkeys(("corpse", "undead"), ("zombie", "skeleton", "armoured skeleton", "ghoul")),
            **dict.fromkeys(("inf", "infantry"), ("infantryman",)),
            "maa": ("man at arms",),
            "th": ("treasure hunter",),
            "barb": ("barbarian",),
            "apoth": ("apothecary",),
        }
    )
    answers = MappingProxyType(
        {
            rf"(no|dont|doesnt|never|without|(do|does) not|wont) {_CUT}{_WHOM}": "empower up to 0",
            **up_to("empower", "(empower|cut)"),
            _IF_IT_COSTS: "empower up to {most}",
            _NO_BLOOD: "empower up to 0",
            _CUT_UP_TO: "empower up to {most}",
            r"(up to )?(?P<most>\d+|one) (drop of )?(my |own )*(blood|health|hp) (max|at most)": "empower up to {most}",
            _SO_MUCH_EMPOWER: "empower up to {most}",
            rf"(empower|cut){_WHOM}{IF_NEEDED}(?= [,.;]| then| and|$)": "empower up to 3",
            rf"{_PUSH}( ,)? {_WINS}|{_WINS}{_THEY} {_PUSH}": "winning push",
            rf"({_STEP})( ,)? {_WINS}|{_WINS}{_THEY} ({_STEP})": "winning step back",
            _STAY_ON_A_WIN: "winning stay",
        }
    )
    slang = MappingProxyType(
        {"tk": "telekinesis", "nade": "grenade", "pot": "potion", "xbow": "crossbow", "knife": "dagger"}
        | {"greatsword": "handed", "arbalest": "crossbow", "tks": "telekinesis"}
    )
    using = ("use {item}", "use {item} at {target}", "give {item} to {target}")
    healing = ("cast Heal on {}", "cast Mend on {}", "give Potion of Healing to {}", "use Potion of Healing")
    moving_spells = ("leap", "telekinesis")
    crawl = "run"
    leader = WIZARD

    def weapons(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return [world.content[key].name for key in weapons(world, piece)]

    def items(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return [*usable(world, piece).values()]

    def spells(self, world: World[Any], piece: Piece) -> Sequence[Spell]:
        entries = [world.content[key] for key in counted(piece, SPELL) if key in world.content]
        profiles = [(entry, world.content.profile(entry.id, SpellProfile)) for entry in entries]
        return [
            Spell(entry.name, _is_hostile(profile, purpose_of(world.content, entry.id).tactic), _does_damage(entry))
            for entry, profile in profiles
            if profile.in_game
        ]


def _is_hostile(profile: SpellProfile, tactic: Tactic | None) -> bool | None:
    if tactic in FRIENDLY:
        return False
    return True if tactic in ("harm", "blast") or profile.target == "enemy" else None


def _does_damage(entry: Entry) -> bool:
    """Whether it is aimed at somebody or somewhere, and takes Health from others than its caster."""
    nodes = within_nodes(VOCABULARY.steps_on(entry, Invoked.name))
    harms = [node for node in nodes if isinstance(node, Lose) or (isinstance(node, Attack) and not node.harmless)]
    return entry.profile.get("target", "nothing") != "nothing" and any(step.to != BEARER for step in harms)
