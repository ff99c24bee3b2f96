"""The hand-written scenarios that may stand as witnesses. Their own tests check what they expect."""

from functools import cache, partial
from importlib import import_module

from bot.registry import game_for


@cache
def scenarios(game_id):
    """By name: the entry that it was written for, the game to play and the scenario."""
    found = _SOURCES[game_id](game_for(game_id)) if game_id in _SOURCES else ()
    return {
        f"{group}/{entry}": (entry.split()[0], game, scenario)
        for group, game, table in found
        for entry, scenario in table.items()
    }


def _tests(name):
    return import_module(f"tests.rules.{name}")


def _frostgrave(game):
    def table(module, name):
        return getattr(_tests(f"frostgrave.{module}"), name)

    def probes(module, name):
        return {entry: probe(entry) for entry, probe in table(f"supplements.test_supplement_{module}", name).items()}

    yield "spells", game, table("test_spells", "SPELLS") | table("supplements.test_supplement_spells", "SPELLS")
    yield "traps", game, table("test_traps", "TRAPS")
    yield "items", game, table("test_items", "SCENARIOS") | probes("items", "PROBES")
    yield "traits", game, table("test_profiles", "SCENARIOS") | probes("traits", "PROBES")
    yield "figures", game, probes("figures", "OWN_RULES")
    yield "sittings", game.workshop, table("postgame.test_entries", "IN_SITTINGS")
    yield "sittings", game.workshop, table("supplements.test_supplement_sittings", "SITTINGS")
    yield "sittings", game.workshop, table("mutations.test_between_games", "SITTINGS")
    yield "clauses", game.workshop, import_module("tests.support.frostgrave_clause_sittings").SITTINGS
    yield "clauses", game, import_module("tests.support.frostgrave_clause_battles").BATTLES


def _ghost_front(game):
    yield "effects", game, _tests("ghost_front.test_effects").SCENARIOS
    yield "clauses", game, import_module("tests.support.ghost_front.clause_scenarios").SCENARIOS


def _nightmares(game):
    tests = _tests("nightmares.test_enforcement")
    yield "street", game, {key: each for key, each in tests.SCENARIOS.items() if key not in tests.IN_A_SITTING}
    yield "sittings", game.workshop, {key: tests.SCENARIOS[key] for key in tests.IN_A_SITTING}
    clauses = import_module("tests.support.nightmares.clause_scenarios")
    yield "clauses", game, clauses.IN_THE_STREET
    yield "clauses", game.workshop, clauses.IN_A_SITTING


def _ghost_star(game):
    tests = _tests("ghost_star.test_every_card")
    cards = [entry for entry in tests.CONTENT.entries if entry.clauses]
    written = {each.id: (tests.SCENARIOS.get(each.id) or tests.SCENARIOS[each.kind], each) for each in cards}
    yield "cards", game, {key: partial(_with_card, *each) for key, each in written.items()}


def _with_card(scenario, card, play):
    scenario(play, card)


_SOURCES = {
    "frostgrave": _frostgrave,
    "ghost-front": _ghost_front,
    "nightmares": _nightmares,
    "ghost-star": _ghost_star,
}
