"""The pieces and terrain that a seat can see, looked up by sort or by a part of a name."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from rules.core.context.world import World
from rules.core.game.phrasebook import Phrasebook
from rules.core.geometry.board import Terrain
from rules.core.model.lazy import lazy
from rules.core.model.names import fold, is_slip, matches
from rules.core.offers.naming import called, carrier_of, sorts_of
from rules.core.orders.language.english import nouns
from rules.core.orders.language.things.description import Thing, is_among
from rules.core.state.pieces import Piece

_PLURALS = (("ves", "f"), ("men", "man"), ("ies", "y"), ("es", ""), ("s", ""))


class Catalogue:
    def __init__(self, world: World[Any], book: Phrasebook) -> None:
        self._world, self._book = world, book
        self.pieces = [piece for piece in world.pieces() if piece.group is None]
        self.figures = [piece for piece in self.pieces if piece.team]
        self.terrain = world.state.board.terrain if world.state.board else ()
        # Looking for a slip is slow, and the parser asks about the same words many times.
        self.sorts_like, self.named_like = cache(self._sorts_like), cache(self._named_like)

    def named(self, text: str) -> list[Piece]:
        return [piece for piece in self._world.named(text) if piece.group is None]

    def carriers(self) -> list[Piece]:
        return [carrier for token in self.pieces if (carrier := carrier_of(self._world, token))]

    def of_sort(self, sort: str) -> list[Thing]:
        """The pieces of a sort or else its terrain, by name before look. Failing those, what it is a nickname for."""
        if exact := self._by_sort.get(sort):
            return exact
        others = self._book.nicknames.get(sort) or nouns.TERRAIN_NICKNAMES.get(sort, ())
        things = [thing for each in others for thing in self._by_sort.get(each, ())]
        return [thing for at, thing in enumerate(things) if not is_among(thing, things[:at])]

    def is_absent(self, sort: str) -> bool:
        """Whether the game has figures of this sort, though there are none here."""
        return not self.of_sort(sort) and not self._profiles.isdisjoint(self._book.nicknames.get(sort, (sort,)))

    def partly_named(self, typed: set[str]) -> list[Thing]:
        """What has these among the words of its name, as `the car` may be the Armoured Car."""
        return [thing for thing, words in self._words_of_names if typed < words]

    def _sorts_of(self, piece: Piece) -> set[str]:
        return {*sorts_of(piece), *self._book.sorts(self._world, piece)}

    def _sorts_like(self, typed: str) -> list[str]:
        found = [*matches(typed, self._sorts, lambda sort: (sort,))]
        return [sort for sort in found if is_slip(fold(typed), sort)] or found

    def _named_like(self, typed: str) -> list[Piece]:
        names = [*dict.fromkeys(name for piece in self.pieces for name in (piece.name, *piece.also_called))]
        return [piece for name in matches(typed, names, lambda name: (name,)) for piece in called(name, self.pieces)]

    @lazy
    def _words_of_names(self) -> list[tuple[Thing, set[str]]]:
        things: list[Thing] = [*self.pieces, *self._wholes]
        return [(each, {*fold(each.name).split()}) for each in things if not fold(each.name)[-1:].isdecimal()]

    @lazy
    def _profiles(self) -> set[str]:
        content = self._world.content
        kinds = {content[each.profile].kind for each in self.figures if each.profile and each.profile in content}
        return {fold(entry.name) for entry in content.entries if entry.kind in kinds}

    @lazy
    def _wholes(self) -> list[Terrain]:
        """The terrain that is not a part of something, as a floor is of a house."""
        names = tuple(f"{fold(each.name)} " for each in self.terrain)
        return [each for each in self.terrain if not fold(each.name).startswith(names)]

    @lazy
    def _sorts(self) -> list[str]:
        return [sort for sort in dict.fromkeys([*self._by_sort, *self._book.nicknames]) if self.of_sort(sort)]

    @lazy
    def _by_sort(self) -> dict[str, list[Thing]]:
        by_look = _indexed((each.look, each) for each in self.terrain)
        by_name = _indexed((sort, each) for each in self._wholes for sort in _sorts_in_name(each))
        pieces = _indexed((sort, piece) for piece in self.pieces for sort in self._sorts_of(piece))
        for piece in self.figures:
            if not (piece.role or piece.profile) and pieces.get(fold(piece.name)) == [piece]:
                del pieces[fold(piece.name)]  # That is who it is, and not what.
        return by_look | by_name | pieces


def singulars(text: str) -> list[str]:
    """What a word might be the plural of."""
    word = fold(text)
    return [word.removesuffix(ending) + singular for ending, singular in _PLURALS if word.endswith(ending)]


def _sorts_in_name(terrain: Terrain) -> set[str]:
    """Stone Wall 2 is a `stone wall` and a `wall`."""
    stem = fold(terrain.name).rstrip("0123456789 ")
    return {stem, stem.rpartition(" ")[2]}


def _indexed(pairs: Iterable[tuple[str, Thing]]) -> dict[str, list[Thing]]:
    index: dict[str, list[Thing]] = {}
    for key, thing in pairs:
        index.setdefault(key, []).append(thing)
    return index
