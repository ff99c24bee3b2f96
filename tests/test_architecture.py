"""What import-linter cannot see."""

import ast
import re
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from bot.registry import TITLES
from renderers.text import wording
from rules.core.model.base import kind_of
from rules.core.model.refusals import Refusal
from rules.core.state.events import Attack, Event

ROOT = Path(__file__).parents[1]
LAYERS = ("bot", "cogs", "data", "renderers", "rules")
GAMES = [game_id.replace("-", "_") for game_id in TITLES]
SHARED_FOLDERS = {"actions", "battle", "effects", "player", "postgame", "quick", "rosters", "setup", "workshop"}
SHARED_FILES = {
    "events",
    "figures",
    "game",
    "moments",
    "phrasebook",
    "profiles",
    "quick",
    "refusals",
    "state",
    "topics",
}
SHARED_FILES |= {"upgraders"}
OWN_FOLDERS = {"frostgrave": {"home", "magic", "mutations", "sitting", "upgraders"}}
OWN_FILES = {"freeform": {"actions"}, "frostgrave": {"names", "scenario_setup"}}

MAY_NAME_A_GAME = ("bot.registry", "cogs.mutations", "cogs.treasure")
"""The registry, and the commands that roll one game's tables."""
DICTIONARY = "rules.core.orders.language.english"
"""A player may say `the squad` or `the treasure` in any game."""
GAME_TERMS = "mutations?|wizards?|apprentices?|warbands?|treasures?|hunters?|squads?|crews?|army|armies|grimoires?"


def modules():
    paths = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.py") if path.stem != "__main__"]
    return {".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path for path in paths}


def game_of(module):
    return next((part for part in module.split(".")[1:2] if part in GAMES), None)


@pytest.mark.parametrize("game", GAMES)
def test_only_a_games_own_folders_import_it(game):
    for name, path in modules().items():
        if game_of(name) != game and name not in MAY_NAME_A_GAME:
            text = path.read_text(encoding="utf-8")
            assert not any(f"{layer}.{game}" in text for layer in LAYERS), name


def test_no_cog_touches_the_database():
    """The client, sessions and services all hold it, so a cog could reach it with no import."""
    uses = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in (ROOT / "cogs").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr.lstrip("_") in ("database", "transaction", "as_gm", "writes")
    ]
    assert uses == []


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_laid_out_under_the_same_names(game):
    root = ROOT / "rules" / game
    folders = {path.parent.name for path in root.glob("*/*.py")}
    files = {path.stem for path in root.glob("*.py")} - {"__init__"}
    assert "game" in files
    assert folders - SHARED_FOLDERS == OWN_FOLDERS.get(game, set())
    assert files - SHARED_FILES == OWN_FILES.get(game, set())


def test_every_game_has_a_contract_that_layers_all_of_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    contracts = project["tool"]["importlinter"]["contracts"]
    layered = {name for contract in contracts if contract.get("exhaustive") for name in contract["containers"]}
    assert {f"rules.{game}" for game in GAMES} <= layered


def code_words(path):
    """Its identifiers and strings, without the docstrings and comments, which may give a game as an example."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", ast.unparse(tree)).lower()


def test_shared_code_and_wording_name_no_game():
    names = "|".join(name.replace("-", " ").lower() for pair in TITLES.items() for name in pair)
    texts = {name: code_words(path) for name, path in modules().items() if not game_of(name)}
    for path in [*(ROOT / "renderers" / "templates").iterdir(), ROOT / "data" / "core" / "words.toml"]:
        texts[path.name] = path.read_text(encoding="utf-8").replace("-", " ").lower()
    assert [name for name, text in texts.items() if name not in MAY_NAME_A_GAME and re.search(names, text)] == []


def test_nothing_shared_below_the_commands_deals_in_one_games_terms():
    """A command's description may still list what it is for, such as squads and warbands."""
    shared = {name: path for name, path in modules().items() if not game_of(name) and not name.startswith("cogs")}
    shared = {name: path for name, path in shared.items() if not name.startswith(DICTIONARY)}
    found = {name: re.findall(rf"\b(?:{GAME_TERMS})\b", code_words(path)) for name, path in shared.items()}
    assert {name: terms for name, terms in found.items() if terms} == {}


def test_every_shared_event_and_refusal_has_wording():
    classes = [value for name in modules() if not game_of(name) for value in vars(import_module(name)).values()]
    spoken = {cls for cls in classes if isinstance(cls, type) and issubclass(cls, Event | Refusal)}
    leaves = {
        cls.kind if issubclass(cls, Event) else kind_of(cls) for cls in spoken - {Attack} if not cls.__subclasses__()
    }
    assert sorted(kind for kind in leaves if not wording().can_say(kind)) == []


def test_no_two_shared_macros_have_one_name():
    texts = [path.read_text(encoding="utf-8") for path in (ROOT / "renderers" / "templates").iterdir()]
    names = [part.partition("(")[0] for text in texts for part in text.split(" macro ")[1:]]
    assert sorted({name for name in names if names.count(name) > 1}) == []


def test_rules_draw_no_randomness_of_their_own():
    """They may be handed a generator, or seed one. The module's shared one would make a game unrepeatable."""
    for path in (ROOT / "rules").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert "random" not in [alias.name for alias in node.names], path
            elif isinstance(node, ast.ImportFrom) and node.module == "random":
                assert [alias.name for alias in node.names] == ["Random"], path
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Random":
                assert node.args, path
