"""What must be noticed in a game, and the fixture that says which scenario notices it.

A witness is the name of a hand-written scenario, such as `spells/curse`, or a scene (see `scenes.py`).
"""

import json
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.registry import game_for
from data.loader import load_content
from rules.core.content.entries import Level
from tests.support.removals import Removal, removals
from tests.support.witnesses import by_hand, scenes
from tests.support.witnesses.noticing import Take

FOLDER = Path(__file__).parents[2] / "fixtures" / "witnesses"
LISTING = ", listing legal actions"
"""Ends the name of a witness that needs them compared, which is slow."""
_TELLING = {"prompt", "remind", "note", "tell-critical"}
"""Steps whose only job is to tell people something."""


class Wanted(NamedTuple):
    removal: Removal
    rule: tuple
    """The same for identical rules in entries of one kind, which need one witness between them."""
    telling: bool

    def is_noticed_by(self, take):
        return take.notices(self.removal.entry, telling=self.telling)


@cache
def wanted(game_id):
    """Every removal from an `auto` entry, by the entry's id and its label."""
    game, found = game_for(game_id), {}
    for entry in load_content(game_id).entries:
        each_one = removals(entry, game) if entry.level is Level.AUTO else []
        for removal in each_one:
            within = [each for each in each_one if f"{each.label} > ".startswith(f"{removal.label} > ")]
            last = [each for each in within if not any(other.label.startswith(f"{each.label} > ") for other in within)]
            telling = all(getattr(each.path[-1][0], "word", "") in _TELLING for each in last)
            rule = entry.kind, json.dumps(removal.path[0][1], sort_keys=True), removal.label.partition(" > ")[2]
            found[entry.id, removal.label] = Wanted(removal, rule, telling)
    return found


def take_of(game_id, witness, entry_id):
    name, content = witness.removesuffix(LISTING), load_content(game_id)
    if is_by_hand(witness):
        _, game, scenario = by_hand.scenarios(game_id)[name]
    else:
        game, scenario = game_for(game_id), scenes.scenario(name, entry_id)
    return Take(game, content, scenario, legal=name != witness)


def is_by_hand(witness):
    return "/" in witness


def read(game_id):
    """The witness of each removal that has one. Those of rules that are no more are left out."""
    path = FOLDER / f"{game_id}.toml"
    tables = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    return {
        (entry, label): witness
        for witness, table in tables.items()
        for entry, labels in table.items()
        for label in labels
        if (entry, label) in wanted(game_id)
    }


def grouped(witnesses):
    """The labels under each witness and entry."""
    tables = defaultdict(lambda: defaultdict(list))
    for (entry, label), witness in sorted(witnesses.items(), key=lambda item: item[::-1]):
        tables[witness][entry].append(label)
    return tables


def write(game_id, witnesses):
    lines = [f"# Written by `python -m tests.support.witnesses.search {game_id}`."]
    for witness, table in grouped(witnesses).items():
        lines += [f"[{json.dumps(witness)}]", *(f"{entry} = {json.dumps(labels)}" for entry, labels in table.items())]
    (FOLDER / f"{game_id}.toml").write_text("\n".join(lines) + "\n", "utf-8")


def unwitnessed(game_id, witnessed):
    """One removal for each rule that none of the `witnessed` stands for."""
    everything = wanted(game_id)
    covered, left = {everything[key].rule for key in witnessed}, {}
    for key, each in everything.items():
        if each.rule not in covered:
            left.setdefault(each.rule, key)
    return list(left.values())
