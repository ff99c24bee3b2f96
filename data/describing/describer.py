"""Clauses and whole entries in English."""

import re
from collections.abc import Container, Iterator

from data.describing.lexicon import lexicon_of
from data.describing.names import Fields, Known
from data.describing.phrases import Phrases, Roles
from rules.core.content.clauses import CLAUSES, Amend, Clause, Modify, Permit, React
from rules.core.content.parts import INCLUDE, PART, USE, spelt_out
from rules.core.content.script import Script, listed, tables_in

LONGEST = 1500
"""Characters, so that an entry's page fits in a message."""

_BLANK = re.compile(r"\$(\w+)")
_BEFORE_A_VOWEL = re.compile(r"\ba(?= [aeioAEIOU]| un[^i])")
_STYLES = {"name": "entry", "selection": "who", "conditions": "if", "number": "amount"}
_CHANGES = tuple(Modify.model_fields.keys() - Clause.model_fields.keys() - {"value"})
_USUAL = {
    name: None if isinstance(field.default, Script) else field.default
    for clause in (Modify, Permit, React, Amend)
    for name, field in clause.model_fields.items()
    if not field.is_required()
}


class Describer(Phrases):
    """`doubted` are the parts whose `text` is a user's, and so no proof of what they do."""

    def __init__(self, game_id: str, known: Known, doubted: Container[str] = ()) -> None:
        super().__init__(lexicon_of(game_id), known)
        self._doubted = doubted
        self._clause: dict[str, str] = self.lexicon.tables["clause"]
        it = self.grammar["it"]
        self.own = Roles(it, it, it, self.grammar["foe"], it)
        """The roles in a clause about its own bearer."""

    def entry(self, fields: Fields) -> str:
        """What an entry does, from its fields as they are written. It is empty if they hold no rules."""
        sentences = self._sentences(fields)
        text = " ".join(map(self._sentence, filter(None, sentences)))
        if fields.get("by_hand"):
            text = f"{text} {self.say(self._clause['by-hand'], fields, self.own)}".lstrip()
        return text if len(text) <= LONGEST else f"{text[:LONGEST].rpartition(' ')[0]}… {self._clause['too-long']}"

    @property
    def nothing(self) -> str:
        """What is said of an entry with no rules, where something must be."""
        return self._clause["nothing"]

    def by_hand_in(self, text: str) -> str:
        """The part of an entry's own text that is left to the players, if it says so in the usual words."""
        return text.partition(self._clause["by-hand"].partition("{")[0])[2]

    def sentence(self, steps: object, roles: Roles | None = None) -> str:
        """Some steps that no figure bears, such as a scenario's. Usually `it` is the figure that set them off."""
        that = self.grammar["that-figure"]
        return self._sentence(
            self.steps(steps, roles or Roles(that, that, that, self.grammar["other"], that), outermost=True)
        )

    def clauses(self, holder: Fields, *, as_predicate: bool = False) -> str:
        holder = self._opened(holder)
        if as_predicate and not any(holder.get(key) for key in ("react", "amend", "uses")):
            changes = self._grouped(holder, "modify")
            doing = [each for each in changes if each.partition(" ")[0] in self.grammar["verbs"].split()]
            having = [*self._included(holder), *(each for each in changes if each not in doing)]
            if not self._grouped(holder, "modify", others=True) + self._grouped(holder, "permit", others=True):
                having = [self.grammar["having"].format(clauses=self.names.joined(having, "and"))] if having else []
                return self.names.joined([*having, *doing, *self._grouped(holder, "permit")], "and")
        said = f"“{'; '.join(filter(None, self._sentences(holder)))}”"
        return self.grammar["having"].format(clauses=said) if as_predicate else said

    def used(self, call: Fields, roles: Roles) -> str:
        if text := self._text_of(str(call[USE]), call, roles):
            return text
        return self.steps(spelt_out({"react": [{"do": [call]}]}, self.known)["react"][0]["do"], roles)

    def _sentences(self, fields: Fields) -> Iterator[str]:
        fields = self._opened(fields)
        profile = fields["profile"] if isinstance(fields.get("profile"), dict) else {}
        moments, reactions = self.lexicon.tables["moment"], without_defaults(fields.get("react"))
        aim = profile["use"] if isinstance(profile.get("use"), dict) else profile
        spenders = sum(bool(each.get("spends")) for key in CLAUSES for each in without_defaults(fields.get(key)))
        if not spenders and fields.get("uses"):
            # Using a thing spends a use of it, unless a clause says which does.
            reactions = [each | {"spends": moments.get(str(each.get("on")), {}).get("spends")} for each in reactions]
            spenders = sum(bool(each["spends"]) for each in reactions)
        limit = {"uses": fields.get("uses"), "renews": fields.get("renews"), "alone": spenders == 1}
        fields = fields | {"limit": limit}
        if limit["uses"] and spenders != 1:
            yield self.say(self._clause["stock"], limit, self.own)
        working: list[str] = []
        others: list[str] = []
        for clause in reactions:
            row = moments.get(str(clause.get("on")), {})
            said = self._limited(self._reaction(clause, row, fields.get("kind"), aim), clause, limit)
            (working if row.get("aimed") else others).append(said)
        passive = [*self._included(fields), *self._grouped(fields, "modify"), *self._grouped(fields, "permit")]
        others = [
            "; ".join(self._tidied(each).removeprefix(self.grammar["understood"]) for each in passive if each),
            *self._grouped(fields, "modify", others=True),
            *self._grouped(fields, "permit", others=True),
            *others,
            *map(self._amendment, without_defaults(fields.get("amend"))),
        ]
        others = list(filter(None, others))
        if isinstance(offer := profile.get("offer"), dict):
            yield self.say(
                "{@offer}",
                {key: value for key, value in offer.items() if value},
                self.own,
            )
        elif profile:
            yield self.say("{@profile}", profile, self.own).lstrip("; ")
        if others and working and any(map(self._gives_itself, tables_in(reactions))):
            yield from working
            yield self.say("{@given}", {"clauses": "; ".join(others)}, self.own)
        else:
            yield from (*others, *working)

    def _opened(self, holder: Fields) -> Fields:
        """A holder of clauses, with the parts that it includes spelt out unless their text can stand for them."""
        calls = [call if isinstance(call, dict) else {"id": call} for call in listed(holder.get(INCLUDE) or [])]
        unsaid = [call for call in calls if not self._text_of(str(call.get("id")), call, self.own)]
        if not unsaid:
            return holder | {INCLUDE: calls}
        added = spelt_out({INCLUDE: unsaid}, self.known)
        merged = {key: [*without_defaults(holder.get(key)), *added.get(key, ())] for key in CLAUSES}
        return holder | merged | {INCLUDE: [call for call in calls if call not in unsaid]}

    def _text_of(self, name: str, blanks: Fields, roles: Roles) -> str:
        """An included entry's name, or a part's text with its blanks filled."""
        fields: Fields = self.known[name]() if name in self.known else {"name": name}
        if fields.get("kind") != PART:
            return str(fields.get("name", name))
        takes = fields["profile"].get("takes") or {}

        def filled(blank: re.Match[str]) -> str:
            if blank[1] not in takes:
                return blank[0]
            return self.styled(_STYLES.get(takes[blank[1]], takes[blank[1]]), blanks.get(blank[1]), roles)

        return "" if name in self._doubted else _BLANK.sub(filled, str(fields.get("text", "")))

    def _included(self, holder: Fields) -> Iterator[str]:
        for call in holder[INCLUDE]:
            said = {"clauses": self._text_of(str(call.get("id")), call, self.own)}
            yield self.say(self._clause["group"], said | {"if": self._when(call, self.own)}, self.own)

    def _grouped(self, holder: Fields, key: str, *, others: bool = False) -> list[str]:
        """The `modify` or `permit` clauses about the bearer, or about `others`, those that apply alike together."""
        groups: dict[str, list[Fields]] = {}
        for clause in (each for each in without_defaults(holder.get(key)) if ("whose" in each) is others):
            groups.setdefault(repr([clause.get(each) for each in ("whose", "within", "when", "spends")]), []).append(
                clause
            )
        return [self._group(key, alike, holder.get("limit", {})) for alike in groups.values()]

    def _group(self, key: str, alike: list[Fields], limit: Fields) -> str:
        first = alike[0]
        roles = self._roles(first, self.own)
        if key == "modify":
            said = self.names.joined([self._change(each, roles) for each in alike], "and")
        else:
            granted = [self.names.flag(name) for each in alike for name in listed(each.get("grants", []))]
            denied = [self.names.flag(name, denied=True) for each in alike for name in listed(each.get("forbids", []))]
            said = self.names.joined([self.names.predicates(each) for each in (granted, denied) if each], "and")
        whose = self.lexicon.tables["whose"].get(str(first.get("whose")), "")
        around = {"lead": whose and self.say(whose, first, roles), "clauses": said, "if": self._when(first, roles)}
        return self._limited(self.say(self._clause["group"], around, roles), first, limit)

    def _change(self, clause: Fields, roles: Roles) -> str:
        value = self.lexicon.tables["value"].get(str(clause.get("value")))
        if isinstance(value, dict):
            if clause.get("add") and clause.get("at_least") == value.get("floor"):
                clause = clause | {"at_least": None}
            changes = [key for key in _CHANGES if clause.get(key) is not None]
            if len(changes) == 1 and (said := self.say(value.get(changes[0], ""), clause, roles)):
                return said
        return self.say(self._clause["modify"], clause, roles)

    def _reaction(self, clause: Fields, moment: Fields, kind: object, profile: Fields) -> str:
        tables, roles = self.lexicon.tables, self.own._replace(other=moment.get("other", self.grammar["other"]))
        if moment.get("aimed"):
            user = tables["bearer"].get(str(kind), roles.it)
            target = tables["target"].get(str(profile.get("target")), user)
            roles = Roles(target, user, user, self.grammar["target"], target)
        roles = self._roles(clause, roles)
        if not (steps := self.steps(clause.get("do", []), roles, outermost=True)):
            return ""
        heading = roles._replace(actor=self.say("{@actor}", clause, roles)) if "whose" in clause else roles
        heading = heading._replace(it=roles.bearer)
        says = moment.get("says", "{@at-any-moment}")
        if clause.get("whose") == "against":
            says = moment.get("against", says + tables["shared"]["against-it"])
        on = self.say(says, profile | {"kind": kind, "name": clause.get("on")}, heading).lstrip(", ")
        when = self._when(clause, roles)
        said = {"on": on, "if": when, "iffy": when.startswith(f"{self.grammar['if']} "), "do": steps}
        return self.say(self._clause["react"], said, roles)

    def _amendment(self, clause: Fields) -> str:
        roles = self.own._replace(it=self.grammar["target"], target=self.grammar["target"])
        added = {key: clause[key] for key in CLAUSES if key in clause}
        whose = self.lexicon.tables["whose"].get(str(clause.get("whose")), "")
        said = self.say(self._clause["amend"], clause | {"clauses": added}, roles)
        around = {"lead": whose and self.say(whose, clause, roles), "clauses": said, "if": self._when(clause, self.own)}
        return self.say(self._clause["group"], around, roles)

    def _roles(self, clause: Fields, own: Roles) -> Roles:
        if "whose" not in clause:
            return own
        that = self.grammar["that-figure"]
        other = own.bearer if clause["whose"] == "against" else self.grammar["other"]
        return own._replace(it=that, actor=that, other=other)

    def _when(self, clause: Fields, roles: Roles) -> str:
        return self.circumstances(clause["when"], roles) if clause.get("when") else ""

    def _tidied(self, text: str) -> str:
        for long, short in self.lexicon.tables["idioms"].items():
            text = text.replace(long, short)
        return text

    def _sentence(self, text: str) -> str:
        text = _BEFORE_A_VOWEL.sub(self.grammar["an"], self._tidied(text))
        return text and text[0].upper() + text[1:] + ("" if text.removesuffix("”").endswith((".", "!", "?")) else ".")

    def _gives_itself(self, table: Fields) -> bool:
        """Whether a step, or one that it holds, puts the entry's other clauses in play."""
        words = (*table, *(each for value in table.values() for each in listed(value) if isinstance(each, str)))
        steps = self.lexicon.tables["step"]
        return table.get("give") == "this" or any(steps.get(word, {}).get("gives") for word in words)

    def _limited(self, said: str, clause: Fields, limit: Fields) -> str:
        if not (said and clause.get("spends") and limit.get("uses")):
            return said
        return self.say(self._clause["limited" if limit["alone"] else "spending"], limit | {"clause": said}, self.own)


def without_defaults(clauses: object) -> list[Fields]:
    """Some clauses, less the fields that are at their defaults."""
    return [
        {key: value for key, value in clause.items() if key not in _USUAL or value != _USUAL[key]}
        for clause in (listed(clauses) if clauses else ())
        if isinstance(clause, dict)
    ]
