"""What one clause adds to one figure's orders."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rules.core.geometry.place_grammar import PLACE_WORDS
from rules.core.geometry.place_refusals import UnreadablePlace
from rules.core.geometry.places import Route, fault_in
from rules.core.model.base import Syntax
from rules.core.model.lazy import lazy
from rules.core.model.refusals import AmbiguousName, NearName, OutOfRange, Refusal, UnknownName
from rules.core.offers.binding import Bound
from rules.core.offers.naming import PieceLandmarks
from rules.core.offers.offer import DONE, MOVE
from rules.core.offers.refusals import MissingArgument, NothingToChoose, NotOnBoard, UnexpectedWords, UnknownVerb
from rules.core.orders.language import english
from rules.core.orders.language.clauses import Clause
from rules.core.orders.language.cues import cues_in
from rules.core.orders.language.deeds import Deeds
from rules.core.orders.language.descriptions import Descriptions, Side
from rules.core.orders.language.gist import Attempt, Gist
from rules.core.orders.language.kit import Kit, Sort
from rules.core.orders.language.lexicon import CAST, Lexicon, Verb
from rules.core.orders.language.moves import Moves
from rules.core.orders.language.pointing import Pointer
from rules.core.orders.language.script import Script, Step
from rules.core.orders.language.verbs import MOVING, Sense
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.phrases import AUTO, HEAD
from rules.core.orders.queue import IF_POSSIBLE
from rules.core.state.pieces import Piece

HOLD: Syntax = "hold"
_GOALS = ("fetch", "follow")
_ONLY_IN_PLAIN_WORDS = phrase(
    rf"{english.HIS}|the(?! rest| nearest)|an?(?= \S)|that|him|it|them|me|(him|her|it|my)?self|whoever|anyone|both|same"
    r"|(?<!nearest )enemy|wounded|weakest|->"
)
_MISREADINGS = (MissingArgument, UnexpectedWords, UnknownName, UnknownVerb, UnreadablePlace)
_TWO_TIMES = phrase(r"twice|2 time|x ?2")
_AS_IT_STANDS = (Sense.MOVE, Sense.SHOOT, Sense.CAST, Sense.OWN, Sense.GROUP)
_STARTS_A_PLACE = phrase(
    r"to|into|in|toward|away|within|on|onto|off|via|behind|between|beside|next|near|up|down|out|at|->|\d\S*|\D{1,2}\d+"
    r"|forward|back|left|right|north\S*|south\S*|east|west|[ns]?[ew]?"
)


def as_typed(clause: Clause) -> Syntax:
    """A clause's order in the player's own words, for the short syntax to read."""
    typed, verb = clause.chunk.typed, clause.verb
    if verb is None:
        return clause.rest.said
    if verb.is_verbatim and verb.own and verb.own.takes_new_name:
        rest = typed.source[verb.words.span[1] : typed.span[1]].strip().lstrip("*`")
    else:
        rest = clause.rest.said
    is_exact = verb.words.said.lower() == verb.order or not verb.order
    return f"{verb.words.said if is_exact else verb.order} {rest}".strip()


def holds(clause: Clause) -> bool:
    """Whether a clause only says to stay where one is."""
    verb = clause.verb
    if verb is None or (verb.own and verb.own.verb != DONE):
        return False
    return (verb.sense is Sense.STAY or verb.own is not None) and not clause.rest.without(english.IN_PLACE)


def is_short_syntax(clause: Clause, descriptions: Descriptions | None = None) -> bool:
    """Whether a clause can be left for the game to read. With `descriptions`, a word such as `thug` needs reading."""
    verb, rest = clause.verb, clause.rest
    if verb and verb.is_verbatim:
        return True
    if not clause.terse or clause.negated or rest.search(_ONLY_IN_PLAIN_WORDS) or verb is None:
        return False
    if descriptions and any(
        descriptions.is_a_sort(rest[at : at + 1]) and rest[:at].last not in ("nearest", "enemy") and not token.glued
        for at, token in enumerate(rest)
    ):
        return False
    if verb.own is None:
        return verb.words.line in _GOALS and bool(rest)
    if verb.own.verb == DONE and rest:
        return False
    return (
        verb.sense in _AS_IT_STANDS
        or (verb.words.line == verb.own.verb and verb.sense is not Sense.RUN)
        or (holds(clause) and not rest)
    )


@dataclass(frozen=True)
class Interpreter:
    script: Script
    pointer: Pointer
    lexicon: Lexicon

    def steps(self, clause: Clause, following: Clause | None) -> list[Step]:
        """Word for word if that can be done, and else by the clause's cues."""
        words, detail = self.lexicon.detail(clause.rest)
        verb = clause.verb or self._implied_verb(words)
        if verb and (
            self._is_exact_with_details(clause)
            if len(words) < len(clause.rest)
            else self._is_exact(clause, verb, following)
        ):
            return [Step(as_typed(clause))]
        twice = None if verb and verb.sense in MOVING else words.search(_TWO_TIMES)
        words = twice.before + twice.rest if twice else words
        read = partial(self._exactly, following=following)
        is_spoken = verb is not None and verb.sense is not Sense.GESTURE
        steps = self._tried(
            lambda: read(verb, words) if verb and is_spoken else [Step(as_typed(clause), is_unread=True)]
        )
        if isinstance(steps, Refusal) and not (
            clause.is_addressed_exactly and verb and verb.own and verb.own.verb == verb.words.line
        ):
            steps = self._by_its_cues(verb if clause.verb else None, words, read) or steps
        if isinstance(steps, Refusal):
            if clause.is_addressed_exactly and verb and verb.own and not clause.rest.search(_ONLY_IN_PLAIN_WORDS):
                return [Step(as_typed(clause))]
            raise steps
        if detail and steps[-1].order.startswith("fetch "):
            name = steps[-1].order.removeprefix("fetch ")
            steps[-1:] = [Step(f"{HEAD} to {name}"), replace(steps[-1], order=f"{self.script.game.fetch_verb} {name}")]
        if detail and steps[-1].place and steps[-1].order.startswith(f"{HEAD} "):
            steps[-1] = replace(steps[-1], order=f"{MOVE} {steps[-1].place.text()}", place=None)
        order, joint, rest = steps[-1].order.partition(" else ")
        if detail and not self.script.order(steps[-1]).intents:
            raise NotUnderstood(clause.rest.quoted)
        return [
            *steps[:-1],
            *[replace(steps[-1], order=f"{order} {detail}".strip() + joint + rest)] * (2 if twice else 1),
        ]

    def _tried(self, attempt: Attempt) -> list[Step] | Refusal:
        """Some steps, or why they are not what the words say. What is merely illegal is left for the preview."""
        named, remarks = [*self.pointer.named], [*self.pointer.remarks]
        try:
            steps = attempt()
            orders = [self.script.order(step) for step in steps]
            result = self.script.attempt(steps[0].order) if orders[0].intents and not orders[0].goal else None
            is_misread = isinstance(result, _MISREADINGS) and not (isinstance(result, UnknownName) and steps[0].target)
            is_a_prelude = steps[0].order == MOVE
            if not isinstance(result, Refusal) or is_a_prelude or not (is_misread or steps[0].is_unread):
                return steps
        except (NotUnderstood, UnknownVerb, UnknownName, MissingArgument) as refusal:
            result = refusal
        self.pointer.named[:], self.pointer.remarks[:] = named, remarks
        return result

    def _by_its_cues(self, verb: Verb | None, words: Words, read: Callable[[Verb, Words], list[Step]]) -> list[Step]:
        deeds = self._deeds
        whole = verb.words + words if verb and verb.spell else words
        cues = cues_in(whole, deeds.kit, self.lexicon, self.pointer.descriptions)
        for attempt in (
            Gist(deeds, verb.words + words if verb else words, read).attempts(verb, whole, cues)
            if cues.are_safe
            else ()
        ):
            if not isinstance(steps := self._tried(attempt), Refusal):
                self.pointer.remarks.extend(each.quoted for each in cues.prose or [words])
                return steps
        return []

    @lazy
    def _deeds(self) -> Deeds:
        kit = Kit(self.script.view, self.lexicon.book, [self.pointer.actor])
        return Deeds(self.script, self.pointer, Moves(self.script, self.pointer), kit)

    def _exactly(self, verb: Verb, words: Words, following: Clause | None) -> list[Step]:
        deeds = self._deeds
        mention = (
            deeds.kit.at(verb.words, may_be_cut=False)
            if verb.sense in (Sense.GUARD, Sense.CAST) or verb.spell
            else None
        )
        if (
            mention
            and mention.sort is Sort.SPELL
            and (verb.spell or not words.after(phrase(r"up|(him|her|my)self")))
            and verb.sense is not Sense.HEAL
        ):
            return deeds.use(CAST, words.after(phrase(r"up(?! \d)")), mention.names[0])
        if verb.spell and verb.sense is Sense.CAST:
            return deeds.use(CAST, verb.words + words)
        if verb.sense is Sense.STAY:
            return self._staying(words, deeds, deeds.moves)
        if verb.sense in MOVING:
            return self._going(verb, words, following, deeds, deeds.moves)
        return self._doing(verb, words, deeds)

    def _doing(self, verb: Verb, words: Words, deeds: Deeds) -> list[Step]:
        match verb.sense:
            case Sense.CHARGE | Sense.ATTACK | Sense.SHOOT | Sense.ZAP:
                return deeds.attack(verb.sense, verb.words, words)
            case Sense.CAST:
                return deeds.use(CAST, words)
            case Sense.HEAL:
                return deeds.heal(verb.words, words)
            case Sense.FETCH:
                return deeds.fetch(words)
            case Sense.GUARD:
                return deeds.guard(words)
            case Sense.GROUP:
                return deeds.group(words)
            case Sense.HELP:
                return deeds.help(words)
            case Sense.AUTO:
                return [Step(AUTO)]
        steps = deeds.own(verb.order, words)
        # Nobody means to be stopped by `reload and shoot` when already loaded.
        is_needless = verb.own and verb.own.verb == "reload" and not self.script.allows(steps[0].order)
        return [replace(steps[0], when=IF_POSSIBLE)] if is_needless else steps

    def _going(self, verb: Verb, words: Words, following: Clause | None, deeds: Deeds, moves: Moves) -> list[Step]:
        sought = words.match(phrase(r"for"))
        found = self.pointer.descriptions.read(sought.rest) if sought else None
        if sought and found and all(isinstance(each, Piece) for each in found.things):
            return deeds.fetch(sought.rest)
        is_hostile = (
            following and following.verb and not following.who and following.verb.sense in (Sense.ATTACK, Sense.CHARGE)
        )
        aimed = (
            words if words.first == "into" else at.words + at.rest if (at := words.search(phrase(r"at"))) else words[:0]
        )
        rushed = self.pointer.descriptions.read(aimed[1:])
        if (
            rushed
            and not rushed.is_generic
            and any(map(self.pointer.chooser.is_enemy, rushed.things))
            and verb.sense is not Sense.APPROACH
        ):
            return deeds.attack(Sense.CHARGE, verb.words, aimed)
        return moves.going(
            verb.sense, words, Side.ENEMY if is_hostile else Side.EITHER, hurrying=verb.words.first == "run"
        )

    def _staying(self, words: Words, deeds: Deeds, moves: Moves) -> list[Step]:
        if words.fullmatch(english.HOLDING_FIRE) or not words.without(english.IN_PLACE):
            return [Step(HOLD)]
        if words.after(english.IN_PLACE).match(english.RELATIONS["beside"]) and self.pointer.points(words[-1:]):
            found = words.search(english.RELATIONS["beside"])
            return deeds.guard(found.rest if found else words)
        if words.first in ("to", "into", "toward", "for") or (
            words.first == "on" and not self.pointer.points(words[1:])
        ):
            raise NotUnderstood(words.quoted)
        steps = moves.going(Sense.MOVE, words.after(phrase(r"put|still|there|back|hidden|safe|position|steady")))
        first = self.script.attempt(steps[0].order.replace(f"{HEAD} ", f"{MOVE} ", 1))
        route = first.arguments.first(Route) if isinstance(first, Bound) else None
        is_there = route is None or route.path.length < self.script.view.board.square
        return [Step(HOLD)] if is_there and not isinstance(steps[0].target, Piece) else steps

    def _implied_verb(self, words: Words) -> Verb | None:
        """`Wat to the tower` is a move, and `Wat on the troll` an attack."""
        found = self.pointer.descriptions.read(words[1:] if words.first in ("on", "->", "at", "into") else words)
        if found and any(map(self.pointer.chooser.is_enemy, found.things)):
            return Verb(Sense.CHARGE if words.first == "into" else Sense.ATTACK, words[:0])
        token = self.pointer.descriptions.read(words)
        is_token = token is not None and not any(isinstance(each, Piece) and each.team for each in token.things)
        sense = Sense.RUN if words.match(english.TWICE) else Sense.MOVE
        return (
            Verb(sense, words[:0]) if words.match(_STARTS_A_PLACE) or words.match(english.TWICE) or is_token else None
        )

    def _is_exact(self, clause: Clause, verb: Verb, following: Clause | None) -> bool:
        actor, view = self.pointer.actor, self.script.view
        if verb.own and verb.own.verb == self.script.game.phrasebook.crawl:
            return clause.terse and self._is_a_crawl(clause, following)
        goes = verb.sense in MOVING and (
            clause.verb is None or (verb.own is not None and verb.sense is not Sense.CLIMB)
        )
        if goes or (verb.sense in (Sense.COVER, Sense.HIDE) and len(verb.words) == 1):
            text = self.lexicon.phrases.answers(clause.rest.said if goes else f"{verb.words.said} {clause.rest.said}")[
                0
            ]

            is_plain = (clause.rest.search(_ONLY_IN_PLAIN_WORDS) and " edge" not in text) or clause.rest.line == "up"
            fault = fault_in(text, view.board, actor.body, PieceLandmarks(view, actor))
            known = fault is None or (clause.is_addressed_exactly and isinstance(fault, NearName | NotOnBoard))
            return (
                clause.terse
                and known
                and not is_plain
                and (clause.verb is not None or clause.rest.first in PLACE_WORDS)
            )
        is_the_verb = clause.is_addressed_exactly and verb.own is not None and verb.own.verb == verb.words.line
        if is_the_verb and is_short_syntax(clause) and verb.sense not in MOVING:
            result = self.script.attempt(as_typed(clause))
            is_an_errand = verb.sense is Sense.FETCH and not (self.script.steps or self.script.is_for_now)
            return not isinstance(result, (AmbiguousName, *_MISREADINGS, *[OutOfRange] * is_an_errand))
        if clause.verb and is_short_syntax(clause, self.pointer.descriptions):
            return verb.own is None or verb.is_verbatim or self._is_as_meant(clause, verb)
        is_alias = clause.terse and verb.own is not None and verb.sense in (Sense.ATTACK, Sense.FETCH, Sense.HEAL)
        return is_alias and not clause.rest.search(_ONLY_IN_PLAIN_WORDS) and self.script.allows(as_typed(clause))

    def _is_exact_with_details(self, clause: Clause) -> bool:
        is_the_verb = clause.verb is not None and clause.verb.own is not None
        return clause.terse and is_the_verb and self.script.allows(as_typed(clause))

    def _is_as_meant(self, clause: Clause, verb: Verb) -> bool:
        """Whether what looks like the short syntax is that. `Scout scan B` from afar means going there first."""
        result = self.script.attempt(as_typed(clause))
        is_afar = isinstance(result, OutOfRange) and not self.script.steps and verb.sense is not Sense.SHOOT

        return not (is_afar or isinstance(result, (*_MISREADINGS, AmbiguousName, NothingToChoose)))

    def _is_a_crawl(self, clause: Clause, following: Clause | None) -> bool:
        """Whether `run` is the game's slow but sure move: it is all that the figure does, and no shorter than a walk."""
        if clause.verb and len(clause.verb.words) > 1 and clause.rest:
            return True
        if self.script.steps or (following and not following.who) or not clause.rest:
            return False
        ways = [self.script.attempt(order) for order in (as_typed(clause), f"{MOVE} {clause.rest.said}")]
        run, walk = (
            route.path.length if isinstance(way, Bound) and (route := way.arguments.first(Route)) else -1
            for way in ways
        )
        return run >= max(0, walk - self.script.view.board.inch / 10)
