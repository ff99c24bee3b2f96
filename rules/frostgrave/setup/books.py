"""Applying a game's supplement options as it is set up."""

from collections.abc import Iterable, Iterator

from rules.core.model.refusals import Refusal
from rules.frostgrave.rosters.criticals import casting_criticals
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.state import Play


class BookNotInUse(Refusal):
    warband: str
    entry: str
    switch: str


def admit(play: Play, warbands: Iterable[Warband]) -> None:
    """Refuse a warband that draws on a book which is not in use, and put the optional rules in play."""
    options = play.state.options
    for warband in warbands:
        for entry in (play.content[each] for each in _drawn_on(warband)):
            if switch := options.switch_for(entry):
                raise BookNotInUse(warband.name, entry.name, switch)
        for item in warband.belongings if options.as_printed and not warband.games else ():
            if play.content[item.id].kind != "gear":
                raise WarbandFault("starting-item", warband.name, play.content[item.id].name)
    if options.casting_criticals:
        play.add_effect(casting_criticals(play.content), quiet=True)


def _drawn_on(warband: Warband) -> Iterator[str]:
    yield from warband.spells
    for member in warband.members:
        yield member.profile
        yield from (item.id for item in member.items)
