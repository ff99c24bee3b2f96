"""What laying a map reports, and what can be wrong with one."""

from rules.core.maps.plan import Kind
from rules.core.model.base import Frozen
from rules.core.model.refusals import Reason, Refusal
from rules.core.state.events import Event


class Omissions(Frozen):
    """What a map's file held, or lacked, that its plan and picture do not show."""

    lights: int = 0
    shut_windows: int = 0
    """They became wall."""
    outside: int = 0
    """Walls, objects and doors that lie wholly beyond the picture."""
    unreadable: int = 0
    """Lines and points."""
    no_picture: bool = False
    bad_picture: Reason | None = None
    stretched: bool = False
    """The picture is not the shape of the grid."""


class MapLaid(Event, tag="core.map_laid"):
    columns: float
    rows: float
    width: float
    depth: float
    base: float
    """The width of base that doorways let through."""
    passage: float | None
    """The least width, in squares, that such a base can walk along, if the map has narrower ways."""
    pieces: dict[Kind, int]
    left_out: dict[Kind, int]
    """Pieces that the board had no room for."""
    windows_walled: int
    """To save pieces."""
    tolerance: float
    """The furthest that a wall was moved to simplify it, in squares."""


class GmMap(Event, tag="core.gm_map"):
    omissions: Omissions


class ScaleOutOfRange(Refusal):
    columns: float
    rows: float
    least: float
    most: float
    unit: str


class ScaleNeedsGrid(Refusal):
    pass


class ScaleAndSize(Refusal):
    pass


class WallsNeedGrid(Refusal):
    pass
