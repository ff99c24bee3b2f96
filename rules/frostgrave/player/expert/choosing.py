"""Which figure acts next, and what it does."""

from collections.abc import Sequence

from rules.core.offers.intent import Intent, intend
from rules.core.offers.source import Actor
from rules.frostgrave.battle import fury
from rules.frostgrave.player import sensible
from rules.frostgrave.player.expert.activations import Activation
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.errands import Task
from rules.frostgrave.player.expert.outlook import Outlook
from rules.frostgrave.player.expert.survey import Survey
from rules.frostgrave.player.options import Options


def choose(options: Options, actors: Sequence[Actor]) -> Intent:
    view, pieces = options.view, [actor for actor in actors if actor]
    if not pieces:
        return intend("done")
    if view.state.round > sensible.GOING_HOME:
        return sensible.choose(options, actors)
    outlook = Outlook(Survey(view, pieces[0].team))
    own = min((outlook.survey.by_id[piece.id] for piece in pieces), key=lambda each: _turn_to_act(outlook, each))
    if fury.quarry(view, own.piece):  # It has no choice to weigh.
        return sensible.choose(options, [own.piece])
    return Activation(outlook, options, own).next_action()


def _turn_to_act(outlook: Outlook, own: Combatant) -> tuple[int, float]:
    """A sort key. Runners go before anyone can stop them, and so that a spell can take them further.

    Shots come before the charges that would spoil them, and those before the blows that they support.
    """
    if own.id == outlook.survey.view.state.active:
        return 0, 0
    if own.engaged_with:
        return 4, -own.might
    if outlook.errands[own.id].task is not Task.SUPPORT:
        return 1, float(outlook.way_left(own, outlook.survey.places([own]))[0])
    return (2, -own.might) if own.missile else (3, own.might)
