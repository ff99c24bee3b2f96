from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from renderers.pictures.card import draw_card, draw_sheet
from renderers.pictures.scene import Card, Meter, Section
from renderers.pictures.theme import DEFAULT_THEME
from rules.core.model.refusals import OverLimit
from tests.support.scenes import portrait, sergeant


def height(card):
    return Image.open(BytesIO(draw_card(card, DEFAULT_THEME).data)).height


def test_a_card_grows_with_its_content_up_to_a_limit():
    epic = Card("Epic", meters=(Meter("", 0, 0),), sections=(Section("Saga", (("Verse", "and on " * 40),) * 200),))
    assert height(Card("")) < height(sergeant()) < height(epic) < 4096


def test_a_card_is_described_and_shows_its_portrait():
    plain = draw_card(sergeant(), DEFAULT_THEME)
    assert 'Move 6", Fight +2' in plain.alt
    assert "Health 9/14" in plain.alt
    assert draw_card(replace(sergeant(), portrait=portrait()), DEFAULT_THEME).data != plain.data


def test_a_sheet_names_all_twelve_and_refuses_an_army():
    cards = [replace(sergeant(), title=f"Soldier {letter}") for letter in "ABCDEFGHIJKL"]
    alt = draw_sheet("Squad", "", cards, DEFAULT_THEME).alt
    assert all(card.title in alt for card in cards)
    with pytest.raises(OverLimit):
        draw_sheet("Army", "", cards * 3, DEFAULT_THEME)
