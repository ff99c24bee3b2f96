"""Telling talk and narration from orders. In the short syntax nothing is talk."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.model.refusals import Refusal, UnknownName
from rules.core.offers.refusals import UnknownVerb
from rules.core.orders.language.composing.addressing import Addresser
from rules.core.orders.language.english import fillers, links, nouns, objects
from rules.core.orders.language.english.verbs import FOCUSING, Sense
from rules.core.orders.language.lexing.kit import Sort
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.cues import Cues, cues_in
from rules.core.orders.language.parsing.subjects import CARRIED_ON, SPEAKER
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.things.description import Side, pieces_among
from rules.core.orders.language.words import phrase
from rules.core.orders.notices import NotUnderstood, TwoReadings, UnaddressedOrder

_LONGEST_TOPIC = 8
_RELATIVES = ("who", "that", "which", "whoever", "whatever", "he", "she", "they")
_BEGINS_AN_OBJECT = phrase(r"his|her|him|it|its|them|their|the")
_GOES_ON_TO_TELL = re.compile(r" (is|are|was|were|has|have|will|might|must|could|can|looks?|seems?)\b|['’]s ")


@dataclass(frozen=True)
class Colour:
    lexicon: Lexicon
    descriptions: Descriptions
    addresser: Addresser
    words_in_post: int

    def cues(self, clause: Clause) -> Cues:
        return cues_in(clause.rest, self.lexicon.kit, self.lexicon, self.descriptions)

    def is_colour(self, clause: Clause, cues: Cues) -> bool:
        if self._is_about_the_enemy(clause):
            return True
        if clause.heading or clause.conditions or clause.otherwise or clause.is_verbatim or _is_undecided(clause):
            return False
        if clause.sense is Sense.GESTURE:
            return not any(mention.sort is Sort.SPELL for mention in cues.kit)
        if clause.verb:
            return self._is_a_figure_of_speech(clause, cues)
        if clause.rest.match(links.STATEMENT) or clause.rest.match(links.NOT):
            return not cues.kit or clause.rest.first in ("'s", "has", "have")
        return self._is_chatter(clause, cues)

    def may_excuse(self, refusal: Refusal, clause: Clause, cues: Cues) -> bool:
        """Whether a clause that was refused could be talk after all, should there be orders beside it."""
        if _is_undecided(clause) or (clause.negated and isinstance(refusal, NotUnderstood)):
            return False
        is_for_nobody = isinstance(refusal, UnaddressedOrder) or (
            clause.who.fits(SPEAKER) and isinstance(refusal, NotUnderstood | UnknownName)
        )
        is_musing = clause.who.line == "we" and not (cues.things or cues.kit or cues.phrases)
        is_talk = is_for_nobody and (is_musing or self._is_only_prose(cues))
        is_a_plan = isinstance(refusal, UnaddressedOrder) and not cues.kit and _only_sets_out_a_plan(clause, cues)
        is_of_nobody_certain = isinstance(refusal, TwoReadings) and not (clause.verb or clause.heading)
        if is_of_nobody_certain and not _begins_an_order(clause, cues) and not _acts_on(clause, cues):
            return not (clause.otherwise or clause.conditions or self._is_in_a_list(clause))
        if is_a_plan or (is_a_statement(clause) and not (cues.kit or self._is_in_a_list(clause))):
            return not (clause.otherwise or (clause.conditions and clause.verb))
        is_meant_as_an_order = (
            self._is_in_a_list(clause) or clause.otherwise or clause.conditions or _acts_on(clause, cues)
        )
        return (is_talk or isinstance(refusal, UnknownVerb)) and not is_meant_as_an_order

    def _is_about_the_enemy(self, clause: Clause) -> bool:
        """`Their knights are going to charge` orders nothing."""
        found = self.descriptions.read(clause.who)
        if found is None or not _GOES_ON_TO_TELL.match(clause.who.typed_after):
            return False
        return found.side is Side.ENEMY or not any(map(self.lexicon.is_own, pieces_among(found.things)))

    def _is_a_figure_of_speech(self, clause: Clause, cues: Cues) -> bool:
        """A sentence for nobody, such as `hold my beer`, in a post that says more."""
        is_adrift = clause.chunk.opens_sentence and not (clause.names_a_figure or self.addresser.has_anybody)
        is_idle = self._is_only_prose(cues) or (clause.sense is Sense.STAY and not clause.holds)
        return is_adrift and is_idle and self.words_in_post > len(clause.words) + 1

    def _is_chatter(self, clause: Clause, cues: Cues) -> bool:
        """Words with neither a verb nor a figure, which do not begin as an order would."""
        if (clause.names_a_figure and not clause.who.fits(CARRIED_ON)) or self._is_in_a_list(clause):
            return False
        return not (_begins_an_order(clause, cues) or self.lexicon.is_an_answer(clause.rest)) and self.words_in_post > 2

    def _is_only_prose(self, cues: Cues) -> bool:
        has_unknown_words = not all(self.lexicon.is_known(token) for words in cues.prose for token in words)
        return has_unknown_words and not (cues.things or cues.kit)

    def _is_in_a_list(self, clause: Clause) -> bool:
        return clause.is_addressed_exactly and self.addresser.under_heading


def is_a_statement(clause: Clause) -> bool:
    """`The thugs are in a clump`, or `scanning it seems daft`."""
    verb, words = clause.verb, clause.chunk.words
    found = words.search(links.STATEMENT)
    if found is None or len(found.before) > _LONGEST_TOPIC or found.before.last in _RELATIVES:
        return False
    if verb is None:
        return found.words.line not in ("'s", "have") or not found.before or clause.who.line == "i"
    return not clause.who and verb.ends_in("ing") and verb.words.span < found.words.span


def may_be_what_it_came_for(clause: Clause, steps: Sequence[Step]) -> bool:
    """`Runs to Hob and blesses his sword`: after only moving, an unknown verb with an object is likely the deed."""
    has_only_moved = bool(steps) and all(step.is_a_move or step.is_a_journey for step in steps)
    is_a_deed = clause.verb is None and clause.rest[:1].said.endswith("s") and clause.rest[1:2].fits(_BEGINS_AN_OBJECT)
    return has_only_moved and is_a_deed and not clause.who and bool(clause.chunk.joints)


def _is_undecided(clause: Clause) -> bool:
    return clause.rest.search(fillers.UNDECIDED) is not None


def _only_sets_out_a_plan(clause: Clause, cues: Cues) -> bool:
    """`Time to get some treasure` or `Target: Orm`, before the orders that carry it out."""
    if clause.verb is None:
        return not _begins_an_order(clause, cues)
    is_bare = bool(cues.prose) and cues.prose[0][:1] == clause.rest[:1] and not _has_a_target(cues)
    is_a_noun = bool(cues.verbs) and cues.verbs[0].words[:1] == clause.rest[:1]  # `Fire gathers in my palm`
    return not clause.terse or is_bare or is_a_noun or clause.verb.words.first in FOCUSING


def _has_a_target(cues: Cues) -> bool:
    return any(each.first in ("at", "on", "to") for each in cues.phrases)


def _begins_an_order(clause: Clause, cues: Cues) -> bool:
    if cues.kit:
        return True
    return bool(cues.phrases) and (bool(cues.verbs) or cues.phrases[0].span[0] <= clause.rest[:2].span[1])


def _acts_on(clause: Clause, cues: Cues) -> bool:
    """Whether a figure's unknown verb has a spell in it, or a thing for its object, as in `hotwires the taxi`."""
    has_an_object = any(thing[:1] == clause.rest[1:2] and not thing.fits(nouns.THEMSELVES) for thing in cues.things)
    has_a_spell = any(each.sort is Sort.SPELL and each.words.said[0].isupper() for each in cues.kit)
    is_of_a_figure = clause.names_a_figure and not clause.who.fits(CARRIED_ON) and not clause.rest.match(objects.WITH)
    return (is_of_a_figure and has_an_object) or (bool(clause.who) and has_a_spell)
