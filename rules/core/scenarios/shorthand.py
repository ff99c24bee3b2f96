"""Triggers and rewards, as the commands take them and as formats 1 and 2 stored them. Each is written as a rule."""

from typing import Any, Literal, TypeAlias

from rules.core.effects.moments import GameEnd
from rules.core.model.base import Frozen, Syntax
from rules.core.model.formats import Document
from rules.core.model.names import MAX_NAME
from rules.core.scenarios.cues import Cue, On, read_cue
from rules.core.scenarios.fields import Count, Story, Words, blaming
from rules.core.scenarios.notices import NobodyToCredit

Victor: TypeAlias = Literal["finder wins", "players win", "players lose", "as it stands"]

_ENDINGS: dict[Syntax, Document] = {
    "finder wins": {"end-game": "won", "by": "it"},
    "players win": {"end-game": "won"},
    "players lose": {"end-game": "lost"},
    "as it stands": {"end-game": "as-it-stands"},
}


class Trigger(Frozen):
    """Its parts happen in the order of these fields. With no `at`, a spawn appears where the trigger sprang."""

    when: Words
    narrate: Story = ""
    reveal: Words = ""
    table: Words = ""
    spawn: Words = ""
    at: Words = ""
    count: Count = 1
    reward: Words = ""
    end: Victor | None = None

    def as_rule(self, field: Syntax) -> Document:
        with blaming(f"{field}, when"):
            cue = read_cue(self.when)
        with blaming(field):
            if self.end == "finder wins" and not cue.has_finder:
                raise NobodyToCredit
        spawn: Document = {"spawn": self.spawn} | ({"count": self.count} if self.count > 1 else {})
        steps: list[tuple[object, Document]] = [
            (self.narrate, {"narrate": self.narrate}),
            (self.reveal, {"reveal": self.reveal}),
            (self.table, {"roll-table": self.table}),
            (self.spawn, spawn | ({"at": {"square": self.at}} if self.at else {})),
            (self.reward, {"reward": self.reward} | ({} if cue.has_finder else {"to": "everyone"})),
            (self.end, _ENDINGS.get(self.end or "", {})),
        ]
        once = {"uses": 1} if cue.target or cue.round else {}
        do = [step for wanted, step in steps if wanted]
        return {"name": self.when[:MAX_NAME], "on": cue.on.value, "when": _conditions(cue), "do": do} | once


def _conditions(cue: Cue) -> list[Any]:
    if cue.has_finder:
        return [{"called": cue.target, "of": "other"}, {"among": "commanded"}]
    if cue.on is On.DEFEAT:
        return [{"called": cue.target, "last": True}]
    return [{"number": "round", "equals": cue.round}] if cue.round else []


class Reward(Frozen):
    prize: Words
    to: Literal["winners", "everyone"] = "winners"

    def as_rule(self) -> Document:
        return {
            "name": self.prize[:MAX_NAME] or self.to,
            "on": GameEnd.name,
            "do": [{"reward": self.prize, "to": self.to}],
        }


class Shorthand(Frozen):
    trigger: tuple[Trigger, ...] = ()
    reward: tuple[Reward, ...] = ()

    def as_rules(self, first: int) -> list[Document]:
        """Triggers come first, so that each keeps its number."""
        triggers = [each.as_rule(f"rule {number}") for number, each in enumerate(self.trigger, first)]
        return [*triggers, *(each.as_rule() for each in self.reward)]
