"""What a pack's items, potions and resources can reach. A thug has Move 6, Fight +2, Armour 10 and Will -1."""

import pytest

from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.frostgrave.battle.damage import hurt
from rules.frostgrave.events import EdgesRolled
from rules.frostgrave.figures import PACK, counted, member_piece
from rules.frostgrave.moments import Invoked, Prepared
from rules.frostgrave.refusals import Unable
from rules.frostgrave.rosters.warband import Item, Warband
from tests.support.frostgrave import FOE, LOSES, MARK, ME, PAL, act, end_turn
from tests.support.frostgrave_packs import WithPack
from tests.support.postgame import band, member, things, veterans

WITH = WithPack("item_hooks.toml")
content, board, sits, fights = WITH.content, WITH.board, WITH.sits, WITH.fights
PERSISTENCE = "dark-potion-of-persistence"
HAMMER = "folio-construct-hammer"


def test_what_works_at_home_reaches_every_member_and_no_rival():
    play = fights(veterans(vault=things("war-drum", "war-drum"), base="inn", resources=["drill-yard"]))
    stats = {
        name: [play.world.stat(play.piece(name), each) for each in ("will", "move")] for name in ("Tom", "Wiz", "Foe")
    }
    assert stats == {"Tom": [1, 7], "Wiz": [6, 7], "Foe": [4, 6]}


def test_what_works_from_the_vault_is_not_carried_home():
    play = fights(veterans(vault=things("war-drum"), soldiers=[member("Tom", "thug", "war-drum")]))
    with play.arrange() as context:
        context.piece(play.piece("Tom").id).effects.pop()
    play.run(Conclude(ending=CALLED))
    home = Warband.model_validate(play.state.outcome.rosters["p1"])
    assert (home.vault, home.soldiers[0].items) == (things("war-drum"), [])


def test_copies_in_the_vault_can_be_counted():
    with_boxes, without = (sits(veterans(report={}, vault=things(*["money-box"] * n))) for n in (3, 0))
    assert band(with_boxes).gold - band(without).gold == 3


def test_the_pentangle_adds_one_to_a_scroll_of_lost_magic():
    play = fights(veterans(vault=things("malcor-book-of-the-pentangle")), scroll_roll=12)
    lost = next(each.id for each in content().of_kind("spell") if each.profile.get("school") == "sonancer")
    rolls = [play.world.value("scroll", Invoked(piece=play.piece("Wiz"), entry=each), 12) for each in (lost, "push")]
    assert rolls == [13, 12]


@pytest.mark.parametrize(("hammers", "fitted"), [(1, 1), (2, 2), (3, 2)])
def test_each_hammer_in_the_vault_is_given_up_once(hammers, fitted):
    play = fights(veterans("animate-construct", vault=things(*[HAMMER] * hammers)))
    with play.arrange() as context:
        context.ask, context.roll = lambda *_: "medium-construct", lambda *_: 20
        for caster in ("Wiz", "App"):
            moment = Prepared(piece=context.piece(play.piece(caster).id), entry="animate-construct")
            context.invoke(moment.entry, moment)
    edits = [edit.what for edit in play.state.reports["p1"].edits]
    assert (edits.count("lose-item"), edits.count("keep")) == (fitted, fitted)


def test_a_carried_potion_reacts_and_is_used_up():
    play = board(PAL.but(lost=28, items=(PERSISTENCE,)), FOE)
    act(play, *LOSES)
    assert (play.piece("Pal").counters["health"], counted(play.piece("Pal"), PACK)) == (1, {})
    pal = play.piece("Pal").id
    with play.arrange() as context:
        hurt(context, context.piece(pal), 1, ())
    assert play.state.pieces[pal].out


@pytest.mark.parametrize(("face", "left"), [(18, {}), (19, {"potion-of-healing": 1})])
def test_a_vial_keeps_its_potion_on_19(face, left):
    play = board(ME.but(lost=6, items=("red-enchanted-vials-6-uses", "potion-of-healing")))
    act(play, "Me: use potion of healing", face)
    assert counted(play.piece("Me"), PACK) == left


@pytest.mark.parametrize(("turn", "stays"), [(1, True), (2, False)])
def test_an_items_marker_knows_the_turn_in_which_it_was_placed(turn, stays):
    play = board(ME.but(items=("fireheart-necklace-of-protection",)))
    act(play, "Me: use necklace of protection")
    with play.arrange() as context:
        context.state.round = turn
    end_turn(play, 7)
    assert bool(play.world.on_board("sign")) == stays


def test_the_charts_add_four_to_the_roll_for_edges():
    play = fights(veterans(soldiers=[member("Tom", "thug", "wild-book-of-charts")]))
    assert {seat: roll.bonus for seat, roll in play.last(EdgesRolled).rolls} == {"p1": 4, "p2": 0}


@pytest.mark.parametrize(("face", "score"), [(12, 0), (13, 1)])
def test_one_pair_of_gloves_helps_with_loose_treasure(face, score):
    play = board(*(each.but(items=("red-sticky-finger-gloves",)) for each in (ME, PAL)))
    with play.arrange() as context:
        context.take_out(context.piece(play.piece("Rearguard").id), "left")
    play.run_on(face)
    assert play.state.outcome.scores["p1"] == score


def test_the_forge_halves_one_modification():
    play = sits(veterans(base="inn", resources=["other-construct-forge"]))
    play.do("buy bolted plating")
    play.do("buy bolted plating")
    assert band(play).gold == 500 - 100 - 200


@pytest.mark.parametrize(("short", "spent"), [(0, 0), (6, 6), (7, 0)])
def test_the_battery_saves_a_roll_before_a_game_if_it_can(short, spent):
    """A Sigilist casts this Enchanter spell at 10 + 2, and a small construct has no penalty."""
    wizard = member("Wiz", "wizard", "staff", "fireheart-construct-battery")
    play = fights(veterans("animate-construct", wizard=wizard))
    with play.arrange() as context:
        context.ask, context.roll = lambda *_: "small-construct", lambda *_: 12 - short
        context.invoke(
            "animate-construct", Prepared(piece=context.piece(play.piece("Wiz").id), entry="animate-construct")
        )
    assert play.piece("Wiz").effect("fireheart-construct-battery").spent == spent
    assert len(play.state.warbands["p1"].soldiers) == 2 + (short <= 6)


def test_the_vial_saves_a_roll_after_a_game():
    """A Sigilist casts this Thaumaturge spell at 16 + 2."""
    wizard = member("Wiz", "wizard", "staff", "thaw-vial-of-starlight", effects=["lost-toes"])
    play = sits(veterans("miraculous-cure", wizard=wizard, report={}))
    play.do("cast miraculous cure for Wiz", 13)
    assert (band(play).wizard.effects, band(play).wizard.items[1].spent) == ([], 18 - 13)


@pytest.mark.parametrize(("face", "spent"), [(1, []), (10, [4]), (11, [3])])
def test_the_plinth_recharges_an_orb(face, spent):
    orb = Item(id="orb-of-power-6", spent=4)
    play = sits(veterans(vault=[*things("dark-orb-plinth"), orb], report={}))
    play.do("use orb plinth for recharging", face)
    assert [item.spent for item in band(play).vault[1:]] == spent


def test_the_circlet_keeps_its_chosen_spell_for_later_games():
    play = sits(veterans("heal", wizard=member("Wiz", "wizard", "staff", "red-circlet-of-defence"), report={}))
    play.do("use circlet of defence for push", 18)
    piece = member_piece(content(), band(play), band(play).wizard, "p1", "p1")
    play = board(ME.but(piece.effect("red-circlet-of-defence"), spells=("push", "heal"), lost=5), MARK)
    with pytest.raises(Unable):
        act(play, "Me: cast push at Mark")
    act(play, "Me: cast heal on Me", 15)
