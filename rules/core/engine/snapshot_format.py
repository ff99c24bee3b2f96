"""The stored format of a snapshot, and the upgraders of older ones."""

from functools import partial
from typing import Any

from rules.core.context.journal import with_purposes_as_ids
from rules.core.game.definition import Game
from rules.core.model.formats import Document, Format, Upgrader
from rules.core.model.ranges import ValueRange, field_ranges
from rules.core.model.text_keys import text_key
from rules.core.scenarios.old_games import without_triggers
from rules.core.scenarios.progress import ScenarioUpgrader


def snapshot_format(game: Game[Any], scenarios: ScenarioUpgrader) -> Format:
    """The `Format` of a game's snapshots. `scenarios` collects those that the upgrade takes out of a snapshot."""
    shared: list[Upgrader] = [
        partial(_in_each_state, partial(_within_ranges, game)),
        scenarios.upgraded,
        _with_purposes_as_ids,
        lambda snapshot: snapshot,
        partial(_in_each_state, partial(_in_the_rule_language, game)),
    ]
    return Format(
        text_key("core.game"), [partial(_upgrade, game, number, each) for number, each in enumerate(shared, 2)]
    )


def _upgrade(game: Game[Any], to_format: int, shared: Upgrader, snapshot: Document) -> Document:
    own = game.state_upgraders.get(to_format)
    return shared(_in_each_state(own, snapshot) if own else snapshot)


def _in_each_state(upgrade: Upgrader, snapshot: Document) -> Document:
    return snapshot | {name: upgrade(snapshot[name]) for name in ("state", "before") if snapshot[name]}


def _within_ranges(game: Game[Any], state: Document) -> Document:
    """The state with its numbers inside their ranges.

    In format 1 a GM could set any value. Only those that the rules cannot work with are changed.
    """
    ranges, vocabulary = field_ranges(game.state_type), game.vocabulary
    numbers = {name: _within(ranges[name], state[name]) for name in ranges.keys() & state}
    pieces = {
        key: piece
        | {
            "stats": {name: _within(vocabulary.stat_range(name), n) for name, n in piece["stats"].items()},
            "counters": {
                name: int(_within(vocabulary.counter_range(name), n)) for name, n in piece["counters"].items()
            },
        }
        for key, piece in state["pieces"].items()
    }
    return state | numbers | {"round": max(0, state["round"]), "pieces": pieces}


def _within(allowed: ValueRange, value: float) -> float:
    return allowed.nearest(value) if allowed.strict else value


def _with_purposes_as_ids(snapshot: Document) -> Document:
    if not (suspension := snapshot["suspension"]):
        return snapshot
    return snapshot | {"suspension": suspension | {"journal": with_purposes_as_ids(suspension["journal"])}}


def _in_the_rule_language(game: Game[Any], state: Document) -> Document:
    """The state with the rules of the effects that were made up in play converted."""

    def converted(holder: Document) -> Document:
        effects = holder.get("effects", ())
        return holder | {
            "effects": [e | {"inline": game.old_rules.entry(e["inline"])} if e.get("inline") else e for e in effects]
        }

    state = without_triggers(state)
    return converted(state) | {"pieces": {key: converted(piece) for key, piece in state["pieces"].items()}}
