"""Reading a typed place into what it asks for. Nothing here looks at terrain or figures."""

import re
import unicodedata
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from rules.core.geometry.board import Board
from rules.core.geometry.place_refusals import PlaceOffBoard, UnreadablePlace
from rules.core.geometry.space import Point
from rules.core.model.name_spans import between, split
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key

MAX_PLACE_LENGTH = 300
MAX_WAYPOINTS = 8


class Aim(Enum):
    TO = auto()
    TOWARD = auto()
    AWAY = auto()
    WITHIN = auto()
    COVER = auto()
    HIDE = auto()
    ON = auto()
    OFF = auto()
    EDGE = auto()
    HEADING = auto()
    SIDE = auto()
    BETWEEN = auto()


class Phrase(NamedTuple):
    aim: Aim
    subject: str
    """A square, a point or a name; for a heading or an edge, its text."""
    distance: float | None = None
    degrees: float | None = None
    relative: bool = False
    """Its `degrees` are from forward, or for a side from the subject's front, rather than from north."""


class Storey(NamedTuple):
    """The surface asked for, by its number or its height; with neither, the lowest with room."""

    level: int | None = None
    height: float | None = None


_POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_INITIALS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_COMPASS = {name: 45.0 * index for names in (_POINTS, _INITIALS) for index, name in enumerate(names)}
_COMPASS |= {"right": 90.0, "down": 180.0, "left": 270.0, "top": 0.0, "bottom": 180.0}
_RELATIVE = dict.fromkeys(("forward", "forwards", "ahead", "up"), 0.0)
_RELATIVE |= dict.fromkeys(("back", "backward", "backwards"), 180.0)
_EDGES = {"my": 180.0, "own": 180.0, "their": 0.0, "far": 0.0}

PLACE_WORDS = (
    *("to", "at", "into", "in", "toward", "towards", "away", "within", "cover", "hide", "on", "onto", "off", "via"),
    *("square", "nearest", "closest", "behind", "between", "beside", "forward", "back", *_POINTS, *_INITIALS),
)
"""The words with which a place may begin, other than a name, square or number."""

_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)"
_UNIT = r"""(?:"|''|”|“|′′|cm|inch(?:es)?|ins?)"""
_LENGTH = rf"(?P<number>{_NUMBER}|\d+,\d+) ?(?P<unit>{_UNIT})?"
_WAY = r"(?P<way>[a-z]+(?:[ -](?:east|west))?)"
_FORMS = tuple(
    (aim, re.compile(pattern, re.IGNORECASE))
    for aim, pattern in (
        (Aim.TOWARD, rf"(?:{_LENGTH} )?towards? (?P<subject>.+)"),
        (Aim.AWAY, rf"(?:{_LENGTH} )?away (?:from )?(?P<subject>.+)"),
        (Aim.WITHIN, rf"within {_LENGTH} (?:of |from )?(?P<subject>.+)"),
        (Aim.COVER, r"cover(?: (?:from |against )?(?P<subject>.+))?"),
        (Aim.HIDE, r"(?:hide|out of sight)(?: (?:from |of )?(?P<subject>.+))?"),
        (Aim.ON, r"(?:up )?(?:on top of|on to|onto|on) (?P<subject>.+)"),
    )
)
_SIDE = re.compile(r"(?:(?P<behind>behind)|in front of|(?P<way>[a-z]+) of) (?P<subject>.+)", re.IGNORECASE)
_BETWEEN = re.compile(r"between (?P<subject>.+ and .+)", re.IGNORECASE)
_AND = re.compile(" and ", re.IGNORECASE)
_HEADINGS = tuple(
    re.compile(pattern, re.IGNORECASE) for pattern in (rf"{_WAY} ?{_LENGTH}", rf"{_LENGTH} ?{_WAY}", _WAY)
)
_TIGHT_HEADING = re.compile(rf"(?P<number>{_NUMBER}) ?(?P<unit>)(?P<way>[a-z]+)", re.IGNORECASE)
_OFF = re.compile(r"off(?: the)?(?: (?P<way>.+?))??(?: (?:board|table|map))?(?: (?:edge|side))?", re.IGNORECASE)
_EDGE = re.compile(r"(?P<way>[a-z]+)(?: (?:board|table|map))? edge", re.IGNORECASE)
_LEADING = re.compile(r"(?:to|at|into|in|the|next to|beside) (.+)", re.IGNORECASE)
_ARRIVING = re.compile(rf"^(?:to|on top of|on to|onto|on|within {_LENGTH} of) ", re.IGNORECASE)
_SQUARE = re.compile(r"(?:square )?([a-z]{1,2})[ -]?(\d{1,4})", re.IGNORECASE | re.ASCII)
_POINT = re.compile(rf"\(? ?(-?{_NUMBER}) ?{_UNIT}? ?[,;] ?(-?{_NUMBER}) ?{_UNIT}? ?\)?", re.IGNORECASE)
_STOREY = re.compile(
    rf"(.+?),? (?:(?:level|lvl|floor) ?(\d{{1,3}})|height ?({_NUMBER}) ?{_UNIT}?|(ground))", re.IGNORECASE
)
_VIA = re.compile(r"(?:^|,? )via ", re.IGNORECASE)
_TO = re.compile(" to ", re.IGNORECASE)
_NEXT_WAYPOINT = re.compile(r",? (?:and|then) |(?<=[a-z_])\s*, ?|(?<=\d), ?(?=[a-z_])", re.IGNORECASE)


def tidy(text: str) -> str:
    if len(text) > MAX_PLACE_LENGTH:
        raise OverLimit(text_key("core.characters-in-a-place"), MAX_PLACE_LENGTH)
    spaced = " ".join(unicodedata.normalize("NFKC", text.replace("½", ".5")).split())
    if not (tidied := spaced.rstrip(".!, ")):
        raise UnreadablePlace(spaced)
    return tidied


def stages(text: str, is_name: Callable[[str], bool], mask: Callable[[str], str]) -> list[str]:
    """The waypoints in order, and then the destination: `X via A and B`, or `via A to X`."""
    if not _VIA.search(text) or is_name(text):
        return [text]
    (destination, _), *vias = between(_VIA, text, mask(text))
    if not destination:
        last, last_mask = vias[-1]
        if not (to := _TO.search(last_mask)):
            raise UnreadablePlace(text)
        vias[-1], destination = (last[: to.start()], last_mask[: to.start()]), last[to.end() :]
    waypoints = [part for via in vias for part in split(_NEXT_WAYPOINT, *via) if part]
    if len(waypoints) > MAX_WAYPOINTS:
        raise OverLimit(text_key("core.waypoints"), MAX_WAYPOINTS)
    return [*waypoints, destination]


def read(text: str, board: Board, is_name: Callable[[str], bool]) -> Phrase:
    """A name wins over any keyword that it happens to begin with."""
    if read_point(read_storey(text)[0]) or is_name(text):
        return Phrase(Aim.TO, text)
    for aim, pattern in _FORMS:
        if found := pattern.fullmatch(text):
            subject = bare(found["subject"] or "nearest enemy", is_name)
            if aim is Aim.TOWARD and (heading := _heading(subject, board)) and not is_name(subject):
                return heading._replace(distance=_length(found, board))
            if aim is Aim.TOWARD and (edge := _EDGE.fullmatch(subject)) and not is_name(subject):
                return _edge(text, edge["way"].lower())._replace(aim=Aim.EDGE, distance=_length(found, board))
            return Phrase(aim, subject, _length(found, board))
    if found := _OFF.fullmatch(text):
        return _edge(text, (found["way"] or "nearest").lower())
    if found := _BETWEEN.fullmatch(text):
        return Phrase(Aim.BETWEEN, found["subject"])
    if (found := _SIDE.fullmatch(text)) and (way := (found["way"] or "").lower()) in ("", *_COMPASS):
        degrees = _COMPASS[way] if way else 180.0 * bool(found["behind"])
        return Phrase(Aim.SIDE, bare(found["subject"], is_name), degrees=degrees, relative=not way)
    if found := _LEADING.fullmatch(text):
        return read(found[1], board, is_name)
    return _heading(text, board) or Phrase(Aim.TO, text)


def both_ends(subject: str, is_name: Callable[[str], bool], mask: Callable[[str], str]) -> list[str]:
    """The two places that another is between."""
    if len(ends := split(_AND, subject, mask(subject))) != 2:
        raise UnreadablePlace(subject)
    return [bare(end, is_name) for end in ends]


def falling_short(text: str) -> str:
    """The words for a move that only gets nearer to the place that `text` names."""
    if found := _OFF.fullmatch(text):
        return f"toward {found['way'] or 'nearest'} edge"
    return _ARRIVING.sub("toward ", text)


def bare(subject: str, is_name: Callable[[str], bool]) -> str:
    return subject[4:] if subject.lower().startswith("the ") and not is_name(subject) else subject


def read_storey(text: str) -> tuple[str, Storey]:
    if not (found := _STOREY.fullmatch(text)):
        return text, Storey()
    level = 1 if found[4] else int(found[2]) if found[2] else None
    return found[1], Storey(level, float(found[3]) if found[3] else None)


def read_point(text: str) -> Point | None:
    found = _POINT.fullmatch(text)
    return (float(found[1]), float(found[2])) if found else None


def read_square(text: str, board: Board) -> Point | None:
    """The centre of the square, or of as much of it as is on the board."""
    if not (found := _SQUARE.fullmatch(text)):
        return None
    column, row = -1, int(found[2]) - 1
    for letter in found[1].upper():
        column = (column + 1) * 26 + ord(letter) - ord("A")
    if column >= board.columns or not 0 <= row < board.rows:
        raise off_board(text, board)
    west, north = column * board.square, row * board.square
    return (west + min(west + board.square, board.width)) / 2, (north + min(north + board.square, board.depth)) / 2


def is_square(text: str, board: Board) -> bool:
    try:
        return read_square(text, board) is not None
    except PlaceOffBoard:
        return False


def off_board(text: str, board: Board) -> PlaceOffBoard:
    return PlaceOffBoard(text, board.square_name((board.width, board.depth)))


def _heading(text: str, board: Board) -> Phrase | None:
    if _SQUARE.fullmatch(text) and " " not in text and not text[:2].isalpha():
        return None  # N4 is a square, and N 4 a heading.
    for pattern in (*_HEADINGS, _TIGHT_HEADING):
        way = re.sub("[ -]", "", found["way"].lower()) if (found := pattern.fullmatch(text)) else ""
        if found and (degrees := _COMPASS.get(way, _RELATIVE.get(way))) is not None:
            return Phrase(Aim.HEADING, text, _length(found, board), degrees, relative=way in _RELATIVE)
    return None


def _edge(text: str, way: str) -> Phrase:
    if way in ("nearest", "closest"):
        return Phrase(Aim.OFF, text)
    if way in _EDGES:
        return Phrase(Aim.OFF, text, degrees=_EDGES[way], relative=True)
    degrees = _COMPASS.get(way.removesuffix("ern"))
    if degrees is None or degrees % 90:
        raise UnreadablePlace(text)
    return Phrase(Aim.OFF, text, degrees=degrees)


def _length(found: re.Match[str], board: Board) -> float | None:
    """In the board's unit, and never so long that arithmetic on it could overflow."""
    groups = found.groupdict()
    if not groups.get("number"):
        return None
    unit = (groups["unit"] or "").lower()
    scale = 1 if not unit else board.inch / 2.54 if unit == "cm" else board.inch
    return min(float(groups["number"].replace(",", ".")) * scale, 2 * (board.width + board.depth))
