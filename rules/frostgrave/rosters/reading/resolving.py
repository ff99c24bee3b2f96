"""Turning a description's names into entries, with a note of each that is corrected or cannot be used."""

from collections.abc import Sequence

from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.rosters.roster import RosterNote
from rules.frostgrave.rosters.reading.description import MAX_ITEMS, Mention, quoted
from rules.frostgrave.rosters.reading.index import FIRST_EDITION, ITEMS, Found, NameIndex
from rules.frostgrave.rosters.warband import Item

_MOST_SUGGESTED = 3


class Resolver:
    def __init__(self, index: NameIndex, notes: Sequence[RosterNote]) -> None:
        self.content = index.content
        self.notes = list(notes)
        self._index = index
        self._items = 0

    def note(self, why: str, mention: Mention | None = None, name: str = "", *numbers: int, detail: str = "") -> None:
        """Add a note. `numbers` are what the file says, and then what the rules do."""
        text, line = (quoted(mention.text), mention.line) if mention else ("", 0)
        self.notes.append(RosterNote(why, text, line, name, detail, numbers))

    def lose(self, why: str, mention: Mention, name: str = "", *numbers: int, detail: str = "") -> None:
        self.note(why, mention, name, *numbers, detail=detail)
        self.notes[-1].lost = True

    def entry(self, mention: Mention, kinds: Sequence[str], what: str) -> Found | None:
        """The entry that a mention names, if any. `what` is the sort of thing that it should be."""
        found = self._index.find(mention.text, kinds, cut_short=True)
        names = list(dict.fromkeys(each.name for each in found))
        if len(names) != 1:
            near = names or self._index.suggestions(mention.text, kinds)
            self.lose("unknown", mention, what, detail=", ".join(near[:_MOST_SUGGESTED]))
            return None
        if (spell := found[0].spell or found[0].entry).book == FIRST_EDITION:
            self.lose("first-edition", mention, spell.name)
            return None
        if not found[0].exact:
            self.note("corrected", mention, found[0].name)
        return found[0]

    def items(self, mentions: Sequence[Mention]) -> list[Item]:
        items = []
        for mention in mentions:
            self.count_items(max(1, mention.count))
            if found := self.entry(mention, ITEMS, "item"):
                if found.lacks_spell:
                    self.lose("which-spell", mention, found.entry.name)
                else:
                    items += [Item(id=found.entry.id, spell=found.spell.id if found.spell else None)] * mention.count
        return items

    def count_items(self, number: int) -> None:
        self._items += number
        if self._items > MAX_ITEMS:
            raise OverLimit(text_key("frostgrave.items-in-a-warband"), MAX_ITEMS)
