"""Setting up positions in Ghost Star."""

from data.loader import load_content
from rules.core.content.entries import Entry
from rules.core.state.effect import Effect
from rules.ghost_star.battle.enemies import enemies, enemy_piece
from rules.ghost_star.game import GAME
from rules.ghost_star.profiles import Spirit, Wall
from rules.ghost_star.state import EXPLORING, Room
from tests.support.playtest import Playtest

CONTENT = load_content(GAME.id)
CAPTAIN_FIRST, ENEMY_FIRST = (1, 6), (6, 1)
"""First Strike dice, the enemy's and then the captain's."""

_NICKNAMES = {"ct": "critical-thinking", "id": "informed-decisions"}


def with_cards(**cards):
    """A playtest with cards made up for the case. Each is `name=(kind, profile)`."""
    made = [
        Entry(name=name, kind=kind, book="Test", level="auto", profile=profile)
        for name, (kind, profile) in cards.items()
    ]
    return Playtest(GAME, CONTENT.plus(made))


def room(**printed):
    return "room", {"blue": ["north", "south"], **printed}


def entity(**printed):
    plain = {"sector": 1, "first_strike": 2, "strikes": 3, "costs": [{"reason": 1}], "attack": {"anger": -1}}
    return "entity", plain | printed


def aboard(play=None, *, holding=(), hand=(), options=None, **traits):
    """In a searched room with four blue doors. Memory is 18 and the rest are the preset, unless given."""
    play = (play or Playtest(GAME)).begin(faces=[4], **(options or {}))
    with play.arrange() as context:
        state = context.state
        state.round, state.phase, state.hand = 1, EXPLORING, list(hand)
        state.room = Room(card="linen-store", doors=dict.fromkeys(Wall, "blue"), searched=True)
        context.piece("captain").effects = [Effect(definition=light) for light in holding]
        context.piece("captain").counters |= {_NICKNAMES.get(name, name): value for name, value in traits.items()}
    return play


def meet(play, *cards, dice=CAPTAIN_FIRST):
    with play.arrange() as context:
        for card in cards:
            context.add(enemy_piece(context, play.content[card]))
    play.run_on(*dice)
    return play


def stack(play, **piles):
    with play.arrange() as context:
        for pile, card in piles.items():
            context.state.decks[pile.replace("_", "-")].cards.append(card)


def enter(play, card, *dice):
    """Go into a room, unturned, by any open blue door."""
    wall = next(
        w for w, colour in play.state.room.doors.items() if colour == "blue" and w not in play.state.room.blocked
    )
    stack(play, **{wall.value: card})
    with play.arrange() as context:
        context.state.options = context.state.options.model_copy(update={"rotate_rooms": True})
    play.stand("rotate", "0")
    play.do(f"go {wall}", *dice)
    return play


def reach_the_gate(play, *dice, gatekeeper=None, full=()):
    with play.arrange() as context:
        context.state.sector, context.state.room.doors[Wall.NORTH] = 3, "red"
        context.state.gatekeeper, context.state.track = gatekeeper, dict.fromkeys(map(Spirit, full), 3)
    play.do("go north", *dice)
    return play


def mind(play, *traits):
    values = tuple(play.piece("captain").counters[_NICKNAMES.get(trait, trait)] for trait in traits)
    return values[0] if len(values) == 1 else values


def held(play):
    return [effect.definition for effect in play.piece("captain").effects]


def foes(play):
    return [piece.profile for piece in enemies(play.world)]
