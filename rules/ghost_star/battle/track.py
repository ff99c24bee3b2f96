"""The Gatekeeper Track: the first category to fill names the Gatekeeper, and each later one strengthens it."""

from collections.abc import Sequence

from rules.core.content.entries import Entry
from rules.ghost_star.battle.decks import cards_of
from rules.ghost_star.events import BonusGained, GatekeeperRevealed, IconTracked
from rules.ghost_star.profiles import BonusCard, GatekeeperCard, Spirit
from rules.ghost_star.state import GATEKEEPER, Run, Station

FULL = 3


def add_icons(context: Run, icons: Sequence[Spirit], *, unseen: bool) -> None:
    """Add icons to the Track from left to right, whatever their order on the card.

    Unseen, the captain does nothing to feed a known Gatekeeper.
    """
    state = context.state
    for spirit in sorted(icons, key=list(Spirit).index):
        if state.track.get(spirit, 0) >= FULL or (unseen and state.gatekeeper):
            continue
        state.track[spirit] = state.track.get(spirit, 0) + 1
        context.emit(IconTracked(spirit=spirit, count=state.track[spirit]))
        if state.track[spirit] == FULL:
            _fill(context, spirit)


def bonuses(world: Station, *categories: Spirit) -> list[Entry]:
    """The known Gatekeeper's bonuses for some categories; by default, for those that are full."""
    state, content = world.state, world.content
    if state.gatekeeper is None:
        return []
    spirit = content.profile(state.gatekeeper, GatekeeperCard).spirit
    wanted = categories or [category for category in Spirit if state.track.get(category, 0) >= FULL]
    cards = [(entry, content.profile(entry.id, BonusCard)) for entry in cards_of(world, "gatekeeper-bonus")]
    return [entry for entry, card in cards if card.gatekeeper is spirit and card.category in wanted]


def _fill(context: Run, spirit: Spirit) -> None:
    state, content = context.state, context.content
    if state.gatekeeper:
        for bonus in bonuses(context, spirit):
            context.emit(BonusGained(gatekeeper=content[state.gatekeeper].name, name=bonus.name, text=bonus.text))
    elif kin := [e for e in cards_of(context, GATEKEEPER) if content.profile(e.id, GatekeeperCard).spirit is spirit]:
        keeper = context.pick("gatekeeper", kin)
        state.gatekeeper = keeper.id
        context.emit(GatekeeperRevealed(name=keeper.name, text=keeper.text))
