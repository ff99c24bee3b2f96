"""When a once-a-mission tool or ability is worth its one use. None of these costs an action."""

from collections.abc import Iterator

from rules.core.offers.intent import Intent, intend
from rules.core.orders.plain_words import typed_square
from rules.ghost_front.battle.locks import counted
from rules.ghost_front.figures import ADJACENT, can, charges, comrades, contacts, near, tools_that
from rules.ghost_front.player.sensible import restoratives
from rules.ghost_front.player.viewpoint import Viewpoint

_SLIPPERY = 2
"""With this many Locks on it, an entity tries to get away."""


def free_actions(view: Viewpoint) -> Iterator[Intent]:
    """Those that the hunter would like to take now. Some may not be legal."""
    mission, plan, hunter = view.mission, view.plan, view.hunter

    def tools(reaction: str, **arguments: str) -> list[str]:
        # A pack's tool that never runs out would be used for ever.
        return [tool.id for tool in tools_that(mission, hunter, reaction, **arguments) if tool.uses]

    yield from restoratives(mission, hunter)
    yield from (intend("use", hunter, tool=tool) for tool in tools("cure-panic"))
    if plan.entity is None and not near(hunter, contacts(mission), view.stride):
        here = typed_square(mission, mission.board.square_name(hunter.body.position.point))
        yield from (intend("place", hunter, spot=here, tool=tool) for tool in tools("lay-bait"))
    if plan.entity and len(counted(mission, plan.entity, hunter.team)) >= _SLIPPERY:
        anchors = tools("cover-ground", effect="anchor-field")
        yield from (intend("place", hunter, spot=plan.entity, tool=tool) for tool in anchors)
    if plan.entity and hunter.effect("friends"):
        lifting = [*tools("afflict", effect="inverted"), *tools("cover-ground", effect="beacon-light")]
        yield from (intend("use", hunter, tool=tool) for tool in lifting)
    for friend in near(hunter, comrades(mission, hunter), ADJACENT) if can(mission, hunter, "resonate") else ():
        if (slot := plan.roles.get(friend.id)) and not charges(friend, slot):
            yield intend("resonate", hunter, target=friend, action=slot)
