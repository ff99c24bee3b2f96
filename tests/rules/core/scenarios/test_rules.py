import pytest

from bot.registry import TITLES, game_for
from data.loader import load_content
from data.scenario_files import read_scenario, write_scenario
from renderers.text import wording
from rules.core.content.entries import Entry
from rules.core.content.script import Sort
from rules.core.edits.pieces import RemovePiece
from rules.core.game.actions import Conclude, Proceed
from rules.core.game.definition import CALLED
from rules.core.game.pack_check import check_pack
from rules.core.geometry.board import Look, Tag
from rules.core.geometry.shapes import centre_of
from rules.core.model.base import GM
from rules.core.scenarios.notices import BadScenario, RewardsNoted, ScenarioTableRolled
from rules.core.simulation.scenario_trial import load, try_scenario
from rules.core.state.effect import Effect
from rules.core.state.events import EffectPrompted, GameEnded, LeftOut, RoundBegan, RuleStopped
from rules.core.state.game_state import POINTS
from rules.core.state.pieces import Piece
from tests.rules.core.scenarios.test_scenarios import ALTAR, GAME, loaded, next_round, play_one, scenario, stories
from tests.support.playtest import Playtest

GHOUL = {"what": "Figure", "at": "H8", "name": "Ghoul"}
KNIGHT = {"called": "Knight"}


def on(moment, *do, **more):
    return {"name": "Doom", "on": moment, "do": list(do), **more}


def names(play, viewer=GM):
    return [piece.name for piece in play.referee.view(viewer).on_board()]


def test_every_game_has_the_words():
    assert all({"spawn", "end-game"} <= {*game_for(each).vocabulary.words(Sort.STEP)} for each in TITLES)


def test_counters_are_kept_for_the_game_each_player_and_each_piece():
    counting = [{"count": "all"}, {"count": "own", "player": "it", "add": 2}, {"count": "its", "of": "it", "set": 7}]
    total = {"sum": [{"counter": "all"}, {"counter": "own", "player": "player-1"}, {"counter": "its", "of": KNIGHT}]}
    play = loaded(rule=[on("after-move", *counting), on("round-end", {"score": total, "to": "player-1"})])
    for order in ("Knight: move to C5", "Knight: move to C6", "done"):
        play.do(order)
    for order in ("add Rival at P4", "Rival: move to P5", "done"):
        play.do(order, seat="p2")
    assert list(play.referee.view("p1").state.counts) == [POINTS]
    play.run(Conclude(ending=CALLED))
    assert (play.state.outcome.scores, play.state.outcome.winners) == ({"p1": 3 + 4 + 7, "p2": 0}, ("p1",))
    assert play.last(GameEnded).outcome.winners == ("p1",)


def test_a_public_modifier_reads_what_a_secret_rule_counts():
    rage = {"name": "Rage", "modify": {"value": "fight", "add": 1, "per": {"counter": "rage"}}}
    play = loaded(rule=[rage, on("round-end", {"count": "rage", "add": 2})])
    next_round(play)
    assert play.referee.view("p2").stat(play.piece("Knight"), "fight") == 2


def test_a_secret_rule_is_never_named_or_quoted():
    curse = {"lasting": {"modify": {"value": "move", "add": -1}}, "to": KNIGHT}
    play = loaded(rule=[on("round-end", {"chance": [1, 6], "then": [curse]}, text="Betrayal")])
    play.do("done")
    play.do("done", seat="p2", run_on=False)
    play.referee.run(Proceed(), by=None)
    public = [each.event.model_dump_json() for step in play.referee.steps for each in step.told if not each.audience]
    seen = play.referee.view("p1").state.model_dump_json() + "".join(public)
    assert "effect_began" in [each.event.kind for step in play.referee.steps for each in step.told]
    assert "Doom" not in seen
    assert "Betrayal" not in seen


@pytest.mark.parametrize(("public", "told"), [(True, []), (False, ["Click"])])
def test_only_a_secret_rule_hears_of_a_hidden_piece(public, told):
    play = loaded(piece=[ALTAR | {"hidden": True}], rule=[on("contact", {"narrate": "Click"}, public=public)])
    play.do("Knight: move to M4")
    assert stories(play) == told


def test_spawning_waits_for_the_action_and_keeps_its_place_in_the_story():
    spawn = {"spawn": "Figure", "name": "Imp", "count": "players", "player": "it"}
    during = {"if": {"exists": {"called": "Imp"}}, "then": {"narrate": "Too soon"}}
    play = loaded(rule=[on("after-move", {"narrate": "Smoke"}, spawn, during, {"narrate": "Fire"})])
    kinds = [getattr(event, "text", event.kind) for event in play.do("Knight: move to C8") if event.kind != "moved"]
    assert [each for each in kinds if each != "Doom"] == ["Smoke", "scenario_arrivals", "Fire"]
    assert [(each.name, each.owner) for each in play.world.on_board()[1:]] == [("Imp", "p1"), ("Imp 2", "p1")]


def test_a_removal_is_a_defeat_and_what_that_puts_off_is_taken_at_once():
    rules = [
        on("round-end", {"remove": {"called": "Ghoul"}}),
        on("defeat", {"later": {"narrate": "Gone"}}, {"spawn": "Marker", "hidden": True}),
    ]
    play = loaded(piece=[GHOUL], rule=rules)
    fell = play.piece("Ghoul").position
    next_round(play)
    assert (names(play, "p1"), play.piece("Marker").position, stories(play)) == (["Knight"], fell, ["Gone"])


def test_a_rule_that_feeds_itself_is_stopped():
    play = loaded(piece=[GHOUL], rule=[on("defeat", {"spawn": "Figure", "do": "remove"})])
    play.edit(RemovePiece(piece="Ghoul"))
    assert (names(play), play.last(RuleStopped).name) == (["Knight"], "Scenario rule 1")


@pytest.mark.parametrize(
    ("ending", "winners", "drawn"),
    [
        ({"end-game": "won", "by": ["player-1", "player-3"]}, ("p1", "p3"), ()),
        ({"end-game": "lost", "by": "player-2"}, ("p1", "p3"), ()),
        ({"end-game": "drawn", "by": ["player-2", "player-3"]}, (), ("p2", "p3")),
        ("end-game", ("p2",), ()),
    ],
)
def test_endings(ending, winners, drawn):
    play = Playtest(GAME).begin(3)
    load(play.referee, scenario(rule=[on("round-start", {"score": 1, "to": "player-2"}, ending)]))
    assert (play.state.outcome.winners, play.state.outcome.drawn) == (winners, drawn)


@pytest.mark.parametrize("game_id", TITLES)
def test_every_game_ends_after_a_round_with_no_other_begun(game_id):
    game = game_for(game_id)
    play = Playtest(game).begin(game.seating(game.options_type()).fewest, seed=1)
    load(play.referee, scenario(game=game_id, keep="both", rule=[on("round-end", {"end-game": "won"})]))
    play.run_on()
    while play.state.outcome is None and play.state.round < 2:
        play_one(play)
    begun = [event.round for event in play.events if isinstance(event, RoundBegan)]
    assert (play.state.outcome.ending, play.state.round, begun) == ("scenario", 1, [1])


def test_rules_at_the_end_can_decide_it_and_are_told_first():
    rules = [on("game-end", {"narrate": "Dusk"}, {"score": 1, "to": KNIGHT}, {"reward": "5 glory", "to": "winners"})]
    play = loaded(rule=rules)
    kinds = [event.kind for event in play.run(Conclude(ending=CALLED))]
    assert kinds.index("narrated") < kinds.index("game_ended")
    assert [(line.seat, line.amount) for line in play.last(RewardsNoted).lines] == [("p1", 5)]


def test_terrain_is_placed_moved_changed_and_removed():
    def at_end_of(number, *do):
        return on("round-end", *do, when={"number": "round", "equals": number})

    gate = {"place-terrain": "wall", "name": "Gate", "at": {"square": "10,10"}, "size": [4, 1]}
    mist = {"place-terrain": "fog", "until": "round-end"}
    ruin = {"change-terrain": "Gate", "look": "rubble", "tags": "difficult"}
    moved = {"move-terrain": "Gate", "at": "middle"}
    play = loaded(rule=[at_end_of(1, gate, mist), at_end_of(2, moved, ruin), at_end_of(3, {"remove-terrain": "gate"})])
    next_round(play)
    assert [(each.name, Tag.SOLID in each.tags) for each in play.state.board.terrain] == [
        ("Gate", True),
        ("Fog", False),
    ]
    next_round(play)
    (piece,) = play.state.board.terrain
    assert (piece.look, piece.tags, centre_of(piece.outline)) == (Look.RUBBLE, (Tag.DIFFICULT,), (18, 18))
    next_round(play)
    assert not play.state.board.terrain


def test_no_card_comes_twice_and_a_row_has_its_steps():
    cards = {"name": "Fate", "dice": "d3", "rows": [{"low": n, "high": n, "text": f"Card {n}"} for n in (1, 2, 3)]}
    draw = {"draw": "Fate", "rows": [{"on": 3, "do": {"narrate": "Three"}}]}
    play = loaded(table=[cards], rule=[on("round-start", {"repeat": 3, "do": draw})])
    assert sorted(event.total for event in play.events if isinstance(event, ScenarioTableRolled)) == [1, 2, 3]
    assert stories(play) == ["Three"]


def test_a_part_is_spelt_out_and_survives_its_file():
    wave = {"name": "Wave", "takes": {"n": "number"}, "do": {"spawn": "figures", "count": "$n"}}
    written = scenario(part=[wave], rule=[on("round-start", {"use": "wave", "n": 2})])
    assert read_scenario(write_scenario(written))[0] == written
    assert names(loaded(**written.model_dump())) == ["Knight", "Figure", "Figure 2"]


def test_a_packs_entry_uses_the_words_with_no_scenario():
    react = [{"on": "defeat", "do": [{"spawn": "Marker", "name": "Grave"}, {"reward": "2 tears", "to": "everyone"}]}]
    entry = Entry(kind="trait", name="Mourned", book="Ours", react=react)
    play = Playtest(GAME, check_pack(GAME, load_content("freeform"), [entry])).begin(1)
    play.do("add Knight at C4")
    with play.arrange() as context:
        context.add_effect(Effect(definition="mourned"))
    play.do("Knight: remove")
    assert (names(play), play.last(RewardsNoted).lines[0].amount) == (["Grave"], 2)


@pytest.mark.parametrize(
    ("rule", "field", "nearest"),
    [
        (on("round-strat", {"narrate": "x"}), "rule 1, on", "round-start"),
        (on("round-end", {"narate": "x"}), "rule 1, do 1", "narrate"),
        (on("round-end", {"remove": {"called": "Goul"}}), "rule 1, do 1, remove, called", "Ghoul"),
        (on("round-end", {"remove-terrain": "Gaet"}), "rule 1, do 1, remove-terrain", "Gate"),
        (on("round-end", {"count": "rage"}, {"score": {"counter": "raeg"}}), "rule 1, do 1, count", "raeg"),
        (on("round-end", {"use": "wave"}), "rule 1, use", "wave"),
        (on("round-end", "won"), "rule 1, do 1", "condition"),
        ({"name": "x", "do": {"narrate": "x"}}, "rule 1, on", "round-start"),
        ({"name": "x", "react": {"on": "defeat", "do": {"draw": "Omens"}}}, "rule 1, react 1, do", "Omens"),
        ({"name": "x", "modify": {"value": "move", "add": 1e9}}, "rule 1, modify, add", "10"),
    ],
)
def test_a_bad_rule_is_refused_with_its_field(rule, field, nearest):
    written = scenario(piece=[GHOUL], terrain=[{"name": "Gate"}], rule=[rule])
    with pytest.raises(BadScenario) as refused:
        try_scenario(GAME, load_content("freeform"), written)
    assert refused.value.field.startswith(field)
    assert nearest in wording().refusal(refused.value)


def test_a_rule_that_ends_frostgrave_leaves_time_for_what_follows_a_game():
    play = Playtest(game_for("frostgrave")).begin(2, seed=1)
    load(play.referee, scenario(game="frostgrave", keep="both", rule=[on("round-end", "end-game")]))
    play.run_on()
    with play.arrange() as context:
        context.on_board("wizard")[0].effects.append(Effect(definition="mutation-768"))
    while play.state.outcome is None:
        play_one(play)
    assert "Excretes Extremely Valuable Gems" in [each.name for each in play.events if isinstance(each, EffectPrompted)]


def test_a_step_that_waited_may_stop_its_own_steps():
    spawn = {"spawn": "Figure", "name": "Imp", "do": [{"narrate": "One"}, "stop", {"narrate": "Two"}]}
    play = loaded(rule=[on("round-end", spawn)])
    next_round(play)
    assert stories(play) == ["One"]


def test_a_unit_that_a_rule_brings_to_a_full_board_is_short_of_figures():
    play = Playtest(game_for("ghost-legions")).begin(2, seed=1)
    load(play.referee, scenario(game="ghost-legions", keep="both", rule=[on("round-end", {"spawn": "Spearmen"})]))
    play.run_on()
    with play.arrange() as context:
        while context.spare_pieces > 3:
            context.add(Piece(id=context.state.next_id("stone"), kind="marker", name="Stone"))
    while play.state.round < 2:
        play_one(play)
    assert 0 < play.last(LeftOut).count <= 5  # Of its eight figures. Losses may have made more room.
