"""Reading a clause by its cues alone, when it will not read word for word.

`I fling an Elemental Bolt down the alley at Hugh` has a spell and an enemy, and so one meaning. The words that were
passed over are always quoted to the player before anything runs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from operator import add

from rules.core.geometry.board import Terrain
from rules.core.model.base import Syntax
from rules.core.offers.offer import HIT
from rules.core.orders.language import english
from rules.core.orders.language.choosing import asking
from rules.core.orders.language.cues import Cues
from rules.core.orders.language.deeds import Deeds
from rules.core.orders.language.descriptions import Side, Thing
from rules.core.orders.language.kit import Mention, Sort
from rules.core.orders.language.lexicon import CAST, Verb
from rules.core.orders.language.script import Step
from rules.core.orders.language.verbs import MOVING, Sense
from rules.core.orders.language.words import Words, phrase

Attempt = Callable[[], list[Step]]

_FIGHTING = (Sense.CHARGE, Sense.ATTACK, Sense.SHOOT, Sense.ZAP)
_NO_WAY_TO_GO = phrase(
    r"fly|flies|flying|teleports?|burrows?|tunnels?|digs?|phases?|warps?|levitates?|blinks?|vanish\S*"
)
_NEAR = phrase(r"nearest|near|close|closer|nearer|anything|anyone|whoever|whatever")
_A_PLACE = phrase(r"(to|toward|into|in|behind|on|onto|near|by) (the|that|a)")
"""Going to a place that is unknown is not made good by what is said of it."""
_AT_AN_ENEMY: tuple[Syntax, ...] = ("attack", "approach")
_AT = phrase(r"at|into|on|onto|against|through|->")


@dataclass(frozen=True)
class Gist:
    deeds: Deeds
    whole: Words
    """The clause from its verb on."""
    exactly: Callable[[Verb, Words], list[Step]]
    """Reads a verb and its words, all of which must mean something."""

    def attempts(self, verb: Verb | None, words: Words, cues: Cues) -> Iterator[Attempt]:
        """The readings that the cues allow, likeliest first."""
        stated = verb if verb and verb.sense is not Sense.GESTURE else None
        deferring = next((each for each in cues.verbs if each.own and each.own.defers), None)
        for mention in sorted(cues.kit, key=lambda each: each.sort.value)[:1]:
            yield from self._with_kit(mention, deferring or stated, words, cues)
        if deferring and stated:
            return
        if (
            (verb and not stated)
            or (stated and stated.sense is Sense.FETCH and self._enemy(cues))
            or (cues.kit and (stated is None or stated.sense not in (*MOVING, Sense.HEAL)))
        ):
            return
        # In `makes an attack` or `runs up screaming to stab him`, the later verb is the point.
        later = [each for each in cues.verbs if each.sense not in (*MOVING, Sense.GUARD)]
        later = later if stated else [each for each in later if each.words.span[0] <= words[:3].span[1]]
        verbs = [*later, stated] if stated and stated.sense in MOVING else [stated] if stated else later
        for each in (
            [each for each in verbs if not _needs_a_name(each)] if verbs or cues.verbs else self._unspoken(words, cues)
        ):
            is_a_blow = each.sense in MOVING and cues.is_armed and self._enemy(cues)
            if each.sense in MOVING and not is_a_blow:
                self._ask_if_at_an_enemy(cues)
            meant = Verb(Sense.ATTACK, each.words) if is_a_blow else each
            yield from (partial(self.exactly, meant, aim) for aim in self._aims(meant.sense, words, cues))

    def _with_kit(self, mention: Mention, verb: Verb | None, words: Words, cues: Cues) -> Iterator[Attempt]:
        if mention.names[1:]:
            raise asking(mention.words, {name: name for name in mention.names})
        name, deeds = mention.names[0], self.deeds
        if mention.sort is Sort.SPELL and verb and verb.own and verb.own.defers:
            yield lambda: [Step(f"{verb.order} {CAST} {name}")]
        elif mention.sort is Sort.SPELL:
            yield from (partial(deeds.use, CAST, aim, name) for aim in self._aims(Sense.CAST, words, cues))
        elif mention.sort is Sort.ITEM:
            yield from (partial(deeds.use_item, name, aim) for aim in self._aims(Sense.CAST, words, cues))
        elif verb and verb.sense is Sense.OWN and verb.own and verb.own.verb not in (HIT, "throw", "use"):
            order = f"{verb.order} {HIT} with {name}" if verb.own.defers else f"{verb.order} {name}"
            yield lambda: [Step(order, is_unread=True)]
        elif (verb and verb.sense in (*_FIGHTING, Sense.OWN)) or self._enemy(cues) or mention.words == words:
            sense = verb.sense if verb and verb.sense in _FIGHTING else Sense.ATTACK
            aims = [*self._aims(sense, words, cues)] or [words[:0]] * (not cues.things and len(cues.prose) < 2)
            yield from (partial(deeds.strike, sense, aim, name) for aim in aims)

    def _unspoken(self, words: Words, cues: Cues) -> list[Verb]:
        """What an unknown verb must mean, going by what follows it."""
        after = words[1:].without(english.TWICE).after(english.THEMSELVES)
        follows = bool(cues.phrases and after) and cues.phrases[0].span[0] <= after.span[0]
        enemy = self._enemy(cues)
        if enemy and cues.is_armed:
            return [Verb(Sense.ATTACK, words[:1])]
        if follows:
            self._ask_if_at_an_enemy(cues)
        is_a_way = follows and cues.phrases[0] not in cues.things and not _NO_WAY_TO_GO.match(words.said.lower())
        return (
            [Verb(Sense.MOVE, words[:1])]
            if is_a_way and cues.phrases[0].first not in ("with", "for", "and", "at")
            else []
        )

    def _ask_if_at_an_enemy(self, cues: Cues) -> None:
        """Words that are not understood might make a move at an enemy into an attack."""
        enemy = self._enemy(cues)
        if enemy and any(each.match(_AT) and each[-1:] == enemy[-1:] for each in cues.phrases):
            raise asking(
                self.whole, {f"{verb.title()} {enemy.quoted}": f"{verb} {enemy.said}" for verb in _AT_AN_ENEMY}
            )

    def _aims(self, sense: Sense, words: Words, cues: Cues) -> Iterator[Words]:
        """All the cues together, and failing that the one that the verb is for."""
        is_lost = (
            sense in MOVING
            and cues.prose
            and cues.prose[0].match(_A_PLACE)
            and cues.prose[0].span < cues.phrases[0].span
            if cues.phrases
            else False
        )
        if cues.phrases and not is_lost:
            yield reduce(add, cues.phrases)
        if sense in _FIGHTING:
            near = words.search(_NEAR)
            yield from filter(None, [self._enemy(cues)])
            yield from [words[:0]] * (not cues.things and bool(near or cues.is_armed))
        elif sense in MOVING:
            yield from [words[:0]] * (
                not cues.phrases and sense in (Sense.COVER, Sense.HIDE, Sense.FLEE, Sense.RETREAT)
            )
        else:
            yield from cues.things[:1] if len(cues.things) == len(cues.phrases) else ()
            is_bare = not (cues.things if sense is Sense.OWN else cues.phrases)
            yield from [words[:0]] * (is_bare and sense in (Sense.CAST, Sense.HEAL, Sense.OWN))

    def _enemy(self, cues: Cues) -> Words | None:
        """The one cue that could be an enemy. Others may only say which."""
        pointer = self.deeds.pointer

        def could_be(thing: Thing) -> bool:
            return not isinstance(thing, Terrain) and pointer.chooser.is_enemy(thing)

        for words in cues.things:
            found = pointer.descriptions.read(words)
            if words.fullmatch(english.THIRD_PERSON) or (
                found and found.side is not Side.OWN and any(map(could_be, found.things))
            ):
                return words
        return None


def _needs_a_name(verb: Verb) -> bool:
    """Whether the words that were passed over must have said what it uses, so that any default would be a guess."""
    return verb.sense in (Sense.CAST, Sense.CARRY, Sense.STAY) or (
        verb.own is not None and verb.own.verb in ("use", "give")
    )
