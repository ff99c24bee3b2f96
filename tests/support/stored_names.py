"""The names that stored games hold, as the code has them now and as tests/fixtures/stored_names.toml freezes them.

`python -m tests.support.stored_names` adds new names to that file. It never takes one away.
"""

import ast
import pkgutil
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

from rules.core.effects.moments import Moment
from rules.core.model.base import kind_of
from rules.core.model.refusals import Refusal
from rules.core.model.tagged import Tagged
from tests.support.english import rules_source

ROOT = Path(__file__).parents[2]
FROZEN = ROOT / "tests" / "fixtures" / "stored_names.toml"

_PURPOSE_ARGUMENT = dict.fromkeys(["roll", "roll_many", "direction", "pick", "shuffled", "generator"], 0) | {
    "GameDice": 1,
    "happens": 1,
    "plain_roll": 1,
    "roll_dice": 1,
    "make_roll": 3,
}
_HEADING = """\
# Names that stored games hold. Never rename or remove one: old logs, snapshots and suspended steps are read by them.
# `python -m tests.support.stored_names` adds new ones.
"""


@cache
def frozen():
    return tomllib.loads(FROZEN.read_text(encoding="utf-8"))


@cache
def current():
    for package in ("rules", "bot.service"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    tagged = [cls for cls in _descendants(Tagged) if "tag" in vars(cls)]
    return {
        "tags": {cls.tag: sorted(cls.model_fields) for cls in tagged},
        "refusals": _by_game((cls.__module__, kind_of(cls)) for cls in _descendants(Refusal, "rules.")),
        "moments": _by_game((cls.__module__, cls.name) for cls in _descendants(Moment, "rules.")),
        "purposes": _by_game(_purposes()),
        "text_keys": {key: sorted(blanks) for _, key, blanks, stored in rules_source().key_uses() if stored},
    }


def _descendants(cls, within=("rules.", "bot.")):
    found = [each for child in cls.__subclasses__() for each in (child, *_descendants(child, within))]
    return [each for each in found if each.__module__.startswith(within)]


def _purposes():
    """Those written out in a call. The rest are ids from the content, such as an entry's or a stat's."""
    for path in (ROOT / "rules").rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if type(node) is ast.Call):
            place = _PURPOSE_ARGUMENT.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None))
            if place is not None and place < len(call.args) and isinstance(call.args[place], ast.Constant):
                yield ".".join(path.relative_to(ROOT).parts), call.args[place].value


def _by_game(named):
    games = {}
    for module, name in named:
        games.setdefault(module.split(".")[1], set()).add(name)
    return {game: sorted(names) for game, names in games.items()}


if __name__ == "__main__":
    lines = [_HEADING]
    for section, names in current().items():
        merged = frozen().get(section, {})
        merged |= {key: sorted({*merged.get(key, ()), *values}) for key, values in names.items()}
        lines += [
            f"[{section}]",
            *(f'"{key}" = {values}'.replace("'", '"') for key, values in sorted(merged.items())),
            "",
        ]
    FROZEN.write_text("\n".join(lines), encoding="utf-8")
