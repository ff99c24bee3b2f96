import pytest

from bot.registry import game_for, wording_for
from data.loader import load_content
from data.scenario_files import read_scenario, validated, write_scenario
from rules.core.scenarios.notices import BadScenario
from rules.core.simulation.scenario_trial import sample_creature, try_scenario


def tried(game_id="frostgrave", **fields):
    scenario = validated({"name": "Pit", "game": game_id, **fields})
    return try_scenario(game_for(game_id), load_content(game_id), scenario)


def tank(**fields):
    return {"creature": [{"name": "Tank", "base": "Ghoul", **fields}]}


def test_a_variant_spelling_is_the_stat_or_trait_itself():
    referee, scenario, _ = tried(**tank(stats={"Armor": 14, "HP": 20}, traits=["LARGE", "undead"]))
    context, piece = sample_creature(referee, scenario, "Tank")
    assert piece.stats == {"move": 6, "fight": 2, "shoot": 0, "armour": 14, "will": 2, "health": 20}
    assert (piece.counters["health"], {held.entry.name for held in context.effects_on(piece)}) == (
        20,
        {"Large", "Undead"},
    )


@pytest.mark.parametrize(
    ("game_id", "fields", "words"),
    [
        ("frostgrave", tank(stats={"might": 3}), "Try fight"),
        ("frostgrave", tank(stats={"armor": 14, "armour": 12}), "gives armour twice"),
        ("frostgrave", tank(stats={"move": 5000}), "5000"),
        ("frostgrave", tank(traits=["Undaed"]), "Try Undead"),
        ("frostgrave", tank(armour=14), "name, base, stats, traits"),
        ("frostgrave", {"piece": [{"what": "Trophy", "at": "A1"}]}, "Try Trophy Hunter"),
        ("frostgrave", {"piece": [{"what": "Ghoul", "at": "A1", "reach": 2}]}, "Only a marker"),
        ("frostgrave", {"piece": [{"what": "Treasure", "at": "A1", "player": 1}]}, "No player can control"),
        ("frostgrave", {"trigger": [{"when": "round 2", "spawn": "Frost"}]}, "Frost Giant"),
        ("nightmares", tank(stats={"armour": 3}), "health"),
        ("ghost-front", {"creature": [{"name": "It", "base": "Murk", "stats": {"tough": 3}}]}, "Try toughness"),
        ("ghost-legions", {"creature": [{"name": "Guard", "base": "Spearmen", "stats": {"sav": 3}}]}, "Try save"),
        ("ghost-legions", {"trigger": [{"when": "pick-up Objective 1", "narrate": "x"}]}, "Use `contact`"),
    ],
)
def test_what_would_do_nothing_or_become_something_else_is_refused(game_id, fields, words):
    with pytest.raises(BadScenario) as refused:
        tried(game_id, **fields)
    assert words in wording_for(game_id).refusal(refused.value).replace("5,000", "5000")


def test_a_file_of_format_1_is_amended_and_says_how():
    old = {
        "format": 1,
        **tank(stats={"armour": 10, "armor": 14, "luck": 3}),
        "piece": [{"what": "Snow Leop", "at": "C10", "reach": 2}, {"what": "Treasure", "at": "A1"}],
        "reward": [{"prize": "50 gc"}, {"prize": "7 glory"}],
    }
    _, scenario, amendments = tried(**old)
    assert [(each.was, each.now) for each in amendments] == [
        ("armour: 10", "armour: 14"),
        ("luck: 3", ""),
        ("Snow Leop", "Snow Leopard"),
        ("reach: 2", ""),
        ("7 glory", "7 glory (note)"),
    ]
    assert (scenario.creature[0].stats, scenario.rule[0].do[0]["reward"]) == ({"armour": 14}, "50 gold")
    again, _ = read_scenario(write_scenario(scenario))
    assert tried(**again.model_dump())[1:] == (scenario, [])
