"""Why a typed place will not do. `place` is always the player's own text."""

from rules.core.model.refusals import Refusal


class UnreadablePlace(Refusal):
    place: str


class PlaceOffBoard(Refusal):
    place: str
    last_square: str


class PlaceOutOfReach(Refusal):
    place: str
    cost: float
    allowance: float


class NoWayToPlace(Refusal):
    place: str


class SearchGaveUp(Refusal):
    """The search for a way ran out of effort, so there may be one."""


class NoRoomAtPlace(Refusal):
    place: str


class NoSuchLevel(Refusal):
    place: str
    levels: int


class NoShelterInReach(Refusal):
    place: str
    hiding: bool


class PlaceNeedsFigure(Refusal):
    """The place is measured from a figure, and there is none."""

    place: str


class PlaceNeedsDistance(Refusal):
    """The place gives a direction, and there is no move to say how far."""

    place: str
