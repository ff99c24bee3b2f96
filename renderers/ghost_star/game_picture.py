"""The whole game in one picture."""

from collections.abc import Sequence
from functools import lru_cache

from renderers.ghost_star import canvas as paint
from renderers.ghost_star import enemy_card, interface, live_area
from renderers.ghost_star.backdrop import backdrop
from renderers.ghost_star.canvas import Canvas
from renderers.ghost_star.glyphs import stamp
from renderers.markdown import plain
from renderers.pictures.picture import Picture, encode
from renderers.pictures.render_process import RENDER_PROCESS
from renderers.text import Wording, wording
from rules.core.content.entries import Content
from rules.core.state.events import Event
from rules.ghost_star.battle.enemies import enemies
from rules.ghost_star.battle.lights import FLARE, TORCH, carried
from rules.ghost_star.game import GAME
from rules.ghost_star.profiles import GATE
from rules.ghost_star.state import StarState, Station

# Cards go to the drawing process as JSON, which each side converts only once.
_packed = lru_cache(maxsize=2)(Content.to_json)
_unpacked = lru_cache(maxsize=2)(Content.from_json)


def draw_game(state: StarState, content: Content, events: Sequence[Event]) -> Picture:
    return _draw_game(state, _packed(content), events)


@RENDER_PROCESS.draws
def _draw_game(state: StarState, cards: bytes, events: Sequence[Event]) -> Picture:
    world, words = GAME.world(state, _unpacked(cards)), wording(GAME.id)
    image = backdrop(world.state.sector)
    canvas = Canvas(image)
    live_area.draw_chamber(canvas, world, words)
    _heading(canvas, world, words)
    enemy_card.draw_enemy_card(canvas, world, words)
    interface.draw_mind(canvas, world, interface.recent_changes(events))
    interface.draw_boons(canvas, plain(words.say("star_boons", world.state)))
    interface.draw_track(canvas, world)
    interface.draw_lights(canvas, world)
    canvas.finish()
    enemy_card.paste_portrait(image, world)
    lights = [held.entry.name for kind in (TORCH, FLARE) for held in carried(world, kind)]
    alt = words.say("picture_described", world, enemy_card.shown_enemy(world), enemies(world), lights)
    return encode(image, "table", " ".join(plain(alt).split()))


def _heading(canvas: Canvas, world: Station, words: Wording) -> None:
    state = world.state
    canvas.text((34, 30), plain(words.say("picture_caption", state)), 25, paint.ACCENT)
    canvas.text((32, 76), plain(words.say("picture_title", world)), 54, width=700)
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
