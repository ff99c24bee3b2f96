import pytest
from fonticon_mdi7 import MDI7

from bot.registry import TITLES, presenter_for, wording_for
from data.icons import icon_rows
from data.loader import load_content
from renderers.icon_words import ANYBODY, SPELL, figure_icon, status_mark
from renderers.pictures.colours import rgb
from renderers.pictures.scene import Shape
from renderers.presenter import Viewpoint
from renderers.sides import SIDES
from rules.frostgrave.figures import make_figure
from tests.support.frostgrave import ME, duel
from tests.support.legions import staged

EMOJI = {
    "🔵": ("blue", Shape.CIRCLE), "🟥": ("red", Shape.SQUARE), "🟢": ("green", Shape.CIRCLE),
    "🔶": ("orange", Shape.DIAMOND), "🟦": ("blue", Shape.SQUARE), "🔴": ("red", Shape.CIRCLE),
    "🟩": ("green", Shape.SQUARE), "🟠": ("orange", Shape.CIRCLE), "👾": ("purple", Shape.SPIKED),
}  # fmt: skip
COLOURS = {"blue": "#1e78e6", "red": "#e02020", "green": "#20a030", "orange": "#ff8000", "purple": "#9040d0"}


@pytest.mark.parametrize("game", TITLES)
def test_each_sides_token_looks_like_its_emoji(game):
    for side, (hue, shape) in SIDES.items():
        paint = rgb(presenter_for(game).theme.paint(hue))
        nearest = min(
            COLOURS, key=lambda name: sum((a - b) ** 2 for a, b in zip(paint, rgb(COLOURS[name]), strict=True))
        )
        assert (nearest, shape) == EMOJI[wording_for(game).say("side_mark", side)]


def test_the_font_has_every_icon():
    rows = (*icon_rows("figures"), *icon_rows("statuses"))
    assert [name for name in (ANYBODY, SPELL, *(row.icon for row in rows)) if not hasattr(MDI7, name)] == []


@pytest.mark.parametrize(
    ("clues", "icon"),
    [
        (["Skeleton Archer"], "skull"),
        (["Hellhounds"], "dog_side"),
        (["Treasure Hunter"], "compass_rose"),
        (["Thug", "Wolf"], "axe"),
        (["Figure", "Goblin archer 3"], "bow_arrow"),
        (["Zorblax", "Dagger"], "knife_military"),
        (["Viking", "Pirate", "Image"], ANYBODY),
    ],
)
def test_the_first_telling_clue_chooses_the_icon(clues, icon):
    assert figure_icon(clues) == icon


@pytest.mark.parametrize(
    ("game", "kinds"), [("ghost-front", ("archetype", "entity-class")), ("nightmares", ("class", "creature"))]
)
def test_every_built_in_figure_has_an_icon_by_its_name(game, kinds):
    entries = [entry for kind in kinds for entry in load_content(game).of_kind(kind)]
    assert len(entries) > 15
    assert [entry.name for entry in entries if figure_icon([entry.name]) == ANYBODY] == []


def test_every_frostgrave_figure_has_an_icon():
    world, presenter = duel(None, ME).world, presenter_for("frostgrave")
    kinds = ("spellcaster", "soldier", "captain", "creature", "crew", "island-creature", "mimic")
    pieces = [make_figure(world.content, entry) for kind in kinds for entry in world.content.of_kind(kind)]
    assert len(pieces) > 300
    assert [piece.name for piece in pieces if presenter.icon(world, piece) == ANYBODY] == []


def test_a_legions_unit_goes_by_its_troop_and_then_its_weapons():
    play = staged([("Reds: 5 foot, 5 bows", 20, 40), ("Blues: 4 cavalry, 4 bows", 40, 40)], [("Tank", 20, 20)])
    tokens = presenter_for("ghost-legions").scene(Viewpoint(play.world)).tokens
    icons = {token.name: token.icon for token in tokens if token.label}
    assert [icons[name] for name in ("Reds", "Blues", "Tank")] == ["bow_arrow", "horse_human", "tank"]


def test_a_status_with_no_icon_shows_its_initial():
    assert (status_mark("blessed").text, status_mark("Poisoned").icon) == ("B", "bottle_tonic_skull")
