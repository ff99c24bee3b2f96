"""The numbers that a value may take.

A figure's stats and counters are declared in its game's `Vocabulary`. A game's own number is declared on its field,
as `Annotated[int, ValueRange(1, 6)]`, which pydantic ignores, so that a stored state opens whatever it holds.
"""

from dataclasses import dataclass

from pydantic import BaseModel

from rules.core.model.base import Number, whole
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import Text

MAX_AMOUNT = 99_999
FRACTIONS = 0.01
"""The `step` of a distance."""


class ValueOutOfRange(Refusal):
    name: Text
    value: Number
    least: Number
    most: Number
    step: Number


@dataclass(frozen=True)
class ValueRange:
    least: Number
    most: Number
    step: Number = 1
    strict: bool = False
    """The rules cannot work outside it, so modifiers stop at its ends, and an older game is brought inside it."""

    def nearest(self, value: Number) -> Number:
        steps = round((min(max(value, self.least), self.most) - self.least) / self.step)
        return whole(round(self.least + steps * self.step, 2))

    def check(self, name: Text, value: Number, was: Number | None = None) -> None:
        """Refuse a value outside the range.

        A value that play or a content pack has taken outside the range may still be moved toward it.
        """
        nearest = self.nearest(value)
        returning = was is not None and not self.strict and (was <= value < self.least or self.most < value <= was)
        if nearest != round(value, 2) and not returning:
            raise ValueOutOfRange(name, value, self.least, self.most, self.step)


OWN_COUNTER = ValueRange(-MAX_AMOUNT, MAX_AMOUNT)
"""One that people made up, and that no rule reads."""


def field_ranges(model: type[BaseModel]) -> dict[str, ValueRange]:
    fields = model.model_fields.items()
    return {name: each for name, field in fields for each in field.metadata if isinstance(each, ValueRange)}
