"""Applying a game's supplement options as it is set up."""

from collections.abc import Iterable, Iterator

from rules.core.content.entries import Content
from rules.core.model.refusals import Refusal
from rules.core.state.effect import Effect
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.state import Play

CASTING_CRITICALS = "casting-criticals-in-play"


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


def casting_criticals(content: Content) -> Effect:
    """The optional rule, with all that each spell's own critical amends."""
    amend = [clause for entry in content.of_kind("casting-critical") for clause in entry.amend]
    inline = content[CASTING_CRITICALS].changed(amend=amend) if amend else None
    return Effect(definition=CASTING_CRITICALS, inline=inline)


def _drawn_on(warband: Warband) -> Iterator[str]:
    yield from warband.spells
    for member in warband.members:
        yield member.profile
        yield from (item.id for item in member.items)
