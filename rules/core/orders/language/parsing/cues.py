"""The words of a clause that mean something to the game, picked out from the prose around them."""

from dataclasses import dataclass, field

from rules.core.orders.language.english import conditionals, directions, links, objects
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.kit import Kit, Mention, Sort
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.things.describing import LONGEST_PHRASE, Descriptions
from rules.core.orders.language.words import Found, Words, phrase

_OTHER_WAYS = phrase(r"(off|out)( of)? the (board|table|map)|home|\D{1,2}\d{1,2}|within|nearest")
_WAYS = (
    directions.INTO_COVER,
    directions.OUT_OF_SIGHT,
    directions.INTO_RANGE,
    directions.TWICE,
    directions.A_LITTLE,
    directions.MIDDLE,
    _OTHER_WAYS,
)
_BEFORE_A_WAY = tuple(directions.RELATIONS[each] for each in ("to", "toward", "on"))
_PREPOSITIONS = (directions.SIDE_OF, *directions.RELATIONS.values(), phrase(r"and|of|over|against"))
_PRONOUN = phrase(
    r"him|her(?! [a-z])|her(?= (with|and|at|to|in|up|off|down) )|it|them|me|my side"
    r"|(him|her|my|them)(self|selves)|itself$|self"
)
_PART_OF_IT = phrase(r"'s \S+")
_OF_THE = phrase(r"(the|his|her|my|their|its) \S+ of")
_TURNS_THE_SENSE = phrase(
    rf"{conditionals.NEGATION.pattern}|{links.NOT.pattern}|didnt|wasnt|aint|or|except|but|"
    r"respectively|former|latter|\d\S*|than|(that|who) move"
)
_SAYS_LITTLE = (Sense.GESTURE, Sense.STAY, Sense.SAME, Sense.AUTO, Sense.HELP)
_TOO_VAGUE = ("a", "one", "thing", "close", "near")
_POINTING = ("the", "that", "their")
_AIMING = ("at", "on")
_IDLE_PREPOSITIONS = ("of", "over")
_MAY_BE_PREPOSITIONS = ("up", "down", "back")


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


def cues_in(words: Words, kit: Kit, lexicon: Lexicon, descriptions: Descriptions) -> Cues:
    return _CueFinder(kit, lexicon, descriptions).find(words)


@dataclass(frozen=True)
class _CueFinder:
    """Every `_take` method notes the cue that some words begin with, and says how long it is."""

    kit: Kit
    lexicon: Lexicon
    descriptions: Descriptions
    cues: Cues = field(default_factory=Cues)

    def find(self, words: Words) -> Cues:
        runs, at = [words[:0]], 0
        while rest := words[at:]:
            if length := self._take(words[:at], rest):
                runs.append(words[:0])
            else:
                runs[-1] += rest[:1]
                self.cues.is_armed |= rest[:1].fits(objects.ANY_WEAPON)
            at += length or 1
        self.cues.prose = [run for run in runs if run]
        return self.cues

    def _take(self, before: Words, words: Words) -> int:
        mention = self.kit.at(words, may_be_cut=not self.lexicon.is_known(words.tokens[0]))
        if not mention and before.last not in _AIMING and self._leads_to_kit(words[:LONGEST_PHRASE]):
            return 0
        if not mention and self._is_what_the_kit_does(before, words[:1]):
            return 0
        lead = self._preposition(words)
        thing = self._object(words[len(lead) :])
        if mention and self._is_kit_rather_than(thing, mention, before):
            self.cues.kit.append(mention)
            return len(mention.words)
        if len(way := _way(words)) > (len(lead + thing) if self.descriptions.is_a_name(thing) else 0):
            self.cues.phrases.append(way)
            return len(way)
        if thing and not (lead.first == "with" and self.kit.at(words[1:].after(objects.POSSESSIVE))):
            return self._take_thing(lead, thing, words[len(lead + thing) :])
        return self._take_verb(before, words)

    def _is_what_the_kit_does(self, before: Words, word: Words) -> bool:
        """In `a Bone Dart arcs`, the last word is not short for archers."""
        follows_kit = bool(self.cues.kit) and self.cues.kit[-1].words[-1:] == before[-1:]
        if not (follows_kit and word.last.endswith("s")) or self.lexicon.is_known(word.tokens[0]):
            return False
        return not (self.descriptions.is_a_name(word) or self.descriptions.is_a_sort(word))

    def _take_thing(self, lead: Words, thing: Words, after: Words) -> int:
        named = thing if self.descriptions.read(thing) else thing.after(_OF_THE)
        self.cues.things.append(named)
        self.cues.phrases.append(named if lead.line in _IDLE_PREPOSITIONS else lead + named)
        part = after.match(_PART_OF_IT)
        return len(lead + thing) + (len(part.words) if part else 0)

    def _take_verb(self, before: Words, words: Words) -> int:
        verb = self.lexicon.verb(words, spells=False)
        is_a_noun = before[-1:].fits(objects.POSSESSIVE) and before.last != "a"
        if verb is None or verb.sense in _SAYS_LITTLE or is_a_noun:
            return 0
        self.cues.verbs.append(verb)
        return len(verb.words)

    def _leads_to_kit(self, words: Words) -> bool:
        """The `his` of `his bow`."""
        if words.first in _POINTING and self._thing(words):
            return False
        owned = words.after(objects.POSSESSIVE)
        return 0 < len(owned) < len(words) and self.kit.at(owned) is not None

    def _is_kit_rather_than(self, thing: Words, mention: Mention, before: Words) -> bool:
        is_owned = not before or before[-1:].fits(objects.POSSESSIVE)
        if before.last == "a" and mention.sort is Sort.SPELL:
            return True  # `A Wall at J9` is no wall that is there already.
        return len(mention.words) > len(thing) or (len(mention.words) == len(thing) and is_owned and not self.cues.kit)

    def _preposition(self, words: Words) -> Words:
        leads = filter(None, map(words.match, _PREPOSITIONS))
        return next((lead.words for lead in leads if self._object(lead.rest)), words[:0])

    def _object(self, words: Words) -> Words:
        """The thing that some words begin with. `The feet of their thug` is the thug."""
        whole = self._thing(words)
        if not whole and (part := words.match(_OF_THE)) and (owner := self._thing(part.rest)):
            return part.words + owner
        return whole

    def _thing(self, words: Words) -> Words:
        runs = words.beginnings(LONGEST_PHRASE)
        things = (each for each in runs if self.descriptions.read(each) and each.line not in _TOO_VAGUE)
        pronoun = words.match(_PRONOUN)
        return next(things, pronoun.words if pronoun else words[:0])


def _way(words: Words) -> Words:
    """The direction, distance or manner that some words begin with."""
    if (edge := words.match(directions.EDGE)) and (edge["whose"] or edge["off"]):
        return edge.words
    if (heading := words.match(directions.HEADING)) and not _is_a_preposition(heading):
        return heading.words
    lead = next(filter(None, map(words.match, _BEFORE_A_WAY)), None)
    for start in (words, lead.rest) if lead else (words,):
        if found := next(filter(None, map(start.match, _WAYS)), None):
            is_an_adjective = found.words.line == "nearest" and found.rest
            return words[:0] if is_an_adjective else words[: len(words) - len(found.rest)]
    length = words.match(directions.LENGTH)
    return length.words if length and _is_a_distance(length) else words[:0]


def _is_a_preposition(heading: Found) -> bool:
    """The `down` of `down the alley`."""
    return heading["way"].line in _MAY_BE_PREPOSITIONS and heading.rest.first in ("the", *_AIMING)


def _is_a_distance(length: Found) -> bool:
    return length.words.line != "one" and bool(
        length["unit"] or not length.rest or length.rest.match(directions.HEADING)
    )
