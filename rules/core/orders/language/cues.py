"""The words of a clause that mean something to the game, picked out from the prose around them."""

from dataclasses import dataclass, field

from rules.core.orders.language import english
from rules.core.orders.language.descriptions import Descriptions
from rules.core.orders.language.kit import Kit, Mention
from rules.core.orders.language.lexicon import Lexicon, Verb
from rules.core.orders.language.verbs import Sense
from rules.core.orders.language.words import Words, phrase

_WAYS = (
    *(english.INTO_COVER, english.OUT_OF_SIGHT, english.INTO_RANGE, english.TWICE, english.A_LITTLE, english.MIDDLE),
    phrase(r"(off|out)( of)? the (board|table|map)|home|\D{1,2}\d{1,2}|within|nearest"),
)
_PREPOSITIONS = (english.SIDE_OF, *english.RELATIONS.values(), phrase(r"and|of|over|against"))
_PRONOUN = phrase(
    r"him|her(?! [a-z])|her(?= (with|and|at|to|in|up|off|down) )|it|them|me|(him|her|it|my|them)(self|selves)|self"
)
_PART_OF_IT = phrase(r"'s \S+")
_OF_THE = phrase(r"(the|his|her|my|their|its) \S+ of")
_TURNS_THE_SENSE = phrase(rf"{english.NEGATION.pattern}|never|without|or|except|\d\S*|than|(that|who) move")
_SAYS_LITTLE = (Sense.GESTURE, Sense.STAY, Sense.SAME, Sense.AUTO, Sense.HELP)


@dataclass
class Cues:
    kit: list[Mention] = field(default_factory=list)
    verbs: list[Verb] = field(default_factory=list)
    things: list[Words] = field(default_factory=list)
    phrases: list[Words] = field(default_factory=list)
    """Each thing with its preposition, and each direction or distance, in order."""
    prose: list[Words] = field(default_factory=list)
    """The runs of words that are none of these."""
    is_armed: bool = False
    """Some weapon is spoken of, whether or not the figure has one of that name."""

    @property
    def are_safe(self) -> bool:
        """Whether nothing in the prose, such as `not` or a number, could change what the rest means."""
        return not any(words.search(_TURNS_THE_SENSE) for words in self.prose)

    def __bool__(self) -> bool:
        return bool(self.kit or self.verbs or self.phrases)


def cues_in(words: Words, kit: Kit, lexicon: Lexicon, descriptions: Descriptions) -> Cues:
    cues, prose, at = Cues(), words[:0], 0
    while rest := words[at:]:
        found = _cue(cues, words[:at], rest, kit, lexicon, descriptions)
        if found:
            cues.prose += [prose] * bool(prose)
        cues.is_armed |= not found and bool(rest[:1].fullmatch(english.ANY_WEAPON))
        prose, at = words[:0] if found else prose + rest[:1], at + (found or 1)
    cues.prose += [prose] * bool(prose)
    return cues


def _cue(cues: Cues, before: Words, words: Words, kit: Kit, lexicon: Lexicon, descriptions: Descriptions) -> int:
    """Notes the cue that these words begin with, and says how long it is."""
    mention = kit.at(words, may_be_cut=not lexicon.is_known(words.tokens[0]))
    owned = (
        words.after(english.POSSESSIVE)
        if words.first not in ("the", "that", "their") or not _thing(words, descriptions)
        else words
    )
    if (
        not mention
        and owned
        and len(owned) < len(words)
        and kit.at(owned, may_be_cut=False)
        and before.last not in ("at", "on")
    ):
        return 0
    lead = next(
        (found.words for each in _PREPOSITIONS if (found := words.match(each)) and _object(found.rest, descriptions)),
        words[:0],
    )
    thing = _object(words[len(lead) :], descriptions)
    is_owned = before[-1:].fullmatch(english.POSSESSIVE) or not before
    if mention and (
        len(mention.words) > len(thing) or (is_owned and not cues.kit and len(mention.words) == len(thing))
    ):
        cues.kit.append(mention)
        return len(mention.words)
    if (way := _way(words)) and len(way) > (len(lead + thing) if descriptions.is_a_name(thing) else 0):
        cues.phrases.append(way)
        return len(way)
    if thing and not (lead.first == "with" and kit.at(words[1:].after(english.POSSESSIVE), may_be_cut=False)):
        named = thing.after(_OF_THE) if not descriptions.read(thing) else thing
        cues.things.append(named)
        cues.phrases.append((lead if lead.line not in ("of", "over") else lead[:0]) + named)
        part = words[len(lead) + len(thing) :].match(_PART_OF_IT)
        return len(lead) + len(thing) + (len(part.words) if part else 0)
    verb = lexicon.verb(words, spells=False)
    if (
        verb
        and verb.sense not in _SAYS_LITTLE
        and (not before[-1:].fullmatch(english.POSSESSIVE) or before.last == "a")
    ):
        cues.verbs.append(verb)
        return len(verb.words)
    return 0


def _way(words: Words) -> Words:
    edge, heading = words.match(english.EDGE), words.match(english.HEADING)
    if edge and (edge["whose"] or edge["off"]):
        return edge.words
    if heading and not (heading["way"].line in ("up", "down", "back") and heading.rest.first in ("the", "on", "at")):
        return heading.words
    lead = (
        words.match(english.RELATIONS["to"])
        or words.match(english.RELATIONS["toward"])
        or words.match(english.RELATIONS["on"])
    )
    for start in (words, *([lead.rest] if lead else [])):
        if found := next(filter(None, map(start.match, _WAYS)), None):
            return (
                words[: len(words) - len(found.rest)] if found.words.line != "nearest" or not found.rest else words[:0]
            )
    length = words.match(english.LENGTH)
    return (
        length.words
        if length
        and length.words.line != "one"
        and (length["unit"] or not length.rest or length.rest.match(english.HEADING))
        else words[:0]
    )


def _object(words: Words, descriptions: Descriptions) -> Words:
    """The thing that some words begin with. `The feet of their thug` is the thug."""
    part = words.match(_OF_THE)
    whole = _thing(words, descriptions)
    return whole or (
        words[: len(part.words) + len(owner)] if part and (owner := _thing(part.rest, descriptions)) else whole
    )


def _thing(words: Words, descriptions: Descriptions) -> Words:
    lengths = (
        n
        for n in range(len(words), 0, -1)
        if descriptions.read(words[:n]) and words[:n].line not in ("a", "one", "thing")
    )
    pronoun = words.match(_PRONOUN)
    return words[: next(lengths, len(pronoun.words) if pronoun else 0)]
