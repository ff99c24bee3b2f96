"""Random rules in a game's vocabulary, made from the words' own models, so that a new word is tried unasked."""

from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.core.content.clauses import Modify, Permit, React
from rules.core.content.entries import Entry
from rules.core.content.script import Holds, Named, Sort
from rules.core.effects.nodes import Reads
from rules.core.effects.words import keys_of
from rules.core.game.content_check import BadEntry, RuleChecker

_NUMBERS = (0, 1, 1, 2, 2, 3, 5, 12, 20, -1, 40, 150)
_TRIES = 40


class RuleWriter:
    def __init__(self, game, content, rng):
        self.rng, self.words, self.checker = rng, game.vocabulary, RuleChecker(game, content)
        self._names = {}
        self._moment = None
        self.written = set()
        """The words that valid clauses have used."""

    def entry(self, entry_id, kind, *moments, **fields):
        """An entry that passes the checks, with a reaction for each of these moments and some other clauses."""
        fields = {"id": entry_id, "kind": kind, "name": entry_id.title(), "book": "Tests", "level": "auto", **fields}
        fields["provenance"] = "house"
        react = [self._valid(fields, "react", lambda on=on: self.reaction(on)) for on in moments]
        modify, permit = (
            [self._valid(fields, key, lambda model=model: self.fields_of(model, 2))]
            for key, model in (("modify", Modify), ("permit", Permit))
        )
        clauses = {"react": react, "modify": modify, "permit": permit}
        return Entry.model_validate(fields | {key: list(filter(None, each)) for key, each in clauses.items()})

    def reaction(self, on):
        self._moment = self.words.moments[on]
        steps = [self.node(Sort.STEP, 3) for _ in range(self.rng.randint(1, 2))]
        self._moment = None
        return {"on": on, "whose": self.rng.choice(("own", "own", "anyone", "against")), "do": steps}

    def _valid(self, fields, key, write):
        for _ in range(_TRIES):
            self._pending, clause = set(), None
            try:
                self.checker.check_entry(Entry.model_validate(fields | {key: [clause := write()]}))
            except (BadEntry, ValueError, IndexError):
                continue
            self.written |= self._pending
            return clause
        return None

    def node(self, sort, depth):
        models = [self.words.model(sort, word) for word in sorted(self.words.words(sort))]
        models = [each for each in models if not self._moment or issubclass(self._moment, each.moments)]
        if depth <= 0:
            if sort is Sort.AMOUNT:
                return self.rng.choice(_NUMBERS)
            models = [each for each in models if not any(field.is_required() for field in each.model_fields.values())]
        model = self.rng.choice(models)
        self._pending.add((model.sort, model.word))
        fields = self.fields_of(model, depth - 1, model.word)
        if not fields:
            return model.word
        return fields if model.word in keys_of(model) else {model.word: fields}

    def fields_of(self, model, depth, word=None):
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        chosen = [key for key, each in fields.items() if each.is_required() or (depth >= 0 and self.rng.random() < 0.3)]
        chosen += [word] if chosen and word in fields and word not in chosen else []
        if model is React:
            return self.reaction(self.rng.choice(sorted(self.words.moments))) if depth > 0 else {}
        return {key: self.value(fields[key].annotation, fields[key].metadata, depth) for key in chosen}

    def value(self, annotation, marks, depth):
        if get_origin(annotation) is Annotated:
            inner, *more = get_args(annotation)
            return self.value(inner, [*marks, *more], depth)
        for mark in marks:
            if isinstance(mark, Reads | Holds):
                return self.node(mark.sort, depth) if isinstance(mark, Reads) else [self.node(mark.sort, depth)]
            if isinstance(mark, Named):
                return self._name(mark)
        return self._plain(annotation, marks, depth)

    def _plain(self, annotation, marks, depth):
        origin, parts, rng = get_origin(annotation), get_args(annotation), self.rng
        if origin in (Union, UnionType):
            return self.value(rng.choice([each for each in parts if each is not NoneType]), marks, depth)
        if origin is Literal:
            return rng.choice(parts)
        if origin in (tuple, list):
            parts = parts[:1] * rng.randint(1, 2) if parts[-1] is ... or origin is list else parts
            return [self.value(each, (), depth) for each in parts]
        if origin is dict:
            return {self.value(parts[0], (), depth): self.value(parts[1], (), depth)}
        if isinstance(annotation, type) and issubclass(annotation, Enum | BaseModel):
            return (
                rng.choice(list(annotation)).value
                if issubclass(annotation, Enum)
                else self.fields_of(annotation, depth)
            )
        if annotation in (bool, str):
            return rng.choice((True, False) if annotation is bool else ("d6", "2d20+3", "x", "*a"))
        return rng.choice(_NUMBERS)

    def _name(self, named):
        if named not in self._names:
            known = sorted(self.checker.names(named))
            self._names[named] = [name for name in known if ":" not in name] or known
        return self.rng.choice(named.also if named.also and self.rng.random() < 0.4 else self._names[named])
