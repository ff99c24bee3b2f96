"""The moments between games. At one that is nobody's, the clauses of the base and of every living member apply."""

from typing import Literal, TypeAlias

from rules.core.effects.moments import Cancellable, Moment
from rules.core.model.tally import Tally
from rules.frostgrave.moments import VOCABULARY, Invocation, Rolled
from rules.frostgrave.rosters.warband import Item

Fate: TypeAlias = Literal["dead", "permanent-injury", "badly-wounded", "close-call", "full-recovery"]


class BetweenGames(Moment):
    steps = frozenset(
        (
            *("each", "if", "repeat", "stop", "chance", "roll", "choose", "pick", "may", "test", "once", "spend"),
            *("remember", "forget", "mark", "name-spell", "expire", "discard", "remind", "narrate", "roll-table"),
            *("cancel", "add-to-roll", "reroll", "set-face", "set-result", "roll-again", "purpose"),
            *("gold", "pay-gold", "experience", "forgo-experience", "levels", "campaign-count", "next-scenario"),
            *("treasure", "test-treasure", "reveal-secret", "gain-item", "give-up", "recharge"),
            *("for-good", "next-game", "post-game", "shed", "change-stat", "injure", "cure", "miss-game"),
            *("recruit", "dismiss", "revive", "preserve"),
        )
    )


class SurvivalRoll(Rolled, BetweenGames):
    """`piece` has made its Survival Roll, which a reaction may change."""


class Fated(BetweenGames):
    """A Survival Roll, and its result."""

    roll: Tally
    fate: str


class SurvivalResult(Fated):
    """The Survival Roll of `piece` has a result, which a reaction may change."""

    changed_by: str = ""


class Looming(Cancellable, BetweenGames):
    """Something that was rolled for is about to take effect."""

    again: bool = False


class Befalling(Fated, Looming):
    """The result of a Survival Roll has been told, and is about to befall `piece`."""


class Injury(Looming):
    """`piece` is about to suffer a permanent injury."""

    injury: str


class AfterSurvival(BetweenGames):
    """Every Survival Roll has been made, and the dead are not yet buried."""

    shared = True


class Dealing(BetweenGames):
    """Some `items` are in hand, or some `gold`."""

    items: tuple[Item, ...] = ()
    gold: int = 0


class Aftercare(Invocation, Dealing):
    """`piece` may cast or use the entry after a game, for any of its `purpose` steps. Only that entry hears this."""

    announced = True
    purpose: str | None = None
    """The key of the one that has been chosen."""


class CastBetweenGames(Invocation, BetweenGames):
    """`piece` has tried a spell after a game, with or without success, perhaps on `other`."""


class TreasureFound(Dealing):
    """The warband has rolled for a treasure token."""

    shared = True


class AfterGame(BetweenGames):
    """The treasure has been counted, and any other income is due."""

    shared = True


class Hiring(Dealing):
    """`piece` has been hired by a warband that has played."""


class Buying(Dealing):
    """The warband has bought an item or built a resource."""

    shared = True


class Selling(Dealing):
    """The warband has sold an item."""

    shared = True


class BeforeGame(BetweenGames):
    """The warband is about to set out. Nobody has been deployed."""

    shared = True


VOCABULARY.announces(
    *(SurvivalRoll, SurvivalResult, Befalling, Injury, AfterSurvival, Aftercare, CastBetweenGames),
    *(TreasureFound, AfterGame, Hiring, Buying, Selling, BeforeGame),
)
