"""What a chunk that says something becomes: a heading, a clause, or more of the last clause."""

from dataclasses import replace

from rules.core.orders.language.english import conditionals, fillers, links, nouns, objects
from rules.core.orders.language.english.verbs import FIGHTING, Sense
from rules.core.orders.language.lexing.tokens import is_speech
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.chunks import Chunk, Pause
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.continuing import continues, says_what_they_do
from rules.core.orders.language.parsing.heads import Head
from rules.core.orders.language.parsing.line import Line
from rules.core.orders.language.parsing.subjects import CARRIED_ON, SPEAKER
from rules.core.orders.language.words import Words, phrase

_COMMA = phrase(r",")
_AT_OR_ON = phrase(r"at|on|->")
_MAY_LIST_FRIENDS = (Sense.CAST, Sense.HEAL, Sense.GROUP, Sense.GUARD, Sense.HELP)
_LONGEST_HEADING = 4
_SO_IT_FAILS = (conditionals.IMPOSSIBLE, conditionals.TESTS["fallen"])


def say(line: Line, chunk: Chunk) -> None:
    if not chunk.words.after(links.AUXILIARIES):
        return
    if chunk.is_before_colon and chunk.words.said.endswith(")"):
        chunk = _without_gloss(line, chunk)
    head = line.heads.read(chunk.words, addressed=line.is_addressed)
    if _is_a_name_before_colon(line, chunk, head):
        _place(line, chunk, Head(chunk.words, None, chunk.words[:0], terse=True))
    elif who := _introduced(line, chunk):
        line.clauses.append(replace(Clause.heading_for(chunk, who), introduces=True))
    elif who := _who_spoke(line, chunk):
        line.remarks.append(chunk.typed)
        line.clauses.append(Clause.heading_for(chunk, who))
    elif (last := line.last_said) and _is_another_target(line, last, chunk, head):
        line.add(chunk, Head(chunk.words[:0], last.verb, line.heads.retargeted(last.rest, chunk.words)))
    elif last and _labels_its_target(line, last, chunk):
        last.rest, last.terse = last.rest + line.ahead.pop(0).words, False
    elif last and _labels_its_weapon(line, last, chunk):
        last.rest, last.terse = last.rest + chunk.words.reading("with") + line.ahead.pop(0).words, False
    elif _is_called_to(line, chunk, head):
        line.clauses[line.sentence].who = head.who
    elif _sets_the_scene(line, chunk, head) or (chunk.pause is Pause.COMMA and chunk.words.fits(objects.AT_THE_READY)):
        line.remarks.append(chunk.typed)
    else:
        _place(line, chunk, head)


def says_it_failed(condition: Chunk) -> bool:
    return condition.joints == ("if",) and condition.pause is Pause.NONE and condition.words.fits(conditionals.FAILING)


def _place(line: Line, chunk: Chunk, head: Head) -> None:
    last, following, before_colon = line.open, line.following, chunk.is_before_colon
    if head.preamble:
        line.remarks.append(head.preamble)
    if head.only_names and chunk.typed.search(fillers.TOO):
        line.add(chunk, head._replace(verb=Verb(Sense.SAME, chunk.words)))
    elif head.only_names and (before_colon or not last or says_what_they_do(line.ahead)):
        terse = head.terse and before_colon
        line.clauses.append(Clause.heading_for(chunk, head.who, terse=terse, grouped=line.grouped))
        line.grouped = False
    elif following and (before_colon or following.pause is Pause.DASH) and _only_spends(line, chunk):
        line.ahead[0] = replace(chunk, words=following.words + chunk.words, typed=chunk.typed + following.typed)
    elif before_colon and head.verb and head.who and following and line.heads.read(following.words).who:
        line.remarks.append(chunk.typed)  # `I shout: Wat, run`
    elif before_colon and head.verb and following and not following.opens_sentence:
        line.ahead[0] = chunk.joined(replace(following, link=following.link[:0]))  # `Shoot: the troll`
    elif before_colon and not (head.verb or head.who) and following and _is_of_somebody_named(line, following):
        line.remarks.append(chunk.typed)  # `On the left: Wat runs`
    elif before_colon and not (head.verb or last) and len(chunk.words) <= _LONGEST_HEADING:
        line.clauses.append(Clause.heading_for(chunk, chunk.typed, terse=True))  # An unknown name, refused later.
    elif last and not (line.waiting or line.otherwise) and continues(line.heads, last, chunk, head):
        line.extend(chunk)
    else:
        line.add(chunk, head)


def _is_of_somebody_named(line: Line, chunk: Chunk) -> bool:
    head = line.heads.read(chunk.words, addressed=True)
    return bool(head.who and (head.verb or head.rest)) and not head.who.fits(SPEAKER, CARRIED_ON)


def _only_spends(line: Line, chunk: Chunk) -> bool:
    """The `2 AP` of `2 AP: shoot`."""
    return not line.heads.lexicon.detail(chunk.words)[0]


def _without_gloss(line: Line, chunk: Chunk) -> Chunk:
    """A heading without what is in its brackets, unless that helps to say who."""
    bare = chunk.words.without(_COMMA)
    if line.heads.descriptions.read(bare):
        return replace(chunk, words=bare)
    name, *gloss = chunk.words.split(_COMMA)
    line.remarks += filter(None, gloss)
    return replace(chunk, words=name)


def _is_a_name_before_colon(line: Line, chunk: Chunk, head: Head) -> bool:
    following = line.following
    if chunk.opens_sentence and following and following.link.last in ("-", "->") and chunk.words.line == "rest":
        return True  # It is no verb in `Rest -> auto`.
    is_a_further_verb = head.verb and not head.who and line.open
    return chunk.is_before_colon and line.heads.subjects.is_subject(chunk.words) and not is_a_further_verb


def _introduced(line: Line, chunk: Chunk) -> Words | None:
    """The figure in `this is Wat` or `Wat here`."""
    follows_i = bool(line.clauses) and line.clauses[-1].words.line == "i"
    if follows_i and line.heads.subjects.is_subject(chunk.words, own=True):
        return chunk.words
    said = chunk.words.fullmatch(fillers.INTRODUCTION)
    if said is None:
        return None
    who = said["who"] or said["speaker"]
    is_everybody = who.fits(nouns.WHOLE_SIDE, nouns.EVERYONE_ELSE)
    return who if line.heads.subjects.is_subject(who, own=True) and not is_everybody else None


def _who_spoke(line: Line, chunk: Chunk) -> Words | None:
    """The figure in `"Mine," whispers Pia`."""
    who = chunk.words[1:]
    is_inverted = any(map(is_speech, chunk.link)) and chunk.words[:1].said.endswith(("s", "ed", "said"))
    verb = line.heads.lexicon.verb(chunk.words)
    is_only_speaking = verb is None or verb.sense is Sense.GESTURE
    return who if is_inverted and is_only_speaking and line.heads.subjects.is_subject(who, own=True) else None


def _labels_its_target(line: Line, last: Clause, chunk: Chunk) -> bool:
    """`Target: Orm`, below a spell or an attack that has none."""
    if not (chunk.words.line == "target" and chunk.is_before_colon and line.following):
        return False
    is_aimed = any(line.heads.descriptions.read(last.rest[at:]) for at in range(len(last.rest)))
    return last.sense in (*FIGHTING, Sense.CAST) and not is_aimed


def _labels_its_weapon(line: Line, last: Clause, chunk: Chunk) -> bool:
    is_a_label = chunk.words.line in ("weapon", "with") and chunk.is_before_colon and line.following is not None
    return is_a_label and last.sense in FIGHTING and not last.rest.search(objects.WITH)


def _is_called_to(line: Line, chunk: Chunk, head: Head) -> bool:
    """The `Wat` of `Charge the troll, Wat!`"""
    last, said = line.open, line.clauses[line.sentence :]
    if not (last and last.verb and head.only_names) or any(each.who for each in said) or chunk.joints:
        return False
    if chunk.pause is not Pause.COMMA or says_what_they_do(line.ahead) or line.heads.may_be_an_enemy(head.who):
        return False
    takes_friends = last.sense in _MAY_LIST_FRIENDS or last.is_verbatim or last.rest.search(objects.WITH)
    return not takes_friends and line.heads.descriptions.read(head.who) is not None


def _sets_the_scene(line: Line, chunk: Chunk, head: Head) -> bool:
    """The first words of `On the right, Wat advances`."""
    following = line.following
    if not chunk.opens_sentence or head.who or following is None or following.pause is not Pause.COMMA:
        return False
    if following.joints or head.verb or line.waiting:
        return False
    has_kit = any(line.heads.lexicon.kit.at(chunk.words[at:]) for at in range(len(chunk.words)))
    return not has_kit and _is_of_somebody_named(line, following)


def _is_another_target(line: Line, last: Clause, chunk: Chunk, head: Head) -> bool:
    """The `Hob` of `shoot Wat, or else Hob`. Nobody is shot at or charged for being a place to go."""
    following = line.following
    is_on_a_condition = following and following.is_conditional and ("or" in chunk.joints or says_it_failed(following))
    is_instead = line.otherwise or (is_on_a_condition and line.open)
    if head.verb or not (is_instead or any(each.words.fits(*_SO_IT_FAILS) for each in line.waiting)):
        return False
    found = line.heads.descriptions.read(chunk.words.after(_AT_OR_ON))
    return found is not None and (found.has_a_figure or last.sense not in FIGHTING)
