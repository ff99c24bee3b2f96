"""The reference page of the rule language, written from the words' models and `language.toml`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from data.describing.added_entries import describer_for
from data.loader import load_content
from data.rule_reference.field_notes import as_toml, declarer, note, prose, tables_within
from rules.core.content.clauses import Amend, Clause, Modify, Permit, React
from rules.core.content.entries import Content
from rules.core.content.parts import PART
from rules.core.content.script import Sort
from rules.core.effects.moments import Moment
from rules.core.effects.nodes import Node
from rules.core.effects.vocabulary import Vocabulary
from rules.core.game.definition import Game
from rules.core.scenarios.vocabulary import SHARED

_HEADING = """# Rule reference

Written by `veilpost reference`. [The guide](rule-language.md) says how these go together. Each game adds its own words
to those of [every game](#every-game), whose examples are from TITLE. Under each example is its wording.

Where a list is wanted, one item may be written without brackets. A word with a field of its own name is written as
`{ heal = 3 }`, and any other as `"wander"` or `{ rush = { bonus = 1 } }`.
"""
_EVERY_GAME = "Every game"
_CLAUSES: dict[str, type[Clause]] = {"modify": Modify, "permit": Permit, "react": React, "amend": Amend}
_SORTS = (Sort.STEP, Sort.CONDITION, Sort.SELECTION, Sort.PLACE, Sort.AMOUNT)
_FEWEST_SHARED = 3
"""A base class with fewer fields than this has them listed with each word."""


def reference(games: Mapping[str, tuple[str, Game[Any]]]) -> str:
    """The page, from each game and its title by its id."""
    # The examples of clauses and shared words use the names of the game that has most.
    richest = max(games, key=lambda game: len(games[game][1].vocabulary.values))
    heading = _HEADING.replace("TITLE", games[richest][0]).rstrip()
    common = _Section(_EVERY_GAME, richest, SHARED, {}, None)
    sections = [common]
    sections += (_Section(title, key, game.vocabulary, game.profiles, common) for key, (title, game) in games.items())
    bodies = [(section, list(section.blocks())) for section in sections]
    links = " · ".join(f"[{each.title}](#{_anchor(each.title)})" for each, blocks in bodies if blocks)
    body = [block for each, blocks in bodies if blocks for block in (f"## {each.title}", *blocks)]
    return "\n\n".join([heading, f"[Clauses](#clauses) · {links}", *_clauses(common), *body]) + "\n"


def own_words(words: Vocabulary, sort: Sort, parent: Vocabulary | None) -> list[str]:
    """The words of a sort that a vocabulary adds or extends. A selection can be a place, but is not listed as one."""
    return [
        word
        for word in sorted(words.words(sort))
        if words.model(sort, word).sort is sort
        and not (parent and word in parent.words(sort) and parent.model(sort, word) is words.model(sort, word))
    ]


def _clauses(common: "_Section") -> Iterator[str]:
    yield "## Clauses"
    yield "Each has these fields:\n\n" + "\n".join(f"- {note(Clause, name)}" for name in Clause.model_fields)
    yield from _table(
        ("`whose`", "Concerns"), ((f"`{name}`", text) for name, text in common.tables["whose-means"].items())
    )
    for name, model in _CLAUSES.items():
        fields = [f"- {note(model, field)}" for field in model.model_fields if field not in Clause.model_fields]
        example = {name: [common.tables["clause-example"][name]]}
        yield from (f"### `{name}`", prose(model.__doc__), "\n".join(fields))
        yield f"`{name} = {as_toml(example[name])}`<br>*{common.describer.entry(example)}*"


class _Section:
    def __init__(
        self,
        title: str,
        game_id: str,
        words: Vocabulary,
        profiles: Mapping[str, type[BaseModel]],
        parent: "_Section | None",
    ) -> None:
        self.title, self._words, self._profiles, self._parent = title, words, profiles, parent
        self._content = load_content(game_id) if parent else Content()
        self.describer = describer_for(game_id, load_content(game_id))
        self.tables = self.describer.lexicon.tables
        self._shared: dict[type[BaseModel], None] = {}

    def blocks(self) -> Iterator[str]:
        names, say = self._words.names, self.describer.names
        yield from self._part("Profiles", ("Kind of entry", "Fields of its `profile`"), self._profile_fields())
        yield from self._part("Moments", ("`on`", "When", "`other` is", "Notes"), self._moments())
        values = ((f"`{name}`", say.named("value", name)) for name in sorted(self._words.values))
        yield from self._part("Values", ("`value`", "Reads as"), values)
        flags = ((f"`{name}`", say.flag(name)) for name in sorted(names.get("flag", ())))
        yield from self._part("Flags", ("Flag", "A figure with it"), flags)
        yield from self._part(
            "Tags",
            ("Tag", "Reads as"),
            ((_name(tag), _tag(say.named("tag", tag), tag)) for tag in names.get("tag", ())),
        )
        others = (
            (what, ", ".join(map(_name, found))) for what, found in names.items() if what not in _LISTED_APART and found
        )
        yield from self._part("Other names", ("For a", "Names"), others)
        for sort in _SORTS:
            words = own_words(self._words, sort, self._parent._words if self._parent else None)
            rows = (self._word(sort, word) for word in words if not self.tables[sort][word].get("internal"))
            yield from self._part(f"{sort.capitalize()}s", ("Word", "Means", "Fields", "Example"), rows)
        yield from self._part("Shared fields", ("Name", "Fields"), self._shared_fields())
        yield from self._part("Parts", ("Id", "Blanks", "Taken in by", "Reads as"), self._parts())

    def _part(self, heading: str, columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
        for table in _table(columns, rows):
            yield from (f"### {self.title}: {heading.lower()}", table)

    def _profile_fields(self) -> Iterator[tuple[str, ...]]:
        for model in dict.fromkeys(self._profiles.values()):
            kinds = ", ".join(f"`{kind}`" for kind, each in self._profiles.items() if each is model)
            yield kinds, self._fields(model)

    def _moments(self) -> Iterator[tuple[str, ...]]:
        inherited = self._parent._words.moments if self._parent else {}
        for name, moment in self._words.moments.items():
            if inherited.get(name) is not moment:
                row, own = self.tables["moment"][name], self.describer.own._replace(actor="a figure")
                when = "" if row.get("aimed") else self.describer.say(row["says"], {}, own)
                # A dataclass with no docstring is given its signature for one.
                notes = "" if (moment.__doc__ or "").startswith(f"{moment.__name__}(") else prose(moment.__doc__)
                yield f"`{name}`", when or "as it is used", row.get("other", ""), notes.replace("`piece`", "`actor`")

    def _word(self, sort: Sort, word: str) -> tuple[str, ...]:
        model, example = self._words.model(sort, word), self.tables[sort][word]["example"]
        roles = self.describer.own._replace(bearer="the bearer", other="the other figure", target="the target")
        if sort is Sort.STEP:
            said = self.describer.sentence(example, roles)
        else:
            said = self.describer.styled(_STYLES[sort], example, roles)
        shown = f"`{as_toml(example)}`" + (f"<br>*{said}*" if said else "")
        return f"`{word}`", f"{prose(model.__doc__)} {self._only_at(model)}".strip(), self._fields(model), shown

    def _only_at(self, model: type[Node]) -> str:
        fitting = [name for name, each in self._words.moments.items() if issubclass(each, model.moments)]
        if Moment in model.moments:
            return ""
        if not fitting:
            return f"Only at a game's {model.moments[0].__name__.lower()} moments."
        return f"Only at {', '.join(f'`{name}`' for name in fitting)}."

    def _fields(self, model: type[BaseModel]) -> str:
        notes: list[str] = []
        bases: dict[type[BaseModel], None] = {}
        for name in model.model_fields:
            base = declarer(model, name)
            if (
                base is model
                or len(vars(base).get("__annotations__", ())) < _FEWEST_SHARED
                or (issubclass(base, Node) and base.word)
            ):
                notes.append(note(model, name))
            else:
                bases[base] = None
        self._shared |= bases | {each: None for each in tables_within(model) if not issubclass(each, Clause)}
        return "<br>".join([*notes, *(f"The shared fields of “{base.__name__}”" for base in bases)])

    def _shared_fields(self) -> Iterator[tuple[str, ...]]:
        for model in self._shared:
            if not (self._parent and model in self._parent._shared):
                unlisted = (
                    [] if issubclass(model, Node) else [each for each in model.__mro__ if each not in self._shared]
                )
                own = [name for name in model.model_fields if declarer(model, name) in (model, *unlisted)]
                yield model.__name__, "<br>".join(note(model, name) for name in own)

    def _parts(self) -> Iterator[tuple[str, ...]]:
        for part in self._content.of_kind(PART):
            takes: Any = part.profile.get("takes", {})
            blanks = ", ".join(f"`{name}` ({sort})" for name, sort in takes.items())
            yield (
                f"`{part.id}`",
                blanks,
                "`use`" if part.profile.get("do") else "`include`",
                part.text.replace("$", "\\$"),
            )


_LISTED_APART = ("flag", "tag", "private memory")
_STYLES = {Sort.CONDITION: "when", Sort.SELECTION: "who", Sort.PLACE: "place", Sort.AMOUNT: "amount"}


def _name(name: str) -> str:
    return f"any {name[1:]}'s id" if name.startswith("@") else f"`{name}`"


def _tag(said: str, tag: str) -> str:
    return said.replace("@", "that ") if tag.startswith("@") else said


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _table(columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    """A table, unless it would be empty."""
    if found := list(rows):
        lines = ("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (columns, *found))
        yield "\n".join([next(lines), "|---" * len(columns) + "|", *lines])
