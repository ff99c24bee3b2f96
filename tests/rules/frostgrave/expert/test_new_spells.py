"""A pack's spells, with neither `tactic` nor `worth`, are used for what their steps do."""

import tomllib
from random import Random

import pytest

from data.loader import load_content
from rules.core.content.entries import Entry
from rules.core.game.pack_check import check_pack
from rules.core.offers.binding import bind
from rules.core.offers.intent import intend
from rules.frostgrave.events import SpellRolled
from rules.frostgrave.game import GAME
from rules.frostgrave.magic.purposes import purpose_of
from rules.frostgrave.phrasebook import FrostgravePhrasebook
from rules.frostgrave.rosters.warband import Member, Warband
from rules.frostgrave.workshop.game import best_spells
from tests.support.frostgrave import end_turn
from tests.support.frostgrave_expert import mine, position, theirs, wild

PACK = """
[rime-bolt]
profile = { target = "other", range = 16 }
do = [{ attack = 4, tags = ["shot", "magic"], wounded = [{ lasting = { modify = { value = "move", add = -2 } } }] }]

[warm-wind]
do = [{ heal = 4, to = { figures = "side", within = 6 } }]

[healing-rain]
profile = { target = "point", range = 16 }
do = [{ heal = 4, to = { figures = "all", within = 2, of = "place" } }]

[leaden-arms]
profile = { target = "figure" }
modify = { value = "fight", add = -3 }
do = [{ resist = [{ give = "this" }] }]

[slow-rot]
profile = { target = "figure" }
do = [{ lasting = { react = { on = "activation-start", do = { damage = 2 } } } }]

[bark-skin]
profile = { target = "other" }
do = [{ lasting = { modify = { value = "armour", add = 2 } } }]

[second-wind]
profile = { target = "other" }
do = ["activate-again"]

[hail]
profile = { target = "point", range = 16 }
do = [{ damage = "d6", to = { figures = "all", within = 2, of = "place" } }]

[call-wolf]
do = [{ summon = "wolf", loyal = true }]

[loose-bear]
do = [{ summon = "bear" }]

[hair-shirt]
do = [{ damage = 3 }]

[dear-bargain]
profile = { target = "other" }
do = [{ damage = 1 }, { lose = 6, to = "bearer" }]

[idle-word]
profile = { target = "other" }
do = ["remind"]

[forbidden-bolt]
profile = { target = "other", worth = 0 }
do = [{ attack = 8, tags = "shot" }]

[trusted-word]
profile = { target = "other", tactic = "harm", worth = 5 }
do = ["remind"]
"""


def _spell(key, fields):
    profile = {"school": "witch", "casting": 8, "categories": ["line-of-sight"]} | fields.pop("profile", {})
    react = {"on": "invoked", "do": fields.pop("do")}
    return Entry(id=key, name=key, kind="spell", book="Ours", level="auto", profile=profile, react=react, **fields)


CONTENT = check_pack(GAME, load_content("frostgrave"), [_spell(*each) for each in tomllib.loads(PACK).items()])
PLAYERS = pytest.mark.parametrize("player", [GAME.choose, GAME.choose_expertly], ids=["sensible", "expert"])

KNIGHT = mine("Knight", "knight", 20, 24)
BRUTE = theirs("Brute", "barbarian", 18, 16, carrying=True)
HURT = KNIGHT.but(lost=7)


def _position(spell, *figures, **changes):
    me = mine("Me", "wizard", 18, 24, spells=(spell,), stats={"move": 0}, **changes)
    return position(me, *figures, content=CONTENT)


def _cast(player, play):
    """The name of the figure that Me casts its spell at or on, or None if it does not cast."""
    view = play.referee.view("p1")
    intent = player(view, "p1", [view.piece(play.piece("Me").id)], Random(0))
    if intent.verb != "cast":
        return None
    aim = bind(GAME, view, "p1", intent).arguments.get("target") or play.piece("Me")
    point = aim.point if hasattr(aim, "point") else aim.position.point
    return next(piece.name for piece in view.on_board() if piece.side and piece.position.point == point)


USEFUL = {
    "rime-bolt": ((KNIGHT, BRUTE), "Brute"),
    "warm-wind": ((HURT, BRUTE), "Me"),
    "healing-rain": ((HURT.but(x=26), BRUTE.but(lost=7)), "Knight"),
    "leaden-arms": ((KNIGHT, BRUTE), "Brute"),
    "slow-rot": ((KNIGHT, BRUTE), "Brute"),
    "bark-skin": ((KNIGHT, BRUTE), "Knight"),
    "second-wind": ((KNIGHT, BRUTE), "Knight"),
    "hail": ((KNIGHT, BRUTE), "Brute"),
    "call-wolf": ((BRUTE,), "Me"),
    "trusted-word": ((KNIGHT, BRUTE), "Brute"),
}


@PLAYERS
@pytest.mark.parametrize("spell", USEFUL)
def test_a_useful_spell_is_cast_at_a_fitting_target(player, spell):
    figures, target = USEFUL[spell]
    assert _cast(player, _position(spell, *figures)) == target


WASTED = {
    "one that harms only its caster": ("hair-shirt", (HURT, BRUTE)),
    "one that costs more than it does": ("dear-bargain", (KNIGHT, BRUTE)),
    "one that does nothing": ("idle-word", (KNIGHT, BRUTE)),
    "one that its author rates at nothing": ("forbidden-bolt", (KNIGHT, BRUTE)),
    "a wild bear at its own elbow": ("loose-bear", (KNIGHT, BRUTE)),
    "healing with nobody hurt": ("warm-wind", (KNIGHT, BRUTE.but(lost=7))),
    "healing that cannot reach": ("warm-wind", (HURT.but(x=30), BRUTE)),
    "hail on more friends than foes": (
        "hail",
        (KNIGHT.but(x=18, y=17.2), KNIGHT.but(name="Squire", x=19.2, y=16), BRUTE.but(profile="thug", carrying=False)),
    ),
    "a curse on the cursed": ("leaden-arms", (KNIGHT, BRUTE.but("leaden-arms"))),
}


@PLAYERS
@pytest.mark.parametrize(("spell", "figures"), WASTED.values(), ids=WASTED)
def test_a_spell_is_not_wasted(player, spell, figures):
    assert _cast(player, _position(spell, *figures)) is None


@pytest.mark.parametrize(
    ("spell", "hostile"), [("rime-bolt", True), ("slow-rot", True), ("bark-skin", False), ("idle-word", None)]
)
def test_orders_know_whom_a_spell_is_for(spell, hostile):
    play = _position(spell, BRUTE)
    assert [each.hostile for each in FrostgravePhrasebook().spells(play.world, play.piece("Me"))] == [hostile]


@pytest.mark.parametrize(("spell", "warned"), [("leaden-arms", True), ("slow-rot", True), ("bark-skin", False)])
def test_a_caster_is_warned_of_harm_to_a_friend(spell, warned):
    play = _position(spell, KNIGHT, BRUTE)
    order = intend("cast", play.piece("Me"), spell=spell, target=play.piece("Knight"))
    bound = bind(GAME, play.referee.view("p1"), "p1", order)
    assert bound.offer.forecast(bound.arguments).endangers == ("Knight",) * warned


def test_a_wild_caster_picks_the_spell_that_attacks():
    hag = wild("Hag", "ghoul", 18, 10, "spellcaster", spells=("bark-skin", "dear-bargain", "rime-bolt"))
    play = position(KNIGHT, BRUTE.but(x=34, y=34), hag, content=CONTENT)
    while not (rolled := [each for each in play.events if isinstance(each, SpellRolled)]) and play.state.round == 1:
        end_turn(play)
    assert [each.spell for each in rolled] == ["rime-bolt"]


def test_the_workshop_prefers_a_spell_that_does_something():
    warband = Warband(name="Band", school="witch", wizard=Member(name="Me", profile="wizard"))
    order = best_spells(warband, ["witch"], CONTENT)
    assert order.index("rime-bolt") < order.index("curse") < order.index("hair-shirt")


def test_the_steps_of_a_core_spell_at_a_figure_show_the_side_that_its_author_meant_it_for():
    core = [each for each in CONTENT.of_kind("spell") if each.book == "Core Rules"]
    rated = [each for each in core if each.profile.get("tactic") in ("harm", "help", "heal")]
    rated = [each for each in rated if each.profile.get("target") in ("figure", "other", "friend", "enemy")]
    bare = CONTENT.plus(
        each.changed(profile={key: value for key, value in each.profile.items() if key not in ("tactic", "worth")})
        for each in rated
    )
    assert len(rated) > 30
    assert {each.id: purpose_of(bare, each.id).tactic for each in rated} == {
        each.id: each.profile["tactic"] for each in rated
    }
