"""Finding a table by name, among the games' and somebody's own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from data.games import BASE_BOOK, game_ids, split_game
from data.tables.builtin import all_tables, tables_by_name
from rules.core.model.names import MAX_NAME, fold, matches, resembling
from rules.core.model.refusals import AmbiguousName, Refusal
from rules.core.tables.table import RollTable, Row

_LISTED = 8


class UnknownTable(Refusal):
    text: str


class Listing(NamedTuple):
    """A table as menus show it. `label` finds it from anywhere: its name, or `game/name` if the name is shared."""

    label: str
    name: str
    game: str | None
    dice: str
    rows: int
    book: str = ""
    aliases: tuple[str, ...] = ()
    part: bool = False


@cache
def builtin_listings() -> tuple[Listing, ...]:
    tables = all_tables()
    uses = Counter(fold(table.name) for table in tables)
    labels = [f"{t.game}/{t.name}" if uses[fold(t.name)] > 1 else t.name for t in tables]
    return tuple(listing_of(table, label) for label, table in zip(labels, tables, strict=True))


def listing_of(table: RollTable, label: str) -> Listing:
    return Listing(label, table.name, table.game, table.dice, len(table.rows), table.book, table.aliases, table.part)


def builtin_table(listing: Listing) -> RollTable:
    return tables_by_name(listing.game or "")[fold(listing.name)]


def find_listing(text: str, game: str | None = None, own: Sequence[Listing] = ()) -> Listing:
    """The table that some text names.

    The best fit wins; between equal fits, one's own table, then the channel's game's, then a base book's.
    """
    everything = [*own, *builtin_listings()]
    exact = [listing for listing in everything if fold(text) in map(fold, _names(listing))]
    prefix, rest = split_game(text)
    if prefix and not exact:
        everything, text = [listing for listing in everything if listing.game == prefix], rest
    found = exact or matches(text, everything, _names) or matches(fold(text).removesuffix(" table"), everything, _names)
    if not found:
        raise UnknownTable(text[:MAX_NAME])
    for preferred in (
        lambda listing: listing.game is None and bool(exact),
        lambda listing: listing.game in (game, None) and game is not None,
        lambda listing: fold(listing.name) == fold(text),
        lambda listing: not listing.part,
    ):
        found = list(filter(preferred, found)) or found
    if len(found) > 1:
        raise AmbiguousName(text[:MAX_NAME], tuple(listing.label for listing in in_order(found, game)[:_LISTED]))
    return found[0]


def suggest(text: str, game: str | None = None, own: Sequence[Listing] = ()) -> list[Listing]:
    """Tables whose names hold every word typed so far, or else those nearest in spelling."""
    listings = [listing for listing in (*own, *builtin_listings()) if not listing.part]
    words = fold(text).split()
    fitting = [x for x in listings if _holds(fold(" ".join((*_names(x), x.game or "", x.book))), words)]
    ordered = in_order(fitting or resembling(text, listings, _names), game)
    return sorted(ordered, key=lambda listing: not fold(listing.name).startswith(fold(text)))


def in_order(listings: Iterable[Listing], game: str | None) -> list[Listing]:
    return sorted(listings, key=lambda x: (x.game is not None, x.game != game, x.game or "", x.book != BASE_BOOK))


def rows_holding(text: str, tables: Iterable[RollTable]) -> list[tuple[RollTable, Row]]:
    """Rows with every word of `text`. Those that have them in the result itself come first."""
    words = fold(text).split()
    # Rows are too many and too long for the cache that serves names.
    folded = ((t, row, fold.__wrapped__(f"{row.text} {row.detail}")) for t in tables for row in t.rows if words)
    found = [(table, row) for table, row, whole in folded if _holds(whole, words)]
    return sorted(found, key=lambda pair: not _holds(fold.__wrapped__(pair[1].text), words))


class Links:
    """Resolves links between tables.

    A game's tables see only each other; a user's see their own first, then every game's. Those from `packs` take
    the place of a game's own.
    """

    def __init__(self, own: Iterable[RollTable] = (), packs: Iterable[RollTable] = ()) -> None:
        self._packs = {(table.game, fold(name)): table for table in packs for name in table.names}
        self._own = {fold(table.name): table for table in own}

    @property
    def own(self) -> Iterable[RollTable]:
        return self._own.values()

    def __call__(self, origin: RollTable, name: str) -> RollTable | None:
        key = fold(name)
        if origin.game:
            return self.of_game(origin.game, key)
        if key in self._own:
            return self._own[key]
        game, rest = split_game(name)
        if game and (table := self.of_game(game, rest)):
            return table
        found = [table for game_id in game_ids() if (table := self.of_game(game_id, key))]
        return found[0] if len(found) == 1 else None

    def of_game(self, game_id: str, name: str) -> RollTable | None:
        return self._packs.get((game_id, fold(name))) or tables_by_name(game_id).get(fold(name))


def _names(listing: Listing) -> tuple[str, ...]:
    return listing.name, *listing.aliases


def _holds(text: str, words: list[str]) -> bool:
    return all(word in text for word in words)
