"""Entries in English: the built-in ones that have no text, and those of packs, whose text proves nothing."""

import subprocess
import sys
from random import Random

import pytest

from bot.registry import game_for, presenter_for
from bot.stored_content import open_content, write_content
from data.catalogue import Index
from data.describing.added_entries import describer_for
from data.faults import BadContent
from data.loader import load_content
from data.packs import read_pack, write_pack
from renderers.card_text import card_text
from renderers.lookup import entry_page
from renderers.presenter import Viewpoint
from rules.core.state.events import EffectPrompted
from tests.support.frostgrave import MARK, ME, act, duel
from tests.support.playtest import Playtest
from tests.support.random_rules import RuleWriter

GAME, BUILT_IN = game_for("frostgrave"), load_content("frostgrave")
BOLT = """
[[spell]]
name = "Frost Bolt"
profile = { school = "elementalist", casting = 10, target = "enemy", range = 12 }
react = [{ on = "invoked", do = [{ attack = 3, tags = ["shot", "magic"] }] }]
"""
ENFORCED = 'At an enemy within 12": the target takes a +3 shooting magic attack.'


def with_packs(*packs):
    entries = []
    for pack in packs:
        entries += read_pack(f"format = 2\n{pack}".encode(), "pack", BUILT_IN.plus(entries), GAME)
    return BUILT_IN.plus(entries)


def trait(rules, more=""):
    return with_packs(f'[[trait]]\nname = "Odd"\n{rules}\n{more}')["odd"].text


def page(content, entry_id):
    return entry_page(Index("frostgrave", content).by_key[f"frostgrave/{entry_id}"], [])


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ('{ damage = 2 }, "poison"', "it takes 2 damage and is poisoned"),
        ('{ heal = { stat = "will" } }', "it regains Health equal to its Will"),
        (
            '{ test = "will", against = 10, failed = [{ damage = 1 }], to = { figures = "enemies", within = 3 } }',
            'each enemy within 3" passes Will TN10 or takes 1 damage',
        ),
        (
            '{ each = { figures = "friends", that = { has = "undead" } }, do = [{ heal = 1 }] }',
            "each friend that is undead regains 1 Health",
        ),
        (
            '{ if = { not = { any = ["injured", "in-combat"] } }, then = ["forfeit"] }',
            "if it is at full Health and is not in combat, it loses its remaining actions",
        ),
        (
            '{ if = { not = { number = "round", at_least = 2, at_most = 4 } }, then = ["poison"] }',
            "if the turn number is under 2 or over 4, it is poisoned",
        ),
        # What follows a step with steps of its own must not seem to be one of them.
        (
            '{ chance = [1, 5], then = ["poison"] }, { heal = 1 }',
            "on 1-5 of a d20, it is poisoned; then it regains 1 Health",
        ),
        (
            '{ if = "injured", then = [{ chance = 1, then = ["poison"] }], else = [{ heal = 1 }] }',
            "if it is below full Health, (on 1 of a d20, it is poisoned), and otherwise it regains 1 Health",
        ),
        (
            '{ lasting = { modify = { value = "move", add = -2 }, permit.forbids = "climb" }, until = "round-end" }',
            "it has -2 Move and cannot climb until the end of the turn",
        ),
    ],
)
def test_steps_are_worded(steps, said):
    assert trait(f'react = [{{ on = "activation-start", do = [{steps}] }}]') == f"When it activates: {said}."


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ('modify = [{ value = "fight", add = 1 }, { value = "will", add = -2 }]', "+1 Fight and -2 Will."),
        (
            'modify = [{ value = "fight", add = -1, whose = "enemies", within = 2 }, { value = "armour", add = 1 }]',
            '+1 Armour. Enemies within 2": -1 Fight.',
        ),
        (
            'modify = { value = "damage", add = 2, when = [{ has = "undead", of = "other" }, { tagged = "melee" }] }',
            "+2 damage in melee, if its foe is undead.",
        ),
        (
            'uses = 2\nreact = { on = "slain", whose = "against", spends = true, do = { heal = 3, to = "bearer" } }',
            "Twice a game, when it kills a figure: it regains 3 Health.",
        ),
        ('include = { id = "natural-armour", armour = 13 }', "Armour 13, with none worn."),
        ('include = { id = "wears-no-armour", when = "injured" }', "Cannot wear armour if it is below full Health."),
        (
            'level = "prompted"\nby_hand = "it hums."\nmodify = { value = "will", add = 1 }',
            "+1 Will. By hand: it hums.",
        ),
    ],
)
def test_clauses_are_worded(rules, said):
    assert trait(rules) == said


def test_a_built_in_entry_with_no_text_names_what_it_includes():
    assert BUILT_IN["mutation-255"].text == "Horns; +2 Health."
    assert [entry.id for entry in BUILT_IN.of_kind("mutation") if not entry.text] == []


def test_a_packs_part_is_worded_from_its_rules_and_not_its_text():
    part = '[[part]]\nname = "Chill"\ntext = "slows the target"\nmodify = [{ value = "will", add = 1 }]'
    assert trait('include = "chill"', part) == "+1 Will."
    content = with_packs(part)
    assert describer_for("frostgrave", content).entry({"include": "chill"}) == "+1 Will."


def test_a_packs_own_text_is_shown_apart_from_what_is_enforced():
    content = with_packs(f'{BOLT}text = "A bolt that **slows** the target, @everyone."')
    shown = page(content, "frost-bolt")
    assert f"\\*\\*slows\\*\\* the target, @\u200beveryone.\n**Enforced:** {ENFORCED}" in shown
    assert "I enforce this" not in shown
    play = duel(Playtest(GAME, content), ME.but(spells=("frost-bolt",)), MARK)
    card = presenter_for("frostgrave").card(Viewpoint(play.world), play.piece("Me"))
    (text,) = (text for section in card.sections for name, text in section.rows if name.startswith("Frost Bolt"))
    assert text == f"Enforced: {ENFORCED} Described as: A bolt that **slows** the target, @everyone."


def test_an_effect_that_a_packs_entry_leaves_says_what_is_enforced_and_a_reminder_what_is_not():
    steps = '[{ lasting = { modify = { value = "will", add = 1 } } }, "remind"]'
    rules = f'level = "prompted"\nby_hand = "it hums."\nreact = {{ on = "activation-start", do = {steps} }}'
    play = duel(Playtest(GAME, with_packs(f'[[trait]]\nname = "Odd"\ntext = "Flies."\n{rules}')), ME.but("odd"), MARK)
    act(play, "Me: move S 1")
    assert play.last(EffectPrompted).text == "it hums."
    shown = [card_text(held.entry) for held in play.world.effects_on(play.piece("Me")) if "Odd" in held.name]
    assert [text.partition(" until")[0] for text in shown] == ["Enforced: When it activates: it has +1 Will"] * 2


def test_text_with_no_rules_behind_it_is_said_to_have_none():
    content = with_packs('[[trait]]\nname = "Odd"\ntext = "+5 Fight."')
    assert "**Enforced:** Nothing but its numbers" in page(content, "odd")


def test_an_entry_with_no_text_is_worded_once_and_stays_so_when_it_is_stored():
    content = open_content("frostgrave", write_content("frostgrave", with_packs(BOLT)))
    assert (page(content, "frost-bolt").count(ENFORCED), content["frost-bolt"].own_text) == (1, "")
    assert "+3 shooting" not in write_pack([content["frost-bolt"]], BUILT_IN)


@pytest.mark.parametrize(
    ("change", "entry_id", "text"),
    [
        ('[[trait]]\nid = "strong"\nmodify = { value = "damage", add = 3 }', "strong", "+3 damage."),
        ('[[mutation]]\nid = "mutation-275"\nmodify = { value = "move", add = -4 }', "mutation-275", "-4 Move."),
        ('[[gear]]\nid = "two-handed-weapon"\nprofile.damage = 4', "two-handed-weapon", "+4 damage"),
    ],
)
def test_changed_rules_get_fresh_wording(change, entry_id, text):
    content = with_packs(change)
    assert content[entry_id].text.startswith(text)
    assert "Enforced" not in page(content, entry_id)


def test_a_later_pack_outdates_an_earlier_ones_text():
    change = '[[spell]]\nname = "Frost Bolt"\nprofile.range = 6'
    assert with_packs(f'{BOLT}text = "Reaches far."', change)["frost-bolt"].text == ENFORCED.replace("12", "6")


def test_a_change_that_the_text_does_not_speak_of_keeps_it():
    changed = with_packs('[[spell]]\nid = "bone-dart"\nprofile.casting = 9')["bone-dart"]
    assert (changed.text, changed.enforced) == (BUILT_IN["bone-dart"].text, "")


def test_fresh_wording_keeps_what_the_players_must_apply():
    old = next(each for each in BUILT_IN.of_kind("mutation") if ". By hand: " in each.own_text)
    changed = with_packs(f'[[mutation]]\nid = "{old.id}"\nmodify = {{ value = "will", add = 7 }}')[old.id]
    assert "+7 Will" in changed.text
    assert changed.text.endswith(old.text[old.text.index("By hand: ") :])


def test_a_pack_cannot_say_what_is_enforced():
    with pytest.raises(BadContent, match="enforced"):
        with_packs(f'{BOLT}enforced = "Slows the target."')


@pytest.mark.parametrize("game_id", ["frostgrave", "ghost-front", "nightmares"])
def test_every_built_in_entry_with_clauses_can_be_worded_in_full(game_id):
    content = load_content(game_id)
    describer = describer_for(game_id, content)
    for entry in (entry for entry in content.entries if entry.modify or entry.permit or entry.amend):
        said = describer.entry(entry.model_dump(mode="json"))
        assert (said[-1:], set(said) & set("{}[]|\0")) == (".", set()), entry.id


@pytest.mark.parametrize("game_id", ["frostgrave", "ghost-front", "nightmares"])
def test_rules_are_worded_before_they_are_checked_so_nothing_in_them_is_an_error(game_id):
    game, content, rng = game_for(game_id), load_content(game_id), Random(1)
    writer, describer = RuleWriter(game, content, rng), describer_for(game_id, content)
    junk = (None, True, 0, 1.5, "", "x", "{y}", [], [[]], [1, "x"], {}, {"x": {}}, "bearer", {"use": "x"})

    def spoilt(value):
        if rng.random() < 0.08:
            return rng.choice(junk)
        if isinstance(value, dict):
            return {key: spoilt(each) for key, each in value.items()}
        return [spoilt(each) for each in value] if isinstance(value, list) else value

    for _ in range(25):
        entry = writer.entry("odd", "trait", *rng.sample(sorted(game.vocabulary.moments), 4))
        fields = entry.model_dump(mode="json") | {"profile": {"target": "enemy", "only": ["injured"]}}
        for written in (fields, *({key: spoilt(each) for key, each in fields.items()} for _ in range(10))):
            assert "\0" not in describer.entry(written)


def test_wording_needs_none_of_the_engine():
    """It would slow `veilpost rule` several times over."""
    script = "import sys; from data.loader import load_content; load_content('frostgrave'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if name.startswith(("shapely", "rules.core.effects", "rules.frostgrave"))] == []
