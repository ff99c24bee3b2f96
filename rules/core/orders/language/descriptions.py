"""What a noun phrase could mean: `Wat`, `both thieves`, `their wounded thug`, `the treasure on the left`.

Each word narrows a list of pieces and terrain. Choosing among what is left is for `choosing`.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeAlias

from rules.core.context.world import World
from rules.core.game.phrasebook import Phrasebook
from rules.core.geometry.board import Terrain
from rules.core.geometry.place_grammar import is_square
from rules.core.model.lazy import lazy
from rules.core.model.names import fold, matches, unquoted
from rules.core.offers.naming import called, carrier_of, sorts_of
from rules.core.orders.language import english
from rules.core.orders.language.lexicon import Lexicon
from rules.core.orders.language.words import NAME, Words, phrase
from rules.core.state.pieces import Piece

Thing: TypeAlias = Piece | Terrain

OF_THE_ACTOR = "-of-actor"
"""Ends a rank such as `east` if it is the nearest that way, and not the furthest."""
_LONGEST_NAME, _LONGEST_PHRASE, _SHORTEST_CUT, _SHORT_WORD = 4, 14, 3, 5
_PLURALS = (("ves", "f"), ("men", "man"), ("ies", "y"), ("es", ""), ("s", ""))
_NUMBERED = re.compile(r"(\D+?) ?(\d+)")
_ITS_NUMBER = phrase(r"(# |number |no )?(?P<number>\d+|one)")
_ME = phrase(r"me|us")


class Side(Enum):
    OWN = auto()
    ENEMY = auto()
    EITHER = auto()


@dataclass
class Description:
    words: Words
    things: list[Thing] = field(default_factory=list)
    named: Piece | None = None
    """The piece with exactly this name, label or role, which may be on the wrong side for what is meant."""
    sort: str = ""
    """The sort that it names, if it names one rather than an individual."""
    side: Side | None = None
    number: int | None = None
    ranks: list[str] = field(default_factory=list)
    plural: bool = False
    count: int | None = None
    bare: bool = True
    """It has no article or adjective."""
    anybody: bool = False
    """Any that fits will do."""
    is_generic: bool = False
    """Its noun, such as `one`, says nothing of what it is."""
    beside: "Description | Words | None" = None
    """What it is next to: a thing, or else a square or a pronoun."""
    colour: list[str] = field(default_factory=list)
    """Adjectives that mean nothing to the rules."""


class Descriptions:
    def __init__(self, world: World[Any], book: Phrasebook, lexicon: Lexicon) -> None:
        self._world, self._book, self._lexicon = world, book, lexicon
        self._pieces = [piece for piece in world.pieces() if piece.group is None]
        self._terrain = world.state.board.terrain if world.state.board else ()
        self._read: dict[Words, Description | None] = {}

    def read(self, words: Words) -> Description | None:
        """What all of these words describe, or None if they are no such phrase."""
        if words not in self._read:
            self._read[words] = self._describe(words) if 0 < len(words) <= _LONGEST_PHRASE else None
        return self._read[words]

    def is_a_name(self, words: Words) -> bool:
        return bool(self._world.named(words.said))

    def is_a_sort(self, words: Words) -> bool:
        return any(self._of_sort(each) for each in (fold(words.said), *_singulars(words.said)))

    def _describe(self, words: Words) -> Description | None:
        found, rest = Description(words), words
        if self._take_name(found, words):
            return found
        while rest:
            steps = (self._noun, self._qualifier) if found.things else (self._adjective, self._noun, self._colour)
            after = next((left for step in steps if (left := step(found, rest)) is not None), None)
            if after is None:
                return None
            rest = after
        if not found.things and found.ranks[-1:] in (["nearest"], ["weakest"], ["same"]) and words.last != "next":
            found.things, found.anybody, found.is_generic = [piece for piece in self._pieces if piece.team], True, True
        return found if found.things else None

    def _adjective(self, found: Description, words: Words) -> Words | None:
        """Takes one word that comes before the noun. Like every step, it returns the words that are left."""
        if any(self._world.named(words[:length].said) for length in (2, 3) if length <= len(words)):
            return None
        for pattern, change in (
            (english.OWN, {"side": Side.OWN}),
            (english.THEIRS, {"side": Side.ENEMY}),
            (english.ANY_ONE, {"anybody": True, "count": 1}),
            (english.EVERY, {"plural": True, "count": 2 if words.first == "both" else None}),
            (english.DETERMINER, {}),
            (english.WHOSEVER, {}),
        ):
            # In `enemy he can see`, `enemy` is the noun.
            needs_a_noun = pattern is english.THEIRS or words.first == "whatever"
            if (match := words.match(pattern)) and (not needs_a_noun or self._has_noun(match.rest)):
                vars(found).update(change, bare=False)
                return match.rest
        if words.first.isdecimal() and words[1:]:
            found.plural, found.count, found.bare = True, int(words.first[:3]), False
            return words[1:]
        if words.first in english.ORDINALS:
            found.number, found.bare = english.ORDINALS.index(words.first) + 1, False
            return words[1:]
        return self._rank(found, words)

    def _has_noun(self, words: Words) -> bool:
        return words.first not in ("who", "that") and self.read(words) is not None and not words.match(english.ON_THE)

    def _rank(self, found: Description, words: Words) -> Words | None:
        for rank, pattern in english.RANKS.items():
            if match := words.match(pattern):
                found.ranks.append(rank)
                found.bare = False
                return match.rest
        if any(fold(words[:1].said) in piece.statuses for piece in self._pieces):
            found.ranks.append(fold(words[:1].said))
            return words[1:]
        return None

    def _colour(self, found: Description, words: Words) -> Words | None:
        """An unknown adjective, unless it could be half of the name of something that is not here."""
        token = words.tokens[0]
        if found.bare or not token.word.isalpha() or token.glued or self._lexicon.is_known(token) or len(words) < 2:
            return None
        found.colour.append(token.text)
        return words[1:]

    def _noun(self, found: Description, words: Words) -> Words | None:
        words = words.after(phrase(r",|the")) if found.things and words[1:] else words
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if self._take_name(found, words[:length]):
                return words[length:]
        if found.sort and not found.number and (numbered := words.match(_ITS_NUMBER)):
            found.named = None
            found.number = 1 if numbered["number"].line == "one" else int(numbered["number"].line[:4])
            return numbered.rest
        if (rest := self._take_generic(found, words)) is not None:
            return rest
        lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
        return next((words[length:] for length in lengths if self._take_misspelt(found, words[:length])), None)

    def _take_name(self, found: Description, words: Words) -> bool:
        """Narrows to what has exactly this name, or is of exactly this sort."""
        text = unquoted(f"{words[:-1].said} {words.last}" if words[1:] and words.last.isdecimal() else words.said)
        if words.fullmatch(_ME) or (
            text.islower() and not found.bare and words.fullmatch(english.FIGURE) and not self._of_sort(text)
        ):
            return False
        named = [piece for piece in self._world.named(text) if piece.group is None]
        is_only_a_word = len(text) == 2 and self._lexicon.is_known(words.tokens[0]) and text.islower()
        if is_only_a_word or (words.last == "'s" and not named):
            return False
        numbered = _NUMBERED.fullmatch(fold(text))
        for sort, plural in ((fold(text), False), *((each, True) for each in _singulars(text) if not named)):
            if alike := self._of_sort(sort):
                return self._narrow(found, alike, sort=sort, named=named, plural=plural)
        if numbered and (alike := self._of_sort(numbered[1].strip())) and isinstance(alike[0], Piece):
            return self._narrow(found, alike, sort=numbered[1].strip(), named=named, number=int(numbered[2][:4]))
        terrain = [each for each in self._terrain if fold(each.name) == fold(text)]
        return self._narrow(found, named or terrain, sort="")

    def _take_generic(self, found: Description, words: Words) -> Words | None:
        world, figures = self._world, [piece for piece in self._pieces if piece.team]
        nouns: list[tuple[re.Pattern[str], Callable[[], Sequence[Thing]], Side | None]] = [
            (english.ENEMY, lambda: figures, Side.ENEMY),
            (english.FRIEND, lambda: figures, Side.OWN),
            (english.MONSTER, lambda: [piece for piece in figures if piece.controller is None], None),
            (english.TOKEN, lambda: [piece for piece in self._pieces if not piece.team], None),
            (english.FIGURE, lambda: found.things or figures, None),
        ]
        if match := words.match(english.CARRIER):
            found.things, found.sort = [*filter(None, (carrier_of(world, each) for each in self._pieces))], ""
            return match.rest if found.things else None
        for pattern, things, side in nouns:
            if (match := words.match(pattern)) and (first := not found.things) | self._narrow(found, things()):
                # `Whoever` is on whichever side the verb is for.
                found.side = found.side or (None if match.words.match(english.WHOEVER) else side)
                found.anybody |= first and pattern is english.ENEMY
                found.is_generic = first and pattern is english.FIGURE
                found.plural |= match.words.said.lower().endswith(("s", "men"))
                return match.rest if found.things else None
        return None

    def _take_misspelt(self, found: Description, words: Words) -> bool:
        """A name or sort that is cut short or has a slip in it."""
        text = unquoted(words.said)
        if partly := self._partly_named(words, is_a_noun=not found.bare):
            return self._narrow(found, partly, sort="")
        ends = words[:1] + words[-1:]
        is_grammar = any(
            self._lexicon.is_known(token) or not token.text.isalnum() for token in ends if token.word != NAME
        )
        if len(text) < _SHORTEST_CUT or (
            is_grammar and not (words.fullmatch(english.ANY_WEAPON) and len(text) > _SHORT_WORD)
        ):
            return False
        if words.last.isdecimal() or (words.last == NAME and len(words) > 1):
            return False
        names = [*dict.fromkeys(name for piece in self._pieces for name in (piece.name, *piece.also_called))]
        for typed, plural in ((text, False), *((each, True) for each in _singulars(text))):
            sorts = matches(typed, self._sorts, lambda sort: (sort,))
            people = [
                piece for name in matches(typed, names, lambda name: (name,)) for piece in called(name, self._pieces)
            ]
            if any(piece.out for piece in people) and not plural:
                return False  # It may be meant for one who has fallen.
            alike = [thing for sort in sorts for thing in self._of_sort(sort)]
            if things := alike + [piece for piece in people if not _holds(alike, piece)]:
                return self._narrow(found, things, sort=sorts[0] if len(sorts) == 1 else "", plural=plural)
        return False

    def _partly_named(self, words: Words, *, is_a_noun: bool) -> list[Thing]:
        """What has these among the words of its name, as `the car` may be the Armoured Car."""
        typed = {fold(token.text) for token in words}
        if any(map(str.isdecimal, typed)) or min(map(len, typed)) < 2 or words.search(english.SMALL_WORD):
            return []
        if not is_a_noun and all(map(self._lexicon.is_known, words)) and words.said.islower():
            return []
        things: list[Thing] = [*self._pieces, *self._wholes]
        return [
            thing for thing in things if typed < {*fold(thing.name).split()} and not fold(thing.name)[-1].isdecimal()
        ]

    @lazy
    def _wholes(self) -> list[Terrain]:
        """The terrain that is not a part of something, as a floor is of a house."""
        names = tuple(f"{fold(each.name)} " for each in self._terrain)
        return [each for each in self._terrain if not fold(each.name).startswith(names)]

    def _qualifier(self, found: Description, words: Words) -> Words | None:
        """Takes one phrase that comes after the noun."""
        words, found.bare = words.after(english.WHO_IS), False
        if not words:
            return words
        if words.first == "the" and words.last == "one" and (rest := self._rank(found, words[1:])):
            return rest
        if match := words.match(english.IN_SIGHT):
            return match.rest
        if match := words.match(english.OF_THE_ENEMY):
            found.side = Side.ENEMY
            return match.rest
        if match := words.match(english.WEAKENED):
            found.ranks.append("weakest")
            return match.rest
        if match := words.match(english.FIGHTING_IT):
            found.ranks.append("nearest")
            return match.rest
        if match := words.match(english.LADEN):
            carriers = [carrier_of(self._world, token) for token in self._pieces]
            found.anybody = False
            return match.rest if self._narrow(found, [*filter(None, carriers)], sort="") else None
        if (match := words.match(english.CLOSE_TO)) and (landmark := self._landmark(match.rest)):
            found.beside, found.bare = landmark, False
            found.anybody &= bool(found.side)
            return words[:0]
        place = words.match(english.ON_THE)
        if place is None and not any(words.match(english.RANKS[each]) for each in ("nearest", "hurt", "weakest")):
            return None
        rest = self._rank(found, place.rest if place else words)
        if place and rest is not None and place.words.first == "to" and place.words.last in ("his", "her", "my"):
            found.ranks[-1] = f"{found.ranks[-1]}{OF_THE_ACTOR}"
        return None if rest is None else rest.after(english.SIDE_WORD)

    def _landmark(self, words: Words) -> Description | Words | None:
        is_pronoun = words.fullmatch(english.THIRD_PERSON) or words.fullmatch(_ME)
        if is_pronoun or (
            self._terrain and is_square(words.said, self._world.board) and not self._world.named(words.said)
        ):
            return words
        found = self.read(words)
        return None if found is None or (found.anybody and found.is_generic) else found

    def _narrow(self, found: Description, things: Sequence[Thing], **more: Any) -> bool:  # noqa: ANN401
        kept = [thing for thing in things if not found.things or _holds(found.things, thing)]
        if kept:
            found.bare &= not found.things
            named = more.pop("named", ())
            found.things, found.plural = kept, more.pop("plural", False) or found.plural
            found.named = named[0] if len(named) == 1 else None
            vars(found).update(more)
        return bool(kept)

    def _of_sort(self, sort: str) -> list[Thing]:
        """The pieces of a sort or else its terrain, by name before look. A nickname counts if the word itself does not."""
        if exact := self._by_sort.get(sort):
            return exact
        others = self._book.nicknames.get(sort) or english.TERRAIN_NICKNAMES.get(sort, ())
        things = [thing for each in others for thing in self._by_sort.get(each, ())]
        return [thing for at, thing in enumerate(things) if not _holds(things[:at], thing)]

    @lazy
    def _sorts(self) -> list[str]:
        return [sort for sort in dict.fromkeys([*self._by_sort, *self._book.nicknames]) if self._of_sort(sort)]

    @lazy
    def _by_sort(self) -> dict[str, list[Thing]]:
        pieces: dict[str, list[Thing]] = {}
        by_name: dict[str, list[Thing]] = {}
        by_look: dict[str, list[Thing]] = {}
        for piece in self._pieces:
            for sort in sorts_of(piece):
                pieces.setdefault(sort, []).append(piece)
        for piece in self._pieces:
            if piece.team and not (piece.role or piece.profile) and pieces.get(fold(piece.name)) == [piece]:
                del pieces[fold(piece.name)]  # That is who it is, and not what.
        for each in self._terrain:
            by_look.setdefault(each.look, []).append(each)
        for each in self._wholes:
            stem = fold(each.name).rstrip("0123456789 ")
            for sort in {stem, stem.rpartition(" ")[2]}:
                by_name.setdefault(sort, []).append(each)
        return by_look | by_name | pieces


def _singulars(text: str) -> list[str]:
    word = fold(text)
    return [word.removesuffix(ending) + singular for ending, singular in _PLURALS if word.endswith(ending)]


def _holds(things: Sequence[Thing], thing: Thing) -> bool:
    return any(each is thing for each in things)
