"""Where some words mention one of a figure's spells, weapons or items, if only by a part of its name."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from rules.core.context.world import World
from rules.core.game.phrasebook import Phrasebook
from rules.core.model.names import fold, is_slip
from rules.core.orders.language.words import NAME, Token, Words
from rules.core.state.pieces import Piece

_SMALL_WORDS = ("of", "the", "or", "and", "a", "two", "handed", "hand", "weapon")
_SHORTEST_CUT = 3


class Sort(Enum):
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
        self._others = {fold(entry.name) for entry in world.content.entries if entry.kind == "spell"}
        self.names: dict[str, Sort] = {}
        for piece in pieces:
            self.names |= dict.fromkeys(book.weapons(world, piece), Sort.WEAPON)
            self.names |= dict.fromkeys(book.items(world, piece), Sort.ITEM)
            self.names |= dict.fromkeys((spell.name for spell in book.spells(world, piece)), Sort.SPELL)

    def at(self, words: Words, *, may_be_cut: bool) -> Mention | None:
        """The mention that these begin with. A word of the grammar may not be taken for the start of another."""
        runs = {name: self._run(words, fold(name).split(), may_be_cut=may_be_cut) for name in self.names}
        longest = max(runs.values(), default=0)
        names = [name for name, length in runs.items() if length == longest]
        said = fold(words[:longest].said)
        names = [name for name in names if fold(name) == said] or names
        is_another = any(fold(words[:length].said) in self._others for length in range(max(longest, 1), longest + 3))
        if not longest or (is_another and fold(names[0]) != said and self._is_whole_name(words, longest)):
            return None
        sort = min((self.names[name] for name in names), key=lambda each: each.value)
        return Mention(sort, tuple(name for name in names if self.names[name] is sort), words[:longest])

    def _is_whole_name(self, words: Words, longest: int) -> bool:
        """Whether the words are some other spell's name, and not `shields` used as a verb."""
        return not words.tokens[longest - 1].text.lower().endswith("s")

    def _run(self, words: Words, name: list[str], *, may_be_cut: bool) -> int:
        telling, length = [word for word in name if word not in _SMALL_WORDS] or name, 0
        for at, token in enumerate(words):
            if any(self._fits(token, word, may_be_cut=may_be_cut or bool(at)) for word in telling):
                length = at + 1
            elif not (fold(token.text) in name and (length or token.word not in ("of", "the", "or", "and", "a"))):
                break
        return length

    def _fits(self, token: Token, word: str, *, may_be_cut: bool) -> bool:
        typed = fold(token.text)
        forms = {typed, typed.removesuffix("s"), token.word, self._slang.get(typed, typed)} - {NAME}
        is_cut = len(typed) >= _SHORTEST_CUT and word.startswith(typed)
        return word in forms or (may_be_cut and (is_cut or is_slip(typed, word)))
