"""A game's own sealed dice, for expressions and tables that people wrote."""

from rules.core.context.dice_and_questions import DiceAndQuestions


class GameDice:
    """A `DiceSource` that remembers its `faces`."""

    def __init__(self, chance: DiceAndQuestions, purpose: str) -> None:
        self.faces: list[int] = []
        self._chance = chance
        self._purpose = purpose

    def draw(self, sides: int) -> int:
        self.faces.append(self._chance.roll(self._purpose, sides))
        return self.faces[-1]
