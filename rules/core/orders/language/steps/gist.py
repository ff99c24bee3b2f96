"""Reading a clause by its cues alone, when it will not read word for word.

`I fling an Elemental Bolt down the alley at Hugh` has a spell and an enemy, and so one meaning. The words that were
passed over are always quoted to the player before anything runs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from operator import add
from typing import NamedTuple, TypeAlias

from rules.core.model.base import Syntax
from rules.core.model.lazy import lazy
from rules.core.offers.offer import HIT
from rules.core.orders.language.english import directions, nouns
from rules.core.orders.language.english.verbs import FIGHTING, MOVING, Sense
from rules.core.orders.language.lexing.kit import Mention, Sort
from rules.core.orders.language.lexing.verb import CAST, RELOAD, Verb
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.cues import Cues
from rules.core.orders.language.steps.attacks import strike
from rules.core.orders.language.steps.literal import read_literally
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import HOLD, Step
from rules.core.orders.language.steps.using import use, use_item
from rules.core.orders.language.things.description import Side
from rules.core.orders.language.things.viewpoint import asking
from rules.core.orders.language.words import Words, phrase

Attempt: TypeAlias = Callable[[], list[Step]]

_NO_WAY_TO_GO = phrase(
    r"fly|flies|flying|teleports?|burrows?|tunnels?|digs?|phases?|warps?|levitates?|blinks?|vanish\S*"
)
_NEAR = phrase(r"nearest|near|close|closer|nearer|anything|anyone|whoever|whatever")
_A_PLACE = phrase(r"(to|toward|into|in|behind|on|onto|near|by) (the|that|a)")
_AT = phrase(r"at|into|on|onto|against|through|->")
_AT_AN_ENEMY: tuple[Syntax, ...] = ("attack", "approach")
_BEGINS_NO_WAY = ("with", "for", "and", "at")
_ATTACKS_WITH_A_WEAPON = (HIT, "throw", "use")
_STOWED = phrase(r"(in|into) (his|her|my|a) (sack|bag|pack|pocket|satchel|arm)")
_KEEPS_IT_BACK = phrase(r"(keep|hold|save|saves|ready|prepare|prepares) (an?|the|his|her|my)")
_WAITING = ("wait", "rest", "stand", "remain")
_TAKES_AN_ITEM = ("use", "give")
_KNOW_THEIR_WAY = (Sense.COVER, Sense.HIDE, Sense.FLEE, Sense.RETREAT)
_NEED_NO_TARGET = (Sense.CAST, Sense.HEAL, Sense.OWN)


class Guess(NamedTuple):
    attempt: Attempt
    used: Words
    """All that it goes by."""


@dataclass(frozen=True)
class Gist:
    scene: Scene
    cues: Cues
    words: Words
    """Those in which the cues were found."""
    whole: Words
    """The clause from its verb on."""
    following: Clause | None

    def attempts(self, verb: Verb | None) -> Iterator[Guess]:
        """The readings that the cues allow, likeliest first."""
        cues, stated = self.cues, verb if verb and verb.sense is not Sense.GESTURE else None
        deferring = next((each for each in cues.verbs if each.defers), None)
        if cues.kit:
            reloading = next((each for each in cues.verbs if each.stands_for(RELOAD)), None)
            yield from self._with_kit(min(cues.kit, key=lambda each: each.sort), deferring or stated or reloading)
        if verb and verb.words.line in _WAITING and not (cues.kit or cues.verbs or cues.things or cues.phrases):
            yield Guess(lambda: [Step(HOLD)], verb.words)
        if deferring and stated and stated.sense is Sense.GUARD and not cues.kit:
            yield Guess(lambda: [Step(deferring.order)], deferring.words)  # `Covers Wat on overwatch`
        if not (deferring and stated) and self._may_go_by(verb):
            for each in self._verbs(stated):
                yield from self._with_verb(each)

    def _may_go_by(self, verb: Verb | None) -> bool:
        """Whether a verb's reading is safe, though it leaves out any spell or gear that was named."""
        if verb is None:
            return not self.cues.kit
        if verb.sense is Sense.GESTURE or (verb.sense is Sense.FETCH and self._enemy):
            return False
        return not self.cues.kit or verb.sense in (*MOVING, Sense.HEAL)

    def _verbs(self, stated: Verb | None) -> list[Verb]:
        """In `makes an attack` or `runs up screaming to stab him`, the later verb is the point."""
        later = [each for each in self.cues.verbs if each.sense not in (*MOVING, Sense.GUARD)]
        if stated:
            meant = [*later, stated] if stated.sense in MOVING else [stated]
        elif later or (self.cues.verbs and not (self._enemy and self.cues.is_armed)):
            meant = [each for each in later if each.words.span[0] <= self.words[:3].span[1]]
        else:
            return self._guessed_verbs()
        return [each for each in meant if not _needs_a_name(each)]

    def _guessed_verbs(self) -> list[Verb]:
        """What an unknown verb must mean, going by what follows it."""
        cues, words = self.cues, self.words
        if self._enemy and cues.is_armed:
            return [Verb(Sense.ATTACK, words[:1])]
        if cues.things and words.search(_STOWED) and not self._enemy:
            return [Verb(Sense.FETCH, words[:1])]
        if self._enemy and words[1:].first == "into" and words[2:3] == self._enemy[:1]:
            return [Verb(Sense.CHARGE if self.scene.charge_range else Sense.ATTACK, words[:1])]
        after = words[1:].without(directions.TWICE).after(nouns.THEMSELVES)
        if not (cues.phrases and after) or cues.phrases[0].span[0] > after.span[0]:
            return []
        self._ask_if_at_an_enemy()
        is_a_way = cues.phrases[0] not in cues.things and cues.phrases[0].first not in _BEGINS_NO_WAY
        return [Verb(Sense.MOVE, words[:1])] if is_a_way and not _NO_WAY_TO_GO.match(words.said.lower()) else []

    def _with_verb(self, verb: Verb) -> Iterator[Guess]:
        if verb.sense in MOVING and self.cues.is_armed and self._enemy:
            verb = Verb(Sense.ATTACK, verb.words)
        elif verb.sense in MOVING:
            self._ask_if_at_an_enemy()
        known = verb.words if verb in self.cues.verbs else verb.words[:0]
        for aim in self._aims(verb.sense):
            yield Guess(partial(read_literally, self.scene, verb, aim, self.following), known + aim)

    def _with_kit(self, mention: Mention, verb: Verb | None) -> Iterator[Guess]:
        if len(mention.names) > 1:
            raise asking(mention.words, {name: name for name in mention.names})
        scene, name, used = self.scene, mention.names[0], mention.words
        if mention.sort is Sort.WEAPON:
            yield from self._with_weapon(mention, verb)
        elif mention.sort is Sort.ITEM:
            yield from (Guess(partial(use_item, scene, name, aim), used + aim) for aim in self._aims(Sense.CAST))
        elif verb and verb.defers:
            yield Guess(lambda: [Step(f"{verb.order} {CAST} {name}")], used + verb.words)
        elif self.whole.match(_KEEPS_IT_BACK):
            if scene.book.waiting:
                yield Guess(lambda: [Step(f"{scene.book.waiting} {CAST} {name}")], used)
        else:
            yield from (Guess(partial(use, scene, CAST, aim, name), used + aim) for aim in self._aims(Sense.CAST))

    def _with_weapon(self, mention: Mention, verb: Verb | None) -> Iterator[Guess]:
        name, used = mention.names[0], mention.words
        if verb and verb.sense is Sense.OWN and verb.own and not verb.stands_for(*_ATTACKS_WITH_A_WEAPON):
            order = f"{verb.order} {HIT} with {name}" if verb.defers else f"{verb.order} {name}"
            yield Guess(lambda: [Step(order, is_unread=True)], used + verb.words)
        elif (verb and verb.sense in (*FIGHTING, Sense.OWN)) or self._enemy or used == self.words:
            sense = verb.sense if verb and verb.sense in FIGHTING else Sense.ATTACK
            aims = [*self._aims(sense)]
            if not (aims or self.cues.things) and len(self.cues.prose) < 2:
                aims = [self.words[:0]]
            yield from (Guess(partial(strike, self.scene, sense, aim, name), used + aim) for aim in aims)

    def _ask_if_at_an_enemy(self) -> None:
        """Words that are not understood might make a move at an enemy into an attack."""
        enemy = self._enemy
        if enemy and any(each.match(_AT) and each[-1:] == enemy[-1:] for each in self.cues.phrases):
            readings = {f"{verb.title()} {enemy.quoted}": f"{verb} {enemy.said}" for verb in _AT_AN_ENEMY}
            raise asking(self.whole, readings)

    def _aims(self, sense: Sense) -> Iterator[Words]:
        """All the cues together, then the one that the verb is for, then none."""
        cues = self.cues
        # Where a spell or a shot comes `from` is not what it is aimed at.
        phrases = [each for each in cues.phrases if sense in MOVING or each.first != "from"]
        if phrases and not (sense in MOVING and self._begins_with_an_unknown_place):
            yield reduce(add, phrases)
        if sense in FIGHTING:
            yield from filter(None, [self._enemy])
        elif sense not in MOVING and len(cues.things) == len(cues.phrases):
            things = [thing for thing, said in zip(cues.things, cues.phrases, strict=True) if said in phrases]
            yield from [*(each for each in phrases if each.first in ("at", "on")), *things][:1]
        if self._may_go_unaimed(sense):
            yield self.words[:0]

    def _may_go_unaimed(self, sense: Sense) -> bool:
        cues = self.cues
        if sense in FIGHTING:
            return not cues.things and bool(cues.is_armed or self.words.search(_NEAR))
        unused = cues.things if sense is Sense.OWN else cues.phrases
        return not unused and sense in (*_KNOW_THEIR_WAY, *_NEED_NO_TARGET)

    @property
    def _begins_with_an_unknown_place(self) -> bool:
        """Going to one is not made good by what is said of it."""
        prose, first = self.cues.prose, self.cues.phrases[0]
        if not prose:
            return False
        if prose[0].span > first.span:
            return first in self.cues.things and bool(prose[0].match(_A_PLACE))  # `Put the farm to the torch`
        return bool(prose[0].match(_A_PLACE) or (prose[0].first == "the" and first.fits(directions.HEADING)))

    @lazy
    def _enemy(self) -> Words | None:
        """The first cue that could be an enemy. Others may only say which."""
        return next(filter(self._could_be_an_enemy, self.cues.things), None)

    def _could_be_an_enemy(self, words: Words) -> bool:
        found = self.scene.pointer.descriptions.read(words)
        is_described = found is not None and found.side is not Side.OWN and self.scene.could_be_an_enemy(found)
        return is_described or words.fits(nouns.THIRD_PERSON)


def _needs_a_name(verb: Verb) -> bool:
    """Whether the words that were passed over must have said what it uses, so that any default would be a guess."""
    return verb.sense in (Sense.CAST, Sense.CARRY, Sense.STAY) or verb.stands_for(*_TAKES_AN_ITEM)
