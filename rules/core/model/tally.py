"""A number with its working, so that every result can show how it came about."""

from rules.core.model.base import Frozen, Number, whole
from rules.core.model.text_keys import Text


class Modifier(Frozen):
    name: Text
    amount: Number


class Tally(Frozen):
    """A number with its named modifiers. `base` is a die's face or a printed stat."""

    base: Number = 0
    modifiers: tuple[Modifier, ...] = ()

    @property
    def bonus(self) -> Number:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def total(self) -> Number:
        return self.base + self.bonus

    def plus(self, name: Text, amount: float) -> "Tally":
        """The tally with one more named modifier. A zero is left out."""
        if not amount:
            return self
        return Tally(base=self.base, modifiers=(*self.modifiers, Modifier(name=name, amount=whole(amount))))

    def on(self, face: int) -> "Tally":
        """The same modifiers on a die: work them out once, for the forecast and for the roll."""
        return Tally(base=face, modifiers=self.modifiers)
