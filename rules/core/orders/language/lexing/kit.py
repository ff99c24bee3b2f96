"""Where some words mention one of a figure's spells, weapons or items, if only by a part of its name."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import Any, NamedTuple

from rules.core.context.world import World
from rules.core.game.phrasebook import Phrasebook
from rules.core.model.names import fold, is_slip
from rules.core.orders.language.words import NAME, Token, Words
from rules.core.state.pieces import Piece

_GRAMMAR = ("of", "the", "or", "and", "a")
_SAYS_LITTLE = (*_GRAMMAR, "two", "handed", "hand", "weapon")
_SHORTEST_CUT = 3


class Sort(IntEnum):
    """Of two that a word fits equally well, the earlier is meant."""

    SPELL = auto()
    ITEM = auto()
    WEAPON = auto()


class Mention(NamedTuple):
    sort: Sort
    names: tuple[str, ...]
    """More than one, if the words fit several equally well."""
    words: Words


class Kit:
    def __init__(self, world: World[Any], book: Phrasebook, pieces: Iterable[Piece]) -> None:
        self._slang = book.slang
        self._all_spells = all_spell_names(world)
        self.names: dict[str, Sort] = {}
        for piece in pieces:
            self.names |= dict.fromkeys(book.weapons(world, piece), Sort.WEAPON)
            self.names |= dict.fromkeys(book.items(world, piece), Sort.ITEM)
            self.names |= dict.fromkeys((spell.name for spell in book.spells(world, piece)), Sort.SPELL)

    def at(self, words: Words, *, may_be_cut: bool = False) -> Mention | None:
        """The mention that these begin with. With `may_be_cut`, its first word may be cut short or misspelt."""
        runs = {name: self._run(words, fold(name).split(), may_be_cut=may_be_cut) for name in self.names}
        longest = max(runs.values(), default=0)
        if not longest:
            return None
        names = [name for name, length in runs.items() if length == longest]
        said = fold(words[:longest].said)
        exact = [name for name in names if fold(name) == said]
        if not exact and self._is_another_spell(words, longest):
            return None
        names = exact or names
        sort = min(self.names[name] for name in names)
        return Mention(sort, tuple(name for name in names if self.names[name] is sort), words[:longest])

    def _is_another_spell(self, words: Words, length: int) -> bool:
        """Whether the words are some other spell's name, and not `shields` used as a verb."""
        is_a_spell = any(fold(words[:end].said) in self._all_spells for end in range(length, length + 3))
        return is_a_spell and not words.tokens[length - 1].text.lower().endswith("s")

    def _run(self, words: Words, name: list[str], *, may_be_cut: bool) -> int:
        """How many of the words, from the first, are a part of this name."""
        telling, length = [word for word in name if word not in _SAYS_LITTLE] or name, 0
        for at, token in enumerate(words):
            if any(self._fits(token, word, may_be_cut=may_be_cut or at > 0) for word in telling):
                length = at + 1
            elif fold(token.text) not in name or (not length and token.word in _GRAMMAR):
                break
        return length

    def _fits(self, token: Token, word: str, *, may_be_cut: bool) -> bool:
        typed = fold(token.text)
        forms = {typed, typed.removesuffix("s"), token.word, self._slang.get(typed, typed)} - {NAME}
        is_cut = len(typed) >= _SHORTEST_CUT and word.startswith(typed)
        return word in forms or (may_be_cut and (is_cut or is_slip(typed, word)))


def all_spell_names(world: World[Any]) -> set[str]:
    """Folded, and whether or not anybody here can cast them."""
    return {fold(entry.name) for entry in world.content.entries if entry.kind == "spell"}
