"""A reel as an animated picture, within fixed limits of size and work."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TypeVar

from PIL import Image, ImageDraw

from renderers.pictures.colours import mix
from renderers.pictures.fonts import Face
from renderers.pictures.lettering import fit, write
from renderers.pictures.picture import MAX_ALT, Picture
from renderers.pictures.render_process import RENDER_PROCESS
from renderers.pictures.replay import subtitles
from renderers.pictures.replay.animated_webp import AnimatedWebP
from renderers.pictures.replay.motion import Motion, phases
from renderers.pictures.replay.reel import Reel
from renderers.pictures.replay.stage import Stage
from renderers.pictures.scene import Scene
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import Placed
from renderers.pictures.viewport import MAP_WIDTH

T = TypeVar("T")

MOST_BYTES = 1_900_000

_SIZES = ((640, 62), (480, 40), (320, 20))
"""Widths and qualities, tried in turn until the file fits."""
_MOST_FRAMES = 160
_MOST_STAMPS = 9000
"""Tokens drawn in all frames together. A crowded board gets fewer frames."""
_SETTLED = 0.5
"""Before this much has played, there is time to make up for a costly beat."""
_FRAME_MILLISECONDS = 80
_LONGEST_FRAME = 200
_LEAST_HOLD, _HOLD_FOR_A_WORD, _LAST_HOLD = 600, 130, 2500


@RENDER_PROCESS.draws
def draw_replay(reel: Reel, theme: Theme) -> Picture:
    for width, quality in _SIZES:
        data = film(reel, theme, width, quality)
        if len(data) <= MOST_BYTES:
            break
    alt = " ".join(["Replay.", *(_without(reel, beat.caption) for beat in reel.beats)])
    return Picture("replay.webp", data, alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…")


def film(reel: Reel, theme: Theme, width: int, quality: int) -> bytes:
    scenes = [beat.scene for beat in reel.beats]
    stages: list[Stage] = []
    for _, same in groupby(scenes, lambda scene: (scene.board.width, scene.board.depth, scene.backdrop)):
        run = list(same)
        stages += [Stage(run, theme, width / MAP_WIDTH)] * len(run)
    screen = _Screen(width, max(stage.view.size[1] for stage in stages), theme)
    file = AnimatedWebP(screen.size, quality)
    between = [[], *(phases(before, after) for before, after in pairwise(scenes))]
    affordable = min(_MOST_FRAMES, _MOST_STAMPS // max(1, *(len(scene.tokens) for scene in scenes))) - len(scenes)
    share = min(1, max(0, affordable) / max(1, sum(map(len, between))))
    placed: list[Placed] = []
    for index, (beat, stage, wanted) in enumerate(zip(reel.beats, stages, between, strict=True)):
        done, same_stage = (index + 1) / len(scenes), index and stage is stages[index - 1]
        motion = Motion(stage, theme, placed if same_stage else (), beat.scene)
        pages = subtitles.pages(beat.caption, reel.sides, width - 2 * screen.margin, screen.text)
        surround = screen.surround(beat.scene, pages[0], done)
        # When the file grows too fast, movement gives way and then sharpness. The beats themselves never do.
        allowance = MOST_BYTES * done
        frames = _spread(wanted, round(len(wanted) * share)) if same_stage and file.bytes_used < 0.8 * allowance else []
        file.quality = quality // 3 if done > _SETTLED and file.bytes_used > 0.92 * allowance else quality
        for phase, through in frames:
            if done > _SETTLED and file.bytes_used > 0.88 * allowance:
                break
            pause = min(_LONGEST_FRAME, _FRAME_MILLISECONDS * len(wanted) // len(frames))
            file.add(screen.showing(surround, motion.frame(phase, through)), pause)
        ending, placed = motion.ending(), motion.placed
        for page in pages:
            surround = surround if page is pages[0] else screen.surround(beat.scene, page, done)
            last = _LAST_HOLD if done == 1 and page is pages[-1] else 0
            file.add(screen.showing(surround, ending), _LEAST_HOLD + _HOLD_FOR_A_WORD * sum(map(len, page)) + last)
    return file.finish()


class _Screen:
    """The whole picture: a heading, the map, a bar for how far it has played, and the caption."""

    def __init__(self, width: int, map_height: int, theme: Theme) -> None:
        self._theme = theme
        self.text, self.margin = round(width / 23), width // 40
        self._top, self._bar = width * 3 // 40, width // 80
        self._bottom = self._top + map_height
        self.size = width, self._bottom + self._bar + subtitles.height(self.text) + self.margin

    def surround(self, scene: Scene, page: subtitles.Page, done: float) -> Image.Image:
        theme, width = self._theme, self.size[0]
        image = Image.new("RGB", self.size, theme.frame)
        heading = fit(scene.subtitle, width - 2 * self.margin, self.text, Face.BOLD, smallest=self.text * 3 // 4)
        write(image, (self.margin, self._top / 2), heading, theme.accent)
        for length, colour in ((width, mix(theme.frame, theme.ink, 0.2)), (width * done, theme.accent)):
            ImageDraw.Draw(image).rectangle((0, self._bottom, length, self._bottom + self._bar - 1), colour)
        subtitles.draw_page(image, page, (self.margin, self._bottom + self._bar + self.margin // 2), theme)
        return image

    def showing(self, surround: Image.Image, map_image: Image.Image) -> Image.Image:
        image = surround.copy()
        image.paste(
            map_image, ((image.width - map_image.width) // 2, (self._top + self._bottom - map_image.height) // 2)
        )
        return image


def _spread(items: Sequence[T], count: int) -> list[T]:
    return [items[(2 * index + 1) * len(items) // (2 * count)] for index in range(count)]


def _without(reel: Reel, caption: str) -> str:
    """A caption with no sides' emoji, which a screen reader would spell out."""
    return " ".join("".join(char for char in caption if char not in reel.sides).split())
