from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.registry import presenter_for
from renderers.pictures.replay import subtitles
from renderers.pictures.replay.animated_webp import AnimatedWebP
from renderers.pictures.replay.film import draw_replay
from renderers.pictures.replay.motion import Motion, Phase
from renderers.pictures.replay.reel import Beat, Reel
from renderers.pictures.replay.stage import Stage
from renderers.pictures.scene import Hue, Link, LinkStyle, Scene, Shape, Trail
from renderers.pictures.theme import DEFAULT_THEME, Theme
from renderers.replay import MOST_BEATS, cut
from rules.core.geometry.board import Board
from rules.core.geometry.space import at
from rules.core.state.importance import Importance
from tests.support import scenes
from tests.support.replays import frames, played, reel

BOARD = Board(width=20, depth=20)
BLACK = Theme(ground=("#000000", "#000000"))


@pytest.mark.parametrize(
    ("game", "players"), [("frostgrave", 4), ("ghost-front", 2), ("ghost-legions", 2), ("nightmares", 3)]
)
def test_a_whole_games_replay_is_small_and_shows_every_fall_and_objective(game, players):
    steps = played(game, players, seed=2, rounds=8)
    whole, runs = reel(game, steps), [run for run, _ in cut(steps[1:])]
    assert [step for run in runs for step in run] == steps[1:]
    assert len(whole.beats) == len(runs) + 1 <= MOST_BEATS + 1
    falls = 0
    for run, beat in zip(runs, whole.beats[1:], strict=True):
        for ref in (event.fallen for step in run for event in step.events if event.fallen):
            falls += 1
            assert ref.name in beat.caption
            assert ref.id in {token.id for token in beat.scene.tokens}
        for step in (step for step in run if step.importance is Importance.OBJECTIVE):
            assert reel(game, [steps[0], step]).beats[1].caption.partition(".")[0] in beat.caption
    assert falls
    picture = draw_replay(whole, presenter_for(game).theme)
    assert len(picture.data) < 2_000_000
    assert Image.open(BytesIO(picture.data)).n_frames > len(whole.beats)


def test_two_hundred_figures_that_never_keep_still_fit_in_the_limit():
    scene, random = scenes.throng(), Random(1)
    places = ([at(random.uniform(1, 35), random.uniform(1, 35)) for _ in scene.tokens] for _ in range(MOST_BEATS + 1))
    casts = (tuple(replace(t, position=p) for t, p in zip(scene.tokens, each, strict=True)) for each in places)
    beats = tuple(Beat(replace(scene, tokens=cast), "All move.") for cast in casts)
    assert len(draw_replay(Reel(beats), DEFAULT_THEME).data) < 2_000_000


def red_at(image, view, point):
    """How red a picture is round a point of the board."""
    x, y = map(round, view.pixel(point))
    red, green, _ = ImageStat.Stat(image.crop((x - 12, y - 12, x + 12, y + 12))).mean
    return red - green


def motion(before, after):
    stage = Stage([before, after], BLACK, 0.6)
    return Motion(stage, BLACK, stage.place(before), after), stage.view


def test_a_figure_goes_round_the_corner_of_its_path():
    ash = scenes.figure("A", "Ash", 4, 4, hue=Hue.SIDE_2)
    trail = Trail(((4, 4), (16, 4), (16, 16)), mover="A")
    moving, view = motion(
        Scene("", "", BOARD, (ash,)), Scene("", "", BOARD, (replace(ash, position=at(16, 16)),), (trail,))
    )
    halfway = moving.frame(Phase.MOVE, 0.5)
    assert [red_at(halfway, view, point) > 40 for point in ((4, 4), (16, 4), (10, 10), (16, 16))] == [0, 1, 0, 0]


def test_a_shot_flies_and_its_victim_fades():
    ash = scenes.figure("A", "Ash", 16, 10, hue=Hue.SIDE_2)
    shot = Link((2, 10), (16, 10), LinkStyle.SHOT, Hue.SIDE_2)
    moving, view = motion(
        Scene("", "", BOARD, (ash,)), Scene("", "", BOARD, (replace(ash, fallen=True),), links=(shot,))
    )
    early, late = (moving.frame(Phase.STRIKE, share) for share in (0.25, 0.7))
    assert [red_at(frame, view, (x, 10)) > 10 for frame in (early, late) for x in (4, 12)] == [1, 0, 0, 1]
    first, second, third = (red_at(moving.frame(Phase.FADE, share), view, (16, 10)) for share in (0.25, 0.5, 0.75))
    assert first > second > third > 0


def test_the_file_plays_back_each_frame_and_joins_those_that_are_the_same():
    first = Image.new("RGB", (100, 70), "navy")
    second, third = first.copy(), first.copy()
    second.paste("yellow", (70, 40, 100, 70))
    third.paste("white", (0, 0, 20, 20))
    file = AnimatedWebP(first.size, 90)
    for image, milliseconds in ((first, 100), (second, 200), (second.copy(), 50), (third, 300)):
        file.add(image, milliseconds)
    data = file.finish()
    for shown, wanted in zip(frames(data), (first, second, third), strict=True):
        assert max(ImageStat.Stat(ImageChops.difference(shown, wanted)).mean) < 3
    with Image.open(BytesIO(data)) as image:
        image.seek(1)
        image.load()
        assert (image.info["duration"], image.info["loop"]) == (250, 0)


def test_a_caption_draws_sides_as_tokens_and_turns_a_page_when_long():
    red = Hue.SIDE_2, Shape.SQUARE
    ((line,),) = subtitles.pages("💰 🟥\u00a0Pike got away.", {"🟥": red}, 600, 28)
    assert [(word.side, word.line.text) for word in line if word.line.text.isascii()] == [
        (red, "Pike"),
        (None, "got"),
        (None, "away."),
    ]
    words = [f"word{number}" for number in range(30)]
    pages = subtitles.pages(" ".join(words), {}, 600, 28)
    assert len(pages) > 1
    assert [word.line.text for page in pages for line in page for word in line] == words


def test_a_crowd_keeps_still_while_somebody_else_moves_and_a_token_goes_home_when_there_is_room():
    heap = tuple(scenes.figure(f"A{index}", "Ash", 5 + index / 10, 5) for index in range(4))
    first, second, alone = (Scene("", "", BOARD, tokens) for tokens in (heap, heap[1:], heap[-1:]))
    stage = Stage([first], BLACK, 0.6)
    before = stage.place(first)
    after = {one.token.id: one for one in stage.place(second, before)}
    assert all(after[one.token.id].centre in (one.centre, one.home) for one in before[1:])
    (last,) = stage.place(alone, before)
    assert last.centre == last.home != before[-1].centre
