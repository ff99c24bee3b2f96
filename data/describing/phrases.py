"""Steps, conditions, selections, places and amounts in English.

Rules are worded before they are checked, so nothing here may fail on what it is given.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from data.describing.lexicon import Lexicon
from data.describing.names import Fields, Known, Names, is_number, plain
from data.describing.templates import Blank, Choices, Template, Test
from rules.core.content.parts import USE
from rules.core.content.script import Sort, listed

_ROLES = ("it", "bearer", "actor", "other", "target")
_OF_FIGURES = ("who", "one", "whose")
_LOGIC = ("not", "any", "all")
_SUBJECT = "\x00"
"""Stands for `it` until it is known whether a phrase begins with it."""


class Roles(NamedTuple):
    """What each figure is called at one point in a rule."""

    it: str
    bearer: str
    actor: str
    other: str
    target: str
    single: bool = False
    """A selection is wanted for one of its pieces, and not for each."""
    negated: bool = False


class Nested(str):
    """Steps within a step. If they are `open`, whatever follows would seem to belong to the last of them."""

    open: bool


class Said(str):
    """A figure that is already in words."""


class Compound(str):
    """Several conditions, which need brackets among others."""


def _nested(text: str, *, is_open: bool) -> Nested:
    nested = Nested(text)
    nested.open = is_open
    return nested


def _is_written(value: object) -> bool:
    return not (value is None or value is False or (isinstance(value, str | list | tuple | dict) and not value))


class Phrases(ABC):
    def __init__(self, lexicon: Lexicon, known: Known) -> None:
        self.lexicon, self.known = lexicon, known
        self.names = Names(lexicon, known)
        self.grammar = lexicon.grammar

    @abstractmethod
    def clauses(self, holder: Fields, *, as_predicate: bool = False) -> str: ...

    @abstractmethod
    def used(self, call: Fields, roles: Roles) -> Nested | str:
        """The steps that a part stands for."""

    def say(self, text: str, fields: Fields, roles: Roles) -> str:
        """A template, filled in."""
        return self._closed(self._fill(self.lexicon.template(text), fields, roles, optional=False) or [])

    def word(self, sort: Sort, written: object, roles: Roles) -> str:
        if sort is not Sort.CONDITION and roles.negated:
            roles = roles._replace(negated=False)
        if isinstance(written, str) and written in _ROLES and sort is not Sort.STEP:
            return str(getattr(roles, written))
        wording, fields = self.lexicon.recognise(sort, written)
        if wording is None:
            return self._denied(plain(fields), roles)
        if roles.negated and wording.word != "not":
            fields = fields | {"not": f"{self.grammar['not']} "}
        if wording.has_subject and (subject := fields.get("to", "it")) != "it":
            who = Said(self._figures("who", subject, roles))
            fields = fields | {"to": who}
            roles = roles._replace(it=who) if who in roles[:5] else self._about(self.grammar["that-figure"], roles)
        pieces = self._fill(wording.template, fields, roles, optional=False) or []
        # A field that has no wording yet is still enforced, so it must still be seen.
        if unworded := {key: fields[key] for key in fields if key not in wording.fields and key != "not"}:
            pieces.append(f" ({plain(unworded)})")
        said = self._closed(pieces)
        return said if "not" in wording.fields or wording.word in _LOGIC else self._denied(said, roles)

    def _denied(self, said: str, roles: Roles) -> str:
        return f"{self.grammar['untrue']} {said}" if roles.negated else said

    def _fill(self, template: Template, fields: Fields, roles: Roles, *, optional: bool) -> list[str] | None:
        """The pieces of a template, or None if it is optional and lacks a field."""
        if optional and not all(self._is_given(part, fields) for part in template):
            return None
        pieces: list[str] = []
        for part in template:
            if isinstance(part, str):
                pieces.append(part)
            elif isinstance(part, Choices):
                for option in part.options:
                    if (chosen := self._fill(option, fields, roles, optional=True)) is not None:
                        pieces += chosen
                        break
            elif isinstance(part, Blank):
                if said := self._blank(part, fields, roles):
                    pieces.append(said)
                elif optional:
                    return None
        return pieces

    def _is_given(self, part: str | Blank | Test | Choices, fields: Fields) -> bool:
        if isinstance(part, str | Choices):
            return True
        value = fields.get(part.field)
        if isinstance(part, Test):
            return _is_written(value) and (
                not part.wanted or part.wanted == (value if isinstance(value, str) else plain(value))
            )
        if _is_written(value) or part.default is not None:
            return True
        # Whom a step is done to is always known.
        return part.field in (*_ROLES, "to", "of", "any") and part.style in ("", *_OF_FIGURES)

    def _closed(self, pieces: list[str]) -> str:
        """Pieces as one phrase, with brackets round any steps that would swallow what follows them."""
        if len(pieces) == 1:
            return pieces[0]
        for index, piece in enumerate(pieces[:-1]):
            if isinstance(piece, Nested) and piece.open and not pieces[index + 1].startswith(")"):
                pieces[index] = f"({piece})"
        text = "".join(pieces).strip()
        return _nested(text, is_open=True) if pieces and isinstance(pieces[-1], Nested) else text

    def _blank(self, blank: Blank, fields: Fields, roles: Roles) -> str:
        field, style, default = blank
        if not _is_written(value := fields.get(field)):
            if field in _ROLES and style in ("", *_OF_FIGURES):
                value, style = field, style or "one"
            elif field == "any":
                return self.grammar["a" if roles.single else "each"]
            elif default is not None or style in _OF_FIGURES:
                value = default or "it"
            else:
                return self.grammar["nothing"] if style in ("steps", "rest", "picked") else ""
        if field == "not" and not style:
            return str(value)
        if style == "each":
            return self._each(fields.get("each"), value, roles)
        if style == "until":
            return self._until(value, fields, roles)
        return self.styled(style, value, roles)

    def styled(self, style: str, value: Any, roles: Roles) -> str:  # noqa: ANN401
        match style:
            case "steps":
                return self.steps(value, roles)
            case "rest":
                said = self.steps(value, roles)
                return _nested(said.removeprefix(f"{roles.it} "), is_open=said.open)
            case "picked":
                return self.steps(value, self._about(self.grammar["that-figure"], roles))
            case "players":
                return self.names.joined([self._player(each, roles) for each in listed(value)], "and")
            case "when":
                return self.circumstances(value, roles)
            case "if" | "either" | "unless" | "that" | "flags":
                return self._of_conditions(style, value, roles)
            case "who" | "one" | "whose" | "place" | "spot" | "noun":
                return self._figures(style, value, roles)
            case "amount" | "plus" | "signed" | "inches" | "bonus" | "long" | "quantity" | "equal" | "per":
                return self._amounts(style, value, roles)
            case "clauses" | "having":
                return self.clauses(value, as_predicate=style == "having") if isinstance(value, dict) else ""
            case "fields":
                return plain(value)
        if style.startswith("@"):
            text = self.lexicon.tables["shared"][style[1:]]
            return "; ".join(self.say(text, row, roles) for row in listed(value) if isinstance(row, dict))
        return self.names.styled(style, value)

    def steps(self, written: object, roles: Roles, *, outermost: bool = False) -> Nested:
        said = [
            self.used(step, roles) if isinstance(step, dict) and USE in step else self.word(Sort.STEP, step, roles)
            for step in listed(written)
        ]
        said = list(filter(None, said))
        if not outermost:
            said[:-1] = [f"({step})" if getattr(step, "open", False) else step for step in said[:-1]]
        text = said[0] if said else ""
        for last, step in pairwise(said):
            if getattr(last, "open", False):
                text += f"; {self.grammar['then']} {step}"
            else:
                rest = self._without_subject(step, last, roles)
                text += f"{'' if len(rest) < len(step) else ','} {self.grammar['and']} {rest}"
        return _nested(text, is_open=bool(said) and getattr(said[-1], "open", False))

    def _without_subject(self, phrase: str, before: str, roles: Roles) -> str:
        for subject in (f"{name} " for name in roles[:5]):
            if phrase.startswith(subject) and before.startswith(subject):
                return phrase.removeprefix(subject)
        return phrase

    def _about(self, name: str, roles: Roles) -> Roles:
        """The roles once `it` is some other figure."""
        that = self.grammar["that-figure"]
        actor = self.grammar["earlier-figure"] if roles.actor == that else roles.actor
        return roles._replace(it=name, actor=actor, negated=False)

    def _each(self, selection: object, steps: object, roles: Roles) -> Nested:
        who = self._figures("who", selection, roles)
        if who in roles[:5]:
            return self.steps(steps, roles._replace(it=who))
        said, that = self.steps(steps, self._about(_SUBJECT, roles)), self.grammar["that-figure"]
        if said.startswith(f"{_SUBJECT} "):
            return _nested(who + said[1:].replace(_SUBJECT, that), is_open=said.open or _SUBJECT in said[1:])
        return _nested(said and f"{self.grammar['for']} {who}, {said.replace(_SUBJECT, that)}", is_open=True)

    def _figures(self, style: str, written: object, roles: Roles) -> str:
        if isinstance(written, list | tuple):
            by = "and" if style == "who" else "or"
            return self.names.joined([self._figures(style, each, roles) for each in written], by)
        roles = roles if written in _ROLES else roles._replace(single=style != "who")
        said = written if isinstance(written, Said) else self.word(Sort.PLACE, written, roles)
        if said.startswith(article := f"{self.grammar['a']} "):
            noun = said.removeprefix(article)
            said = noun if style == "noun" else self.names.with_article(noun)
        whose = self.grammar["its"] if said == self.grammar["it"] else f"{said}'s"
        if style == "spot" and written in _ROLES:
            return self.grammar["spot"].format(whose=whose)
        return whose if style == "whose" else said

    def _player(self, written: object, roles: Roles) -> str:
        if isinstance(written, str) and written not in self.lexicon.tables[Sort.SELECTION]:
            return self.names.named("players", written)
        return self.grammar["player"].format(whose=self._figures("whose", written, roles))

    def _amounts(self, style: str, written: object, roles: Roles) -> str:
        if style in ("amount", "plus"):
            terms = [self._amount(each, roles) for each in listed(written)]
            return self.names.joined(terms, "and") if style == "amount" else f" {self.grammar['plus']} ".join(terms)
        if style == "per":
            return " ".join(self._per(each, roles) for each in listed(written))
        is_short = is_number(written) or written == "all" or (isinstance(written, str) and written[-1:].isdecimal())
        if style in (("equal", "long") if is_short else ("quantity", "bonus")):
            return ""
        said = self._amount(written, roles)
        match style:
            case "signed" | "bonus" if not said.startswith(("+", "-")):
                return f"+{said}" if is_short else f"+({said})"
            case "inches":
                return f'{said}"' if is_short else self.grammar["inches"].format(amount=said)
            case "equal":
                return " " + self.grammar["equal"].format(amount=said)
        return said

    def _amount(self, written: object, roles: Roles) -> str:
        return plain(written) if is_number(written) else self.word(Sort.AMOUNT, written, roles)

    def _per(self, written: object, roles: Roles) -> str:
        if isinstance(written, dict) and "how-many" in written:
            return f"{self.grammar['for']} {self._figures('who', written['how-many'], roles)}"
        return f"× {self._amount(written, roles)}"

    def _until(self, moment: object, fields: Fields, roles: Roles) -> str:
        row = self.lexicon.tables["moment"].get(str(moment), {})
        text = row.get("until", "{@any-moment}")
        timed = {"timed_by": fields.get("timed_by"), "count": fields.get("count"), "name": moment}
        return self.say(text if "{@counted}" in text else text + "{@counted}", timed, roles)

    def _of_conditions(self, style: str, written: object, roles: Roles) -> str:
        if style == "unless":
            return self._condition(written, roles._replace(negated=not roles.negated))
        if style == "flags":
            said = [self.names.flag(name, denied=roles.negated) for name in listed(written)]
            return self.names.predicates(said, "and" if roles.negated else "or")
        if style == "that":
            about = self._about(_SUBJECT, roles)
            about = about._replace(bearer=self.grammar["bearer"]) if roles.bearer == self.grammar["it"] else about
            text = self._all(listed(written), about, "and")
            lead = self.grammar["that"] if text.startswith(f"{_SUBJECT} ") else f"{self.grammar['where']} "
            text = lead + text.removeprefix(_SUBJECT if text.startswith(f"{_SUBJECT} ") else "")
            return text.replace(f"{_SUBJECT}'s", self.grammar["its"]).replace(_SUBJECT, self.grammar["it"])
        return self._all(listed(written), roles, "and" if (style == "if") != roles.negated else "or")

    def _all(self, conditions: Sequence[object], roles: Roles, by: str) -> str:
        said, last = [], ""
        for each in conditions:
            phrase = self._condition(each, roles)
            if len(conditions) > 1 and isinstance(phrase, Compound):
                phrase = f"({phrase})"
            said.append(self._without_subject(phrase, last, roles))
            last = phrase
        return (Compound if len(said) > 1 or isinstance(last, Compound) else str)(self.names.joined(said, by))

    def _condition(self, written: object, roles: Roles) -> str:
        return self.word(Sort.CONDITION, written, roles)

    def circumstances(self, conditions: object, roles: Roles) -> str:
        """Conditions as they follow a clause, as in "in melee if its foe is undead"."""
        bare = [each for each in listed(conditions) if self._is_bare(each)]
        rest = [each for each in listed(conditions) if each not in bare]
        said = [self._condition(each, roles) for each in bare]
        return ", ".join([*said, f"{self.grammar['if']} {self._all(rest, roles, 'and')}"] if rest else said)

    def _is_bare(self, condition: object) -> bool:
        wording, fields = self.lexicon.recognise(Sort.CONDITION, condition)
        if wording and wording.word in _LOGIC:
            return all(map(self._is_bare, listed(fields.get(wording.word, []))))
        return bool(wording and wording.bare)
