"""Finding the line of a scenario's file that a fault lies on."""

from dataclasses import replace
from typing import Any

from data.scenario_files import parse_scenario
from data.text import tidy, unfenced
from data.toml_lines import line_of
from rules.core.content.faults import Path, path_of
from rules.core.scenarios.notices import BadScenario

_BECOME_RULES = ("rule", "trigger", "reward")
"""In the order in which they are numbered as rules."""


def with_its_line(fault: BadScenario, text: str) -> BadScenario:
    """The fault with its line, and the name of the part that it is in."""
    document, said = parse_scenario(text), fault.reason.fields
    path = _as_written(path_of(fault.field), document)
    problem = said.get("problem")
    args = problem.get("args") if isinstance(problem, dict) else None
    name = args.get("name", args.get("word")) if isinstance(args, dict) else said.get("text")
    return replace(fault, line=line_of(unfenced(tidy(text)), path, name), entry=_name_at(path, document))


def _as_written(path: Path, document: dict[str, Any]) -> Path:
    match path:
        case ("rule", int(place), *rest):
            for heading in _BECOME_RULES:
                count = len(parts) if isinstance(parts := document.get(heading), list) else 0
                if place < count:
                    return (heading, place, *rest)
                place -= count
    return path


def _name_at(path: Path, document: dict[str, Any]) -> str:
    match path:
        case (str(heading), int(place), *_) if isinstance(parts := document.get(heading), list):
            named = [part.get("name") for part in parts[place : place + 1] if isinstance(part, dict)]
            return next((name[:64] for name in named if isinstance(name, str)), "")
    return ""
