"""Finding the entries that a warband's list names, as it spells them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.names import MAX_NAME, fold, matches, resembling
from rules.frostgrave.rosters.books import CORE_ONLY
from rules.frostgrave.rosters.catalogue import known, playable
from rules.frostgrave.rosters.reading.words import ALIASES, FIRST_EDITION_SPELLS, PLURALS, SYNONYMS

FIGURES = ("spellcaster", "captain", "soldier", "creature")
ITEMS = ("gear", "potion", "item")
HOLDINGS = ("base", "base-resource")
EFFECTS = ("injury", "trick", "mutation")
UNLABELLED = (*FIGURES, "school", *ITEMS, "spell", *HOLDINGS, "injury", "trick")
"""The kinds that a name can be without a label. Mutations are so many that any word might be one."""
FIRST_EDITION: Syntax = "First edition"
SHORTEST_TELLING = 7
"""A shorter word is near to so many others that it takes more than its spelling to say what it is."""

_UNSAID = frozenset(("of", "the", "modifier"))
_USES = re.compile(r" \(\d+(?: uses)?\)$")
_MOST_SLIPS = 3
_SHORTEST_START = 4


class Found(NamedTuple):
    entry: Entry
    spell: Entry | None = None
    """The one that a scroll or the like names."""
    exact: bool = True

    @property
    def name(self) -> str:
        return f"{self.entry.name} of {self.spell.name}" if self.spell else self.entry.name

    @property
    def lacks_spell(self) -> bool:
        return bool(self.entry.profile.get("names_spell")) and not self.spell


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """A name's words, singular and without those that people leave out.

    "Potions of Healing" has the words of "healing potion".
    """
    singular = (word if word.endswith("ss") else word.removesuffix("s") for word in fold(text).split())
    return tuple(SYNONYMS.get(word, word) for word in singular if word and word not in _UNSAID)


def _key(text: str) -> str:
    return " ".join(sorted(words_of(text)))


class NameIndex:
    """An index of the entries by every spelling of their names.

    Get one from `index_of`. Each look-up returns what is in `kinds`, in that order.
    """

    def __init__(self, content: Content) -> None:
        self.content = content
        self._by_name: dict[str, list[Entry]] = defaultdict(list)
        self._by_key: dict[str, list[Entry]] = defaultdict(list)
        self._spellings: list[str] = []
        self._spelt: list[Entry] = []
        for entry in _entries(content):
            self._by_name[fold(entry.name)].append(entry)
            for name in _spellings(entry):
                self._by_key[" ".join(sorted(name.split()))].append(entry)
                self._spellings.append(name)
                self._spelt.append(entry)
        self._words = {word for key in self._by_key for word in key.split()}
        self._item_words = {word for entry in known(content, *ITEMS) for word in words_of(entry.name)}
        self._real_names = {fold(entry.name) for entry in content.entries}
        self._spell_holders = [entry for entry in known(content, "item") if entry.profile.get("names_spell")]
        self._core = playable(content, *FIGURES[:-1], "school", "spell", *ITEMS, *HOLDINGS, "injury", "trick")
        self._core_ids = {entry.id for entry in self._core}

    def could_hold(self, word: str) -> bool:
        """Whether any name has this word."""
        return self._words.issuperset(words_of(word))

    def is_item_word(self, word: str) -> bool:
        return not self._item_words.isdisjoint(words_of(word))

    def is_real_name(self, text: str) -> bool:
        """Whether anything at all in the books has this name."""
        return fold(text) in self._real_names or _key(text) in self._by_key

    def exact(self, text: str, kinds: Sequence[str] = UNLABELLED) -> list[Found]:
        if named := _of_kinds(self._by_name.get(fold(text), ()), kinds):
            return _first_printings(named)
        if "item" in kinds and (holding := self._with_spell(text, near=False)):
            return holding
        return _first_printings(_of_kinds(self._by_key.get(_key(text), ()), kinds))

    def find(self, text: str, kinds: Sequence[str] = UNLABELLED, *, cut_short: bool = False) -> list[Found]:
        """The entries that a text names exactly, or else misspelt.

        The name of some other real thing is never taken for a misspelling.
        """
        text = text[: 2 * MAX_NAME]
        if (found := self.exact(text, kinds)) or self.is_real_name(text):
            return found
        if "item" in kinds and (holding := self._with_spell(text, near=True)):
            return holding
        near = matches(" ".join(words_of(text)), self._alike(text, kinds), _spellings, whole=True)
        # Bors is a name, and not a misspelt Boar.
        near = [entry for entry in near if len(text) >= SHORTEST_TELLING or entry.id in self._core_ids]
        if not near and cut_short and len(text) >= _SHORTEST_START:
            near = matches(text, _of_kinds(self._core, kinds), lambda entry: (entry.name,))
        return _first_printings(near, exact=False)

    def suggestions(self, text: str, kinds: Sequence[str]) -> list[str]:
        """The names that resemble a text: to ask about, never to act on."""
        near = resembling(text, self._alike(text, kinds), lambda entry: (entry.name,))
        return list(dict.fromkeys(entry.name for entry in near if entry.book != FIRST_EDITION))

    def _alike(self, text: str, kinds: Sequence[str]) -> list[Entry]:
        """A short list of entries that are spelt like the text, since `matches` is slow on a long one."""
        wanted = " ".join(words_of(text))
        near = process.extract(wanted, self._spellings, scorer=OSA.distance, score_cutoff=_MOST_SLIPS, limit=20)
        return _of_kinds([self._spelt[place] for _, _, place in near], kinds)

    def _with_spell(self, text: str, *, near: bool) -> list[Found]:
        """An item that names a spell, as in "Scroll of Heal", "Grimoire (Heal)" and "Heal scroll"."""
        words = words_of(text)
        for holder in self._spell_holders:
            own = words_of(holder.name)
            for name, rest in ((words[: len(own)], words[len(own) :]), (words[-len(own) :], words[: -len(own)])):
                if name == own and rest:
                    spells = (self.find if near else self.exact)(" ".join(rest), ("spell",))
                    if len(spells) == 1:
                        return [Found(holder, spells[0].entry, spells[0].exact)]
        return []


@lru_cache(maxsize=16)
def index_of(content: Content) -> NameIndex:
    return NameIndex(content)


def _entries(content: Content) -> Iterator[Entry]:
    yield from known(content, "soldier", "school", "spell", *ITEMS)
    for kind in ("spellcaster", "captain", *HOLDINGS, *EFFECTS):
        yield from content.of_kind(kind)
    # The supplements' creatures never join a warband, and many have a soldier's or a school's name.
    yield from (entry for entry in content.of_kind("creature") if CORE_ONLY.allows(entry))
    yield from (Entry(id="", kind="spell", name=name, book=FIRST_EDITION) for name in FIRST_EDITION_SPELLS)


def _names(entry: Entry) -> list[Syntax]:
    """An entry's names, with "Dagger +1 Fight" for a magic one, and "Orb of Power" without its number."""
    names = [entry.name, *ALIASES.get(entry.id, ()), _USES.sub("", entry.name)]
    if entry.name.startswith("Magic ") and entry.name.endswith(")"):
        magic, others = entry.name[entry.name.find("(") :], ALIASES.get(str(entry.profile.get("replaces")), ())
        names += [
            entry.name.removeprefix("Magic "),
            *(f"{lead}{other} {magic}" for other in others for lead in ("", "Magic ")),
        ]
    return list(dict.fromkeys(names))


def _spellings(entry: Entry) -> list[str]:
    """The spellings that a misspelt name is compared with.

    Irregular plurals are among them, since a misspelt one can't be made singular.
    """
    singular = [words_of(name) for name in _names(entry)]
    plural = [[PLURALS.get(word, word) for word in words] for words in singular]
    return list(dict.fromkeys(" ".join(words) for words in (*singular, *plural)))


def _of_kinds(entries: Sequence[Entry], kinds: Sequence[str]) -> list[Entry]:
    return sorted((entry for entry in entries if entry.kind in kinds), key=lambda entry: kinds.index(entry.kind))


def _first_printings(entries: Sequence[Entry], *, exact: bool = True) -> list[Found]:
    """The first entry of each kind and name, since later books print some names again."""
    firsts: dict[tuple[str, str], Found] = {}
    for entry in entries:
        firsts.setdefault((entry.kind, entry.name), Found(entry, exact=exact))
    return list(firsts.values())
