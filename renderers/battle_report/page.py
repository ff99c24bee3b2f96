"""Laying a report out as one page that needs nothing from the network, and keeping it small enough to send."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from io import BytesIO

from jinja2 import Environment, StrictUndefined, Template
from PIL import Image

from renderers.battle_report.markup import paragraphs
from renderers.pictures.picture import Picture
from rules.core.model.refusals import OverLimit

MAX_MEGABYTES = 8

_BOARD_SIDES = (None, 900, 640, 400)
"""Tried in turn until the page fits. None leaves the boards as they were drawn."""
_PORTRAIT_SIDE = 96


@dataclass(frozen=True)
class Passage:
    markdown: str
    minor: bool = False
    speech: bool = False
    portrait: bytes | None = None


@dataclass(frozen=True)
class Roll:
    step: int
    purpose: str
    sides: int
    face: int
    supplied: bool
    void: bool


@dataclass(frozen=True)
class Chapter:
    """One round of a battle report. Round 0 is the set-up."""

    round: int
    day: str
    passages: Sequence[Passage]
    board: Picture | None
    rolls: Sequence[Roll]


@dataclass(frozen=True)
class Report:
    """All that a battle report shows.

    `result` and `status` are Markdown. `seals` pairs each commitment with its seed, once that is public.
    """

    title: str
    names: Mapping[str, str]
    players: Sequence[str]
    gms: Sequence[str]
    began: str
    ended: str
    result: str
    status: str
    fork: bool
    chapters: Sequence[Chapter]
    seals: Sequence[tuple[str, str | None]]
    reopened: bool = False
    replay: Picture | None = None


def write_report(report: Report, limit: int = MAX_MEGABYTES * 2**20) -> bytes:
    portraits = dict.fromkeys(
        each.portrait for chapter in report.chapters for each in chapter.passages if each.portrait
    )
    for side in _BOARD_SIDES:
        page = _template().render(
            report=report,
            prose=partial(paragraphs, names=report.names),
            board=partial(_embedded, side=side),
            replay=report.replay and _embedded(report.replay.data, None),
            portraits={data: (number, _embedded(data, _PORTRAIT_SIDE)) for number, data in enumerate(portraits)},
        )
        if len(data := page.encode()) <= limit:
            return data
    raise OverLimit("MB in a battle report", MAX_MEGABYTES)


def _embedded(data: bytes, side: int | None) -> str:
    if side:
        buffer = BytesIO()
        with Image.open(BytesIO(data)) as image:
            image.thumbnail((side, side))
            image.save(buffer, "WEBP", quality=72, method=2)
        data = buffer.getvalue()
    return f"data:image/webp;base64,{b64encode(data).decode()}"


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string((files(__package__) / "report.html").read_text(encoding="utf-8"))
