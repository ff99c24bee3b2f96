"""A scenario's rules and parts, as their author wrote them."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field, JsonValue

from rules.core.content.parts import Part
from rules.core.content.script import listed
from rules.core.effects.moments import GameEnd
from rules.core.effects.nodes import Inches
from rules.core.model.base import Frozen
from rules.core.scenarios.fields import Name, Story

Written: TypeAlias = Annotated[list[JsonValue], BeforeValidator(listed)]
"""Some clauses, conditions or steps. They are checked against a game, once any parts have been spelt out."""


class RuleOffer(Frozen):
    """An action that a rule gives to figures. It costs what the game's other simple actions do."""

    verb: Annotated[str, Field(pattern=r"^[^\W\d_]{2,20}(-[^\W\d_]{1,20})?$")]
    """One word, which the game does not already use."""
    by: Written = Field(default=[])
    """Conditions on the figure that acts. A name or a kind, such as `wizard`, is short for `called`."""
    of: JsonValue = None
    """What it is done to, which is `other` in the rule's steps: a selection, or a name."""
    within: Inches = 0
    """How near it must be. A marker's own reach counts too."""
    once: Literal["each", "player", "piece", "game"] | None = None
    """Only once for each figure, for each player, for each piece that it is done to, or in all."""
    per: Literal["game", "round"] = "game"
    """With `round`, `once` starts afresh each round."""
    quiet: bool = False
    """The channel is not told of the action itself, since its steps will tell of it."""


class Rule(Frozen):
    """An entry's clauses, on the whole battlefield. `on`, `when` and `do` are short for a `react` clause."""

    name: Name
    text: Story = ""
    public: bool | None = None
    """Players may read it. A rule with an offer, or with any clause but `react`, always is."""
    on: Written = Field(default=[])
    when: Written = Field(default=[])
    offer: RuleOffer | None = None
    do: Written = Field(default=[])
    uses: int | None = Field(default=None, ge=1, le=1000)
    """How often `do`, or a clause that `spends`, can act."""
    renews: str | None = None
    include: Written = Field(default=[])
    modify: Written = Field(default=[])
    permit: Written = Field(default=[])
    react: Written = Field(default=[])
    amend: Written = Field(default=[])


def is_reward(rule: Rule) -> bool:
    """Whether all that it does is to pay as the game ends."""
    return rule.on == [GameEnd.name] and all(isinstance(step, dict) and "reward" in step for step in rule.do)


class ScenarioPart(Part):
    """Clauses or steps that a scenario's rules take in by its name."""

    name: Name
