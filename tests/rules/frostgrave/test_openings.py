"""Scenarios that open a game: our files, the fields of `setup`, and packs' scenarios of the last release."""

import json
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest

from bot.cli import invoke
from bot.stored_content import open_content
from data.loader import load_content
from data.packs import read_pack, write_pack
from data.scenario_files import read_scenario, write_scenario
from rules.core.game.pack_check import check_pack
from rules.core.model.refusals import OutOfRange
from rules.core.orders.reading import read_action
from rules.core.scenarios.notices import BadScenario
from rules.core.scenarios.openings import opening
from rules.core.simulation.playing import Policy, play_game
from rules.frostgrave.battle.treasure import secure
from rules.frostgrave.figures import figures_of
from rules.frostgrave.game import GAME
from rules.frostgrave.state import Slot
from tests.support.playtest import Playtest

FILES = {
    path.name.removesuffix(".toml"): path.read_text("utf-8")
    for path in (files("data") / "frostgrave" / "scenarios").iterdir()
}
CONTENT = load_content("frostgrave")


def with_own(text):
    entry, extras = opening(GAME, CONTENT, read_scenario(f'name = "Own"\ngame = "frostgrave"\n{text}')[0])
    assert extras is None
    return CONTENT.plus([entry])


def begun(setup, players=2, **more):
    return Playtest(GAME, with_own(f"[setup]\ntable = 24\n{setup}")).begin(players, scenario="own", **more)


def with_pack(text):
    entries = read_pack(text.encode(), "pack.toml", CONTENT, GAME)
    assert read_pack(write_pack(entries, CONTENT).encode(), "again.toml", CONTENT, GAME) == entries
    return check_pack(GAME, CONTENT, entries)


def end_turn(play, *faces):
    with play.arrange() as context:
        context.state.round = max(1, context.state.round)
        context.end_round()
        context.state.phase = "end"
    return play.run_on(*faces)


@pytest.mark.parametrize("name", sorted(FILES))
def test_a_file_of_ours_is_the_same_when_a_gm_imports_it_after_exporting_it(name):
    scenario, _ = read_scenario(write_scenario(read_scenario(FILES[name])[0]))
    entry, extras = opening(GAME, CONTENT, scenario)
    ours = CONTENT[f"scenario-{name}"]
    assert extras is None
    assert entry.changed(id=ours.id, book=ours.book) == ours


def test_the_list_of_scenarios_and_the_fuzzer_have_every_file(capsys):
    assert invoke(["scenario", "list", "--json"]) == 0
    rows = {row["id"]: row for row in json.loads(capsys.readouterr().out)}
    assert rows["tutorial"] == {"id": "tutorial", "name": "First Steps", "game": "frostgrave", "players": [1, 2, 3]}
    assert set(rows) == set(FILES) == {GAME.random_options(Random(seed))["scenario"] for seed in range(100)}


@pytest.mark.parametrize(("players", "tokens"), [(2, 5), (4, 9)])
def test_treasure_is_counted_by_a_formula_and_scores_its_worth(players, tokens):
    count = '{ sum = [{ multiply = "players", by = 2 }, 1] }'
    play = begun(f'treasure = {{ layout = "row", count = {count}, down = 0.25, worth = 3 }}', players)
    assert [token.position.y for token in play.world.on_board("treasure")] == [6] * tokens
    play.do("done")
    for seat in play.state.seats[1:]:
        play.do("done", seat=seat)
    with play.arrange() as context:
        secure(context, context.on_board("treasure")[0], "p2")
    assert GAME.scores(play.world)["p2"] == 3


SIEGE = """
turns = 1
outlasting = "defender"
treasure = { layout = "none" }
deploy = [
    [{ edge = "west", depth = 10, role = "defender" }, { edge = "north", depth = 3, role = "attacker" }],
    [{ edge = "east", role = "defender" }, { edge = "west", role = "attacker" }, { edge = "west", role = "attacker" }],
]
"""


def test_each_seat_starts_where_the_scenario_says_for_that_many_players():
    play = begun(SIEGE)
    spots = {seat: [each.position for each in play.world.on_board() if each.owner == seat] for seat in ("p1", "p2")}
    assert 6 < max(spot.x for spot in spots["p1"]) <= 10
    assert max(spot.y for spot in spots["p2"]) <= 3
    assert "from the west, as defender" in "\n".join(play.lines)
    assert begun(SIEGE, 3).state.edges == {"p1": 90, "p2": 270, "p3": 270}
    assert len(set(begun(SIEGE, 4).state.edges.values())) == 4


def test_the_roll_offs_winner_defends_and_wins_by_outlasting_and_rules_know_the_parts():
    rule = '[[rule]]\nname = "Walls"\nmodify = { value = "armour", add = 2, when = { plays = "defender" } }'
    play = begun(f'starts_by = "roll-off"\n{SIEGE}\n{rule}', faces=(3, 18))
    wizards = play.world.on_board("wizard")
    assert [play.world.stat(each, "armour") - each.stats["armour"] for each in wizards] == [0, 2]
    end_turn(play)
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("turn-limit", ("p2",))


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ("players = [1, 4]", "setup"),
        ('outlasting = "defender"', "setup"),
        ('deploy = [[{ edge = "north" }]]', "setup"),
        ('marker = [{ what = "seel", at = [[0, 0]] }]', "what"),
        ('ending = { when = "sollo" }', "when"),
        ('aim = { use = { markers = "wolf" } }', "use"),
    ],
)
def test_a_setup_that_makes_no_sense_is_refused(setup, field):
    with pytest.raises(BadScenario) as refusal:
        with_own(f"[setup]\n{setup}")
    assert field in refusal.value.field


@pytest.mark.parametrize("policy", [Policy.SENSIBLE, Policy.EXPERT])
def test_the_automatic_player_pursues_an_aim_with_a_gms_own_verb(policy):
    content = with_own("""
        [setup]
        solo = true
        table = 24
        turns = 3
        soldiers = 2
        treasure = { layout = "none" }
        marker = [{ what = "target-point", name = "Bell", at = [[0.5, 0.5]] }]
        aim = { text = "ring the bell", use = { markers = "target-point" } }
        ending = { when = { not = { exists = { markers = "target-point" } } }, winners = "players" }
        [[rule]]
        name = "Ringing"
        offer = { verb = "ring", of = { markers = "target-point" }, by = { kind = "apprentice" } }
        do = { destroy = "other" }
    """)
    played = play_game(GAME, content, Random(0), policy, {"scenario": "own"})
    assert (played.actions["ring"], played.referee.state.outcome.winners) == (1, ("p1",))


def test_a_broken_seal_pays_40_experience_and_the_win_60():
    play = Playtest(GAME).begin(1, scenario="three-seals", table=24)
    play.do("done")
    with play.arrange() as context:
        first, *others = [sign for sign in context.on_board("sign") if sign.profile == "seal"]
        for piece in (*others, *context.on_board("creature")):
            context.delete(piece)
        context.piece(play.piece("Odile").id).position = first.position
    assert "break every seal: 1 left" in play.words.say("score", play.world, GAME.scores(play.world))
    play.do("Odile: break", 20)
    assert play.state.outcome.rosters["p1"]["unsettled"][0]["scenario_experience"] == 100


@pytest.mark.parametrize("name", ["restless-crypt", "reliquary", "three-seals", "last-beacon", "tutorial"])
def test_an_old_packs_change_to_one_of_ours_keeps_the_rest_of_it(name):
    content = with_pack(f'[[scenario]]\nid = "scenario-{name}"\nprofile.table = 24')
    games = [Playtest(GAME, each).begin(2, scenario=name, table=24) for each in (CONTENT, content)]
    for play in games:
        end_turn(play)
    assert games[0].state == games[1].state
    ours, changed = (GAME.chosen_scenario(play.content, play.state.options) for play in games)
    same = {"solo", "turns", "outlasting", "ending", "experience", "aim", "lessons"}
    assert changed.setup.model_dump(include=same) == ours.setup.model_dump(include=same)
    assert (changed.setup.seats, bool(changed.offer)) == (ours.setup.seats, bool(ours.offer))


def test_an_old_packs_own_scenario_has_its_waves_and_its_beacon():
    content = with_pack("""
        [[scenario]]
        name = "Watch"
        profile = { solo = true, goal = "beacon", turns = 1, table = 24, spawns = ["imp"] }
        react = [
            { on = "round-end", do = "spawn-wave", args = { count = 2 } },
            { on = "round-end", do = "gutter", args = { distance = 30 } },
        ]
    """)
    play = Playtest(GAME, content).begin(1, scenario="watch")
    end_turn(play)
    assert [each.profile for each in play.world.on_board("creature")] == ["imp", "imp"]
    assert "🔥 1 flame" in play.words.say("score", play.world, GAME.scores(play.world))
    assert play.state.outcome.winners == ("p1",)


def test_break_takes_a_named_seal_and_leaves_other_phrases_their_meaning():
    view = Playtest(GAME).begin(1, scenario="three-seals", table=24).referee.view("p1")
    read = [read_action(GAME, view, "p1", f"Wz: {text}") for text in ("break Seal 2", "break off")]
    assert [(each.verb, each.words) for each in read] == [("break", "Seal 2"), ("move", "away from nearest enemy")]


def test_the_manuals_example_is_won_by_forcing_the_gate():
    page = (Path(__file__).parents[3] / "docs" / "games" / "frostgrave.md").read_text("utf-8")
    scenario, _ = read_scenario(page.partition("### Writing your own")[2].split("```")[1].removeprefix("toml"))
    play = Playtest(GAME, CONTENT.plus([opening(GAME, CONTENT, scenario)[0]]))
    play.begin(2, scenario="the-gatehouse", table=24, faces=(18, 3))
    with play.arrange() as context:
        context.state.round, context.state.phase, context.state.slots = 1, "wizard", {"p2": Slot()}
        for piece in figures_of(context, "p1")[1:]:
            context.delete(piece)
        wizard = figures_of(context, "p2")[0]
        wizard.position = context.on_board("sign")[0].position
    play.do(f"{wizard.name}: force", 20, seat="p2")
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("scenario", ("p2",))


def test_rules_that_speak_of_their_own_effect_are_kept_apart():
    rules = "".join(
        f'[[rule]]\nname = "R"\npublic = true\non = "round-end"\ndo = "{do}"\n' for do in ("expire", "stop")
    )
    entry, extras = opening(GAME, CONTENT, read_scenario(f'name = "A"\ngame = "frostgrave"\n[setup]\n{rules}')[0])
    assert (entry.react, len(extras.rule), extras.keep) == ((), 2, "both")


def test_a_change_to_the_seals_that_the_last_release_stored_opens_and_plays():
    stored = (Path(__file__).parents[2] / "fixtures" / "packs" / "seals-format-1.stored.json").read_bytes()
    play = Playtest(GAME, open_content("frostgrave", stored)).begin(1, scenario="three-seals", table=24)
    end_turn(play)
    assert play.world.on_board("creature")[-1].profile == "wolf"
    assert "Turn 2 of 4" in play.words.say("score", play.world, GAME.scores(play.world))
    with pytest.raises(OutOfRange):
        play.do("Wz: break Seal 1")
