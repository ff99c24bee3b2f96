import pytest

from data.catalogue import Found, Index, search
from data.loader import load_content
from data.packs import read_pack
from renderers.lookup import entry_page, entry_text
from renderers.markdown import plain
from rules.core.content.entries import Content, Entry


def entry(name, **fields):
    return Entry(**{"name": name, "kind": "beast", "book": "Core Rules"} | fields)


NORTH = Index(
    "north",
    Content(
        [
            entry("Quagga", id="later-quagga", book="Annex"),
            entry("Quagga", profile={"move": 8, "gear": ["iron-shoes"], "shy": True, "tame": False}, text="Kicks."),
            entry("Quagga Zyx", ruling="one-zyx", level="retired", unconfirmed=True, text="Eats xylocarps."),
            entry("One Zyx", kind="ruling", text="Only one is allowed."),
        ]
    ),
)
SOUTH = Index("south", Content([entry("Quagga"), entry("Zyx")]))


@pytest.mark.parametrize(
    ("text", "game", "key"),
    [
        ("QUAGGA", "north", "north/quagga"),
        ("quagga", "south", "south/quagga"),
        ("qaugga", "south", "south/quagga"),
        ("zyx, quagga", "south", "north/quagga-zyx"),
        ("zyx", "north", "north/one-zyx"),
        ("zyx", None, "south/zyx"),
        ("quagga z", None, "north/quagga-zyx"),
        ("xylocarps", None, "north/quagga-zyx"),
        ("north/later-quagga", "south", "north/later-quagga"),
    ],
)
def test_the_best_match_comes_first(text, game, key):
    assert search(text, game, [NORTH, SOUTH])[0].key == key


def test_an_entrys_text_states_its_profile():
    assert plain(entry_text(NORTH.by_key["north/quagga"])) == "Move 8 · Gear iron shoes · Shy\nKicks."


def test_a_page_shows_the_ruling_level_and_doubt():
    page = plain(entry_page(NORTH.by_key["north/quagga-zyx"], []))
    for said in ("Only one is allowed.", "Retired", "unconfirmed", "Core Rules"):
        assert said in page


def test_a_packs_entry_is_shown_though_it_lacks_a_field_that_the_books_all_have():
    (entry,) = read_pack(b'[[unit]]\nname = "Mob"\nprofile.size = 6', "pack", load_content("ghost-legions"))
    assert "Size 6" in entry_text(Found("ghost-legions", entry, None))


def test_a_procedure_is_found_by_a_word_that_it_explains():
    assert "Movement" in [found.entry.name for found in search("climb", "frostgrave")[:6]]
