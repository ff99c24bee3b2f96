"""No sequence of choices after a game makes an illegal warband, or makes gold."""

from contextlib import suppress
from random import Random

import pytest

from data.loader import load_content
from rules.core.model.refusals import Refusal
from rules.core.offers.listing import open_offers, sample
from rules.frostgrave.game import GAME
from rules.frostgrave.home.legality import outfit_problems
from rules.frostgrave.postgame.events import GoldCounted, HaulFound
from rules.frostgrave.rosters.catalogue import cost
from rules.frostgrave.rosters.warband import Report, Warband
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.postgame import band, sit, things

CONTENT = load_content("frostgrave")
RITES = ("miraculous-cure", "write-scroll", "embed-enchantment", "absorb-knowledge", "brew-potion")
LOST_RITES = ("thaw-revenant", "thaw-homunculus", "blood-thralldom", "malcor-true-gold")
POTIONS = ("elixir-of-life", "potion-of-preservation", "potion-of-restoration", "construct-oil")


def wealth(warband):
    """Gold, and the most that everything owned could ever fetch. Only dice and income may raise it."""
    items = [*warband.vault, *(item for each in (*warband.members, *warband.fallen) for item in each.items)]
    bonus = sum(10 for item in items if item.id in ("scroll", "grimoire"))
    return warband.gold + bonus + sum(CONTENT[item.id].profile.get("sale") or 0 for item in items)


def fought(warband, rng):
    names = [member.name for member in warband.members if not member.absent]
    report = Report(
        down=[name for name in names if rng.random() < 0.5],
        treasure=rng.sample(["central", "ordinary", "ordinary", "ordinary"], rng.randint(0, 4)),
        casts=[("push", 8)] * rng.randint(0, 9),
        enchanted=[(rng.choice(names), rng.choice(("bow", "heavy-armour", "staff")))],
        secrets_revealed=rng.randint(0, 2),
        sick=rng.sample(names, rng.random() < 0.2),
    )
    warband.come_home(report)
    return warband


def take_a_random_choice(play, rng):
    offers = [offer for offer in open_offers(WORKSHOP, play.world, "p1") if offer.verb not in ("done", "settle")]
    before = band(play)
    with suppress(Refusal):
        intent = sample(rng.choice(offers), rng)
        play.referee.act("p1", intent)
        own = play.referee.state.warband
        if not own.games:
            # It has started again, and may still change its mind for a refund.
            assert own.gold + cost(own, CONTENT) == 400, intent
        elif intent.verb not in ("cast", "keep", "reroll", "open", "use", "reroll-survival", "adjust-survival"):
            assert wealth(own) <= wealth(before), intent
        if own.gold < before.gold and intent.verb not in ("treat", "restart"):
            assert own.gold >= 0, intent
    events = play.run_on()
    assert play.words.say("workshop_status", play.world)
    assert play.words.say("workshop_hint", play.world, "p1")
    if band(play).gold > before.gold and band(play).games:
        assert intent.verb == "sell" or any(isinstance(event, HaulFound | GoldCounted) for event in events), intent


@pytest.mark.parametrize("seed", range(6))
def test_three_games_of_random_choices(seed):
    rng = Random(seed)
    warband = GAME.rosters.random(CONTENT, rng)
    warband.games, warband.gold, warband.level = 1, rng.choice((0, 300, 4000)), rng.choice((0, 7, 7))
    warband.spells |= dict.fromkeys([*rng.sample(RITES, 3), *LOST_RITES * (seed % 2)], 5)
    warband.vault = things(*rng.sample(POTIONS, 2))
    options = {"black_market": seed % 4 == 1, "captains": True, "books": "all" if seed % 2 else "none"}
    options["special_hires"] = seed % 4 == 3
    options["mutation_every"] = 100 * (seed % 4 == 2)
    for game in range(3):
        play = sit(fought(warband, rng), seed=10 * seed + game, **options)
        for _ in range(25):
            take_a_random_choice(play, rng)
            # A bow may be taken before its quiver, and a mutation may take away an item slot.
            mendable = {"quiver", "slots"} if options["mutation_every"] else {"quiver"}
            assert {fault.why for fault in outfit_problems(band(play), CONTENT)} <= mendable, play.lines
        for _ in range(100):
            if play.state.outcome:
                break
            play.referee.act("p1", WORKSHOP.choose(play.world, "p1", [None], rng))
            play.run_on()
        outcome = play.state.outcome
        after = Warband.model_validate(outcome.rosters["p1"])
        assert GAME.rosters.problems(after, CONTENT) == []
        for purse, held in GAME.rosters.balances(after).items():
            assert held == getattr(warband, purse) + sum(x.amount for x in outcome.ledger if x.currency == purse)
        warband = after
