"""Every entry of every game, searched by name."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from data.games import BASE_BOOK, game_ids, split_game
from data.loader import load_content
from rules.core.content.entries import Content, Entry, Level
from rules.core.content.parts import PART
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import Refusal
from rules.core.tables.in_content import TABLE

_MAX_QUERY = 100
_NEAR_ENOUGH = 0.7
_EXACT, _REORDERED, _SLIP, _START, _WORDS, _NEAR, _IN_TEXT = range(7)


class UnknownRule(Refusal):
    text: str


class Found(NamedTuple):
    game: str
    entry: Entry
    ruling: Entry | None
    """The ruling that the entry cites."""

    @property
    def source(self) -> str:
        """Its book and its pack. What a pack adds is only filed under a built-in book, and is not from it."""
        entry, built_in = self.entry, load_content(self.game)
        if not entry.pack:
            return entry.book
        pack = f"the pack {entry.pack}"
        is_filed = entry.id not in built_in and any(each.book == entry.book for each in built_in.entries)
        return pack if is_filed else f"{entry.book}, {pack}"

    @property
    def key(self) -> str:
        """Text that finds exactly this entry."""
        return f"{self.game}/{self.entry.id}"


class Index:
    """One game's entries, ready to search. An `addition`, such as a GM's rulings, is searched beside the game's."""

    def __init__(self, game: str, content: Content, *, addition: bool = False) -> None:
        self.game = game
        self.addition = addition
        self.entries = [
            Found(game, entry, content[entry.ruling] if entry.ruling and entry.ruling in content else None)
            for entry in content.entries
            if entry.kind not in (TABLE, PART)
        ]
        self.by_key = {found.key: found for found in self.entries}
        self._names = [fold(found.entry.name) for found in self.entries]
        self._labels = [f" {fold(f'{e.name} {e.kind} {e.id}')}" for _, e, _ in self.entries]
        self._texts = [found.entry.text.casefold() for found in self.entries]
        self._with_word: dict[str, list[int]] = {}
        for place, name in enumerate(self._names):
            for word in {name, *name.split()}:
                self._with_word.setdefault(word, []).append(place)
        self._words = list(self._with_word)

    def fits(self, wanted: str) -> Iterator[tuple[int, float, Found]]:
        """Each entry that fits folded text, with the way that it does and its distance: lower is better."""
        near: dict[int, float] = {}
        scorer = OSA.normalized_similarity
        for word, score, _ in process.extract(wanted, self._words, scorer=scorer, score_cutoff=_NEAR_ENOUGH, limit=50):
            for place in self._with_word[word]:
                near.setdefault(place, score)
        words = wanted.split()
        starts = [f" {word}" for word in words]
        for place, name in enumerate(self._names):
            if starts[0] in self._labels[place] and all(start in self._labels[place] for start in starts):
                yield _by_words(wanted, self.entries[place].entry), 0, self.entries[place]
            elif self._explains(place, wanted):
                yield _WORDS, 0, self.entries[place]
            elif place in near:
                whole = scorer(wanted, name)
                yield _SLIP if whole >= 0.8 else _NEAR, 2 - near[place] - whole, self.entries[place]
            elif len(wanted) > 3 and wanted in self._texts[place]:
                yield _IN_TEXT, 0, self.entries[place]

    def _explains(self, place: int, wanted: str) -> bool:
        """Whether a procedure explains the words that are wanted.

        A procedure is named for its whole topic, so `climbing` must find Movement.
        """
        return len(wanted) > 3 and self.entries[place].entry.kind == "procedure" and wanted in self._texts[place]


def _by_words(wanted: str, entry: Entry) -> int:
    name = fold(entry.name)
    if name == wanted:
        return _EXACT
    if sorted(wanted.split()) in (sorted(name.split()), sorted(f"{name} {fold(entry.kind)}".split())):
        return _REORDERED
    return _START if name.startswith(wanted) else _WORDS


@cache
def _shipped(game: str) -> Index:
    return Index(game, load_content(game))


@lru_cache(maxsize=16)
def index_of(game: str, content: Content) -> Index:
    """A game's index. It is cached, since autocomplete asks again at every keystroke."""
    return Index(game, content)


def indexes(extra: Iterable[Index] = ()) -> list[Index]:
    """The indexes to search.

    An extra index, such as a game's content with its packs, stands in for its game's own unless it is an addition.
    """
    given = list(extra)
    replaced = {index.game for index in given if not index.addition}
    return [*given, *(_shipped(game) for game in game_ids() if game not in replaced)]


def search(text: str, game: str | None = None, extra: Iterable[Index] = ()) -> list[Found]:
    """The entries that match some text, best first.

    Any fair match in the channel's game leads, and between equal matches a base book does.
    """
    searched = indexes(extra)
    if keyed := [index.by_key[text] for index in searched if text in index.by_key]:
        return keyed
    wanted = fold(text[:_MAX_QUERY])
    fits = [fit for index in searched for fit in index.fits(wanted)] if wanted else []
    prefix, rest = split_game(wanted)
    fits += [fit for index in searched if index.game == prefix for fit in index.fits(rest)]
    # What is typed in full as the start of a name is no slip for another name.
    has_start = any(way == _START for way, _, _ in fits)

    def rank(fit: tuple[int, float, Found]) -> tuple[object, ...]:
        way, distance, (its_game, entry, _) = fit
        way = _NEAR if way == _SLIP and has_start else way
        is_supplement = entry.book not in (BASE_BOOK, "Rulebook")
        elsewhere = its_game != game
        return (
            elsewhere or way > _WORDS,
            way,
            elsewhere,
            distance,
            entry.level is Level.RETIRED,
            is_supplement,
            len(entry.name),
        )

    return list({found.key: found for _, _, found in sorted(fits, key=rank)}.values())


def look_up(text: str, game: str | None = None, extra: Iterable[Index] = ()) -> list[Found]:
    """As `search`, but finding nothing is refused."""
    if found := search(text, game, extra):
        return found
    raise UnknownRule(text[:MAX_NAME])
