"""Whether a clause is already in the short syntax, and so is for the game to read as it stands.

`is_short_syntax` goes by the words alone. `means_as_typed` also tries them on the board.
"""

from rules.core.geometry.place_grammar import PLACE_WORDS
from rules.core.geometry.place_refusals import UnreadablePlace
from rules.core.geometry.places import fault_in
from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.model.refusals import AmbiguousName, NearName, OutOfRange, Refusal, UnknownName
from rules.core.offers.naming import PieceLandmarks
from rules.core.offers.offer import DONE, MOVE
from rules.core.offers.refusals import MissingArgument, NothingToChoose, NotOnBoard, UnexpectedWords, UnknownVerb
from rules.core.orders.language.english.grammar import HIS
from rules.core.orders.language.english.verbs import MOVING, Sense
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.script import Script
from rules.core.orders.language.steps.step import FETCH, FOLLOW
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.words import Words, phrase

MISREADINGS = (MissingArgument, UnexpectedWords, UnknownName, UnknownVerb, UnreadablePlace)
"""The refusals which suggest that the words were misread, and not that the order is illegal."""
_ONLY_IN_PLAIN_WORDS = phrase(
    rf"{HIS}|the(?! rest| nearest)|an?(?= \S)|that|him|it|them|me|(him|her|it|my)?self|whoever|anyone|both|same"
    r"|(?<!nearest )enemy|wounded|weakest|->"
)
_NO_PLACES = ("up", "in", "over")
"""The short syntax would take `in` for the infantryman."""
_BEFORE_A_SORT = ("nearest", "enemy")
_AS_IT_STANDS = (Sense.MOVE, Sense.SHOOT, Sense.CAST, Sense.OWN, Sense.GROUP)
_GOOD_AS_AN_ALIAS = (Sense.ATTACK, Sense.FETCH, Sense.HEAL)


def as_typed(clause: Clause) -> Syntax:
    """A clause's order in the player's own words, for the short syntax to read."""
    typed, verb, rest = clause.chunk.typed, clause.verb, clause.rest.said
    if verb is None:
        return rest
    if verb.is_verbatim and verb.own and verb.own.takes_new_name:
        rest = typed.source[verb.words.span[1] : typed.span[1]].strip().lstrip("*`")
    is_exact = verb.words.said.lower() == verb.order or not verb.order
    return f"{verb.words.said if is_exact else verb.order} {rest}".strip()


def has_plain_words(clause: Clause) -> bool:
    return clause.rest.search(_ONLY_IN_PLAIN_WORDS) is not None


def is_short_syntax(clause: Clause, descriptions: Descriptions | None = None) -> bool:
    """With `descriptions`, a word such as `thug` needs reading."""
    verb, rest = clause.verb, clause.rest
    if clause.is_verbatim:
        return True
    if verb is None or not clause.terse or clause.negated or has_plain_words(clause):
        return False
    if descriptions and _names_a_sort(rest, descriptions):
        return False
    if verb.own is None:
        return verb.words.line in (FETCH, FOLLOW) and bool(rest)
    if verb.stands_for(DONE):
        return not rest
    return verb.sense in _AS_IT_STANDS or (verb.is_canonical and verb.sense is not Sense.RUN)


def is_formal(clause: Clause) -> bool:
    """Whether it is addressed as the short syntax is, and gives a verb of the game's by its proper name."""
    return clause.is_addressed_exactly and clause.verb is not None and clause.verb.is_canonical


def means_as_typed(scene: Scene, clause: Clause, verb: Verb, following: Clause | None) -> bool:
    """`verb` is the clause's own, or else the one that it implies."""
    if verb.stands_for(scene.book.crawl):
        return clause.terse and _is_a_crawl(scene.script, clause, following)
    if verb.sense in MOVING and (clause.verb is None or (verb.own and verb.sense is not Sense.CLIMB)):
        return not _only_sets_off(clause, following) and _is_a_typed_place(scene, clause, clause.rest.said)
    if verb.sense in (Sense.COVER, Sense.HIDE) and len(verb.words) == 1:
        return _is_a_typed_place(scene, clause, f"{verb.words.said} {clause.rest.said}")
    if is_formal(clause) and is_short_syntax(clause) and verb.sense not in MOVING:
        return _formal_order_stands(scene.script, clause)
    if is_short_syntax(clause, scene.pointer.descriptions):
        return verb.own is None or verb.is_verbatim or _informal_order_stands(scene.script, clause)
    return verb.sense in _GOOD_AS_AN_ALIAS and not has_plain_words(clause) and works_as_typed(scene.script, clause)


def works_as_typed(script: Script, clause: Clause) -> bool:
    return bool(clause.terse and clause.verb and clause.verb.own) and script.allows(as_typed(clause))


def _names_a_sort(words: Words, descriptions: Descriptions) -> bool:
    return any(
        descriptions.is_a_sort(words[at : at + 1]) and words[:at].last not in _BEFORE_A_SORT and not token.glued
        for at, token in enumerate(words)
    )


def _only_sets_off(clause: Clause, following: Clause | None) -> bool:
    """`Go back and get it`, where the next clause may say where to."""
    if following is None or following.who or following.chunk.joints != ("and",):
        return False
    return clause.rest.line == "back" and not (is_formal(clause) and is_short_syntax(following))


def _is_a_typed_place(scene: Scene, clause: Clause, said: str) -> bool:
    view, (text, _) = scene.script.view, scene.script.phrases.answers(said)
    is_plain = (has_plain_words(clause) and " edge" not in text) or clause.rest.line in _NO_PLACES
    if is_plain or not clause.terse or not (clause.verb or clause.rest.first in PLACE_WORDS):
        return False
    fault = fault_in(text, view.board, scene.actor.body, PieceLandmarks(view, scene.actor))
    return fault is None or (clause.is_addressed_exactly and isinstance(fault, NearName | NotOnBoard))


def _formal_order_stands(script: Script, clause: Clause) -> bool:
    """Even if it is illegal, except that to pick up a far-off token first thing is to go and fetch it."""
    result = script.attempt(as_typed(clause))
    if isinstance(result, OutOfRange) and clause.sense is Sense.FETCH and not (script.steps or script.is_for_now):
        return False
    if isinstance(result, UnknownName) and _is_missing_gear(script, clause, result.text):
        return True  # It has no such thing, and another is not to be used instead.
    return not isinstance(result, (*MISREADINGS, AmbiguousName))


def _is_missing_gear(script: Script, clause: Clause, name: str) -> bool:
    is_its_means = fold(clause.rest.said).endswith(f"with {fold(name)}")
    return is_its_means and any(fold(entry.name) == fold(name) for entry in script.view.content.entries)


def _informal_order_stands(script: Script, clause: Clause) -> bool:
    """`Scout scan B` from afar means going there first."""
    result = script.attempt(as_typed(clause))
    is_a_fetch = clause.verb is not None and clause.verb.stands_for(script.game.fetch_verb) and bool(clause.rest)
    is_afar = (
        isinstance(result, Refusal if is_a_fetch else OutOfRange)
        and not script.steps
        and clause.sense is not Sense.SHOOT
    )
    return not (is_afar or isinstance(result, (*MISREADINGS, AmbiguousName, NothingToChoose)))


def _is_a_crawl(script: Script, clause: Clause, following: Clause | None) -> bool:
    """Whether `run` is the game's slow but sure move: it is all that the figure does, and no shorter than a walk."""
    if clause.verb and len(clause.verb.words) > 1 and clause.rest:
        return True
    if script.steps or (following and not following.who) or not clause.rest:
        return False
    run, walk = script.route(as_typed(clause)), script.route(f"{MOVE} {clause.rest.said}")
    return run is not None and (walk is None or run.path.length >= walk.path.length - script.view.board.inch / 10)
