"""One game's `language.toml`, on top of the core's."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import rtoml

from data.describing.templates import Template, blanks_in, parse
from rules.core.content.script import Sort
from rules.core.content.shorthand import longhand


class Wording(NamedTuple):
    """How one word is said."""

    word: str
    template: Template
    fields: frozenset[str]
    """Those that it says, or leaves `unsaid` on purpose."""
    bare: bool
    has_subject: bool
    """Its `to` is a figure, which is `it` in its other fields."""


class Lexicon:
    def __init__(self, *owners: str) -> None:
        self.tables: dict[str, dict[str, Any]] = defaultdict(dict)
        for owner in owners:
            for name, table in _file_of(owner).items():
                self.tables[name] |= table
        self.tables[Sort.PLACE] = self.tables[Sort.SELECTION] | self.tables[Sort.PLACE]
        self.grammar: dict[str, str] = self.tables["grammar"]
        self._templates: dict[str, Template] = {}
        self._wordings: dict[tuple[Sort, str], Wording] = {}

    def template(self, text: str) -> Template:
        if text not in self._templates:
            self._templates[text] = parse(text, self.tables["shared"])
        return self._templates[text]

    def wording(self, sort: Sort, word: str) -> Wording:
        if (sort, word) not in self._wordings:
            row = self.tables[sort][word]
            template = self.template(row["says"])
            fields = frozenset((*(blank.field for blank in blanks_in(template)), *row.get("unsaid", ())))
            fields |= (
                {"count", "timed_by"}
                if any(getattr(each, "style", "") == "until" for each in blanks_in(template))
                else set()
            )
            self._wordings[sort, word] = Wording(
                word, template, fields, row.get("bare", False), "{to:wh" in row["says"]
            )
        return self._wordings[sort, word]

    def recognise(self, sort: Sort, written: object) -> tuple[Wording | None, dict[str, Any]]:
        """The word that is written, and its fields, as `Words.recognise` tells them from the word's model."""
        table, known = longhand(sort, written), self.tables[sort]
        found = [self.wording(sort, key) for key in table if key in known]
        if not found:
            return None, table
        wording = max(found, key=lambda each: len(table.keys() & each.fields)) if len(found) > 1 else found[0]
        own = table[wording.word]
        if own == {} or (wording.word not in wording.fields and isinstance(own, dict)):
            return wording, own | {key: value for key, value in table.items() if key != wording.word}
        return wording, table


@cache
def lexicon_of(game_id: str) -> Lexicon:
    return Lexicon("core", game_id)


@cache
def _file_of(owner: str) -> dict[str, dict[str, Any]]:
    file = files("data") / owner.replace("-", "_") / "language.toml"
    return rtoml.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
