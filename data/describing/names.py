"""The styles of blank that hold numbers and names, and no further rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from data.describing.lexicon import Lexicon
from rules.core.content.script import listed

Fields: TypeAlias = dict[str, Any]
Known: TypeAlias = Mapping[str, Callable[[], Fields]]
"""The fields of each entry that rules may name, by id."""

_OF_ENTRIES = ("entry", "slot", "tag")
_SLEEPERS = ("effect", "kind")


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def plain(value: object) -> str:
    """Any written value, for want of better wording."""
    if isinstance(value, str):
        return value.replace("-", " ").replace("_", " ")
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, dict):
        return ", ".join(plain(key) + ("" if each in (True, {}) else f" {plain(each)}") for key, each in value.items())
    return ", ".join(map(plain, value)) if isinstance(value, list | tuple) else str(value)


class Names:
    def __init__(self, lexicon: Lexicon, known: Known) -> None:
        self._tables, self._grammar, self._known = lexicon.tables, lexicon.grammar, known

    def joined(self, items: Sequence[str], by: str = "or") -> str:
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self._grammar[by]} {items[-1]}"

    def styled(self, style: str, value: object) -> str:
        items = list(value) if isinstance(value, dict) and style.endswith("entry") else listed(value)
        match style:
            case "text":
                return str(value)
            case "span":
                return "-".join(dict.fromkeys(map(plain, items)))
            case "percent":
                return f"{value:.0%}" if is_number(value) else plain(value)
            case "and":
                return self.joined([plain(each) for each in items], "and")
            case "entries":
                return self.joined([self.named("entry", each) for each in items], "and")
            case "adjectives":
                return " ".join(filter(None, (self.named(style, each) for each in items)))
            case "counts" if isinstance(value, dict):
                return self.joined(
                    [f"{plain(count)} {self.named('entry', key)}" for key, count in value.items()], "and"
                )
            case "times":
                return self._tables[style].get(plain(value)) or f"{plain(value)} ×"
        table = style.removeprefix("a-") if style != "a" else ""
        names = self.joined([self.named(table, each) for each in items])
        return names if table == style else self.with_article(names)

    def with_article(self, noun: str) -> str:
        return f"{self._grammar['an' if noun[:1].lower() in 'aeiou' else 'a']} {noun}"

    def named(self, table: str, name: object) -> str:
        """A name's wording in a table, or else as the table's `*` or `*spell` has it, or else its entry's name."""
        if not (table and isinstance(name, str | int)):
            return plain(name)
        names = self._tables.get(table, {})
        if (found := names.get(str(name))) is not None:
            return str(found["says"] if isinstance(found, dict) else found)
        entry = self._known[str(name)]() if name in self._known and table in _OF_ENTRIES else {}
        around = names.get(f"*{entry.get('kind')}") or names.get("*", "{name}")
        return str(around).replace("{name}", str(entry.get("name", plain(name))))

    def flag(self, name: object, *, denied: bool = False) -> str:
        """What is true of a figure that has a flag, as in "can fly"."""
        name = str(name)
        if (said := self._tables["flag"].get(name)) is None:
            sort, _, rest = name.partition(":")
            if sort in _SLEEPERS and rest:
                return self._grammar["asleep"].format(name=self.named("entry", rest))
            said = self._grammar["counts-as"].format(name=plain(name))
        if isinstance(said, list):
            return str(said[denied])
        verb, _, rest = said.partition(" ")
        return f"{self._tables['negated'][verb]} {rest}" if denied else str(said)

    def predicates(self, said: Sequence[str], by: str = "and") -> str:
        """Some of `flag`'s sayings, with a verb that they share said once."""
        negated = self._tables["negated"]
        for verb in (self._grammar["asleep"].partition(" {")[0], *negated.values(), *negated) if len(said) > 1 else ():
            is_shared = all(each.startswith(f"{verb} ") for each in said)
            if is_shared and not (verb in negated and any(each.startswith(negated[verb]) for each in said)):
                rests = [each.removeprefix(f"{verb} ") for each in said]
                return f"{verb} {self.joined(rests, by if verb in negated else 'or')}"
        return self.joined(said, by)
