from renderers.frostgrave.presenter import PRESENTER
from renderers.happenings import MOST_MISSES
from renderers.pictures.scene import Hue, LinkStyle
from renderers.presenter import Viewpoint
from tests.support.frostgrave import ARCHER, FOE, MARK, ME, PAL, duel


def scene_after(play, events=None):
    return PRESENTER.scene(Viewpoint(play.world, play.events if events is None else events))


def test_a_figure_that_is_shot_down_leaves_a_cross_in_its_colour_and_a_shot_in_the_archers():
    play = duel(None, ARCHER, MARK.but(health=1))
    play.do("Pal: hit Mark", 19, 1)
    scene = scene_after(play)
    assert [(t.name, t.position.point, t.hue) for t in scene.tokens if t.fallen] == [("Mark", (18, 17), Hue.SIDE_2)]
    assert [(link.start, link.end, link.style, link.hue) for link in scene.links] == [
        ((21, 24), (18, 17), LinkStyle.SHOT, Hue.SIDE_1)
    ]
    assert not any(token.fallen for token in scene_after(play, ()).tokens)


def test_two_moves_make_one_trail_that_outlasts_its_round():
    play = duel(None, PAL)
    play.do("Pal: move N 4")
    play.do("Pal: move E 2")
    with play.arrange() as context:
        context.state.round += 2
    assert [(trail.points, trail.hue) for trail in scene_after(play).trails] == [
        (((21, 24), (21, 20), (23, 20)), Hue.SIDE_1)
    ]


def test_many_misses_are_left_off():
    play = duel(None, ARCHER, MARK)
    (miss,) = (event for event in play.do("Pal: hit Mark", 1, 19) if event.kind == "shot")
    misses = [
        miss.model_copy(update={"target": miss.target.model_copy(update={"point": (x, 5)})})
        for x in range(MOST_MISSES + 1)
    ]
    assert [link.style for link in scene_after(play, misses[1:]).links] == [LinkStyle.MISS] * MOST_MISSES
    assert scene_after(play, misses).links == ()


def test_figures_in_combat_and_carriers_are_badged():
    tokens = scene_after(duel(None, PAL, FOE, MARK.but(carrying=True))).tokens
    marks = {token.name: [mark.icon for mark in token.marks] for token in tokens}
    assert [marks[name] for name in ("Pal", "Foe", "Mark")] == [["sword"], ["sword"], ["treasure_chest"]]


def test_a_spells_terrain_is_outlined():
    play = duel(None, ME.but(spells=("fog",)))
    play.do("Me: cast fog at 18,21", 20)
    (fog,) = play.state.board.terrain
    assert [(zone.outline, zone.hue) for zone in scene_after(play).zones] == [(fog.outline, Hue.SPELL)]
