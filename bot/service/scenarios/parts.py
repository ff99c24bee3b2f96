"""A scenario's parts as its author reads them, and a creature's profile as the lines of a form."""

import re
from collections import Counter
from typing import Any, NamedTuple

from bot.registry import game_for, wording_for
from bot.service.scenarios.notices import BadCreatureLine, UnreadableCreatureLine
from data.describing.added_entries import describer_for
from data.loader import load_content
from renderers.markdown import Markdown
from rules.core.content.parts import BadPart
from rules.core.context.world import World
from rules.core.edits.amounts import UnreadableAmount, read_amount
from rules.core.game.definition import Game
from rules.core.model.exact_names import find_exactly
from rules.core.model.names import fold
from rules.core.model.refusals import Reason, Refusal, UnknownName
from rules.core.scenarios.creatures import stats_of
from rules.core.scenarios.notices import StatGivenTwice
from rules.core.scenarios.rule import is_reward
from rules.core.scenarios.rule_entries import entry_fields
from rules.core.scenarios.scenario import Scenario
from rules.core.state.pieces import Piece, stat_names

SECTIONS = ("terrain", "deploy", "creature", "piece", "rule", "part")

_TRIGGER_STEPS = frozenset(("narrate", "reveal", "roll-table", "spawn", "reward", "end-game"))
_LINE = re.compile(r"\s*([^:=：]+?)\s*[:=：]\s*(.*?)\s*")


class Part(NamedTuple):
    section: str
    place: int
    """In its section, from 0."""
    text: Markdown
    also: str = ""
    """A rule is also a `trigger` or a `reward`, numbered among those."""

    @property
    def key(self) -> str:
        return f"{self.section} {self.place + 1}"

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, self.also) if self.also else (self.key,)


def parts_of(scenario: Scenario) -> list[Part]:
    words, parts, so_far = wording_for(scenario.game), [], Counter[str]()
    for section in SECTIONS:
        for place, part in enumerate(getattr(scenario, section)):
            sort = ("reward" if is_reward(part) else "trigger") if section == "rule" else ""
            so_far[sort] += 1
            if section == "rule" and (said := _wording(scenario, place + 1)):
                text = words.say("scenario_worded_rule", place + 1, part.name, said)
            else:
                text = words.say("scenario_part", section, place + 1, part)
            parts.append(Part(section, place, text, sort and f"{sort} {so_far[sort]}"))
    return parts


def _wording(scenario: Scenario, number: int) -> str:
    """A rule worded from its steps, unless it is a trigger or a reward, whose name says when it acts."""
    rule, game_id = scenario.rule[number - 1], scenario.game
    is_short = all(isinstance(step, dict) and not _TRIGGER_STEPS.isdisjoint(step) for step in rule.do)
    if is_short and not any((rule.offer, rule.include, rule.modify, rule.permit, rule.react, rule.amend)):
        return ""
    content = load_content(game_id)
    try:
        fields = entry_fields(game_for(game_id).vocabulary, content, scenario, number)
    except BadPart:  # It is a pack's.
        return ""
    return describer_for(game_id, content).entry(fields)


def profile_lines(world: World[Any], piece: Piece) -> str:
    traits = dict.fromkeys(held.entry.name for held in world.effects_on(piece))
    stats = (f"{name}: {value:g}" for name, value in piece.stats.items())
    return "\n".join([f"name: {piece.name}", *stats, f"traits: {'; '.join(traits)}"])


def read_profile(game: Game[Any], text: str, original: Piece) -> dict[str, object]:
    """The fields of a `Creature`. A line that is left out stays as it is in the `original`."""
    given: dict[str, object] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        found = _LINE.fullmatch(line)
        if found is None:
            raise UnreadableCreatureLine(number, line[:60])
        try:
            key = _key_named(game, original, found[1])
            if key in given:
                raise StatGivenTwice(key)
            given[key] = _value_of(key, found[2])
        except UnreadableAmount:
            raise UnreadableCreatureLine(number, line[:60]) from None
        except Refusal as refusal:
            raise BadCreatureLine(number, Reason.of(refusal)) from refusal
    return {"name": given.pop("name", original.name), "traits": given.pop("traits", None), "stats": given}


def _key_named(game: Game[Any], original: Piece, text: str) -> str:
    try:
        return find_exactly(text, ["name", *stats_of(original), "traits"], stat_names)
    except UnknownName:
        if game.any_stats:
            return fold(text)
        raise


def _value_of(key: str, text: str) -> object:
    if key == "traits":
        return [name.strip() for name in re.split("[;,]", text) if name.strip()]
    return text if key == "name" else read_amount(text).number
