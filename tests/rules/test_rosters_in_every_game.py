"""Names, in each game that has rosters."""

import pytest

from bot.registry import game_for
from data.loader import load_content
from rules.core.model.names import fold
from rules.core.offers.binding import own_piece
from tests.support.playtest import Playtest

GAMES = ("frostgrave", "ghost-front", "ghost-legions", "nightmares")
RIVALS = [("frostgrave", {}, 4), ("ghost-front", {"skirmish": True}, 4), ("ghost-legions", {}, 2)]


@pytest.mark.parametrize("game_id", GAMES)
def test_ready_rosters_are_legal_and_have_no_name_in_common(game_id):
    rules, content = game_for(game_id).rosters, load_content(game_id)
    names = [fold(name) for roster in rules.ready(content) for name in rules.members(roster)]
    assert len(set(names)) == len(names)
    assert not any(rules.problems(roster, content) for roster in rules.ready(content))


@pytest.mark.parametrize(("game_id", "options", "seats"), RIVALS)
def test_a_full_table_of_ready_rosters_keeps_every_name(game_id, options, seats):
    play = Playtest(game_for(game_id)).begin(seats, run_on=False, **options)
    for seat, roster in zip(play.state.seats, play.game.rosters.ready(play.content), strict=False):
        fielded = [piece.name for piece in play.world.in_play() if piece.owner == seat and piece.group is None]
        assert fielded == list(play.game.rosters.members(roster))


@pytest.mark.parametrize(("game_id", "options"), [each[:2] for each in RIVALS])
def test_namesakes_are_told_apart_by_roster_and_each_owner_types_the_plain_name(game_id, options):
    game = game_for(game_id)
    roster = game.rosters.ready(load_content(game_id))[0]
    copies = [roster.model_copy(update={"name": title}) for title in ("Ash", "Oak")]
    world, name = Playtest(game).begin(rosters=copies, run_on=False, **options).world, game.rosters.members(roster)[0]
    assert [own_piece(world, seat, name).name for seat in ("p1", "p2")] == [f"{name} of Ash", f"{name} of Oak"]


@pytest.mark.parametrize("game_id", GAMES)
def test_a_renamed_member_keeps_its_portrait(game_id):
    rules = game_for(game_id).rosters
    roster = rules.ready(load_content(game_id))[0]
    first, *others = rules.members(roster)
    roster.portraits[first] = "digest"
    rules.rename(roster, first, "Zebedee")
    assert (list(rules.members(roster)), roster.portraits) == (["Zebedee", *others], {"Zebedee": "digest"})
