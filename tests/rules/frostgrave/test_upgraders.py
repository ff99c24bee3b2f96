"""A battle that the first release stored opens with its climbers, low walls, summonings and warbands converted."""

import json
from dataclasses import asdict

import pytest

from rules.core.engine.snapshot import Snapshot
from rules.core.geometry.board import Tag
from rules.frostgrave.figures import figures_of
from rules.frostgrave.game import GAME
from tests.support.frostgrave import ME, PAL, act, block, duel, observe, refused
from tests.support.playtest import Playtest


def test_it_is_converted_as_it_opens_and_plays_on():
    terrain = [block("Ledge", 21, 21.5, 4, 4, 5), block("Low", 8, 8, 3, 0.4, 0.7, (Tag.DIFFICULT, Tag.COVER))]
    play = duel(None, ME.but(spells=("imp-spell",)), PAL, terrain=terrain)
    act(play, "Me: cast imp at 10,24", 15)
    pal, stored = play.piece("Pal"), json.loads(play.referee.snapshot.to_json(GAME)) | {"format": 1}
    del stored["state"]["summoners"]
    stored["state"]["footholds"] = {pal.id: {"spot": asdict(pal.position), "height": 2.5}}
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(stored).encode())
    assert play.piece("Pal").position.z == 2.5
    assert play.state.summoners == {play.piece("Imp").id: "p1"}
    assert Tag.HEAVY in play.state.board.piece("low").tags
    act(play, "Pal: move on Ledge")
    assert play.piece("Pal").position.surface == "ledge"


@pytest.mark.parametrize(("thieves", "bears"), [(3, 1), (4, 0)])
def test_a_warband_that_was_not_stored_is_made_from_its_figures(thieves, bears):
    """Eight soldiers leave no place for a companion."""
    play = Playtest(GAME)
    lines = f"""School: Witch
    Spells: Animal Companion, Fog, Poison Dart, Grenade, Bone Dart, Leap, Heal, Glow
    Wizard: Maud
    Soldiers: 4 Thugs, {thieves} Thieves"""
    play.begin(rosters=[GAME.rosters.read(lines, play.content, "Coven"), GAME.rosters.ready(play.content)[0]], table=24)
    stored = json.loads(play.referee.snapshot.to_json(GAME)) | {"format": 1}
    del stored["state"]["brought"]
    stored["state"]["warbands"] = {}
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(stored).encode())
    assert [soldier.profile for soldier in play.state.brought["p1"].soldiers] == ["thug"] * 4 + ["thief"] * thieves
    play.do("done", *[10] * bears)
    assert [piece.profile for piece in figures_of(play.world, "p1")].count("bear") == bears


def reopened(play, change):
    """The game as format 5 stored it, after `change` has put that format's effects in its state."""
    stored = json.loads(play.referee.snapshot.to_json(GAME)) | {"format": 5}
    change(stored["state"], stored["state"]["pieces"][play.piece("Me").id])
    play.referee.snapshot = Snapshot.from_json(GAME, json.dumps(stored).encode())
    return play


def made_up(**clauses):
    entry = {
        "id": "mutation-1-active",
        "kind": "condition",
        "name": "Odd (active)",
        "book": "Grave Mutations",
        **clauses,
    }
    return {"definition": entry["id"], "inline": entry}


def test_what_a_mutation_laid_on_a_figure_is_converted():
    charge = {"on": "blow", "do": "discharge", "args": {"damage": 5}, "when": ["tagged melee"]}
    effect = made_up(modify=[{"value": "fight", "add": 2, "when": ["not other-has undead"]}], react=[charge])
    play = reopened(duel(None, ME, PAL.but(y=23, x=18, seat="p2")), lambda _, me: me["effects"].append(effect))
    act(play, "Me: hit Pal", 10, 2)
    # 10 + 2 + 2 is 4 through Armour 10, and the charge adds 5.
    assert (observe(play, "Pal")["lost"], play.piece("Me").effect("mutation-1-active")) == (9, None)


def test_a_toxic_cloud_keeps_its_place():
    fumes = {"on": "after-move", "do": "choke", "args": {"save": ["will", 14], "centre": [21, 20], "radius": 1}}
    play = reopened(duel(None, ME, PAL), lambda state, _: state["effects"].append(made_up(react=[fumes])))
    act(play, "Me: move N 6")
    act(play, "Pal: move N 6", 2)
    assert [play.piece(name).effect("poisoned") is not None for name in ("Me", "Pal")] == [False, True]


def test_a_mutation_that_was_waiting_for_the_next_action_still_goes_off():
    due = [{"piece": None, "faces": None, "parts": [{"who": "bearer", "steps": [{"do": "damage", "amount": 2}]}]}]
    effect = {"definition": "mutation-14", "memory": {"grown": True, "due": due}}
    play = reopened(duel(None, ME, PAL), lambda _, me: me["effects"].append(effect))
    act(play, "Pal: move N 1")
    act(play, "Pal: move N 1")
    assert observe(play, "Me")["lost"] == 2


def test_a_figure_that_beauty_has_turned_away_stays_so_for_the_turn():
    play = duel(None, ME, PAL.but(profile="archer", x=18, y=18, seat="p2"))
    beauty = {"definition": "beauty", "memory": {"key": "casting-1", "roll": 14, play.piece("Pal").id: [1, False]}}
    reopened(play, lambda _, me: me["effects"].append(beauty))
    refused("Pal: hit Me")(play)
