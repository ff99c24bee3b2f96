"""A figure's record from the game to its card, and how the fallen are shown."""

import pytest

from bot.registry import game_for, presenter_for
from bot.service.rosters.gains import gains
from data.loader import load_content
from renderers.presenter import Viewpoint
from rules.core.game.endings import ABANDONED
from rules.frostgrave.battle.damage import hurt
from rules.frostgrave.battle.treasure import pick_up, secure
from rules.frostgrave.rosters.warband import Record, Warband
from rules.ghost_front.battle.mental_health import flee
from rules.ghost_front.rosters.squad import Squad
from rules.nightmares.battle.case import outcome_of
from rules.nightmares.battle.damage import fell
from rules.nightmares.state import Crew
from tests.support.nightmares.street import NEAR, foe, street
from tests.support.playtest import Playtest
from tests.support.postgame import member, veterans

FROSTGRAVE = game_for("frostgrave")


def card(play, name):
    return presenter_for(play.game.id).card(Viewpoint(play.world), play.piece(name))


def roster_cards(game_id, roster):
    return {each.title: each for each in presenter_for(game_id).roster_cards(roster, load_content(game_id), {})}


def skirmish():
    """Tom, a veteran, fells two foes and takes one token off. Dick holds another. App falls to Tom's stray blow."""
    soldiers = [member("Tom", record=Record(games=2, felled=1)), member("Dick"), member("Abed", absent=True)]
    rivals = veterans(
        name="Rivals", wizard=member("Foe", "wizard"), apprentice=None, soldiers=[member("X"), member("Y")]
    )
    play = Playtest(FROSTGRAVE).begin(rosters=[veterans(soldiers=soldiers), rivals])
    with play.arrange() as context:
        context.state.round = 2
        tom, dick, app, *foes = (context.piece(play.piece(name).id) for name in ("Tom", "Dick", "App", "X", "Y"))
        for victim in (app, *foes):
            hurt(context, victim, 30, (), by=tom)
        first, second, *_ = context.on_board("treasure")
        pick_up(context, tom, first)
        secure(context, first, "p1", tom)
        pick_up(context, dick, second)
    return play


def leaving(play, ending):
    return Warband.model_validate(FROSTGRAVE.outcome(play.world, ending).rosters["p1"])


def test_a_game_is_added_once_to_the_record_of_each_who_played():
    play = skirmish()
    leaving(play, "turn-limit")
    cards = roster_cards("frostgrave", leaving(play, "turn-limit"))
    assert {name: cards[name].record for name in ("Wiz", "App", "Tom", "Dick", "Abed")} == {
        "Wiz": "1 game",
        "App": "1 game · down once",
        "Tom": "3 games · 3 foes felled · 1 treasure carried off",
        "Dick": "1 game · 1 treasure carried off",
        "Abed": "",
    }


def test_an_abandoned_game_records_its_losses_and_no_feats():
    warband = leaving(skirmish(), ABANDONED)
    assert (warband.named("Tom").record, warband.apprentice.record) == (
        Record(games=3, felled=1),
        Record(games=1, times_down=1),
    )


def test_a_card_in_a_game_keeps_this_game_apart_from_the_record():
    tom = card(skirmish(), "Tom")
    assert (tom.subtitle, tom.record) == ("Thug", "2 games · 1 foe felled")
    assert (tom.sections[0].heading, tom.sections[0].rows) == (
        "This game",
        (("", "2 foes felled · 1 treasure carried off"),),
    )


def test_a_frostgrave_figure_that_is_down_is_fallen_and_not_wounded():
    play = skirmish()
    with play.arrange() as context:
        context.piece(play.piece("Dick").id).counters["health"] = 2
    fallen, hurt_one = card(play, "App"), card(play, "Dick")
    assert (fallen.fate, fallen.marks, fallen.meters) == ("Fallen", (), ())
    assert (hurt_one.fate, "wounded" in hurt_one.marks) == ("", True)
    assert roster_cards("frostgrave", leaving(play, "turn-limit"))["App"].fate == "Fallen"


def test_a_warbands_sheet_shows_the_dead_and_the_recovering():
    warband = veterans(soldiers=[member("Tom", absent=True), member("Dick")], fallen=[member("Late")])
    warband.interlude.wizard_dead = True
    cards = roster_cards("frostgrave", warband)
    assert [cards[name].fate for name in ("Wiz", "App", "Tom", "Dick", "Late")] == [
        "Dead",
        "",
        "Recovering",
        "",
        "Dead",
    ]


def test_a_hunter_who_fled_has_it_on_record_and_the_dead_are_named():
    play = Playtest(game_for("ghost-front")).begin(tutorial=True)
    with play.arrange() as context:
        scout, trooper, sniper, _ = context.on_board("hunter")
        context.take_out(scout, "killed")
        flee(context, trooper)
        context.state.sides["squad"].captures = [sniper.id]
    assert [card(play, name).fate for name in ("Scout", "Trooper", "Sniper")] == ["Fallen", "Fled", ""]
    play.run_on()
    squad = Squad.model_validate(play.state.outcome.rosters["p1"])
    cards = roster_cards("ghost-front", squad)
    assert (cards["Trooper"].record, cards["Sniper"].record) == ("1 mission · fled once", "1 mission · 1 capture")
    assert cards["The fallen"].sections[0].rows == (("", "Scout"),)
    assert card(Playtest(play.game).begin(rosters=[squad], tutorial=True), "Sniper").record == "1 mission · 1 capture"


def test_a_nightmares_hunter_records_its_kills_and_its_falls():
    play = street(None, None, foe("vermin", NEAR), foe("vermin", (20, 12)))
    with play.arrange() as context:
        ann = context.piece(play.piece("Ann").id)
        for monster in context.in_play("monster"):
            fell(context, monster, ann)
        fell(context, ann, None)
    assert (card(play, "Ann").fate, card(play, "Ann").marks) == ("Fallen", ())
    ann = roster_cards("nightmares", Crew.model_validate(outcome_of(play.world, "overrun").rosters["p1"]))["Ann"]
    assert (ann.record, ann.fate) == ("1 Incident · 2 foes felled · down once", "Fallen")


def test_a_lost_unit_shows_its_fate():
    play = Playtest(game_for("ghost-legions")).begin(2, run_on=False)
    with play.arrange() as context:
        context.take_out(context.piece(play.piece("Hussars").id), "routed")
    assert (card(play, "Hussars").fate, card(play, "Hussars").meters) == ("Routed", ())


@pytest.mark.parametrize(
    ("game_id", "members", "record"),
    [
        ("frostgrave", "soldiers", {"record": Record(games=2, felled=5)}),
        ("ghost-front", "hunters", {"times_fled": 1}),
        ("nightmares", "hunters", {"kills": 4, "clues_found": 1, "times_down": 2}),
    ],
)
def test_a_record_is_no_gain_and_is_stored_only_when_there_is_one(game_id, members, record):
    rules, content = game_for(game_id).rosters, load_content(game_id)
    roster = rules.ready(content)[0]
    # An approval that is waiting holds a digest of the roster as the last release wrote it.
    assert not record.keys() & roster.model_dump(mode="json")[members][0].keys()
    for field, value in record.items():
        setattr(getattr(roster, members)[0], field, value)
    assert rules.roster_type.model_validate_json(roster.model_dump_json()) == roster
    assert gains(rules, roster, content) == []
