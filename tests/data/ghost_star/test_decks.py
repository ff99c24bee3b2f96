from collections import Counter

import pytest

from data.catalogue import look_up
from renderers.lookup import entry_text
from renderers.text import wording
from rules.core.game.content_check import BadEntry, check_content
from rules.ghost_star.game import GAME
from tests.support.ghost_star import CONTENT

DECKS = {"room": 100, "entity": 15, "gatekeeper": 5, "gatekeeper-bonus": 20, "colonel-card": 21, "mission": 12}


@pytest.mark.parametrize(("kind", "size"), DECKS.items())
def test_each_deck_is_whole_and_marked_as_ours(kind, size):
    cards = CONTENT.of_kind(kind)
    assert len(cards) == size
    assert all(card.provenance == "stand-in" and card.text for card in cards)


def test_the_rooms_meet_their_quota():
    rooms = [entry.profile for entry in CONTENT.of_kind("room")]
    having = Counter(key for room in rooms for key in room)
    finds = [room.get("finds", []) + room.get("sub_room", {}).get("finds", []) for room in rooms]
    rooms_with = Counter(kind for found in finds for kind in {find.partition("-")[0] for find in found})
    assert [having[key] for key in ("blue", "encounters", "red", "yellow", "sub_room")] == [100, 35, 15, 15, 10]
    assert sum(room.keys() <= {"blue", "red"} for room in rooms) == 10
    assert list(Counter(icon for room in rooms for icon in room.get("icons", ())).values()) == [11] * 5
    assert having["icons"] == 35
    assert rooms_with == {"colonel": 27, "torch": 12, "flare": 6}


def test_a_buttons_label_says_what_the_card_does():
    words = wording(GAME.id)
    for card in (*CONTENT.of_kind("colonel-card"), *CONTENT.of_kind("mission")):
        for option in card.profile["options"]:
            if "to each" not in option["says"]:
                assert option["says"] == words.say("card_effect", option.get("does") or option["reward"])


def test_every_entry_can_be_looked_up():
    texts = {entry.id: entry_text(look_up(f"{GAME.id}/{entry.id}")[0]) for entry in CONTENT.entries}
    assert "First Strike: 3 against Sorrow. Falls to 2 strikes of 1 Reason or 1 Empathy." in texts["kind-voice"]
    assert all(texts.values())


def test_a_packs_card_with_an_unknown_effect_is_refused_by_name():
    grudge = CONTENT["grudge"]
    with pytest.raises(BadEntry, match="attack, joy"):
        check_content(GAME, CONTENT.plus([grudge.changed(profile=grudge.profile | {"attack": {"joy": -1}})]))
