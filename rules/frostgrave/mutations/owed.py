"""The rolls that a mutation campaign owes a warband."""

from functools import partial
from typing import Any

from rules.core.context.context import Context
from rules.core.state.events import Event
from rules.frostgrave.home.household import Household
from rules.frostgrave.mutations.table import roll_mutation, suits_member
from rules.frostgrave.rosters.options import CampaignOptions
from rules.frostgrave.rosters.warband import LEVEL, Member, Warband


class MutationDue(Event, tag="frostgrave.mutation_due"):
    warband: str
    member: str


def mutations_owed(warband: Warband, options: CampaignOptions) -> int:
    every = options.mutation_every
    earned = (warband.level * LEVEL + warband.experience) // every if every else 0
    return max(0, options.mutations_at_start + earned - warband.mutations_rolled)


def next_in_line(warband: Warband) -> Member:
    """The member who sensibly gets the next mutation: they are spread thinly, and to the spellcasters last."""
    return min(reversed(warband.members), key=lambda member: len(member.effects))


def roll_owed(context: Context[Any], warband: Warband, member: Member) -> None:
    context.emit(MutationDue(warband=warband.name, member=member.name))
    suited = partial(suits_member, Household(warband, context.content), member)
    member.effects.append(roll_mutation(context, member.effects, suited).id)
    warband.mutations_rolled += 1


def catch_up(context: Context[Any], warband: Warband, options: CampaignOptions) -> None:
    """Roll the mutations owed to a warband that comes to a game without having been to the workshop."""
    for _ in range(mutations_owed(warband, options)):
        roll_owed(context, warband, next_in_line(warband))
