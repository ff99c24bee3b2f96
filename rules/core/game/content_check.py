"""Checking that content says only things that its game understands."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.core.content.entries import Content, Entry, Level
from rules.core.content.faults import Fault, Path, fault_in, path_of, readable, validate, within_fields
from rules.core.content.parts import PART, Part, unknown
from rules.core.content.scenario_entries import OFFER, SCENARIO
from rules.core.content.script import Named, Reader, Script, Sort, tables_in
from rules.core.effects.amending import amended
from rules.core.effects.moments import Moment, OfferTaken
from rules.core.effects.nodes import Node, Reads
from rules.core.effects.words import SORTS
from rules.core.game.definition import Game
from rules.core.geometry.board import Look
from rules.core.model.base import Syntax
from rules.core.model.names import fold, nearest, slug
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import InvalidValue, Text, text_key
from rules.core.offers.rule_offers import OfferTerms
from rules.core.tables.in_content import TABLE

DEEPEST = 16
ROLL = "roll"

_MADE_UP: tuple[Syntax, ...] = ("flag", "tag", "memory", "sort of figure", "sort of item", "choice", "count")
"""The names that authors may invent."""
_AS_TYPED = ("placeable", "name", "deck", "terrain")
"""Names of things on the table, which are read whatever their case, and with or without a number."""
_NOT_YET_PLACED: Mapping[Syntax, None] = {"piece's name": None, "terrain": None}
_FREE_WITH_ANY_STATS = ("value", "counter", "status")


class BadEntry(Refusal):
    entry: str
    field: str
    problem: Text
    kind: str = ""
    id: str = ""


@contextmanager
def blaming_entry(entry: Entry) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise BadEntry(entry.name, _field(entry, fault.path), fault.problem, entry.kind, entry.id) from fault
    except BadEntry as fault:
        fault.field = _field(entry, path_of(fault.field)) if entry.kind == TABLE else fault.field
        fault.kind, fault.id = entry.kind, entry.id
        raise


def _field(entry: Entry, path: Path) -> str:
    """A table's row goes by its roll, since a pack gives only some rows."""
    match entry.kind == TABLE and path, entry.profile.get("rows"):
        case ("profile", "rows", int(place), *rest), list(rows) if isinstance(row := rows[place], dict):
            return readable(("rows", ROLL, int(str(row.get("low", 0))) - 1, *rest))
    return readable(path)


def check_content(game: Game[Any], content: Content, entries: Sequence[Entry] | None = None) -> None:
    """Check some of the content's entries, or all. A name that one makes up must be used by some entry."""
    checker, entries = RuleChecker(game, content), content.entries if entries is None else entries
    for entry in entries:
        checker.check_entry(entry)
    if len(entries) < len(content.entries):
        checker.find_partners()
    if checker.settle():
        for entry in entries:
            checker.check_entry(entry)


class RuleChecker(Reader):
    """Reads rules, refusing every name that means nothing and every word that is out of place."""

    def __init__(
        self, game: Game[Any], content: Content, own: Mapping[str, Collection[str] | None] | None = None
    ) -> None:
        """`own` are a scenario's names, by what they name. With None for one, any such name will do."""
        self._own = own or {}
        self._game, self._content, self._words = game, content, game.vocabulary
        self._known: dict[Named, frozenset[str]] = {}
        self._used: dict[tuple[str, bool], set[str]] = defaultdict(set)
        self._settled = False
        self._moment: type[Moment] | None = None
        self._pure = False
        self._depth = 0

    def check_entry(self, entry: Entry) -> None:
        with blaming_entry(entry):
            self._check_entry(entry)

    def _check_entry(self, entry: Entry) -> None:
        self.check(Entry, entry.model_dump(), entry.name)
        if entry.kind == PART:
            self.check(Part, entry.profile, entry.name)
        elif entry.kind in self._game.profiles:
            is_played = entry.kind == TABLE or (entry.kind in self._game.spawnable and bool(entry.profile))
            loose = not (is_played or entry.level in (Level.AUTO, Level.PROMPTED))
            self.check(self._game.profiles[entry.kind], entry.profile, entry.name, "profile", loose=loose)
        if entry.kind == SCENARIO and entry.profile.get(OFFER):
            # Its pieces and terrain are not there until it is set up.
            terms = RuleChecker(self._game, self._content, _NOT_YET_PLACED)
            with terms.listening_to(OfferTaken.name):
                terms.check(OfferTerms, entry.profile[OFFER], entry.name, "profile", OFFER)
        for index, clause in enumerate(entry.amend):
            for key in clause.entries:
                customs = self._words.customs
                changed = amended(self._words, self._content[key], clause, customs.working, customs.working_later)
                self.check(Entry, changed.model_dump(exclude={"amend"}), entry.name, "amend", index, key)
                if shape := self._game.profiles.get(changed.kind):
                    self.check(shape, changed.profile, entry.name, "amend", index, "profile")

    def check(self, model: type[BaseModel], fields: object, name: str, *path: str | int, loose: bool = False) -> None:
        """With `loose`, fields may be left out or added, as in an entry that is only looked up."""
        try:
            model.model_validate(fields, context=self)
        except ValidationError as error:
            if errors := within_fields(error.errors()) if loose else error.errors():
                fault = fault_in(errors, model, fields)
                raise BadEntry(name, readable((*path, *fault.path)), fault.problem) from error

    def find_partners(self) -> None:
        """Read whichever of the content's entries mention a made-up name that has no partner yet."""
        lone = {f'"{name}"' for what in _MADE_UP for name in self._used[what, True] ^ self._used[what, False]}
        for entry in self._content.entries if lone else ():
            if any(map(entry.model_dump_json(exclude_defaults=True).__contains__, lone)):
                with suppress(BadEntry):
                    self.check_entry(entry)

    def settle(self) -> bool:
        """Close the list of made-up names. Returns whether any lacks a partner, for a second pass to refuse."""
        self._settled = True
        return any(self._used[what, True] != self._used[what, False] for what in _MADE_UP)

    def node(self, sort: Sort, written: object) -> Node:
        if self._depth >= DEEPEST:
            raise InvalidValue(text_key("core.rule-too-deep", most=DEEPEST))
        model, fields = self._recognise(sort, written)
        if self._moment and not issubclass(self._moment, model.moments):
            fitting = sorted(name for name, each in self._words.moments.items() if issubclass(each, model.moments))
            needed = ", ".join(fitting)
            raise InvalidValue(text_key("core.not-at-moment", word=model.word, moment=self._moment.name, needed=needed))
        if sort is Sort.STEP and self._moment and self._moment.steps and model.word not in self._moment.steps:
            raise InvalidValue(text_key("core.not-between-games", word=model.word, moment=self._moment.name))
        outer = self._pure, self._moment
        self._pure, self._depth = self._pure or sort is Sort.CONDITION, self._depth + 1
        self._moment = model.moment_within(self._moment)
        try:
            node = validate(model, fields, self)
            if self._pure and node.rolls:
                raise InvalidValue(text_key("core.rolls-in-condition", word=model.word))
        finally:
            (self._pure, self._moment), self._depth = outer, self._depth - 1
        return node

    def _recognise(self, sort: Sort, written: object) -> tuple[type[Node], Mapping[str, Any]]:
        """As the vocabulary does, but saying so if a word is of another sort."""
        words = [written] if isinstance(written, str) else list(written) if isinstance(written, dict) else []
        if not any(word in self._words.words(sort) for word in words):
            for other in (other for other in Sort if words and words[0] in self._words.words(other)):
                raise InvalidValue(text_key("core.wrong-sort", word=words[0], found=SORTS[other], needed=SORTS[sort]))
        if isinstance(written, str) and (word := written.partition(" ")[0]) in self._words.words(sort):
            main = [
                each for each in self._words.model(sort, word).model_fields.items() if word in (each[0], each[1].alias)
            ]
            if main and (word != written or main[0][1].is_required()):
                raise InvalidValue(text_key("core.word-needs-value", word=word))
        return self._words.recognise(sort, written)

    def check_script(self, script: Script, sort: Sort) -> None:
        outer, self._pure = self._pure, sort is not Sort.STEP
        try:
            _LISTS[sort].validate_python(script.written, context=self)
        finally:
            self._pure = outer

    @contextmanager
    def listening_to(self, moment: object) -> Iterator[None]:
        outer, self._moment = self._moment, self._words.moments.get(moment) if isinstance(moment, str) else None
        try:
            yield
        finally:
            self._moment = outer

    def check_name(self, named: Named, name: str) -> None:
        if named not in self._known:
            self._known[named] = frozenset((*self.names(named), *named.also, *(self._own.get(named.what) or ())))
        known, what = self._known[named], named.what
        if name in known or (self._game.any_stats and what in _FREE_WITH_ANY_STATS):
            return
        if what in _AS_TYPED and (self._own.get(what, ()) is None or _is_among(name, known)):
            return
        if what == "currency" and (not known or (self._game.rosters and self._game.rosters.currency_named(name))):
            return
        if what in _MADE_UP and ":" not in name and name not in self._words.names.get("private memory", ()):
            if not self._settled:
                self._used[what, named.defines].add(name)
            if not self._settled or name in self._used[what, not named.defines]:
                return
            known |= self._used[what, not named.defines]
            if named.defines and (near := nearest(name, known)):
                raise InvalidValue(text_key("core.never-read", what=what, name=name[:64], nearest=near))
            if named.defines and what == "count":  # It may be kept only for the GM to look at.
                return
        if what == "entry" and not known:
            raise InvalidValue(text_key("core.no-such-entry", id=name[:64]))
        raise InvalidValue(unknown(text_key("core.a-known", what="/".join(named.among) or what), name, known))

    def names(self, named: Named) -> Iterable[str]:
        """All that a field may name, besides what authors make up."""
        words, entries = self._words, self._content.entries
        ids, kinds = [entry.id for entry in entries], {entry.kind for entry in entries}
        match named.what:
            case "entry":
                return [entry.id for entry in entries if entry.kind in (named.among or kinds)]
            case "entry or kind":
                return [*ids, *kinds]
            case "currency":
                return self._game.rosters.purses if self._game.rosters else ()
            case what if what in _AS_TYPED:
                return self._on_the_table(what)
            case "moment":
                return words.moments
            case "value":
                return words.values
            case "step":
                return words.words(Sort.STEP)
            case "verb":
                return [verb.verb for verb in self._game.verbs]
            case "table":
                return [name for table in self._content.of_kind(TABLE) for name in (table.name, slug(table.name))]
            case "flag":
                verbs = (verb.verb for verb in self._game.verbs)
                return [*self._declared("flag"), *verbs, *map("effect:".__add__, ids), *map("kind:".__add__, kinds)]
        own = self._game.names_in(self._content, named.what)
        return [*self._declared(named.what), *words.adjustable_names(named.what), *own]

    def _on_the_table(self, what: str) -> list[str]:
        game, content = self._game, self._content
        if what == "deck":
            return [*(entry.kind for entry in content.entries), *self.names(Named("table"))]
        placing = "place-terrain" if what == "terrain" else "spawn"
        steps = tables_in([clause.do.written for entry in content.entries for clause in entry.react])
        given = [str(step.get("name") or step[placing]) for step in steps if placing in step]
        if what == "terrain":
            return [*Look, *given]
        creatures = [name for kind in game.spawnable for each in content.of_kind(kind) for name in (each.name, each.id)]
        things = [content.word("core.marker"), *map(content.worded, game.tokens), *creatures]
        kinds = (*self._declared("piece"), *self._words.adjustable_names("piece"))
        return things if what == "placeable" else [*things, *kinds, *given]

    def _declared(self, what: str) -> Iterator[str]:
        """A game's own names. `@spell` is every spell's id."""
        for name in self._words.names.get(what, ()):
            if name.startswith("@"):
                yield from (entry.id for entry in self._content.of_kind(name[1:]))
            else:
                yield name


def _is_among(name: str, known: Iterable[str]) -> bool:
    return fold(name).rstrip("0123456789 ") in {fold(each).rstrip("0123456789 ") for each in known}


_LISTS = {sort: TypeAdapter[Any](tuple[Annotated[Node, Reads(sort)], ...]) for sort in Sort}
