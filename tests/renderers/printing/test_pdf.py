from random import Random

import pytest

from bot.registry import game_for, presenter_for
from data.loader import load_content
from renderers.pictures.scene import Card, Meter, Section
from renderers.printing.markup import markup
from renderers.printing.pdf import write_pdf
from renderers.printing.printout import Listing, Printout
from tests.support.fuzzing.damage import ODD_WORDS
from tests.support.fuzzing.files import ROSTER_GAMES
from tests.support.pdfs import drawings, pages


def printed(*members, title="Band", **others):
    return write_pdf(Printout(title, "", (("Gold", "5"),), members, **others))


@pytest.mark.parametrize("game_id", ROSTER_GAMES)
def test_a_starting_roster_names_every_member_within_two_sides(game_id):
    content, rules, presenter = load_content(game_id), game_for(game_id).rosters, presenter_for(game_id)
    for roster in [*rules.ready(content)[:2], *(rules.random(content, Random(seed)) for seed in range(3))]:
        printout = presenter.printout(roster, content)
        sides = pages(write_pdf(printout))
        assert 1 <= len(sides) <= 2
        assert printout.members
        assert all(card.title in " ".join(sides) for card in printout.members if card.title.isascii())


@pytest.mark.parametrize("name", ["<b>Ash</b> & Co", "&amp; <img src='x'/>", "</para> (a\\b) %s {0}", "<font"])
def test_a_name_like_markup_is_printed_as_typed_wherever_it_stands(name):
    card = Card(name, name, stats=(("Move", "6"),), sections=(Section("Gear", ((name, name),)),), footer=name)
    (page,) = pages(printed(card, title=name, listings=(Listing("Spells", ("Spell", "Effect"), (("Fog", name),)),)))
    # The title and the page's foot, five places on the card, and the listing.
    assert page.count(name) == 8


def test_any_text_can_be_printed():
    rng, words = (
        Random(0),
        [*ODD_WORDS[:-2], "שלום", "氷", "김", "ไทย", "\ud800", "\U0010ffff", "\ue000", "\u2600\ufe0f", "W" * 64],
    )
    names = ["".join(rng.choices(words, k=4))[:64] for _ in range(60)]
    cards = [Card(name, f"number{n}x", sections=(Section(name, ((name, name),)),)) for n, name in enumerate(names)]
    text = " ".join(pages(printed(*cards, title="氷 שלום")))
    assert all(f"number{n}x" in text for n in range(60))


def test_a_letter_that_no_font_here_has_is_never_lost(monkeypatch):
    monkeypatch.setattr("renderers.pictures.fonts.SYSTEM_FONTS", ())
    assert markup("Łódź Иван 𝓑old", 9) == "Łódź Иван Bold"
    assert markup("🐉 ก", 9) == "[dragon] [U+0E01]"
    assert markup("氷の魔女", 9) == '<font name="HeiseiKakuGo-W5">氷の魔女</font>'
    assert markup("김철수", 9) == '<font name="HYGothic-Medium">김철수</font>'


def test_words_in_an_installed_font_are_drawn_together_to_keep_their_order(monkeypatch):
    monkeypatch.setattr("renderers.printing.markup.can_show", lambda _: True)
    assert markup("Sir שלום עולם", 9).count("<img") == 1
    assert b"/Subtype /Image" in printed(Card("שלום"))


def test_a_meter_has_a_box_for_each_point():
    boxes = [drawings(printed(Card("Ash", meters=(Meter("Health", 3, most),))))[0].count(" re S") for most in (14, 999)]
    assert boxes == [14, 1]


def test_what_several_share_is_explained_once_if_its_name_says_which():
    def card(name, favour):
        return Card(name, sections=(Section("Gear", (("Bow", "Shoots far."), ("Favour", favour))),))

    (page,) = pages(printed(card("Ash", "Guild"), card("Elm", "Guild"), card("Oak", "Crown")))
    assert (page.count("Bow"), page.count("Shoots far."), page.count("Favour: Guild")) == (4, 1, 2)


def test_whatever_is_longer_than_a_page_runs_on():
    rows = tuple((f"Relic{n}x", "It hums. " * 30) for n in range(120))
    listing = Listing("Spells", ("Spell", "Effect"), (*rows, ("Saga", "word " * 4000)))
    text = " ".join(pages(printed(Card("Ash", sections=(Section("Items", rows),)), listings=(listing,))))
    assert all(text.count(name) == 2 for name, _ in rows)
    assert text.count("word") == 4000
