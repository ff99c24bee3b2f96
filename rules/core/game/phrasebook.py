"""What a game adds to the plain words in which orders may be written.

Patterns are regular expressions over words in their dictionary form: `cut up to 2` also fits "cuts up to two".
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from rules.core.context.world import World
from rules.core.model.base import Syntax
from rules.core.state.pieces import Piece

IF_NEEDED: Syntax = (
    r"( ,)?( (only )?(if|as|when|where|should)( (he|she|it|they|i|we|you|that))?( is| 's| are)?"
    r" (offer|(one|it) is offer|needed|necessary|required|need( to| it| be)?|(has|have) to|must"
    r"|(has|have) any|(would )?help|come up(?! short)|fall short|short|close"
    r"|(the )?(roll |spell |cast )?(is short|is close|come up short|fall short|fail|miss|falter|need it)))?"
)
"""How an answer in advance may end, which adds nothing: it is used only if the question comes up."""
_ASKING: Syntax = (
    r"( (you|i|it|he|she|they|we|the|need|has|have|get|to|me|ask|about|whether|am|is|are|offer|a|an|any|there"
    r"|'s|come|up|question|of|want|know|chance|option|can|hit|on|them|if))*"
)
_ENDS: Syntax = r"(?= [,.;]| then| and| but|$)"
_NO: Syntax = r"((i |he |she )?(no|dont|doesnt|never|without|decline|skip|refuse)( want| need)?( to)?( use| take)?)"
_YES: Syntax = r"(yes( ,)?( (take|use|do) it)?|(i will |he will |she will )?(take|use|do) it|go for it)"


def if_asked(topic: Syntax) -> Syntax:
    """All that leads up to the answer in `if you ask about rerolls, the answer is yes`."""
    return (
        rf"(if|when|should|in case){_ASKING} {topic}{_ASKING}( [,:-])?( then)?"
        r"( (the|my) answer( 's| is)| say| it 's)?"
    )


def yes_or_no(name: Syntax, topic: Syntax) -> dict[Syntax, Syntax]:
    """The `answers` for the question of this name, which players call `topic`."""
    asked = rf"({if_asked(topic)}|{topic} [:-])"
    return {
        rf"{_NO}( a| any| the)? {topic}|{asked} (no|dont){_ENDS}": f"{name} no",
        rf"{asked} {_YES}|(yes( ,)?( to)? )?((use|take) (a|any|the|his|her) )?{topic}( it)?"
        rf"(?!( [:-])? (yes|no|ask|sensible)( |$)){IF_NEEDED}( on (a miss|offer))?": f"{name} yes",
    }


def up_to(name: Syntax, topic: Syntax) -> dict[Syntax, Syntax]:
    """The same for a question of how much to spend, when the answer is put as a condition."""
    limit = r"( (yes|,|but|only|up to|at most|max|no more than|go|spend|pay|buy|off|make it))*"
    return {
        rf"{if_asked(topic)}{limit} (?P<most>\d+|one)( (at most|max|health|hit|point))*": f"{name} up to {{most}}",
        rf"{if_asked(topic)} (no|dont|none){_ENDS}": f"{name} up to 0",
    }


REROLL_ANSWERS: Mapping[Syntax, Syntax] = MappingProxyType(yes_or_no("reroll", "(reroll|re roll)"))
"""The `answers` of a game that asks whether to reroll."""


class Spell(NamedTuple):
    name: str
    hostile: bool | None = None
    """Whether it is for enemies or for friends, if it is for either."""
    damaging: bool = False
    """It is what "zap" could mean."""


class Phrasebook:
    """A game subclasses it, and overrides what it has words for."""

    verbs: Mapping[Syntax, Syntax] = MappingProxyType({})
    """Further ways to say its own verbs: a pattern, and the order that it begins. Named groups fill its blanks."""
    nicknames: Mapping[Syntax, tuple[Syntax, ...]] = MappingProxyType({})
    """Words for a sort of piece, and the kinds or roles that each may mean."""
    slang: Mapping[Syntax, Syntax] = MappingProxyType({})
    """Words for a weapon, item or spell, and the word of its name that each stands for."""
    answers: Mapping[Syntax, Syntax] = MappingProxyType({})
    """Ways to answer a question in advance, and the same in the short syntax."""
    details: Mapping[Syntax, Syntax] = MappingProxyType({})
    """Ways to say what an action spends, and the same as the short syntax adds it to an order."""
    triggers: Mapping[Syntax, Syntax] = MappingProxyType({})
    """What may follow `if` or `when` after a verb that puts off an action, and the same as it ends that order."""
    requirements: tuple[Syntax, ...] = ()
    """Conditions that only say that an order is possible."""
    using: tuple[Syntax, ...] = ()
    """The orders that use an `{item}`, some of them on a `{target}`."""
    healing: tuple[Syntax, ...] = ()
    """The orders that heal `{}`, best first."""
    moving_spells: tuple[str, ...] = ()
    """The spells that put their target somewhere else, in lower case."""
    charge: Syntax | None = None
    """Its verb for a move and an attack in one."""
    haste: Syntax | None = None
    """Its verb for a longer move, where a figure does not simply move twice."""
    crawl: Syntax | None = None
    """Its verb that sounds like haste, but is for a figure that can hardly move."""
    capture: Syntax | None = None
    """Its verb for taking an enemy, as opposed to a token."""
    waiting: Syntax | None = None
    """Its verb for keeping an action back until an enemy moves."""
    leader: str | None = None
    """The kind of figure that a player means by "I"."""

    def spells(self, world: World[Any], piece: Piece) -> Sequence[Spell]:
        return ()

    def weapons(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return [held.entry.name for held in world.effects_on(piece) if held.entry.kind == "weapon"]

    def sorts(self, world: World[Any], piece: Piece) -> Sequence[Syntax]:
        """What else a piece may be called, for what it carries."""
        return ()

    def items(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return ()

    def health(self, world: World[Any], piece: Piece) -> tuple[float, float]:
        """What a figure has left, and what it has when unhurt."""
        full = world.stat(piece, "health")
        return piece.counters.get("health", full), full
