"""What a picture shows, free of any game's rules. Built from a view, so it holds no secrets."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.geometry.board import Board
from rules.core.geometry.space import Point, Position


class Shape(StrEnum):
    """A token's outline. Tokens differ by shape as well as colour."""

    CIRCLE = "circle"
    SQUARE = "square"
    HEXAGON = "hexagon"
    SPIKED = "spiked"
    DIAMOND = "diamond"


class Hue(StrEnum):
    """A colour by its role; the theme supplies the paint."""

    SIDE_1 = "side-1"
    SIDE_2 = "side-2"
    SIDE_3 = "side-3"
    SIDE_4 = "side-4"
    MONSTER = "monster"
    PRIZE = "prize"
    NEUTRAL = "neutral"
    DANGER = "danger"
    SPELL = "spell"


class Tone(StrEnum):
    """What kind of news a badge is."""

    PRIZE = "prize"
    HARM = "harm"
    MAGIC = "magic"
    PLAIN = "plain"


@dataclass(frozen=True)
class Mark:
    """A status. Its badge shows `text` if it has any, such as a count, and else its icon."""

    name: str
    icon: str = ""
    tone: Tone = Tone.PLAIN
    text: str = ""


@dataclass(frozen=True)
class Meter:
    """A filled bar or row of pips. At or below `warning` it changes colour."""

    name: str
    value: int
    maximum: int
    warning: int = 0


@dataclass(frozen=True)
class Token:
    """A piece as it is drawn on the board.

    `label` is one to three characters, or empty for the rank and file of a unit.
    """

    label: str
    name: str
    position: Position
    radius: float
    shape: Shape = Shape.CIRCLE
    hue: Hue = Hue.NEUTRAL
    health: Meter | None = None
    marks: tuple[Mark, ...] = ()
    spent: bool = False
    """It has acted this round, and is badged with a tick."""
    hidden: bool = False
    """Other viewers cannot see it, and it is drawn as a ghost."""
    portrait: bytes | None = None
    icon: str = "account"
    fallen: bool = False
    """It marks where a figure was put out of action."""
    id: str = ""
    """Its piece's, by which a replay follows it."""


@dataclass(frozen=True)
class Spot:
    """A place that a player can pick by its number."""

    number: int
    point: Point


@dataclass(frozen=True)
class Trail:
    points: tuple[Point, ...]
    hue: Hue = Hue.NEUTRAL
    planned: bool = False
    mover: str = ""
    """The id of the token that went this way."""


class LinkStyle(StrEnum):
    BEAM = "beam"
    """Something held, such as a Lock."""
    CHAIN = "chain"
    SHOT = "shot"
    MISS = "miss"
    BLOW = "blow"
    """Struck hand to hand. Only a replay shows it."""
    MEASURE = "measure"


@dataclass(frozen=True)
class Link:
    start: Point
    end: Point
    style: LinkStyle
    hue: Hue = Hue.NEUTRAL
    label: str = ""


@dataclass(frozen=True)
class Zone:
    """A tinted area that is not terrain: a deployment strip, a blast, an objective's reach."""

    outline: tuple[Point, ...]
    hue: Hue = Hue.NEUTRAL
    label: str = ""


@dataclass(frozen=True)
class Scene:
    """All that a picture of a board shows.

    `focus` holds the points that a close-up must include. `backdrop` is a GM's own map picture.
    """

    title: str
    subtitle: str
    board: Board
    tokens: tuple[Token, ...] = ()
    trails: tuple[Trail, ...] = ()
    links: tuple[Link, ...] = ()
    zones: tuple[Zone, ...] = ()
    focus: tuple[Point, ...] = ()
    backdrop: bytes | None = None
    spots: tuple[Spot, ...] = ()


@dataclass(frozen=True)
class Section:
    """A heading over rows of (name, text). Either part of a row may be empty."""

    heading: str
    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Card:
    """One figure, unit or item as a player would print it. `stats` are (short name, value) boxes."""

    title: str
    subtitle: str = ""
    label: str = ""
    shape: Shape = Shape.CIRCLE
    hue: Hue = Hue.NEUTRAL
    stats: tuple[tuple[str, str], ...] = ()
    meters: tuple[Meter, ...] = ()
    marks: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    footer: str = ""
    portrait: bytes | None = None
    record: str = ""
    """What it has done in its campaign."""
    fate: str = ""
    """Why it is out of play, such as "Fallen". Its card is then grey, and says so under its name."""
    icon: str = ""
