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
    r"|(would )?help|fall short|short|close"
    r"|(the )?(roll |spell |cast )?(is short|is close|come up short|fall short|fail|miss|falter|need it)))?"
)
"""How an answer in advance may end, which adds nothing: it is used only if the question comes up."""
_REROLL: Syntax = r"(reroll|re roll)"
REROLL_ANSWERS: Mapping[Syntax, Syntax] = MappingProxyType(
    {
        rf"(no|dont|never|without) {_REROLL}": "reroll no",
        rf"(use (a|the|his|her) )?{_REROLL}( it)?(?! yes| no| ask| sensible){IF_NEEDED}( on a miss)?": "reroll yes",
    }
)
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
    charge: Syntax | None = None
    """Its verb for a move and an attack in one."""
    haste: Syntax | None = None
    """Its verb for a longer move, where a figure does not simply move twice."""
    crawl: Syntax | None = None
    """Its verb that sounds like haste, but is for a figure that can hardly move."""
    capture: Syntax | None = None
    """Its verb for taking an enemy, as opposed to a token."""
    leader: str | None = None
    """The kind of figure that a player means by "I"."""

    def spells(self, world: World[Any], piece: Piece) -> Sequence[Spell]:
        return ()

    def weapons(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return [held.entry.name for held in world.effects_on(piece) if held.entry.kind == "weapon"]

    def items(self, world: World[Any], piece: Piece) -> Sequence[str]:
        return ()

    def health(self, world: World[Any], piece: Piece) -> tuple[float, float]:
        """What a figure has left, and what it has when unhurt."""
        full = world.stat(piece, "health")
        return piece.counters.get("health", full), full
