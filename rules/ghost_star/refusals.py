"""Why the captain cannot do something."""

from rules.core.model.refusals import Refusal


class AlreadyAboard(Refusal):
    pass


class BadAllocation(Refusal):
    """The starting points cannot be shared out like that.

    Memory holds whatever the other traits do not, and would fall outside its bounds.
    """

    memory: int
    cap: int


class NoRetreat(Refusal):
    enemy: str


class FinishOptionFirst(Refusal):
    pass


class NoExitThere(Refusal):
    wall: str
    blocked: bool
    exits: tuple[str, ...]


class NotTrapped(Refusal):
    pass


class NoSubRoom(Refusal):
    pass


class CannotBreach(Refusal):
    pass


class AlreadySectorDoor(Refusal):
    wall: str


class NothingToFight(Refusal):
    pass


class NoStrikeLeft(Refusal):
    pass


class NoOptionHere(Refusal):
    pass


class OptionAlreadyOpen(Refusal):
    number: int


class NoOptionOpen(Refusal):
    pass


class TooFewPoints(Refusal):
    trait: str
    have: int
    need: int


class LockedOut(Refusal):
    trait: str
    empty: str


class TraitFull(Refusal):
    trait: str
    cap: int


class NoSuchTrade(Refusal):
    give: str
    gain: str


class TradeUsed(Refusal):
    give: str
    gain: str


class OnlyInOptionOne(Refusal):
    pass


class UnreadTrade(Refusal):
    text: str


class NotInCombat(Refusal):
    """The card can only be played with no enemy present."""

    name: str


class ShieldsBarred(Refusal):
    by: str


class NoDoorToOpen(Refusal):
    name: str


class DeckLacks(Refusal):
    """A deck lacks what a run needs. `what` is a key for wording."""

    what: str


class CardsLieFaceUp(Refusal):
    pass


class PastTheGate(Refusal):
    pass
