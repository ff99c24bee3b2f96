"""Decisions that come up in the middle of a rule, and the standing orders that answer them without a wait."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pydantic import Field, JsonValue

from rules.core.model.base import Frozen, PieceId, Syntax
from rules.core.model.names import find, fold
from rules.core.model.text_keys import Text, text_key
from rules.core.state.pieces import Ref

ASK = "ask"
SENSIBLE = "sensible"
YES_NO = {"yes": text_key("core.yes"), "no": text_key("core.no")}

_BUDGET = re.compile(r"(?:up to )?(\d{1,4})")


class Question(Frozen):
    """A decision that a rule needs.

    The macro `question_<topic>` words it. `choices` maps each legal answer to its label.
    """

    topic: str
    choices: Mapping[str, Text] = Field(min_length=1)
    sensible: str
    """What a reasonable player would say. Automatic players, deadlines and the default standing order say it."""
    subject: Ref | None = None
    facts: dict[str, JsonValue] = Field(default_factory=dict)
    worthwhile: tuple[int, ...] | None = None
    """For an amount, those that achieve something. A budget buys the largest that it can; by default any will do."""
    secret: bool = False
    """Only the seat that is asked sees the question and the answer."""

    def read(self, text: str, worded: Callable[[Text], str]) -> str:
        """The answer that somebody typed: its key, or the label that they were shown."""
        return text if text in self.choices else find(text, self.choices, lambda key: (worded(self.choices[key]), key))

    def asks_the_same_as(self, other: "Question") -> bool:
        """Whether the topics and choices match. Labels are left out, so that an answer outlasts a change of wording."""
        return self.topic == other.topic and self.choices.keys() == other.choices.keys()

    def under(self, policy: str) -> str | None:
        """The answer that a standing order gives, or None if the player wants to be asked."""
        if policy == ASK:
            return None
        amounts = [int(choice) for choice in self.choices if choice.isdecimal()]
        if amounts and (budget := _BUDGET.fullmatch(policy)):
            useful = [amount for amount in amounts if self.worthwhile is None or amount in self.worthwhile]
            return str(max((amount for amount in useful if amount <= int(budget[1])), default=min(amounts)))
        return policy if policy in self.choices else self.sensible


@dataclass(frozen=True)
class Topic:
    """A kind of question. Its name is also the words that answer it in advance in an order: `empower up to 3`."""

    name: Syntax
    policies: tuple[Syntax, ...] = ()
    """Fixed answers that can stand as an order, besides asking and being sensible."""
    budgeted: bool = False
    """`up to N` can stand as an order."""
    default: str = SENSIBLE
    ask_when_live: bool = False
    """With no standing order set, a player whose own command raised it is present, so ask them."""
    of_a_figure: bool = True
    """Its subject is one of the player's figures, which can therefore have a standing order of its own."""

    def read_policy(self, text: str) -> Syntax:
        if self.budgeted and (budget := _BUDGET.fullmatch(fold(text))):
            return f"up to {int(budget[1])}"
        examples = ("up to 3",) if self.budgeted else ()
        return find(text, (ASK, SENSIBLE, *self.policies, *examples), lambda policy: (policy, f"{policy} me"))


CHOOSING = Topic("choosing")
"""Any choice that a rule written in the rule language puts to a player."""


def standing_key(topic: str, piece: PieceId | None = None) -> str:
    return f"{topic}@{piece}" if piece else topic


def standing_policy(orders: Mapping[str, str], question: Question) -> str | None:
    """A figure's own standing order, else its player's."""
    own = orders.get(standing_key(question.topic, question.subject.id)) if question.subject else None
    return own or orders.get(question.topic)
