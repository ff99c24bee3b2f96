"""Which figure acts next, and what it does."""

from collections.abc import Sequence

from rules.core.offers.intent import Intent, intend
from rules.core.offers.source import Actor
from rules.frostgrave.battle import fury, turn
from rules.frostgrave.player import sensible
from rules.frostgrave.player.expert.activations import Activation
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import within_a_move
from rules.frostgrave.player.expert.outlook import Outlook
from rules.frostgrave.player.expert.survey import Survey
from rules.frostgrave.player.options import Options
from rules.frostgrave.state import Phase

_WORTH_HURRYING = 1.5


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
    """A sort key.

    Treasure moves before anyone can stop it, and so that a spell can take it further. Shots come before the charges
    that would spoil them, and those before the blows that they support. A soldier that could act in a spellcaster's
    phase does so first if it has something to do, since orders given by post end the phase with the spellcaster.
    """
    survey = outlook.survey
    if own.id == survey.view.state.active:
        return 0, 0
    if not own.engaged_with and (own.carrying or (outlook.is_runner(own) and within_a_move(survey, own))):
        return 1, float(outlook.way_left(own, survey.places([own]))[0])
    if not (turn.is_due(survey.view, own.piece) or _could_strike(outlook, own)):
        return 6, 0
    if own.piece.kind == survey.view.state.phase != Phase.SOLDIER:
        return 5, 0
    if own.engaged_with:
        return 4, -own.might
    return (2, -own.might) if own.missile else (3, own.might)


def _could_strike(outlook: Outlook, own: Combatant) -> bool:
    survey = outlook.survey
    foes = survey.places(survey.foes)
    if own.bow and not own.engaged_with:
        return bool(survey.ground.sees(survey.places([own]), foes).any())
    walks = survey.charges([own], foes)[0]
    near = [foe for foe, walk in zip(survey.foes, walks, strict=True) if walk <= own.move]
    return any(outlook.charge(own, foe, striking=True) > _WORTH_HURRYING for foe in near)
