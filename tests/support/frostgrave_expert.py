"""Positions for Frostgrave's expert, with figures at their printed Health, and what it does in them."""

from random import Random

from rules.frostgrave.game import GAME
from tests.support.frostgrave import Figure, duel
from tests.support.playtest import Playtest


def mine(name, profile, x, y, *effects, **changes):
    return Figure(name, profile, x, y, health=None).but(*effects, **changes)


def theirs(name, profile, x, y, *effects, **changes):
    return mine(name, profile, x, y, *effects, seat="p2", **changes)


def wild(name, profile, x, y, *effects, **changes):
    return mine(name, profile, x, y, *effects, seat=None, **changes)


def position(*figures, acted=(), phase=None, content=None, **board):
    """As `duel`, with nothing far off to draw anyone, once those who have `acted` have had their turn."""
    play = duel(Playtest(GAME, content=content), *figures, **board)
    with play.arrange() as context:
        for piece in context.on_board():
            if piece.name in ("Reserve", "Rearguard") or piece.position.point == (1, 1):
                context.delete(piece)
        context.state.activated = [play.piece(name).id for name in acted]
        context.state.phase = phase or context.state.phase
    return play


def choice(play, *names):
    """The expert's next action for one of these figures, or for any."""
    view = play.referee.view("p1")
    actors = [view.piece(play.piece(name).id) for name in names] or GAME.actors(view, "p1")
    return GAME.choose_expertly(view, "p1", actors, Random(0))


def activate(play, name):
    """Plays a figure's whole activation, and returns its actions."""
    actions = []
    while play.piece(name).id in {actor.id for actor in GAME.actors(play.world, "p1") if actor}:
        actions.append(choice(play, name))
        play.referee.act("p1", actions[-1], live=False)
    return actions


def casts(play, name="Me"):
    """What a figure casts in its activation, each as the spell and the name of its target if that is a piece."""
    names = {piece.handle: piece.name for piece in play.state.pieces.values()}
    return [
        (each.arguments["spell"], names.get(each.arguments.get("target")))
        for each in activate(play, name)
        if each.verb == "cast"
    ]
