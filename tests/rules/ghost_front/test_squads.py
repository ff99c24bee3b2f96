"""Building squads, and carrying them through a campaign."""

from random import Random

import pytest

from data.loader import load_content, read_entries
from data.words import worded
from rules.core.game.content_check import BadEntry, check_content
from rules.core.model.refusals import UnknownName
from rules.core.offers.binding import bind
from rules.core.orders.reading import read_action
from rules.core.simulation.playing import Policy, play_game
from rules.core.state.effect import Effect
from rules.ghost_front.events import WeaponFired
from rules.ghost_front.game import GAME
from rules.ghost_front.rosters import rules
from rules.ghost_front.rosters.rules import SQUADS
from rules.ghost_front.rosters.squad import Squad
from rules.ghost_front.workshop.game import WORKSHOP
from rules.ghost_front.workshop.sitting import KitIsPrimed, SquadHasServed, TooFewPoints, WeaponIsImproved
from tests.support.playtest import Playtest

CONTENT = load_content(GAME.id)


def read(text, content=CONTENT):
    return SQUADS.read(text, content, "Test")


def veterans(points):
    squad = SQUADS.ready(CONTENT)[0]
    squad.analysis_points, squad.missions = points, 1
    for hunter in squad.hunters:
        hunter.missions = 1
    return squad


def sitting(squad, *actions):
    play = Playtest(WORKSHOP).begin(rosters=[squad])
    for action in actions:
        play.do(action)
    play.words.say("workshop_status", play.world)
    return play


def test_a_squad_reads_as_people_type_it():
    squad = read("\r\n- Hale: flux pistol, SCOUT,neural cage\r\n\r\n2. medic\r\nfaction : soviet\r\n")
    hale, medic = squad.hunters
    assert (hale.name, hale.archetype, hale.tool) == ("Hale", "scout", "neural-cage")
    assert (hale.arms["short-range"].weapon, medic.name, medic.faction) == (
        "flux-pistol",
        "Medic",
        "soviet-steel-brigade",
    )
    assert SQUADS.problems(squad, CONTENT) == []


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Scout, Ray Gun", "unknown_name"),
        ("Scout, Tesla Lance, Aether Rifle", "doubled_kit"),
        ("Bo: Flux Pistol", "missing_kit"),
    ],
)
def test_a_bad_line_is_named(line, kind):
    with pytest.raises(rules.BadSquadLine) as refusal:
        read(f"Medic\n{line}")
    assert (refusal.value.line, refusal.value.reason.kind) == (2, kind)
    assert Playtest(GAME).words.refusal(refusal.value).startswith("Line 2")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", rules.SquadSizeWrong),
        ("Scout\n" * 5, rules.SquadSizeWrong),
        ("Operator\nOperator", rules.TooManyImmune),
        ("Operator", rules.OnlyImmune),
        ("Al: Scout\nal: Medic", rules.SharedHunterName),
    ],
)
def test_illegal_squads(text, problem):
    assert [type(each) for each in SQUADS.problems(read(text), CONTENT)] == [problem]


def test_random_squads_are_full_and_legal():
    squads = [SQUADS.random(CONTENT, Random(seed)) for seed in range(40)]
    assert all(len(squad.hunters) == 4 and not SQUADS.problems(squad, CONTENT) for squad in squads)


PACK = """
book = "Field Manual"
level = "auto"
[[archetype]]
name = "Scout"
profile = { hunter_class = "scout-class", move = 11, combat = 0, toughness = 3, agility = 2, mental_health = 9, factions = ["british-enigma-corps"] }
"""  # noqa: E501


def test_a_content_pack_replaces_an_archetype():
    content = CONTENT.plus(read_entries(PACK, "pack"))
    check_content(GAME, content)
    assert Playtest(GAME, content).begin(tutorial=True).piece("Scout").stats["move"] == 11
    (problem,) = SQUADS.problems(read("Faction: Soviet\nScout", content), content)
    assert isinstance(problem, rules.NotForFaction)


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("move = 11", "move = 99", "profile, move"),
        ("scout-class", "spy-class", "profile, hunter_class"),
        ("move", 'abilities = ["arcing"], move', "profile, abilities 1"),
    ],
)
def test_a_pack_that_names_nothing_real_is_refused(old, new, field):
    with pytest.raises(BadEntry) as refusal:
        check_content(GAME, CONTENT.plus(read_entries(PACK.replace(old, new), "pack")))
    assert (refusal.value.entry, refusal.value.field) == ("Scout", field)


def test_a_squad_is_built_step_by_step():
    play = sitting(
        None, "faction Soviet", "recruit Sniper", "arm Sniper with Tesla Lance", "equip Sniper with Neural Cage"
    )
    for action in ("rename Sniper to Vera", "transfer Vera to Hungarian", "fill", "done"):
        play.do(action)
    squad = Squad.model_validate(play.state.outcome.rosters["p1"])
    vera = squad.hunters[0]
    assert (vera.name, vera.arms["long-range"].weapon, vera.tool) == ("Vera", "tesla-lance", "neural-cage")
    assert [hunter.faction[:6] for hunter in squad.hunters] == ["hungar", "soviet", "soviet", "soviet"]


@pytest.mark.parametrize("seed", range(3))
def test_random_sittings_end(seed):
    assert play_game(WORKSHOP, CONTENT, Random(seed), Policy.RANDOM, {}).referee.state.outcome


def test_a_mission_leaves_its_marks():
    play = Playtest(GAME).begin(tutorial=True)
    with play.arrange() as context:
        scout, trooper, sniper, _ = context.on_board("hunter")
        context.take_out(scout, "killed")
        trooper.counters["mental-health"] -= 5
        context.add_effect(Effect(definition="lock-blink"), sniper)
        side = context.state.sides["squad"]
        side.captures, side.earned = [sniper.id], [("Murk", 3)]
    play.run_on()
    squad = Squad.model_validate(play.state.outcome.rosters["p1"])
    assert (squad.analysis_points, squad.missions, squad.wins, squad.captures, squad.fallen) == (3, 1, 1, 1, ["Scout"])
    assert [(each.trauma, each.panics, each.captures) for each in squad.hunters] == [
        (2, [], 0),
        (0, ["lock-blink"], 1),
        (0, [], 0),
    ]
    assert [(line.amount, line.reason) for line in play.state.outcome.ledger] == [(3, "Murk")]
    again = Playtest(GAME).begin(rosters=[squad], tutorial=True)
    assert again.piece("Trooper").stats["mental-health"] - again.piece("Trooper").counters["mental-health"] == 2
    assert again.piece("Sniper").effect("lock-blink")


def test_ten_points_make_a_suitable_gun_very_suitable():
    play = sitting(
        veterans(14), "attune Sniper with Aether Rifle against Cataclyst", "extend Sniper with rifle", "done"
    )
    squad = Squad.model_validate(play.state.outcome.rosters["p1"])
    assert (squad.analysis_points, [line.amount for line in play.state.outcome.ledger]) == (0, [-10, -4])
    mission = Playtest(GAME).begin(rosters=[squad], tutorial=True)
    with mission.arrange() as context:
        context.state.board = context.board.with_terrain([])
        entity = context.add(GAME.spawn(context, CONTENT["convergence"], context.board.surfaces((15, 5))[0], None))
        entity.effects = []
    mission.do("Sniper: hit Convergence", 2, run_on=False)
    assert "Very Suitable" in [worded(modifier.name) for modifier in mission.last(WeaponFired).working.roll.modifiers]
    assert mission.piece("Sniper").counters["long-range"] == 3


def test_mending_and_building_cost_points():
    squad = veterans(14)
    squad.hunters[0].trauma, squad.hunters[0].panics = 2, ["dread-lag"]
    after = sitting(squad, "rest Scout", "treat Scout", "build Infirmary", "dismiss Medic").state.squad
    assert (after.hunters[0].trauma, after.hunters[0].panics, after.facilities) == (0, [], ["infirmary"])
    assert (after.analysis_points, len(after.hunters)) == (0, 3)


@pytest.mark.parametrize(
    ("points", "action", "refusal"),
    [
        (9, "attune Sniper with rifle against Cataclyst", TooFewPoints),
        (10, "attune Sniper with rifle against Echo Shade", UnknownName),
        (0, "arm Sniper with Tesla Lance", KitIsPrimed),
        (0, "faction Soviet", SquadHasServed),
    ],
)
def test_what_a_veteran_squad_cannot_do(points, action, refusal):
    with pytest.raises(refusal):
        sitting(veterans(points), action)


def with_recruit(points):
    squad = veterans(points)
    squad.hunters[2].missions = 0
    return squad


def test_a_new_recruit_s_gun_can_be_attuned():
    # Line 225 of the book sets a price, and no other condition.
    squad = sitting(with_recruit(10), "attune Sniper with rifle against Cataclyst").state.squad
    assert (squad.analysis_points, squad.hunters[2].arms["long-range"].ratings) == (0, {"cataclyst": "very-suitable"})


@pytest.mark.parametrize("purchase", ["attune Sniper with rifle against Cataclyst", "extend Sniper with rifle"])
def test_no_tap_throws_away_a_recruit_s_upgrade(purchase):
    play = sitting(with_recruit(10), purchase)

    def warning(text):
        bound = bind(WORKSHOP, play.world, "p1", read_action(WORKSHOP, play.world, "p1", text))
        return bound.offer.irreversible(bound.arguments)

    assert warning("dismiss Sniper")
    with pytest.raises(WeaponIsImproved):
        play.do("arm Sniper with Tesla Lance")
    play.do("arm Sniper with Flux Pistol")
