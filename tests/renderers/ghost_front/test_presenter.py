from renderers.ghost_front.presenter import PRESENTER
from renderers.markdown import plain
from renderers.pictures.card import draw_card
from renderers.pictures.scene import LinkStyle
from renderers.presenter import Viewpoint
from renderers.text import wording
from rules.core.model.base import PUBLIC
from rules.ghost_front.events import LockMade
from tests.support.ghost_front.field import LONG, SHORT, Field

WORDS = wording("ghost-front")


def rows(card):
    return {name: text for section in card.sections for name, text in section.rows}


def test_the_board_shows_locks_the_harpoon_and_threshold():
    field = Field().do("Ann: harpoon Wisp", 4, 1).threshold().shaken("Ann", 3)
    scene = PRESENTER.scene(Viewpoint(field.play.world))
    assert [(link.style, link.label) for link in scene.links] == [
        *((LinkStyle.BEAM, label) for label in ("LR", "SR", "CC")),
        (LinkStyle.CHAIN, ""),
    ]
    tokens = {token.name: token for token in scene.tokens}
    assert [[mark.name for mark in tokens[name].marks] for name in ("Wisp", "Ann")] == [["threshold"], ["unstable"]]
    assert tokens["Ann"].spent


def test_a_hunters_card_shows_each_weapon_as_it_stands():
    field = Field().lock("Ann", SHORT).give("Ann", "bulky", slot=LONG).give("Ann", "psychic-dissonator")
    field.shaken("Ann", 4).do("Ann: use")["Ann"].counters[LONG] = 0
    shown = rows(PRESENTER.card(Viewpoint(field.play.world), field["Ann"]))
    assert shown["LR Aether Rifle"].startswith("In Cooldown. DMG 1. +1 vs Wraithform, Binder. -1 vs Echo Shade. Bulky:")
    assert shown["SR Static Repeater"].startswith("Locked on Wisp.")
    assert "Psychic Dissonator (spent)" in shown


def test_a_revealed_entity_brings_its_card():
    field = Field().contact().do("Ann: scan", 4, 2, 3, 4, 1, 6, 4, 4, 4, 4, 3, 3, 3, 4)
    viewpoint = Viewpoint(field.play.world, field.play.events)
    (entity,) = PRESENTER.introduced(viewpoint)
    card = PRESENTER.card(viewpoint, entity)
    assert card.stats == (("MOV", '7"'), ("CB", "+2"), ("TGH", "4"), ("AGL", "3+"), ("TRAP", "3"))
    assert list(rows(card)) == ["Field Corruption", "Phantasm Blade"]
    assert card.footer == "Worth 1 AP · Rated as Wraithform · +1 to hit Hungarian Storm Troopers"
    assert draw_card(card, PRESENTER.theme)


def test_only_its_holder_is_reminded_of_an_objective():
    referee = Field(mode="skirmish").objective("witness").play.referee
    assert ["Witness" in WORDS.say("status", referee.view(seat)) for seat in ("p1", "p2", PUBLIC)] == [
        True,
        False,
        False,
    ]


def test_the_rules_fit_on_a_phone():
    assert len(WORDS.say("how_to_play")) < 1200


def test_rivals_are_told_whose_locks_are_whose():
    field = Field(mode="skirmish").lock("Rex", LONG).lock("Sam", LONG).do("Ann: hit Wisp", 3)
    assert "3 Locks (2 rivals, 1 squad)" in WORDS.say("status", field.play.world)
    assert "**Wisp** for squad: Short." in WORDS.say("lock_made", field.play.last(LockMade))


def test_a_condition_comes_with_its_cause_and_what_it_does():
    field = Field().give("Wisp", "ethereal-scars").do("Ann: hit Wisp", 4)
    assert f"**Wisp**'s *Ethereal Scars*: {field.play.content['ethereal-scars'].text}" in field.play.lines[-3]
    assert field.play.lines[-2] == "🔵 **Ann** gains *Scarred*."
    assert "Ann, Scarred: -1 to trap." in plain(WORDS.say("status", field.play.world))
    assert "Scarred" not in WORDS.say("status", field.end_round().play.world)
