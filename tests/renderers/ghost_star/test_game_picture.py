from io import BytesIO
from math import dist

from PIL import Image

from renderers.ghost_star import canvas
from renderers.ghost_star.presenter import PRESENTER
from renderers.pictures.colours import rgb
from renderers.presenter import Viewpoint
from rules.core.model.base import PUBLIC
from tests.support.ghost_star import ENEMY_FIRST, aboard, enter, meet, reach_the_gate, room, with_cards

DOOR_SPOTS = {"north": (395, 140), "east": (612, 476), "south": (395, 692), "west": (58, 476)}


def picture(play):
    return PRESENTER.picture(Viewpoint(play.referee.view(PUBLIC), play.events))


def test_doors_are_drawn_where_they_are_and_described():
    hall = room(
        blue=["north", "west"], red=["east"], icons=["hate"], sub_room={"doors": [{"fear": 1}], "finds": ["colonel"]}
    )
    play = enter(aboard(with_cards(hall=hall), holding=["torch-2"]), "hall")
    drawn = picture(meet(play, "static-child", dice=ENEMY_FIRST))
    image = Image.open(BytesIO(drawn.data))

    def painted(colour):
        return [wall for wall, spot in DOOR_SPOTS.items() if dist(image.getpixel(spot), rgb(colour)) < 40]

    assert (painted(canvas.BLUE), painted(canvas.RED)) == (["west"], ["east"])
    for fact in (
        "North blocked",
        "East (Sector door)",
        "Sorrow 2",
        "Static Child: 1 strike to go",
        "Hate 1",
        "Torch 2",
    ):
        assert fact in drawn.alt


def test_the_gate_shows_the_gatekeeper_and_the_status_its_bonuses():
    play = reach_the_gate(aboard(), gatekeeper="zoroaster", full=["hate", "misery", "cruelty", "chaos"])
    assert "Zoroaster" in picture(play).alt
    status = play.words.say("status", play.world)
    assert "Guttering Wind" in status
    assert "Wild Summons" not in status
