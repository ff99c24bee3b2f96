"""A printout as a PDF, in black on white. Import this only when it is wanted, since reportlab is slow to load."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from typing import Any

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    HRFlowable,
    KeepTogether,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from renderers.pictures.scene import Card, Meter, Section
from renderers.printing.markup import BOLD, REGULAR, markup, register_fonts
from renderers.printing.printout import Listing, Printout

# The page is A4. Letter is 18 mm shorter, and a printer may take all of that from the foot.
_SIDE, _TOP, _FOOTER, _BOTTOM = 14 * mm, 15 * mm, 24 * mm, 29 * mm
_WIDTH, _HEIGHT = A4[0] - 2 * _SIDE, A4[1] - _TOP - _BOTTOM
_STAT_WIDTH, _MOST_STATS_WIDTH = 38, 290
_BOX, _BOXES_IN_A_GROUP, _MOST_BOXES = 11, 5, 35
_WIDEST_COLUMN = 92
_RULE = 0.5

_TEXT = ParagraphStyle("text", fontName=REGULAR, fontSize=9, leading=11)
_ITEM = ParagraphStyle("item", _TEXT, leftIndent=10, firstLineIndent=-10, spaceAfter=1)
_SMALL = ParagraphStyle("small", _TEXT, fontSize=7.5, leading=9)
_LABEL = ParagraphStyle("label", _SMALL, alignment=1)
_VALUE = ParagraphStyle("value", _TEXT, fontName=BOLD, fontSize=11.5, leading=14, alignment=1)
_NAME = ParagraphStyle("name", _TEXT, fontName=BOLD, fontSize=12, leading=14)
_HEADING = ParagraphStyle("heading", _NAME, spaceBefore=9, spaceAfter=3)
_TITLE = ParagraphStyle("title", _NAME, fontSize=19, leading=23)

_PRINTING = threading.Lock()
"""Every document reads the same open fonts."""


def write_pdf(printout: Printout) -> bytes:
    with _PRINTING:
        register_fonts()
        frame = Frame(_SIDE, _BOTTOM, _WIDTH, _HEIGHT, 0, 0, 0, 0)
        pages = PageTemplate(frames=[frame], onPage=partial(_draw_footer, printout.title))
        document = BaseDocTemplate(
            saved := BytesIO(), pagesize=A4, pageTemplates=[pages], invariant=True, initialFontName=REGULAR
        )
        document.title, document.author, document.subject, document.creator = printout.title, "", "", "Veilpost"
        document.build(list(_story(printout)))
    return saved.getvalue()


def _story(printout: Printout) -> Iterator[Flowable]:
    yield _beside_boxes([_text(printout.title, _TITLE), _text(printout.subtitle)], printout.totals, 48)
    shared = _shared_rows(printout.members)
    for card in printout.members:
        yield KeepTogether(list(_member(card, shared)))
    yield HRFlowable("100%", _RULE, color=colors.black, spaceBefore=4)
    for listing in printout.listings:
        yield KeepTogether(list(_listing(listing)))
    for section in (Section("Shared gear and rules", tuple(sorted(shared))), *printout.sections):
        if section.rows:
            yield from (CondPageBreak(50), _text(section.heading, _HEADING))
            yield from (Paragraph(_row(name, text), _ITEM) for name, text in section.rows)


def _shared_rows(members: Sequence[Card]) -> set[tuple[str, str]]:
    """The rows that several members have alike.

    Each is explained once, unless its name alone would not say which is meant.
    """
    rows = Counter(row for card in members for row in {row for section in card.sections for row in section.rows})
    meanings = Counter(name for name, _ in rows)
    return {row for row, count in rows.items() if count > 1 and all(row) and meanings[row[0]] == 1}


def _member(card: Card, shared: set[tuple[str, str]]) -> Iterator[Flowable]:
    yield HRFlowable("100%", _RULE, color=colors.black, spaceBefore=4, spaceAfter=3)
    about = " · ".join(filter(None, (card.subtitle, card.fate.lower(), *card.marks)))
    name = f'{markup(card.title, _NAME.fontSize)} <font name="{REGULAR}" size="9">{markup(about, 9)}</font>'
    # The first row of boxes shares the stats' height if there is room for it.
    room = _WIDTH - _boxes_width(card.stats, _STAT_WIDTH) - 6
    beside = [_TickBoxes(meter) for meter in card.meters[:1] if _TickBoxes(meter).width <= room]
    yield _beside_boxes([Paragraph(name, _NAME), *beside], card.stats, _STAT_WIDTH)
    yield from map(_TickBoxes, card.meters[len(beside) :])
    yield Spacer(0, 1)
    for section in card.sections:
        names = [markup(row[0], 9) for row in section.rows if row in shared or not row[1]]
        explained = [_row(*row) for row in section.rows if row not in shared and row[1]]
        if names or explained:
            parts = [", ".join(names) + "." * bool(explained)] * bool(names) + explained
            yield Paragraph(f"<b>{markup(section.heading.upper(), 9)}</b>&nbsp; {' '.join(parts)}", _ITEM)
    if card.record:
        yield Paragraph(f"<b>RECORD</b>&nbsp; {markup(card.record, 9)}", _ITEM)
    if card.footer:
        yield _text(card.footer, _SMALL)


def _row(name: str, text: str) -> str:
    lead = f"<b>{markup(name, 9)}{':' * bool(text)}</b> " if name else ""
    return lead + markup(_without_code_marks(text), 9)


def _without_code_marks(rule: str) -> str:
    return rule.replace("`", "")


def _listing(listing: Listing) -> Iterator[Flowable]:
    narrow = list(zip(listing.columns, *listing.rows, strict=True))[:-1]
    bold = ParagraphStyle("bold", _TEXT, fontName=BOLD)
    widths = [min(_WIDEST_COLUMN, 7 + max(stringWidth(cell, BOLD, 9) for cell in column)) for column in narrow]
    cells = [[_text(cell, bold) for cell in listing.columns]]
    cells += [
        [_text(name, bold), *map(_text, rest), _text(_without_code_marks(rule))] for name, *rest, rule in listing.rows
    ]
    style: list[Any] = [*_padding(3, 2), ("LINEBELOW", (0, 0), (-1, -1), _RULE, colors.black)]
    yield _text(listing.heading, _HEADING)
    yield Table(cells, [*widths, _WIDTH - sum(widths)], style=style, repeatRows=1, splitInRow=1)
    if listing.note:
        yield Spacer(0, 2)
        yield _text(listing.note, _SMALL)


def _beside_boxes(left: list[Flowable], boxes: Sequence[tuple[str, str]], each: float) -> Table:
    width = _boxes_width(boxes, each)
    cells = [[_text(name, _LABEL), _text(value, _VALUE)] for name, value in boxes]
    widths = [width / len(boxes)] * len(boxes) if boxes else []
    style: list[Any] = [*_padding(1, 1), ("LEFTPADDING", (0, 0), (0, 0), 0)]
    if not boxes:
        return Table([[left]], [_WIDTH], style=style)
    grid: list[Any] = [*_padding(1, 1), ("GRID", (0, 0), (-1, -1), _RULE, colors.black)]
    return Table([[left, Table([cells], widths, style=grid)]], [_WIDTH - width - 2, width + 2], style=style)


def _boxes_width(boxes: Sequence[tuple[str, str]], each: float) -> float:
    return min(_MOST_STATS_WIDTH, each * len(boxes))


def _padding(across: float, down: float) -> Iterable[tuple[Any, ...]]:
    sides = {"LEFTPADDING": across, "RIGHTPADDING": across, "TOPPADDING": down, "BOTTOMPADDING": down, "VALIGN": "TOP"}
    return [(name, (0, 0), (-1, -1), value) for name, value in sides.items()]


def _text(text: str, style: ParagraphStyle = _TEXT) -> Paragraph:
    return Paragraph(markup(text, style.fontSize), style)


class _TickBoxes(Flowable):
    """A row of boxes to tick, numbered down from the maximum, in fives.

    One that is too long to tick is a blank to write in.
    """

    def __init__(self, meter: Meter) -> None:
        super().__init__()
        self._meter, self._label = meter, _text(meter.name, _SMALL)
        self._count = meter.maximum if meter.maximum <= _MOST_BOXES else 0
        self._start = stringWidth(meter.name, REGULAR, _SMALL.fontSize) + 4
        self.width, self.height = self._left_of(self._count or 8), _BOX + 3

    def _left_of(self, index: int) -> float:
        return self._start + index * _BOX + 3 * (index // _BOXES_IN_A_GROUP)

    def wrap(self, *_room: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        canvas, maximum = self.canv, self._meter.maximum
        self._label.wrap(_WIDTH, _BOX)
        self._label.drawOn(canvas, 0, 1)
        canvas.setLineWidth(_RULE)
        canvas.setFont(REGULAR, 5.5)
        for index in range(self._count):
            canvas.rect(self._left_of(index), 0, _BOX, _BOX)
            canvas.drawCentredString(self._left_of(index) + _BOX / 2, 3.6, str(maximum - index))
        if maximum > _MOST_BOXES:
            canvas.rect(self._start, 0, 5 * _BOX, _BOX)
            canvas.setFont(REGULAR, 9)
            canvas.drawString(self._start + 5 * _BOX + 3, 2, f"of {maximum}")


def _draw_footer(title: str, canvas: Canvas, _document: object) -> None:
    footer = _text(f"{title} · page {canvas.getPageNumber()}", _LABEL)
    _, height = footer.wrap(_WIDTH, _BOTTOM)
    footer.drawOn(canvas, _SIDE, _FOOTER + _LABEL.leading - height)
