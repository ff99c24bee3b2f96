"""Whatever a GM does, in whichever game, is either refused or leaves a game that can be played on."""

from contextlib import suppress
from importlib.util import find_spec
from random import Random

import pytest

from bot.registry import TITLES, game_for, presenter_for
from data.loader import load_content
from data.scenario_files import validated
from renderers.presenter import Outlook
from rules.core.edits.effects import (
    AddEffect,
    AddModifier,
    Lasting,
    RemoveEffect,
    effect_entries,
    modifiable,
    removable,
)
from rules.core.edits.pieces import Arrival, HidePiece, MovePiece, PlacePieces, RemovePiece, RevealPiece
from rules.core.edits.placeable import placeables
from rules.core.edits.pushing import force_next_phase
from rules.core.edits.terrain import AddTerrain, Landform
from rules.core.edits.values import GivePiece, SetValue, settings_of
from rules.core.engine.stand_in import play_sensibly
from rules.core.geometry.board import Look
from rules.core.model import GM, PUBLIC
from rules.core.refusals import Refusal
from rules.core.scenarios.notices import RewardsNoted
from rules.core.scenarios.rehearsal import load, rehearse
from tests.support.playtest import Playtest

GAMES = [game_id for game_id in TITLES if find_spec(f"rules.{game_id.replace('-', '_')}")]


def any_edit(play, rng):
    view = play.referee.view(GM)
    where = f"{rng.choice('ABCDEFGH')}{rng.randint(1, 8)}"
    what = rng.choice([each.key for each in placeables(play.game, view.content)])
    owner = rng.choice([None, None, *play.state.seats])
    edits = [PlacePieces(arrival=Arrival(what=what, at=where, hidden=rng.random() < 0.3, owner=owner))] * 2
    edits.append(AddTerrain(form=Landform(look=rng.choice(list(Look)), at=where)))
    for piece in rng.sample(list(view.state.pieces.values()), min(1, len(view.state.pieces))):
        name = piece.handle
        edits += [MovePiece(piece=name, to=where), RemovePiece(piece=name), GivePiece(piece=name, owner=owner)]
        edits.append(RevealPiece(piece=name) if piece.seen_by else HidePiece(piece=name))
        edits.append(SetValue(piece=name, name=rng.choice(settings_of(piece)).typed, to=rng.choice(["0", "+3", "-2"])))
        edits += [RemoveEffect(name=held.entry.name, piece=name) for held in removable(view, piece)[:1]]
        if known := effect_entries(view):
            edits.append(AddEffect(name=rng.choice(known).id, piece=name))
        if values := modifiable(play.game, piece):
            edits.append(AddModifier(value=rng.choice(values), amount=1, piece=name, lasting=rng.choice(list(Lasting))))
    return rng.choice(edits)


def begun(game_id, seed):
    game = game_for(game_id)
    return Playtest(game).begin(game.seating(game.options_type()).fewest, seed=seed)


def meddle(game_id, seed, turns):
    play, rng = begun(game_id, seed), Random(seed)
    for _ in range(turns):
        if play.state.outcome:
            break
        with suppress(Refusal):
            play.edit(any_edit(play, rng))
        play.referee.settle()
        play.run_on()
        assert play.state.outcome or play.referee.waiting_on()
        for viewer in (GM, PUBLIC):
            view = play.referee.view(viewer)
            play.words.say_or("status", "", view)
            assert not view.state.board or presenter_for(game_id).scene(Outlook(view))
        for seat in () if play.referee.questions else play.referee.waiting_on()[:1]:
            play_sensibly(play.referee, seat, play.game.actors(play.world, seat))
            play.run_on()


@pytest.mark.parametrize("game_id", GAMES)
def test_play_goes_on_after_any_edit(game_id):
    meddle(game_id, seed=1, turns=12)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_scenario_spawns_ends_and_pays_in_any_game(game_id):
    play = begun(game_id, seed=2)
    game, content = play.game, load_content(game_id)
    known = [each.entry for each in placeables(game, content) if each.entry]
    purse = next(iter(game.rosters.purses), "glory") if game.rosters else "glory"
    scenario = validated(
        {
            "name": "Vigil",
            "game": game_id,
            "creature": [{"name": "Old Grim", "base": entry.id} for entry in known[:1]],
            "trigger": [
                {
                    "when": "end of round 1",
                    "spawn": "Old Grim" if known else "",
                    "at": "B2" if known else "",
                    "reward": f"7 {purse}",
                },
                {"when": "end of round 1", "end": "players win"},
            ],
        }
    )
    rehearse(game, content, scenario)
    load(play.referee, scenario)
    for _ in range(12):
        force_next_phase(play.referee, sensibly=False)
    play.run_on()
    assert (play.state.outcome.ending, play.state.round) == ("scenario", 1)
    assert any(piece.name == "Old Grim" for piece in play.state.pieces.values()) == bool(known)
    lines = play.last(RewardsNoted).lines if purse == "glory" else play.state.outcome.ledger
    assert ("p1", purse, 7) in [(line.seat, line.currency, line.amount) for line in lines]
