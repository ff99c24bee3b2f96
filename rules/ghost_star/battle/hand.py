"""What the captain can play: either half of a Colonel card, or a Flare that she has kept."""

from contextlib import suppress
from typing import NamedTuple

from rules.core.content.entries import Entry
from rules.core.model.refusals import Refusal
from rules.ghost_star.battle import doors
from rules.ghost_star.battle.budget import Budget
from rules.ghost_star.battle.card_effects import Cause, carry_out
from rules.ghost_star.battle.combat import open_option
from rules.ghost_star.battle.decks import COLONEL, discard
from rules.ghost_star.battle.enemies import enemies, opponent
from rules.ghost_star.battle.lights import FLARE, carried
from rules.ghost_star.battle.mind import captain
from rules.ghost_star.events import CardPlayed
from rules.ghost_star.profiles import ColonelCard, FlareCard, Trait, Use
from rules.ghost_star.refusals import FinishOptionFirst, NoDoorToOpen, NothingToFight, NotInCombat, ShieldsBarred
from rules.ghost_star.state import Run, Station


class Play(NamedTuple):
    key: str
    entry: Entry
    use: Use


def plays(world: Station) -> list[Play]:
    content = world.content
    halves = [
        Play(f"{card} {number}", content[card], use)
        for card in world.state.hand
        for number, use in enumerate(content.profile(card, ColonelCard).options, 1)
    ]
    flares = [(held.entry, content.profile(held.entry.id, FlareCard).use) for held in carried(world, FLARE)]
    return halves + [Play(entry.id, entry, use) for entry, use in flares if use]


def check_play(world: Station, play: Play) -> None:
    """Refuses a card at the wrong time, or one that would be thrown away on nothing."""
    does, room = play.use.does, world.state.room
    if play.use.timing == "calm" and enemies(world):
        raise NotInCombat(play.entry.name)
    if (does.shield or does.strikes or does.wound) and not opponent(world):
        raise NothingToFight
    if play.use.timing == "combat":
        Budget.within_option(world)
    if does.shield and (bonus := world.forbidder("shield", captain(world))):
        raise ShieldsBarred(bonus.entry.name)
    if (does.unblock and not doors.blocked(world)) or (does.door and not doors.wall_for_door(world, does.door)):
        raise NoDoorToOpen(play.entry.name)
    if does.respite and (world.state.option or (room and room.respite)):
        raise FinishOptionFirst


def legal_plays(world: Station) -> list[Play]:
    legal = []
    for play in plays(world):
        with suppress(Refusal):
            check_play(world, play)
            legal.append(play)
    return legal


def memory_card(world: Station) -> Play | None:
    """A card that restores Memory without first costing any."""
    free = [play for play in legal_plays(world) if play.use.timing != "combat" or world.state.option]
    return next((play for play in free if play.use.does.traits.get(Trait.MEMORY, 0) > 0), None)


def play_card(context: Run, play: Play) -> None:
    if play.use.timing == "combat":
        open_option(context)
    if play.entry.kind == FLARE:
        context.end_effect(next(h for h in carried(context, FLARE) if h.entry.id == play.entry.id), quiet=True)
    else:
        context.state.hand.remove(play.entry.id)
        discard(context, COLONEL, play.entry.id)
    context.emit(CardPlayed(name=play.entry.name, says=play.use.says))
    carry_out(context, play.use.does, Cause("gift", play.entry.name))
