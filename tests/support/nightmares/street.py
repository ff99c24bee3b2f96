"""An empty street on which to try one rule of When Nightmares Come."""

from rules.core.game.actions import Proceed
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import at
from rules.core.state.effect import Effect
from rules.nightmares.battle.action_dice import ACTION_DICE, dice_left, lose_dice
from rules.nightmares.battle.pieces import monster_piece
from rules.nightmares.battle.turn import begin_turn
from rules.nightmares.game import GAME
from rules.nightmares.state import Crew, Hunter, Phase
from tests.support.playtest import Playtest

HERE, BESIDE, NEAR = (12, 12), (13, 12), (17, 12)
AT_POINT = (9, 8)
COVER, CONCEALMENT, OBSTRUCTION = (Tag.COVER, Tag.HEAVY), (Tag.COVER,), ()

SCENARIOS = {}
"""By entry id: a test that fails, or plays out differently, without that entry."""


def enforces(*entry_ids):
    def register(scenario):
        SCENARIOS.update(dict.fromkeys(entry_ids, scenario))
        return scenario

    return register


def hunter(name="Ann", *kit, calling="weaver", ability="slippery-and-sneaky", skills=(), **fields):
    """By default a Weaver, whose attacks and Interacts are single dice."""
    sheet = {"body": 8, "mind": 6, "spirit": 10, "connection": "downtown"} | fields
    return Hunter(name=name, calling=calling, ability=ability, skills=list(skills), kit=list(kit), **sheet)


def foe(caste, place, *traits):
    """Called Foe, Foe 2 and so on."""
    return caste, place, traits


def wall(place, tags):
    return Terrain(
        id=f"wall-{place[0]}", name="Wall", look=Look.HEDGE, outline=rectangle(place, 0.4, 3), tags=tags, height=0.8
    )


def street(play=None, ann=None, *foes, place=HERE, friends=(), terrain=(), **options):
    """Turn 1. `friends` are (sheet, place) pairs. Far off, Zed's Free Move keeps the Hunter phase open."""
    play = play or Playtest(GAME)
    cast = [(ann or hunter(), place), *friends, (hunter("Zed"), (23.4, 19))]
    crew = Crew(name="Crew", hunters=[sheet for sheet, _ in cast], incidents=1)
    watch, play.watch = play.watch, None
    play.begin(rosters=[crew], **{"family": "restless"} | options)
    play.watch = watch
    with play.arrange() as context:
        context.state.board = context.board.with_terrain(terrain)
        for piece, (_, spot) in zip(context.in_play("hunter"), cast, strict=True):
            piece.position = at(*spot)
        for caste, spot, traits in foes:
            piece = monster_piece(context, context.content[caste])
            piece.name, piece.position = "Foe", at(*spot)
            piece.effects += [Effect(definition=trait) for trait in traits]
            context.add(piece)
        begin_turn(context)
        lose_dice(context.in_play("hunter")[-1], ACTION_DICE)
    return play


def change(play, name, *statuses, effects=(), **counters):
    with play.arrange() as context:
        piece = context.piece(play.piece(name).id)
        piece.counters |= counters
        piece.statuses += statuses
        piece.effects += [Effect(definition=each) for each in effects]


def foe_acts(play, *faces):
    """One creature's activation."""
    with play.arrange() as context:
        context.state.phase = Phase.SPAWN
    return play.run(Proceed(), *faces)


def spawning(play, *faces):
    """The first step of the Dark Spawn phase."""
    with play.arrange() as context:
        for piece in context.in_play("hunter"):
            piece.set_status("acted")
    return play.run(Proceed(), *faces)


def next_turn(play, *faces):
    with play.arrange() as context:
        for piece in context.in_play("monster", "hunter"):
            piece.set_status("acted")
    return foe_acts(play, *faces)


def health(play, name="Ann"):
    """0 for a creature that is gone."""
    return next((each.counters["health"] for each in play.state.pieces.values() if each.name == name), 0)


def dice(play, name="Ann"):
    return dice_left(play.piece(name))


def where(play, name="Ann"):
    return play.piece(name).position.point
