"""The paper part of a card, as strips to be stacked."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from renderers.pictures import sprites
from renderers.pictures.colours import RGB, WHITE, ink_on, legible, mix, rgb
from renderers.pictures.fonts import Face
from renderers.pictures.lettering import Line, fit, wrap, write
from renderers.pictures.scene import Card, Meter, Section
from renderers.pictures.theme import Theme
from renderers.pictures.tokens import MARK

MARGIN = 24
_MOST_STATS = 8
_GAP = 8
_MOURNING = (112, 26, 32)


@dataclass(frozen=True)
class Body:
    """Draws the body of a card. `size` is that of the running text, in pixels. Every other length follows from it."""

    theme: Theme
    paint: RGB
    width: int
    size: int

    def strips(self, card: Card) -> Iterator[Image.Image]:
        if card.fate:
            yield self._fate(card.fate)
        yield self._strip(0.6)
        rows = math.ceil(len(card.stats) / _MOST_STATS)
        for row in range(rows):
            across = math.ceil(len(card.stats) / rows)
            yield self._stats(card.stats[row * across : (row + 1) * across])
        names = max((Line(meter.name, self.size, Face.BOLD).width for meter in card.meters), default=0)
        for meter in card.meters:
            yield self._meter(meter, min(names, self._room * 0.35))
        yield from self._marks(card.marks)
        if card.record:
            yield from self._section(Section("", (("Record", card.record),)))
        for section in card.sections:
            yield from self._section(section)

    def ellipsis(self) -> Image.Image:
        strip = self._strip(1.2)
        write(strip, (self.width / 2, strip.height / 3), Line("…", self.size, Face.BOLD), self._ink, "centre")
        return strip

    @property
    def _room(self) -> int:
        return self.width - 2 * MARGIN

    @property
    def _ink(self) -> RGB:
        return self._tint(0.9)

    def _tint(self, strength: float) -> RGB:
        return mix(self.theme.paper, ink_on(self.theme.paper), strength)

    def _strip(self, lines: float) -> Image.Image:
        return Image.new("RGB", (self.width, round(self.size * lines)), self.theme.paper)

    def _fate(self, fate: str) -> Image.Image:
        """A band across the card, large enough to read on a sheet of them."""
        strip = Image.new("RGB", (self.width, round(self.size * 2.2)), _MOURNING)
        line = fit(fate.upper(), self._room, round(self.size * 1.4), Face.BOLD, smallest=16)
        write(strip, (self.width / 2, strip.height / 2), line, WHITE, "centre")
        return strip

    def _stats(self, stats: Sequence[tuple[str, str]]) -> Image.Image:
        strip, size = self._strip(3.6), self.size
        pitch = (self._room + _GAP) / len(stats)
        width, height = round(pitch - _GAP), round(size * 3.15)
        for index, (name, value) in enumerate(stats):
            x = MARGIN + index * pitch + width / 2
            sprites.stamp(strip, sprites.plate(width, height, 9, self._tint(0.06), self._tint(0.28)), (x, height / 2))
            heading = fit(name.upper(), width - 10, round(size * 0.72), Face.BOLD, smallest=13)
            write(strip, (x, size * 0.68), heading, legible(self.paint, self._tint(0.12)), "centre")
            figure = fit(value, width - 12, round(size * 1.65), Face.BOLD, smallest=16)
            write(strip, (x, size * 2), figure, self._ink, "centre")
        return strip

    def _meter(self, meter: Meter, names: float) -> Image.Image:
        strip = self._strip(1.5)
        y, left = strip.height / 2, MARGIN + names + 16
        write(strip, (MARGIN, y), fit(meter.name, names, self.size, Face.BOLD), self._ink)
        reading = fit(f"{meter.value}/{meter.maximum}", self._room * 0.3, self.size, Face.BOLD, smallest=16)
        low = meter.value <= meter.warning and meter.warning > 0
        ink = legible(sprites.FAILING, self.theme.paper) if low else self._ink
        write(strip, (self.width - MARGIN, y), reading, ink, "right")
        width = round(self.width - MARGIN - max(reading.width, self.size * 2.5) - 14 - left)
        fill, height = sprites.FAILING if low else self.paint, round(self.size * 0.9)
        gauge = sprites.gauge(meter.value, meter.maximum, width, height, fill, rgb(self.theme.paper), self._tint(0.16))
        sprites.stamp(strip, gauge, (left + width / 2, y))
        return strip

    def _marks(self, marks: Sequence[str]) -> Iterator[Image.Image]:
        strip, x = self._strip(1.6), MARGIN
        for mark in marks:
            pill = sprites.pill(fit(mark, self._room - self.size, round(self.size * 0.9), Face.BOLD), MARK)
            if x + pill.width > self.width - MARGIN:
                yield strip
                strip, x = self._strip(1.4), MARGIN
            sprites.stamp(strip, pill, (x + pill.width / 2, strip.height - self.size * 0.7))
            x += pill.width + _GAP
        if marks:
            yield strip

    def _section(self, section: Section) -> Iterator[Image.Image]:
        if section.heading:
            strip = self._strip(2)
            heading = fit(section.heading, self._room, round(self.size * 1.1), self.theme.title_face)
            y = strip.height * 0.6
            write(strip, (MARGIN, y), heading, legible(self.paint, self.theme.paper))
            if (start := MARGIN + heading.width + 14) < self.width - MARGIN:
                ImageDraw.Draw(strip).line([(start, y), (self.width - MARGIN, y)], self._tint(0.25), 2)
            yield strip
        else:
            yield self._strip(0.3)
        for name, text in section.rows:
            yield from self._row(name, text)
            yield self._strip(0.25)

    def _row(self, name: str, text: str) -> Iterator[Image.Image]:
        """The name in bold, with the text running on from it."""
        names = wrap(name, self._room, self.size, Face.BOLD)
        indent = names[-1].width + self.size * 0.4 if names else 0
        lines = wrap(text, self._room, self.size, indent=indent)
        first = max(0, len(names) - 1)
        for row in range(max(len(names), first + len(lines))):
            strip = self._strip(1.3)
            if row < len(names):
                write(strip, (MARGIN, strip.height * 0.45), names[row], self._ink)
            if lines and row >= first:
                x = MARGIN + (indent if row == first else 0)
                write(strip, (x, strip.height * 0.45), lines[row - first], self._tint(0.8))
            yield strip
