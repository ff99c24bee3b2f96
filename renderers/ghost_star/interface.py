"""The lower half of the picture: the Mind Interface, the Gatekeeper Track, and the Torches and Flares."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from shapely import union_all
from shapely.geometry.base import BaseGeometry

from renderers.ghost_star import canvas as paint
from renderers.ghost_star.canvas import Area, Canvas
from renderers.ghost_star.glyphs import stamp
from renderers.pictures.colours import Colour, mix
from renderers.pictures.fonts import Face
from rules.core.state.events import Event
from rules.ghost_star.battle.lights import FLARE, TORCH, charges, row_of
from rules.ghost_star.battle.mind import cap, points, trait_card
from rules.ghost_star.battle.track import FULL
from rules.ghost_star.events import MindChanged, OptionOpened, StrikeLanded
from rules.ghost_star.profiles import Spirit, Trait
from rules.ghost_star.state import Station

MIND = Area(30, 736, 1170, 1092)
TRACK = Area(30, 1110, 640, 1270)
LIGHTS = Area(662, 1110, 1170, 1270)
_LIGHTS_IN_A_ROW = 6
_GROUPS = {"weapon": ("WEAPONS", paint.ACCENT), "scale": ("SCALES", "#f2cf6b"), "defence": ("DEFENCES", "#f590c8")}
_NICKNAMES = {Trait.THINKING: "Thinking (CT)", Trait.DECISIONS: "Decisions (ID)"}
_COLUMNS = ((54, 440), (474, 816), (850, 1146))
_MEMORY = "#cfe6ff"
_LOW_MEMORY = 4


def recent_changes(events: Sequence[Event]) -> Counter[Trait]:
    changes = Counter[Trait]()
    for event in events:
        paid = event.paid if isinstance(event, OptionOpened | StrikeLanded) else ()
        for shift in event.shifts if isinstance(event, MindChanged) else paid:
            changes[shift.trait] += shift.amount
    return changes


def draw_mind(canvas: Canvas, world: Station, changes: Counter[Trait]) -> None:
    _memory(canvas, world, changes[Trait.MEMORY])
    for (group, (heading, colour)), (left, right) in zip(_GROUPS.items(), _COLUMNS, strict=True):
        canvas.text((left, MIND.top + 114), heading, 25, colour)
        canvas.line([(left + 122, MIND.top + 114), (right, MIND.top + 114)], colour, 1.5, 0.4)
        traits = [trait for trait in Trait if trait_card(world, trait).group == group]
        for row, trait in enumerate(traits):
            y = MIND.top + 160 + row * 53
            _trait(canvas, world, trait, Area(left, y - 16, right, y + 16), colour, changes[trait])


def draw_boons(canvas: Canvas, boons: str) -> None:
    """Draws the boons in the corner that the three-trait columns leave free."""
    canvas.text((_COLUMNS[2][1], MIND.top + 319), boons, 30, paint.FLAME, "right", width=670)


def draw_track(canvas: Canvas, world: Station) -> None:
    step = (TRACK.width - 16) / len(Spirit)
    for place, spirit in enumerate(Spirit):
        x, count, colour = (
            TRACK.left + 8 + step * (place + 0.5),
            world.state.track.get(spirit, 0),
            paint.SPIRITS[spirit],
        )
        if count >= FULL:
            canvas.glow((x, TRACK.top + 46), 36, colour, 0.5)
        stamp(canvas, spirit, (x, TRACK.top + 46), 27, colour if count else mix(colour, paint.PAPER, 0.55))
        canvas.text((x, TRACK.top + 98), spirit.title(), 28, paint.INK if count else paint.MUTED, "centre")
        for pip in range(FULL):
            canvas.disc((x + (pip - 1) * 28, TRACK.top + 134), 10.5, colour if pip < count else paint.UNLIT)


def draw_lights(canvas: Canvas, world: Station) -> None:
    for kind, heading, y in ((TORCH, "Torch", LIGHTS.top + 44), (FLARE, "Flare", LIGHTS.top + 116)):
        canvas.text((LIGHTS.left + 18, y), heading, 28, paint.MUTED)
        for number, light in enumerate(row_of(world, kind)[:_LIGHTS_IN_A_ROW], 1):
            held, x = charges(world, light), LIGHTS.left + 56 + number * 67
            colour = (paint.FLAME if kind == TORCH else paint.YELLOW) if held else paint.UNLIT
            if held:
                canvas.glow((x, y), 24, colour, 0.45)
            if held > 1:
                stamp(canvas, kind, (x - 13, y - 5), 22, paint.RED)
            stamp(canvas, kind, (x, y), 25, colour)
            canvas.text((x + 25, y + 18), str(number), 26, paint.INK if held else paint.MUTED, "centre")


def _memory(canvas: Canvas, world: Station, change: int) -> None:
    now, y = points(world, Trait.MEMORY), MIND.top + 52
    colour = paint.RED if now <= _LOW_MEMORY else _MEMORY
    canvas.text((_COLUMNS[0][0], y), "Memory", 42)
    canvas.text((246, y), str(now), 62, colour, "centre", width=84)
    _pips(canvas, Area(300, y - 24, _COLUMNS[2][1], y + 24), now, cap(world, Trait.MEMORY), colour, change)


def _trait(canvas: Canvas, world: Station, trait: Trait, area: Area, colour: Colour, change: int) -> None:
    now, card, y = points(world, trait), trait_card(world, trait), area.centre[1]
    locked = card.needs is not None and not points(world, card.needs)
    alarming = locked or (now <= card.vital and card.group != "weapon")
    name = _NICKNAMES.get(trait, card.short)
    ink = paint.RED if alarming else paint.INK
    canvas.text((area.left, y), name, 33, ink, face=Face.REGULAR, width=area.width - 186)
    if locked:
        stamp(canvas, "lock", (area.right - 162, y), 15, paint.RED)
    else:
        canvas.text((area.right - 162, y), str(now), 40, paint.RED if alarming or not now else colour, "centre")
    _pips(canvas, area._replace(left=area.right - 138), now, cap(world, trait), colour, change)


def _pips(canvas: Canvas, area: Area, now: int, most: int, colour: Colour, change: int) -> None:
    """Draws a row of pips. Points just lost are left as red outlines, and points just gained are ringed in white."""
    most = max(1, min(most, 60))
    canvas.fill(_run_of_pips(area, most, 0, now), colour)
    canvas.fill(_run_of_pips(area, most, now, most), paint.UNLIT)
    canvas.edge(_run_of_pips(area, most, now, now - change), paint.RED, 3)
    canvas.edge(_run_of_pips(area, most, now - change, now), "#ffffff", 4)


@lru_cache(maxsize=512)
def _run_of_pips(area: Area, most: int, start: int, stop: int) -> BaseGeometry:
    """The pips from `start` up to `stop` of a row of `most`, as one shape, since each stroke has a cost."""
    step = area.width / most
    lefts = [area.left + place * step for place in range(max(0, start), min(most, stop))]
    return union_all([area._replace(left=left + 2.5, right=left + step - 2.5).rounded(4) for left in lefts])
