"""Converting the rules of format 1, in which a clause named Python functions, to the rule language.

There a condition was a string of words, and a reaction was `do`, a name, with `args`. Whatever is in the language
already is left as it is, so a file that does not say its format may be in either.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from rules.core.content.script import listed
from rules.core.model.formats import Document

Written: TypeAlias = str | dict[str, Any]

_CLAUSES = ("modify", "permit", "react")
_IN_PROFILES = ("only", "needs")


class OldReaction(NamedTuple):
    """What a conversion may need to know of where a reaction stands."""

    rules: "OldRules"
    entry: Document
    clause: Document


def _other_within(distance: str) -> Written:
    return {"within": number(distance), "from": "other"}


def _attach(old: OldReaction, effect: str, to: str = "bearer", until: str = "", count: int = 1) -> list[Written]:
    timing = {"until": until, "count": count} if until else {}
    return [{"give": effect, "to": to.replace("piece", "actor")} | timing]


_COMMON_CONDITIONS: Mapping[str, Callable[..., Written]] = {
    "other-kind": lambda *kinds: {"kind": one_or_more(kinds), "of": "other"},
    "other-has": lambda *flags: {"has": one_or_more(flags), "of": "other"},
    "other-within": _other_within,
}
_COMMON_REACTIONS: Mapping[str, Callable[..., list[Written]]] = {
    "prompt": lambda old: ["remind"],
    "attach": _attach,
}


@dataclass(frozen=True)
class OldRules:
    """One game's table of conversions. A name that is not in it is now the word of the same name.

    A condition's takes its words, and a reaction's an `OldReaction` and its `args`.
    """

    conditions: Mapping[str, Callable[..., Written]] = field(default_factory=dict)
    reactions: Mapping[str, Callable[..., list[Written]]] = field(default_factory=dict)
    condition_fields: bool = False
    """Its profiles hold conditions, as `only` and `needs`."""
    profiles: Callable[[Document], Document] = dict
    """Turns the rules that an entry's profile held into clauses."""
    kinds: Mapping[str, Callable[[Document], Document]] = field(default_factory=dict)
    """What is done first to an entry of some kind, whose profile has changed its shape."""

    def entry(self, fields: Document) -> Document:
        fields = self.kinds.get(str(fields.get("kind")), dict)(fields)
        converted = fields | self.clauses(fields, fields)
        if self.condition_fields and isinstance(profile := fields.get("profile"), dict):
            converted["profile"] = profile | {key: self.tests(profile[key]) for key in _IN_PROFILES if key in profile}
        return self.profiles(converted)

    def clauses(self, holder: Document, entry: Document) -> Document:
        """The clauses of an entry, or of something that it gives. A reaction that now needs no step is left out."""
        found = {key: [self._clause(each, entry) for each in listed(holder[key])] for key in _CLAUSES if key in holder}
        return {key: [each for each in clauses if each is not None] for key, clauses in found.items()}

    def tests(self, tests: object) -> list[Written]:
        return [self.test(each) if isinstance(each, str) and each.split() else each for each in listed(tests)]

    def test(self, text: str) -> Written:
        name, *words = text.split()
        if name == "not" and words:
            return negated(self.test(" ".join(words)))
        try:
            return {**_COMMON_CONDITIONS, **self.conditions}[name](*words)
        except (KeyError, TypeError, ValueError):
            return {name: one_or_more([number(word) for word in words])} if words else name

    def _clause(self, clause: Any, entry: Document) -> Any:  # noqa: ANN401
        if not isinstance(clause, dict):
            return clause
        converted = clause | ({"when": self.tests(clause["when"])} if "when" in clause else {})
        if not isinstance(name := clause.get("do"), str):
            return converted
        args: Any = converted.pop("args", None) or {}
        try:
            steps = {**_COMMON_REACTIONS, **self.reactions}[name](OldReaction(self, entry, clause), **args)
        except (KeyError, TypeError, ValueError, AttributeError, IndexError):
            # What cannot be converted is kept, for the checks to refuse by name.
            steps = [{name: args} if args else name]
        return converted | {"do": steps} if steps else None


def negated(test: Written) -> Written:
    inner: Written | None = test.get("not") if isinstance(test, dict) else None
    return inner or {"not": test}


def one_or_more(items: Any) -> Any:  # noqa: ANN401
    return items[0] if len(items) == 1 else list(items)


def number(word: str) -> Any:  # noqa: ANN401
    """A word as a number, if it is one."""
    if word.lstrip("+-").isdecimal():
        return int(word)
    return float(word) if word.lstrip("+-").replace(".", "", 1).isdecimal() else word
