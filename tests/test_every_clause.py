"""Some scenario notices the removal of each clause and step of every `auto` entry, one at a time.

When this fails after a change to content, `python -m tests.support.witnesses.search GAME` finds new witnesses.
"""

import pytest

from bot.registry import RULED_TITLES
from data.loader import load_content
from rules.core.content.entries import Entry
from rules.frostgrave.game import GAME
from tests.support.removals import removals
from tests.support.witnesses import ledger, scenes
from tests.support.witnesses.noticing import Take

SHARES = [("frostgrave", share, 12) for share in range(12)]
SHARES += [(game_id, 0, 1) for game_id in RULED_TITLES if game_id != "frostgrave"]


@pytest.mark.parametrize(("game_id", "share", "shares"), SHARES)
def test_each_witness_notices_its_removals(game_id, share, shares):
    wanted, unnoticed = ledger.wanted(game_id), []
    for witness, table in list(ledger.grouped(ledger.read(game_id)).items())[share::shares]:
        for entry_id, labels in table.items():
            take = ledger.take_of(game_id, witness, entry_id)
            unnoticed += [
                (entry_id, each, witness) for each in labels if not wanted[entry_id, each].is_noticed_by(take)
            ]
    assert unnoticed == []


@pytest.mark.parametrize("game_id", RULED_TITLES)
def test_every_removal_has_a_witness(game_id):
    assert ledger.unwitnessed(game_id, ledger.read(game_id)) == []


def trial(**rules):
    return Entry.model_validate({"id": "trial", "kind": "trait", "name": "Trial", "book": "Tests"} | rules)


def test_nested_steps_and_clauses_are_taken_out_one_at_a_time():
    lasting = {"lasting": {"modify": {"value": "move", "add": 1}}}
    entry = trial(react=[{"on": "hurt", "do": [{"heal": 1}, {"chance": 1, "then": lasting}, {"heal": 2}]}])
    found = {each.label: [list(clause.do.written) for clause in each.entry.react] for each in removals(entry)}
    first, chance, last = entry.react[0].do.written
    assert found == {
        "react hurt": [],
        "react hurt > do heal": [[chance, last]],
        "react hurt > do chance": [[first, last]],
        "react hurt > do chance > then lasting": [[first, chance | {"then": []}, last]],
        "react hurt > do chance > then lasting > lasting > modify move": [
            [first, chance | {"then": {"lasting": {"modify": []}}}, last]
        ],
        "react hurt > do heal #2": [[first, chance]],
    }


@pytest.mark.parametrize(
    ("step", "noticed"),
    [
        ({"damage": 1}, [True, True]),
        ({"chance": 1}, [True, True]),
        ({"heal": 1}, [False, False]),
        ({"remember": "on"}, [False, False]),
        ("remind", [False, False]),
        ({"later": {"damage": 1}, "at": "round-end"}, [False, False, False]),
        ({"lasting": {"modify": {"value": "will", "add": 1}}}, [True, True, False]),
    ],
    ids=["state", "dice", "wording", "memory", "telling", "put off", "a copy of a clause"],
)
def test_only_what_is_played_is_noticed(step, noticed):
    entry = trial(react=[{"on": "activation-end", "do": [step]}])
    take = Take(GAME, load_content(GAME.id).plus([entry]), scenes.scenario("Me bears *; Me: done", entry.id))
    assert [take.notices(each.entry) for each in removals(entry)] == noticed
    assert not take.notices(entry, telling=True)
    assert step != "remind" or take.notices(removals(entry)[-1].entry, telling=True)
