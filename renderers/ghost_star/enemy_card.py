"""The card beside the room: the enemy being fought, else the Gatekeeper who waits, else the card's back."""

from PIL import Image

from renderers.ghost_star import canvas as paint
from renderers.ghost_star.canvas import Area, Canvas
from renderers.ghost_star.enemy_portrait import SIZE, apparition
from renderers.ghost_star.glyphs import stamp
from renderers.markdown import plain
from renderers.pictures.colours import mix
from renderers.pictures.fonts import Face
from renderers.pictures.lettering import Line
from renderers.text import Wording
from rules.core.content.entries import Entry
from rules.ghost_star.battle.enemies import STRIKES, enemies, enemy_card
from rules.ghost_star.battle.track import FULL, bonuses
from rules.ghost_star.profiles import EntityCard, GatekeeperCard
from rules.ghost_star.state import GATEKEEPER, Station

AREA = Area(662, 116, 1170, 716)
_PORTRAIT = int(AREA.left) + 4, int(AREA.top) + 68
_SECTORS = ("#62e6c8", "#8f9bff", "#ff6f91")
_MARGIN = 22


def shown_enemy(world: Station) -> Entry | None:
    card = next((enemy.profile for enemy in enemies(world)), world.state.gatekeeper)
    return world.content[card] if card else None


def draw_enemy_card(canvas: Canvas, world: Station, words: Wording) -> None:
    entry = shown_enemy(world)
    if entry is None:
        _back(canvas, world, words)
        return
    present, colour = enemies(world), _colour(world, entry)
    if present:
        canvas.wash(AREA.rounded(), colour, 0.6, blur=9)
    canvas.fill(AREA.rounded(), paint.PAPER)
    canvas.edge(AREA.rounded(), colour if present else paint.UNLIT, 4 if present else 2)
    left, right, width = AREA.left + _MARGIN, AREA.right - _MARGIN, AREA.width - 2 * _MARGIN
    canvas.text((AREA.centre[0], AREA.top + 36), entry.name, 44, paint.INK, "centre", width=width)
    top = _PORTRAIT[1] + SIZE[1] + 26
    beaten = bool(world.state.outcome and world.state.outcome.winners)
    canvas.text((left, top), plain(words.say("enemy_standing", entry, present, beaten)), 30, colour, width=270)
    strikes = enemy_card(world, entry.id).strikes
    remaining = present[0].counters.get(STRIKES, 0) if present else 0 if beaten else strikes
    for place in range(strikes):
        at = right - 16 - (strikes - 1 - place) * min(38, 180 / strikes), top
        stamp(canvas, "flare", at, 21, colour if place < remaining else paint.UNLIT)
    gained = [bonus.name for bonus in bonuses(world)] if entry.kind == GATEKEEPER else []
    rows = plain(words.say("enemy_rows", entry.profile, gained)).splitlines()
    for number, row in enumerate(rows):
        heading, _, text = row.partition(": ")
        _row(canvas, top + 30 + number * 54, heading, text)


def paste_portrait(image: Image.Image, world: Station) -> None:
    if entry := shown_enemy(world):
        portrait = apparition(entry.id, _colour(world, entry), crowned=entry.kind == GATEKEEPER)
        waiting = not enemies(world)
        image.paste(Image.blend(portrait, Image.new("RGB", SIZE, paint.PAPER), 0.5 * waiting), _PORTRAIT)


def _row(canvas: Canvas, top: float, heading: str, text: str) -> None:
    left, right = AREA.left + _MARGIN, AREA.right - _MARGIN
    canvas.line([(left, top), (right, top)], paint.UNLIT, 1.5)
    canvas.text((left, top + 28), heading, 26, paint.MUTED, face=Face.REGULAR)
    canvas.text((right, top + 28), text, 33, paint.INK, "right", width=right - left - Line(heading, 26).width - 12)


def _colour(world: Station, entry: Entry) -> str:
    if entry.kind == GATEKEEPER:
        return paint.SPIRITS[world.content.profile(entry.id, GatekeeperCard).spirit]
    return _SECTORS[world.content.profile(entry.id, EntityCard).sector - 1]


def _back(canvas: Canvas, world: Station, words: Wording) -> None:
    """Draws the card's back: an eye that opens as the track fills."""
    x, y = AREA.centre[0], AREA.top + 232
    nearness = max(world.state.track.values(), default=0) / FULL
    canvas.glow((x, y), 120, paint.PURPLE, 0.2 + 0.5 * nearness)
    for ring in range(4):
        canvas.circle((x, y), 112 + ring * 20, paint.PURPLE, 2, 0.45 - ring * 0.11)
    canvas.disc((x, y), 100, paint.NIGHT)
    stamp(canvas, "paranoia", (x, y), 66, mix(paint.UNLIT, paint.PURPLE, nearness))
    title, *lines = plain(words.say("gatekeeper_unknown")).splitlines()
    canvas.text((x, AREA.top + 462), title, 40, paint.INK, "centre", width=AREA.width - 2 * _MARGIN)
    for number, line in enumerate(lines):
        canvas.text((x, AREA.top + 514 + 38 * number), line, 30, paint.MUTED, "centre", face=Face.REGULAR)
