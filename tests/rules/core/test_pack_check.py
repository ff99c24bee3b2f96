import pytest

from data.words import worded
from rules.core.content.entries import Content, Entry
from rules.core.game.content_check import BadEntry
from rules.core.game.pack_check import check_pack
from rules.freeform.game import GAME


def entry(kind, name, **fields):
    return Entry(kind=kind, name=name, book="Test", **fields)


BASE = Content(
    [
        entry("trait", "Loud"),
        entry("trait", "Slow"),
        entry("gun", "Musket", roll=(1, 3), profile={"traits": ["loud", "slow"], "maker": "Bess"}),
        entry("gun", "Pistol", roll=(4, 6), profile={"traits": [], "maker": "Colt"}),
    ]
)


@pytest.mark.parametrize(
    ("gun", "field", "cause"),
    [
        (entry("gun", "Pistol", roll=(4, 5)), "roll", "nothing is left for a roll of 6"),
        (entry("gun", "Cannon", roll=6), "roll", "another entry has a roll of 6"),
        (entry("gun", "Cannon", text="x" * 2001), "text", "2,000"),
        (entry("gun", "Cannon", id="a|b"), "id", "letters"),
    ],
)
def test_a_fault_names_its_entry_and_field(gun, field, cause):
    with pytest.raises(BadEntry) as refused:
        check_pack(GAME, BASE, [gun])
    assert (refused.value.entry, refused.value.field) == (gun.name, field)
    assert cause in worded(refused.value.problem)


def test_a_pack_may_share_out_a_row():
    cannon = entry("gun", "Cannon", roll=6, profile={"traits": ["huge"], "maker": "Krupp"})
    content = check_pack(GAME, BASE, [cannon, entry("gun", "Pistol", roll=(4, 5)), entry("trait", "Huge")])
    assert [content.rolled("gun", total).name for total in (5, 6)] == ["Pistol", "Cannon"]
