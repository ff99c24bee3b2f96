"""Each `auto` entry does what its TOML says, and the game plays differently without it."""

import pytest

from rules.ghost_star import refusals
from rules.ghost_star.battle.mind import cap
from rules.ghost_star.game import GAME
from rules.ghost_star.profiles import Deed, Trait, Wall
from rules.ghost_star.state import Mission
from tests.support.enforcement import assert_enforced, auto_entries, disabled
from tests.support.ghost_star import (
    CAPTAIN_FIRST,
    CONTENT,
    ENEMY_FIRST,
    aboard,
    enter,
    foes,
    held,
    meet,
    mind,
    reach_the_gate,
    stack,
)

FULL_MIND = {trait.value: 5 for trait in Trait} | {"memory": 20}
LOW_MIND = {trait.value: 2 for trait in Trait}


def counters(play):
    return dict(play.piece("captain").counters)


def plus(before, *effects):
    """Traits after some printed changes, for minds that meet no cap."""
    after = {trait: value + sum(effect.get(trait, 0) for effect in effects) for trait, value in before.items()}
    return after | {effect["empty"]: 0 for effect in effects if "empty" in effect}


def negated(cost):
    return {trait: -amount for trait, amount in cost.items()}


def assert_holds(play, finds):
    assert len(play.state.hand) == finds.count("colonel")
    assert held(play) == [find for find in finds if find != "colonel"]


def room(play, entry):
    card = entry.profile
    enter(aboard(play, options={"one_exit_rooms": True}), entry.id, *CAPTAIN_FIRST * ("encounters" in card))
    state = play.state
    assert state.room.doors == dict.fromkeys(card["blue"], "blue") | dict.fromkeys(card.get("red", ()), "red")
    assert (set(state.track), len(foes(play))) == (set(card.get("icons", ())), card.get("encounters", 0))
    if foes(play):
        with play.arrange() as context:
            context.state.pieces = {"captain": context.piece("captain")}
        play.run_on()
    assert len(play.state.missions) == len(card.get("yellow", ()))
    if sub_room := card.get("sub_room"):
        with play.arrange() as context:
            context.state.missions.clear()
        before, door = counters(play), next(intent for intent in play.legal() if intent.verb == "unlock")
        play.do(f"unlock {door.arguments['cost']}")
        assert all(mind(play, trait) == before[trait] - amount for trait, amount in sub_room["doors"][0].items())
    assert_holds(play, card.get("finds", []) + card.get("sub_room", {}).get("finds", []))


def enemy(play, entry):
    card = entry.profile
    first = card.get("first_attack", {})
    aboard(play, holding=["torch-5"], **FULL_MIND | {card.get("against", "sorrow"): 3})
    start = counters(play)
    if entry.kind == "entity":
        meet(play, entry.id, dice=ENEMY_FIRST)
    else:
        reach_the_gate(play, *ENEMY_FIRST * ("always_first" not in card), gatekeeper=entry.id)
    assert counters(play) == plus(start, card["attack"], first)
    assert len(foes(play)) == 1 + ("summon" in first)
    assert len(held(play)) == 1 - first.get("extinguish", 0)
    assert len(play.state.room.blocked if play.state.room else ()) == first.get("block", 0)
    assert play.piece(entry.name).counters["strikes"] == card["strikes"]
    with play.arrange() as context:
        context.state.pieces = {key: context.piece(key) for key in ("captain", play.piece(entry.name).id)}
        context.piece("captain").counters = dict(LOW_MIND)
        context.piece(play.piece(entry.name).id).counters["strikes"] = 1
    play.do("hit")
    assert counters(play) in [plus(LOW_MIND, {"memory": -1}, negated(c), card.get("reward", {})) for c in card["costs"]]
    assert not foes(play)


def bonus(play, entry):
    card = entry.profile
    keeper = next(each for each in CONTENT.of_kind("gatekeeper") if each.profile["spirit"] == card["gatekeeper"])
    at_once, each_round = card.get("at_once", {}), card.get("each_round", {})
    aboard(play, holding=["torch-5"], hand=["mind-shield"], **FULL_MIND)
    with play.arrange() as context:
        context.state.forewarned = True
    reach_the_gate(play, gatekeeper=keeper.id, full=[card["gatekeeper"], card["category"]])
    assert len(foes(play)) == 1 + ("summon" in at_once)
    if "summon" in at_once:
        return
    if entry.permit:
        with pytest.raises(refusals.ShieldsBarred):
            play.do("play mind-shield 1")
    paid = {}
    if "always_first" not in keeper.profile:
        play.do("endure")
        paid = {"memory": -1}
    assert counters(play) == plus(FULL_MIND, at_once, paid, keeper.profile["attack"], each_round)
    assert len(held(play)) == 1 - each_round.get("extinguish", 0)


def assert_done(play, does, before):
    state = play.state
    assert counters(play) == plus(before, does)
    assert_holds(play, does.get("finds", []))
    assert (state.shields, state.unseen) == (does.get("shield", 0), does.get("unseen", 0))
    assert state.forewarned == does.get("forewarn", False)


def colonel_card(play, entry):
    for number, use in enumerate(entry.profile["options"], 1):
        does, fighting = use["does"], use["timing"] == "combat"
        aboard(play, hand=[entry.id], **LOW_MIND)
        with play.arrange() as context:
            context.state.room.blocked = [Wall.NORTH]
        if fighting:
            meet(play, "kind-voice")
        play.do(f"play {entry.id} {number}")
        assert_done(play, does, plus(LOW_MIND, {"memory": -fighting}))
        assert bool(play.state.room.blocked) == (not {"door", "unblock"} & set(does))
        assert play.state.room.doors[Wall.NORTH] == does.get("door", "blue")
        if fighting:
            assert play.state.option.strikes == 1 + does.get("strikes", 0)
            assert play.piece("Kind Voice").counters["strikes"] == 2 - does.get("wound", 0)


def mission(play, entry):
    for number, goal in enumerate(entry.profile["options"], 1):
        aboard(play, **LOW_MIND)
        with play.arrange() as context:
            context.state.missions = [Mission(card=entry.id, passed_over=3 - number)]
        for count, left in ((goal["target"] - 1, 1), (1, 0)):
            with play.arrange() as context:
                context.state.record(Deed(goal["deed"]), count)
            play.run_on()
            assert len(play.state.missions) == left
        assert_done(play, goal["reward"], LOW_MIND)


def difficulty(play, entry):
    play.begin(faces=[1], difficulty=entry.id)
    assert sum(counters(play).values()) == {"normal": 46, "hard": 41, "supernova": 36}[entry.id]


def trait(play, entry):
    most = 25 if entry.id == "memory" else 5
    meet(aboard(play, **{entry.id: most}), "kind-voice")
    assert cap(play.world, entry.id) == most


def trading_torch(one, other):
    def scenario(play, entry):
        meet(aboard(play, holding=[entry.id], **{one: 3, other: 3}), "kind-voice")
        play.do("option 2")
        play.do(f"trade 2 {one} to {other} + {other} to {one}")
        assert mind(play, one, other) == (2, 4)

    return scenario


def torch_4(play, entry):
    den = next(each.id for each in CONTENT.of_kind("room") if each.profile.get("encounters") == 1)
    enter(aboard(play, holding=[entry.id]), den).answer("yes")
    assert not foes(play)
    assert len(foes(enter(play, den, *CAPTAIN_FIRST))) == 1


def torch_5(play, entry):
    aboard(play, holding=[entry.id])
    with play.arrange() as context:
        context.state.room.card = "nursery"
    assert mind(meet(play, "grudge", dice=(3, 3)), "anger") == 3


def torch_6(play, entry):
    aboard(play, holding=[entry.id]).do("breach east")
    assert play.state.room.doors[Wall.EAST] == "red"


def lasting_flare(name):
    def scenario(play, entry):
        source = next(each for each in CONTENT.of_kind("room") if entry.id in str(each.profile))
        aboard(play, **{name: 5})
        with play.arrange() as context:
            context.state.room.card, context.state.room.searched, context.state.room.locked = source.id, False, True
        play.run_on()
        if entry.id not in held(play):
            play.do("unlock")
        assert mind(play, name) == 6

    return scenario


def flare_4(play, entry):
    aboard(play, holding=[entry.id]).do("play flare 4")
    play.do("option 2")
    assert (mind(play, "memory", "ct"), held(play)) == ((17, 2), [])


def flare_5(play, entry):
    den = next(each.id for each in CONTENT.of_kind("room") if each.profile.get("encounters") == 1)
    aboard(play, holding=[entry.id], fear=0).do("play flare 5")
    enter(enter(play, den), den)
    assert (foes(play), mind(play, "memory")) == ([], 18)
    stack(play, sector_1="grudge")
    assert (foes(enter(play, den, *CAPTAIN_FIRST)), mind(play, "memory")) == (["grudge"], 17)


def flare_6(play, entry):
    assert held(meet(aboard(play, holding=["torch-1", entry.id]), "lamp-eater", dice=ENEMY_FIRST)) == ["torch-1"]


SCENARIOS = {
    "room": room,
    "entity": enemy,
    "gatekeeper": enemy,
    "gatekeeper-bonus": bonus,
    "colonel-card": colonel_card,
    "mission": mission,
    "difficulty": difficulty,
    "trait": trait,
    "torch-1": trading_torch("empathy", "tribalism"),
    "torch-2": trading_torch("empathy", "fear"),
    "torch-3": trading_torch("fear", "tribalism"),
    "torch-4": torch_4,
    "torch-5": torch_5,
    "torch-6": torch_6,
    "flare-1": lasting_flare("critical-thinking"),
    "flare-2": lasting_flare("empathy"),
    "flare-3": lasting_flare("reason"),
    "flare-4": flare_4,
    "flare-5": flare_5,
    "flare-6": flare_6,
}


def blanked(entry):
    """The card with what it does rubbed out. Most of that is words, which `disabled` would leave alone."""
    card = entry.profile
    if entry.kind == "room":
        return entry.changed(profile={"blue": ["north"] if len(card["blue"]) > 1 else ["north", "east"]})
    if "attack" in card:
        return entry.changed(profile=card | {"attack": {}})
    if entry.kind == "gatekeeper-bonus":
        return entry.changed(profile=card | {"at_once": {}, "each_round": {}}, permit=())
    if "options" in card:
        field = "reward" if entry.kind == "mission" else "does"
        return entry.changed(profile={"options": [option | {field: {}} for option in card["options"]]})
    return disabled(entry)


@pytest.mark.parametrize("entry_id", auto_entries(GAME.id))
def test_it_is_enforced(entry_id):
    entry = CONTENT[entry_id]
    scenario = SCENARIOS.get(entry_id) or SCENARIOS[entry.kind]
    assert_enforced(GAME, entry_id, lambda play: scenario(play, entry), blanked)


def test_every_counted_entry_is_automatic():
    assert [entry.id for entry in CONTENT.entries if entry.counted] == auto_entries(GAME.id)
