"""The whole game in one picture."""

from collections.abc import Sequence
from functools import cache
from random import Random

from PIL import Image
from shapely.geometry import box

from renderers.ghost_star import canvas as paint
from renderers.ghost_star import interface
from renderers.ghost_star.canvas import Canvas
from renderers.ghost_star.chamber import draw_chamber
from renderers.ghost_star.enemy_card import draw_enemy_card, paste_portrait, shown_enemy
from renderers.ghost_star.glyphs import stamp
from renderers.markdown import plain
from renderers.pictures.colours import WHITE
from renderers.pictures.picture import Picture, encode
from renderers.text import Wording
from rules.core.events import Event
from rules.ghost_star.cards import GATE
from rules.ghost_star.enemies import enemies
from rules.ghost_star.lights import FLARE, TORCH, carried
from rules.ghost_star.state import Station

SIZE = 1200, 1296
_STARS = 420


def draw_table(world: Station, events: Sequence[Event], words: Wording) -> Picture:
    canvas = Canvas(_backdrop())
    _heading(canvas, world, words)
    draw_chamber(canvas, world, words)
    draw_enemy_card(canvas, world, words)
    interface.draw_mind(canvas, world, interface.recent_changes(events))
    interface.draw_boons(canvas, plain(words.say("star_boons", world.state)))
    interface.draw_track(canvas, world)
    interface.draw_lights(canvas, world)
    image = canvas.finish()
    paste_portrait(image, world)
    lights = [held.entry.name for kind in (TORCH, FLARE) for held in carried(world, kind)]
    alt = words.say("table_described", world, shown_enemy(world), enemies(world), lights)
    return encode(image, "table", " ".join(plain(alt).split()))


def _heading(canvas: Canvas, world: Station, words: Wording) -> None:
    state = world.state
    canvas.text((34, 30), plain(words.say("table_caption", state)), 25, paint.ACCENT)
    canvas.text((32, 76), plain(words.say("table_title", world)), 54, width=700)
    canvas.text((862, 62), "Sector", 30, paint.MUTED, "right")
    canvas.line([(910, 62), (1138, 62)], paint.UNLIT, 5)
    for sector in range(1, GATE + 1):
        at, here = (834 + 76 * sector, 62), sector == state.sector
        if here:
            canvas.glow(at, 32, paint.ACCENT, 0.6)
        canvas.disc(at, 29, paint.ACCENT if here else paint.PAPER)
        canvas.circle(at, 29, paint.ACCENT if sector <= state.sector else paint.UNLIT, 3)
        ink = paint.NIGHT if here else paint.ACCENT if sector < state.sector else paint.MUTED
        if sector == GATE:
            stamp(canvas, "paranoia", at, 19, ink)
        else:
            canvas.text(at, str(sector), 36, ink, "centre")


@cache
def _backdrop() -> Image.Image:
    """The stars, and the panels that never change."""
    rng, canvas = Random(4), Canvas(Image.new("RGB", SIZE, paint.THEME.ground[0]))
    for colour, opacity in ((paint.THEME.ground[1], 0.9), ("#3a1f5c", 0.35)):
        canvas.mottle(box(0, 0, *SIZE), colour, opacity, rng, grain=420, softness=0.8)
    for _ in range(_STARS):
        at = rng.uniform(0, SIZE[0]), rng.uniform(100, SIZE[1])
        canvas.disc(at, rng.choice((0.8, 0.8, 1.2, 1.9)), WHITE, rng.uniform(0.25, 0.9))
    for area in (interface.MIND, interface.TRACK, interface.LIGHTS):
        canvas.panel(area)
    return canvas.finish()
