"""How each of the GM's changes is announced, and why one is refused."""

from rules.core.model.base import Number, SeatId
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event
from rules.core.state.pieces import Ref

MAX_NARRATION = 1500


class GmPlaced(Event, tag="core.gm_placed"):
    pieces: tuple[Ref, ...]
    square: str
    owner: SeatId | None = None


class GmMoved(Event, tag="core.gm_moved"):
    piece: Ref
    square: str


class GmRemoved(Event, tag="core.gm_removed"):
    piece: Ref


class GmHid(Event, tag="core.gm_hid"):
    piece: Ref


class ComesIntoView(Event, tag="core.comes_into_view"):
    startling = True

    piece: Ref
    square: str | None


class GmSet(Event, tag="core.gm_set"):
    """The GM has set a value. With no `piece`, the value is one of the game's own."""

    piece: Ref | None
    name: str
    was: Number | str | None
    now: Number | str
    note: bool = False
    """The GM has just made it up, and the rules do not read it."""


class GmMarked(Event, tag="core.gm_marked"):
    piece: Ref
    status: str
    on: bool
    note: bool = False


class GmGavePiece(Event, tag="core.gm_gave_piece"):
    piece: Ref
    owner: SeatId | None


class GmEffect(Event, tag="core.gm_effect"):
    name: str
    bearer: Ref | None
    added: bool
    lasting: str | None = None


class GmModifier(Event, tag="core.gm_modifier"):
    value: str
    amount: Number
    reason: str
    bearer: Ref | None
    lasting: str


class GmTerrain(Event, tag="core.gm_terrain"):
    """The GM has changed the terrain. `change` is "add", "edit" or "remove"."""

    change: str
    name: str
    square: str
    height: float
    tags: tuple[str, ...]
    harmless: bool = False
    """It is dangerous, which means nothing to this game's rules."""


class GmPicture(Event, tag="core.gm_picture"):
    """The GM has set or removed a picture. With no `piece`, it is the map."""

    piece: Ref | None
    removed: bool


class Narrated(Event, tag="core.narrated"):
    text: str


class CannotBeGiven(Refusal):
    name: str


class ReachNeedsMarker(Refusal):
    name: str


class AlreadyHidden(Refusal):
    name: str


class NotHidden(Refusal):
    name: str


class OffTheBoard(Refusal):
    name: str


class RoundNotBegun(Refusal):
    pass


class NoMaximum(Refusal):
    name: str


class NotModifiable(Refusal):
    """No rule would read a modifier to this value. `settable` if it is one of the bearer's own numbers."""

    value: str
    bearer: str | None
    settable: bool


class IsAnEffect(Refusal):
    effect: str


class NeedsFigure(Refusal):
    """This effect works only on a figure. `token` names what the effect was to go on, if not the battlefield."""

    effect: str
    token: str | None


class NeedsBattlefield(Refusal):
    effect: str


class UnreadableSize(Refusal):
    text: str


class NoEffectToRemove(Refusal):
    name: str | None
