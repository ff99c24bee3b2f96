"""Ghost Star is one message with one picture."""

from renderers.presenter import Presenter
from rules.ghost_star.game import GAME
from rules.ghost_star.state import StarState


class StarPresenter(Presenter[StarState]):
    one_message = True


PRESENTER = StarPresenter(GAME)
