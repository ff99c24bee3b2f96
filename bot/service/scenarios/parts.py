"""A scenario's parts as its author reads them, and a creature's profile as the lines of a form."""

import re
from typing import Any, NamedTuple

from bot.registry import wording_for
from bot.service.scenarios.notices import UnreadableCreatureLine
from renderers.markdown import Markdown
from rules.core.edits.amounts import UnreadableAmount, read_amount
from rules.core.names import fold
from rules.core.pieces import Piece
from rules.core.scenarios.scenario import Scenario
from rules.core.world import World

SECTIONS = ("terrain", "deploy", "creature", "piece", "trigger", "reward")

_LINE = re.compile(r"\s*([^:=：]+?)\s*[:=：]\s*(.*?)\s*")


class Part(NamedTuple):
    section: str
    place: int
    """In its section, from 0."""
    text: Markdown

    @property
    def key(self) -> str:
        return f"{self.section} {self.place + 1}"


def parts_of(scenario: Scenario) -> list[Part]:
    words = wording_for(scenario.game)
    return [
        Part(section, place, words.say("scenario_part", section, place + 1, part))
        for section in SECTIONS
        for place, part in enumerate(getattr(scenario, section))
    ]


def profile_lines(world: World[Any], piece: Piece) -> str:
    traits = dict.fromkeys(held.entry.name for held in world.effects_on(piece))
    stats = (f"{name}: {value:g}" for name, value in piece.stats.items())
    return "\n".join([f"name: {piece.name}", *stats, f"traits: {'; '.join(traits)}"])


def read_profile(text: str, original: Piece) -> dict[str, object]:
    """The fields of a `Creature`. A line that is left out stays as it is in the `original`."""
    spelled = {fold(name): name for name in original.stats}
    stats: dict[str, float] = {}
    fields: dict[str, object] = {"name": original.name, "stats": stats}
    for number, line in enumerate(text.splitlines(), 1):
        found = _LINE.fullmatch(line)
        key = fold(found[1]) if found else ""
        if found and key == "name":
            fields[key] = found[2]
        elif found and key == "traits":
            fields[key] = [name.strip() for name in re.split("[;,]", found[2]) if name.strip()]
        elif line.strip():
            try:
                stats[spelled.get(key, key)] = read_amount(found[2] if found else "", fractions=True).number
            except UnreadableAmount:
                raise UnreadableCreatureLine(number, line[:60]) from None
    return fields
