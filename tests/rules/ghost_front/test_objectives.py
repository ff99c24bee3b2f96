"""The automatic player pursues each secondary objective (lines 69 to 78 of the book), which is worth 2 AP (line 64)."""

import pytest

from rules.core.engine.stand_in import sensible_intent
from rules.core.geometry.space import at
from rules.core.state.game_state import Skill
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.scoring import objective_key
from rules.ghost_front.events import HunterShot, ObjectiveRevealed, TrapSprung
from rules.ghost_front.game import GAME
from tests.support.ghost_front.field import Field


def skirmish(objective, rounds=4):
    """The automatic player has Ann's squad. Wisp is harmless and cannot move, so that no die decides the errand."""
    field = Field(mode="skirmish", round_limit=rounds).objective(objective)
    return field.stats("Wisp", move=0, trap=20).give("Wisp", "anchored-fear").put("Wisp", 2, 2).stats("Wisp", combat=-9)


def act(field, *faces):
    """One action of the automatic player's choosing."""
    intent = sensible_intent(field.play.referee, "p1")
    field.play._give(lambda: field.play.referee.act("p1", intent, live=False), faces, run_on=False)
    return intent


def achieved(field, *, pursued=True, rival=None):
    """Plays to the end. Entities and tokens keep still, and the rivals pass unless `rival` acts for one."""
    secret = None if pursued else field.state.secrets.pop(objective_key("p1"))
    while not field.state.outcome:
        world = field.play.world
        if GAME.actors(world, "p1"):
            act(field)
        elif actors := GAME.actors(world, "p2"):
            if not (rival and rival(field, actors[0])):
                field.do(f"{actors[0].name}: done", seat="p2")
        else:
            if secret and field.state.round == field.state.options.last_round:
                field.state.secrets[objective_key("p1")] = secret
            field.end_round()
    return field.play.last(ObjectiveRevealed).met


def with_site(objective):
    field = skirmish(objective).terrain("solid opaque", (27, 15), (3, 3), 6)
    field.state.sites[objective] = "Block 1"
    return field


def with_asset(point=(24, 15)):
    field = skirmish("recover-the-asset")
    field.state.pieces["Asset"] = Piece(id="Asset", kind="asset", name="Asset", position=at(*point), radius=0.4)
    return field


POSITIONS = {
    "frequency-lock": lambda: skirmish("frequency-lock").contact(24, 20),
    "veil-breach-point": lambda: with_site("veil-breach-point"),
    "suppress-and-hold": lambda: skirmish("suppress-and-hold").put("Wisp", 15, 8).stats("Wisp", toughness=2),
    "document-recovery": lambda: with_site("document-recovery"),
    "signal-intercept": lambda: skirmish("signal-intercept"),
    "mark-and-withdraw": lambda: skirmish("mark-and-withdraw", rounds=8),
    "blackout": lambda: skirmish("blackout"),
    "recover-the-asset": with_asset,
}


def played_with(skill, field):
    field.play.referee.own_state.skills = {"p1": skill}
    return field


@pytest.mark.parametrize("objective", POSITIONS)
def test_it_achieves_an_objective_that_it_would_miss_by_hunting_alone(objective):
    assert achieved(played_with(Skill.NORMAL, POSITIONS[objective]()))
    assert not achieved(played_with(Skill.NORMAL, POSITIONS[objective]()), pursued=False)


@pytest.mark.parametrize("objective", POSITIONS)
def test_the_expert_achieves_each_objective_too(objective):
    assert achieved(played_with(Skill.HARD, POSITIONS[objective]()))


def test_it_does_not_scan_the_token_that_it_holds():
    field = skirmish("frequency-lock", rounds=2).without("Wisp").contact(16, 20).put("Bob", 17, 20)
    assert achieved(field)


def test_a_hunter_who_starts_at_the_documents_spends_an_action_there():
    field = with_site("document-recovery").put("Ann", 25, 15).without("Bob", "Cal", "Dee")
    field.state.options = field.state.options.model_copy(update={"round_limit": 1})
    assert achieved(field)


def test_the_trap_waits_for_the_harpoon_to_have_held():
    field = Field(mode="skirmish", round_limit=4).objective("suppress-and-hold").do("Ann: harpoon Wisp", 6, 6)
    assert achieved(field.threshold().stats("Wisp", trap=0))
    assert field.captured


def test_a_sample_is_left_to_a_hunter_who_is_unharmed():
    field = Field(mode="skirmish").objective("controlled-sample").threshold().stats("Wisp", size=2, trap=1)
    for name in ("Ann", "Bob", "Cal"):
        field.state.turn_for(field[name]).harmed = True
    field.state.turn_for(field["Dee"]).movement_spent = True
    act(field, 6, 6, 6)
    assert (field.play.last(TrapSprung).hunter.name, field.score()) == ("Dee", 2 + 2)


def test_a_sample_is_sought_in_the_larger_entity():
    field = Field(mode="skirmish").entity("Giant", 19, 14).stats("Giant", size=2).put("Wisp", 14, 14)
    field.without("Bob", "Cal", "Dee").state.turn_for(field["Ann"]).movement_spent = True
    assert sensible_intent(field.play.referee, "p1").arguments["target"] == "#Wisp"
    assert sensible_intent(field.objective("controlled-sample").play.referee, "p1").arguments["target"] == "#Giant"


@pytest.mark.parametrize("pursued", [True, False])
def test_a_witness_waits_by_the_token_that_a_rival_scans(pursued):
    field = skirmish("witness", rounds=3).put("Ann", 24, 12).contact(24, 2).stats("Ann", move=9)
    field.give("Rex", "recon-master", "haunt-tracker").give("Ann", "tunnel-vision")

    def scans_in_round_two(field, hunter):
        if hunter.name == "Rex" and field.state.round == 2 and not field.state.turn(hunter).begun:
            field.do("Rex: scan", 6, 1, seat="p2")
            return True
        return False

    assert achieved(field, pursued=pursued, rival=scans_in_round_two) == pursued


def test_a_blackout_is_kept_for_a_round_in_which_no_rival_can_scan():
    field = skirmish("blackout").contact(24, 4)
    assert act(field).verb != "blackout"
    assert act(field.put("Blip", 5, 20).end_round(6, 1)).verb == "blackout"


def test_a_failing_bearer_takes_the_asset_home():
    field = with_asset((15.9, 20)).shaken("Ann", 4)
    field.state.asset_bearer = "Ann"
    assert achieved(field)
    assert field.point("Asset")[1] >= 26.4


def test_a_rival_who_has_the_asset_is_shot_at():
    field = with_asset((20.9, 20)).put("Rex", 20, 20).without("Bob", "Cal", "Dee")
    field.state.asset_bearer = "Rex"
    act(field)
    assert field.play.last(HunterShot).target.name == "Rex"
