"""Whether a chunk is more of what came before it: of a clause, a new name, or a list of figures."""

from collections.abc import Sequence

from rules.core.geometry.place_grammar import PLACE_WORDS
from rules.core.orders.language.english import directions, links, objects
from rules.core.orders.language.english.verbs import MOVING, Sense
from rules.core.orders.language.lexing.kit import Sort
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.chunks import Chunk, Pause
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.heads import Head, Heads
from rules.core.orders.language.words import Words, phrase

_TAKES_A_LIST = phrase(r"with|between|via|group")
_ADDS_TO_THE_LAST = phrase(
    r"with|use|aim|target|at|\d\S*|twice|via|the|his|her|my|their|as|full|all|weight|level|from|for|landing|land|both"
    r"|self|spend|by"
)
_SENDS_IT = phrase(r"(\S+ )?(it|itself)( \S+)? (at|on|in|into|toward)")
_WHICH_ONE = phrase(r"the( \S+)? one")
_TAKES_A_WEAPON = (Sense.CHARGE, Sense.ATTACK, Sense.SHOOT, Sense.OWN)
_TAKES_A_SPELL = (Sense.ATTACK, Sense.SHOOT, Sense.ZAP)
_SAYS_HOW = ("use", "aim", "target")
_AIMS_A_SPELL = ("at", "on", "to", "toward")
_LISTING_JOINTS = ((), ("and",), ("or",))
_NEVER_LISTED = ("you", "he", "she", "who")


def continues(heads: Heads, last: Clause, chunk: Chunk, head: Head) -> bool:
    """Whether a chunk is more of the clause before it, and no order of its own."""
    if "then" in chunk.joints or last.conditions:
        return False
    is_manner = chunk.words.fits(directions.TWICE, directions.WHOLE_WAY, directions.LENGTH)
    is_manner = is_manner and (not chunk.joints or chunk.link.last == "but")
    if is_manner or not heads.lexicon.detail(chunk.words)[0].after(_ADDS_TO_THE_LAST):
        return True
    if chunk.joints == ("or",) and not head.verb and last.rest and heads.descriptions.read(chunk.words):
        return True  # It is a choice to be asked about, and no order of its own.
    if last.verb is None:
        return _continues_verbless(heads, last, chunk, head)
    is_unaimed = last.sense is Sense.CAST and not last.rest.search(objects.AT)
    if is_unaimed and chunk.joints == ("and",) and not head.verb and _carries_the_spell_home(heads, last, head):
        return True
    if head.verb:
        return not (head.who or chunk.joints) and _says_how(last, chunk, head.verb, head.rest)
    if chunk.words.match(_WHICH_ONE):
        return True
    owned = chunk.words.after(objects.POSSESSIVE)
    if not chunk.joints and last.verb.sense in _TAKES_A_WEAPON and (mention := heads.lexicon.kit.at(owned)):
        return mention.sort is Sort.WEAPON and len(owned) <= len(mention.words) + 1 and last.verb.order != "aim"
    return _is_more_of_the_object(heads, last, chunk, head)


def continues_a_name(heads: Heads, chunk: Chunk) -> bool:
    """Whether a chunk is more of what a verbatim verb takes, such as the new name `Salt and Pepper`."""
    if chunk.pause >= Pause.SEMICOLON or "then" in chunk.joints or "else" in chunk.joints or "," in chunk.link.said:
        return False
    verb = heads.read(chunk.words).verb
    return not (verb and (verb.own or chunk.pause is Pause.STOP))


def with_listed_subjects(heads: Heads, last: Clause | None, chunk: Chunk, ahead: Sequence[Chunk]) -> tuple[Chunk, int]:
    """Joins `Wat`, `Hob` and `Ulla move north`, unless the first belong to `last`. Says how many `ahead` it took."""
    if not chunk.words or (last and _ends_a_list(heads, last, chunk)):
        return chunk, 0
    whole, taken = chunk, 0
    for following in ahead:
        if not (_is_listed(heads, following, whole) and _ends_in_a_subject(heads, whole, is_first=last is None)):
            break
        whole, taken = whole.joined(following), taken + 1
    head = heads.read(whole.words)
    are_objects = last and last.verb and head.only_names and not says_what_they_do(ahead[taken:])
    return (whole, taken) if head.who and not are_objects else (chunk, 0)


def says_what_they_do(ahead: Sequence[Chunk]) -> bool:
    """Whether the next of these goes on to say what some figures just named do."""
    if not ahead or ahead[0].opens_sentence:
        return False
    return not ahead[0].joints or (ahead[0].joints == ("then",) and ahead[0].pause is Pause.NONE)


def _continues_verbless(heads: Heads, last: Clause, chunk: Chunk, head: Head) -> bool:
    """`Between Wat` goes on with `and Hob`, and `Bone Dart` with its target."""
    if last.rest.search(directions.RELATIONS["between"]) and not last.rest.search(links.AND):
        return chunk.joints == ("and",)
    if chunk.joints == ("and",) and _carries_the_spell_home(heads, last, head):
        return True
    starts = range(len(last.rest) if chunk.words.first in _AIMS_A_SPELL else 1)
    has_kit = any(heads.lexicon.kit.at(last.rest[at:]) for at in starts)
    return has_kit and not (head.verb or chunk.joints or (head.who and head.rest))


def _carries_the_spell_home(heads: Heads, last: Clause, head: Head) -> bool:
    """`Mutters the words of Bone Dart and sends it at Orm`"""
    mentions = filter(None, (heads.lexicon.kit.at(last.rest[at:]) for at in range(len(last.rest))))
    return not head.who and bool(head.rest.match(_SENDS_IT)) and any(each.sort is Sort.SPELL for each in mentions)


def _says_how(last: Clause, chunk: Chunk, verb: Verb, rest: Words) -> bool:
    """`Zap him, Bone Dart`, or `shoot, aiming at the troll`."""
    if verb.spell and not rest:
        return last.sense in _TAKES_A_SPELL
    is_gerund = chunk.words.tokens[0].text.endswith("ing")
    return verb.words.line in _SAYS_HOW and (is_gerund or not last.rest.search(objects.AT))


def _is_more_of_the_object(heads: Heads, last: Clause, chunk: Chunk, head: Head) -> bool:
    words, takes_a_list = chunk.words, last.rest.search(_TAKES_A_LIST)
    if heads.lexicon.is_an_answer(words) or (head.who and head.rest and not takes_a_list):
        return False
    if last.sense in MOVING and not chunk.joints and words.match(directions.RELATIONS["via"]):
        return True
    if words.first in PLACE_WORDS and words.first != "via":
        is_aim = last.sense is Sense.CAST and (words.first in _AIMS_A_SPELL or not last.terse)
        is_a_move_of_its_own = last.terse and not (last.verb and last.verb.spell)
        return (last.sense in MOVING or is_aim) and not (is_a_move_of_its_own or chunk.joints)
    is_a_thing = heads.descriptions.read(words) is not None
    if chunk.joints:
        return bool(last.terse or head.who or is_a_thing or takes_a_list)
    is_its_object = is_a_thing and _wants_an_object(heads.lexicon, last)
    return bool(head.who or is_its_object or words.match(_ADDS_TO_THE_LAST) or words.match(links.EXCEPT))


def _wants_an_object(lexicon: Lexicon, clause: Clause) -> bool:
    is_cast = clause.verb is not None and (clause.verb.spell or clause.verb.sense is Sense.CAST)
    return is_cast or not lexicon.detail(clause.rest)[0].after(objects.AT)


def _ends_a_list(heads: Heads, last: Clause, chunk: Chunk) -> bool:
    """The `and Hob` of `group with Wat and Hob`."""
    if last.verb is None or chunk.joints != ("and",) or chunk.pause is not Pause.NONE:
        return False
    return bool((last.verb.words + last.rest).search(_TAKES_A_LIST)) and not heads.read(chunk.words).verb


def _ends_in_a_subject(heads: Heads, chunk: Chunk, *, is_first: bool) -> bool:
    head = heads.read(chunk.words)
    if head.who:
        return not head.rest and (head.verb is None or head.who.span > head.verb.words.span)
    return is_first and head.verb is not None and heads.subjects.is_subject(head.rest)


def _is_listed(heads: Heads, chunk: Chunk, before: Chunk) -> bool:
    """Whether a chunk begins with one more figure for a list."""
    if before.words.line == "i" and not chunk.joints:
        return False  # `I, Maud, ...`
    if chunk.pause > Pause.COMMA or chunk.joints not in _LISTING_JOINTS or chunk.answer:
        return False
    if chunk.words.match(links.EXCEPT) and not before.words.search(links.EXCEPT):
        return heads.subjects.is_subject(before.words + chunk.words)
    if chunk.joints and chunk.words.first.isdecimal() and before.words.said[-1].isdecimal():
        return True
    who = heads.read(chunk.words, addressed=True).who
    begins_anew = who.first in _NEVER_LISTED or (who.first == "i" and (not chunk.joints or chunk.pause is Pause.COMMA))
    return bool(who) and who.span[0] == chunk.words.span[0] and not begins_anew
