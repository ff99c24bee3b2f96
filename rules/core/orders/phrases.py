"""Reading one order, such as `hit Wraith with rifle else move toward Wraith`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.places import PLACE_WORDS
from rules.core.model.base import Syntax
from rules.core.model.lazy import lazy
from rules.core.model.name_spans import NameIndex, Span, masked, split
from rules.core.model.names import MAX_NAME, fold, matches, unquoted
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Intent
from rules.core.offers.naming import called, described, find_candidate, refuse_if_gone, why_absent
from rules.core.offers.offer import DONE, MOVE, Offer
from rules.core.offers.refusals import UnknownVerb
from rules.core.offers.source import Actor
from rules.core.orders.goals import goal_aims
from rules.core.orders.queue import Aim, Goal, Order
from rules.core.state.pieces import Piece

AUTO = "auto"
_PASSES: tuple[Syntax, ...] = ("hold", "wait", "pass", "stay", "nothing", "hold position")
HEAD = "head"
_GOALS = ("fetch", "follow", HEAD)
SHARED_VERBS = (*_PASSES, *_GOALS, AUTO)
"""What orders mean in every game."""
_LONGEST_VERB = 4
_LONGEST_NAME = 5
_ELSE = re.compile(r"\s+(?:or\s+)?(?:else|otherwise)\s+", re.IGNORECASE)
_JOINING = re.compile(r"(?<!\S)(?:and|then|else|otherwise)(?!\S)", re.IGNORECASE)
_ORDER_START = re.compile(rf"(?:^|[,:;]|{_JOINING.pattern})\s*", re.IGNORECASE)
_NEW_NAME = re.compile(r"\s+([^,:;]+?)(?:(\sat\s)|[,:;]|$)", re.IGNORECASE)


class Phrases:
    """One game's words, as one seat's view gives them meaning."""

    def __init__(self, game: Game[Any], world: World[Any]) -> None:
        self._game = game
        self._world = world
        self._all = game.verbs_in(world)
        self._verbs: dict[str, type[Offer[Any]]] = {}
        for verb in self._all:
            self._verbs |= {fold(word): verb for word in (*verb.aliases, *(_PASSES if verb.verb == DONE else ()))}
        self._verbs |= {fold(verb.verb): verb for verb in self._all}

    def mask(self, text: str) -> str:
        """The text with its names blanked out. Where an order may begin, a verb outranks an entry that starts alike."""
        starts = {found.end() for found in _ORDER_START.finditer(text)}
        entries = [
            (start, end)
            for start, end in self._world.content.names.spans(text)
            if not (start in starts and self.starts_with_verb(text[start:end]))
        ]
        known = masked(text, [*self._given_names.spans(text), *entries])
        return masked(known, list(self._new_names(text, known)))

    @lazy
    def _given_names(self) -> NameIndex:
        return NameIndex(self._world.state.given_names())

    def _new_names(self, text: str, mask: str) -> Iterator[Span]:
        """The spans of new names such as Hit and Run, where what follows `and`, `then` or `else` is no order."""
        for start in (found.end() for found in _ORDER_START.finditer(mask)):
            word = mask[start : start + MAX_NAME].partition(" ")[0]
            verb = self._verbs.get(word.lower())
            if not (verb and verb.takes_new_name and (found := _NEW_NAME.match(mask, start + len(word)))):
                continue
            first, *later = (part.strip() for part in split(_JOINING, text[slice(*found.span(1))], found[1]))
            if found[2] and first:
                is_name = all(self._is_rest_of_name(part, verb) for part in later)
            else:
                # With no `at` to end it, only capitals tell it from a further order.
                beside = [*first.split()[-1:], *(part for part in later if part)]
                capitals = all(each[0].isupper() for each in beside)
                is_name = capitals and found[1].split()[-1:] != ["then"] and not any(map(self.starts_with_verb, later))
            if later and is_name:
                yield found.span(1)

    def _is_rest_of_name(self, words: str, verb: type[Offer[Any]]) -> bool:
        """Whether these words are the rest of a name and not an order.

        Nobody orders `run at C4`, but `add at C4` is an order.
        """
        return not self.starts_with_verb(words) or (" " not in words and self._verbs.get(fold(words)) is not verb)

    def starts_with_verb(self, text: str) -> bool:
        first = fold(text).partition(" ")[0]
        return self.exact_verb(text) is not None or first in (*_GOALS, AUTO)

    def needs_actor(self, text: str) -> bool:
        found = self.exact_verb(text)
        return found is None or any(verb.needs_actor for verb in self._all if verb.verb == found[0].verb)

    def suits_the_seat(self, text: str) -> bool:
        """Whether the seat itself has this verb, as it may have `done`, whatever its figures have."""
        found = self.exact_verb(text)
        return found is not None and any(v.verb == found[0].verb and not v.needs_actor for v in self._all)

    def order(self, text: str, actor: Actor, line: int = 0) -> Order:
        *firsts, last = split(_ELSE, text, self.mask(text))
        word, _, rest = last.strip().partition(" ")
        special = self.exact_verb(last) is None and actor is not None
        goal = self._goal(fold(word), rest, actor) if special and fold(word) in _GOALS else None
        auto = fold(last) == AUTO
        intents = tuple(self.intent(part, actor) for part in (firsts if goal or auto else [*firsts, last]))
        aims = goal_aims(self._world, goal) if goal else tuple(self._aims(intents[-1:], actor))
        return Order(text=text, line=line, intents=intents, goal=goal, auto=auto, aims=aims)

    def _aims(self, intents: Sequence[Intent], actor: Actor) -> Iterator[Aim]:
        """The other pieces that these name, in full or by the start of a name that comes last."""
        others = [piece for piece in self._world.on_board() if piece is not actor and piece.group is None]
        words = [word for intent in intents for word in intent.words.split()]
        while words:
            for length in range(min(len(words), _LONGEST_NAME), 0, -1):
                phrase = " ".join(words[:length])
                named = [piece for piece in others if piece.handle == phrase] or called(unquoted(phrase), others)
                if not named and length == len(words) == 1 and len(phrase) > 2:
                    named = matches(phrase, others, Piece.names)
                if len(named) == 1:
                    yield Aim.at(named[0], phrase)
                    break
            del words[:length]

    def intent(self, text: str, actor: Actor) -> Intent:
        verb, words = self._verb(text.strip())
        words, answers = self.answers(words)
        return Intent(verb=verb.verb, actor=actor.handle if actor else None, words=words, answers=answers)

    def answers(self, text: str) -> tuple[str, dict[str, str]]:
        """Takes advance answers, such as `empower up to 3`, off the end of some words."""
        for topic in self._game.topics:
            spelled = r"[\s-]+".join(map(re.escape, fold(topic.name).split()))
            pattern = re.compile(rf"(.*)(?<!\S){spelled}\s+(.+)", re.IGNORECASE)
            if pattern.fullmatch(text) and (match := pattern.fullmatch(masked(text, self._given_names.spans(text)))):
                with suppress(Refusal):
                    policy = topic.read_policy(text[match.start(2) :])
                    words, earlier = self.answers(text[: match.end(1)].strip())
                    return words, earlier | {topic.name: policy}
        return text, {}

    def _verb(self, text: str) -> tuple[type[Offer[Any]], str]:
        if found := self.exact_verb(text):
            return found
        first, _, rest = text.partition(" ")
        if MOVE in self._verbs and fold(first) in PLACE_WORDS:
            return self._verbs[MOVE], text
        near = {self._verbs[word].verb for word in matches(first, self._verbs, lambda word: (word,))}
        if len(near) != 1 or len(first) < 3:
            raise UnknownVerb(first[:40], tuple(dict.fromkeys(verb.verb for verb in self._all)))
        return self._verbs[fold(near.pop())], rest.strip()

    def is_a_name(self, text: str) -> bool:
        return fold(unquoted(text)) in map(fold, self._world.state.given_names())

    def verb_named(self, word: str) -> type[Offer[Any]]:
        return self._verbs[fold(word)]

    def exact_verb(self, text: str) -> tuple[type[Offer[Any]], str] | None:
        words = text.split()
        for length in range(min(len(words), _LONGEST_VERB), 0, -1):
            if verb := self._verbs.get(fold(" ".join(words[:length]))):
                return verb, " ".join(words[length:])
        return None

    def _goal(self, kind: str, text: str, actor: Actor) -> Goal:
        others = [piece for piece in self._world.on_board() if actor is None or piece.id != actor.id]
        if kind == HEAD:
            sought = called(unquoted(text.removeprefix("to ")), others) if text.startswith("to ") else []
            target = sought[0].id if len(sought) == 1 else None
            return Goal(kind="head", target=target, place="" if target else text, text=f"{HEAD} {text}")
        written, text = text, unquoted(text)
        nearest = described(text, actor, others)
        friends = [piece for piece in others if kind == "follow" and actor and actor.is_ally_of(piece)]
        refuse_if_gone(text, self._world)
        fallen = [piece for piece in self._world.pieces() if piece.out and actor and actor.is_ally_of(piece)]
        if kind == "follow" and not called(text, friends) and (lost := called(text, fallen)):
            raise why_absent(self._world, lost[-1])
        piece = nearest[0] if nearest else find_candidate(text, called(text, friends) or others, self._world)
        return Goal(kind="fetch" if kind == "fetch" else "follow", target=piece.id, text=f"{kind} {written}")
