"""What a spell or item is worth at each aim: the sum of what each of its steps would do, times its chance."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import singledispatch
from typing import Any

from rules.core.content.entries import Entry
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.effects.nodes import Foreseen, Step
from rules.core.effects.scope import Scope
from rules.core.geometry.board import Tag
from rules.core.geometry.space import Body, at, gap
from rules.core.language.lasting import Clauses, End, Giving
from rules.core.state.pieces import Piece
from rules.frostgrave.effects.activations import Forfeit, Hasten
from rules.frostgrave.effects.arrivals import Desert, Grasp, Leave, Summon, Vanish
from rules.frostgrave.effects.attacks import Attack, Fight
from rules.frostgrave.effects.belongings import BreakWeapon, Drop
from rules.frostgrave.effects.guided_moves import ScatterToken, Warp
from rules.frostgrave.effects.health import GiveHealth, Heal, Poison, TakingHealth
from rules.frostgrave.effects.markers import Inscribe
from rules.frostgrave.effects.moving import Fall, Push, Teleport
from rules.frostgrave.effects.spells import Dispel, LimitCastings
from rules.frostgrave.effects.stat_rolls import Pay
from rules.frostgrave.effects.terrain import Patch
from rules.frostgrave.figures import carried
from rules.frostgrave.magic.foresight import dry_run, has_already, workings
from rules.frostgrave.magic.leanings import Reading, given_by, leaning
from rules.frostgrave.magic.purposes import nodes_of
from rules.frostgrave.moments import Attempted, Invoked
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.magic import conjuring, enchantments, health, movement, terrain, undoing
from rules.frostgrave.player.expert.magic.aims import aims
from rules.frostgrave.player.expert.magic.casting import Casting, Deal, Prospect
from rules.frostgrave.player.expert.magic.hunches import hunch, on_trust

_LATER = "later"
"""Among a scope's results, this marks the steps of a turn to come."""
_IN_TIME = 0.7
"""The share of what is due in a later turn that comes about."""


def prospects(casting: Casting) -> Iterator[Prospect]:
    nodes = nodes_of(casting.view.content, casting.entry.id)
    trusted = casting.profile.tactic is not None and not any(
        _is_followed(casting, each) for each in nodes if isinstance(each, Step)
    )
    for aim in aims(casting):
        if aim.worth > -float("inf"):
            steps = list(workings(casting.view, _invocation(casting, aim)))
            last = any(isinstance(step, Forfeit) and scope.it is casting.user.piece for step, scope, _ in steps)
            worth = aim.worth + (on_trust(casting, aim) if trusted and not aim.worth else _total(casting, steps))
            yield aim._replace(worth=worth, last=aim.last or last)


def worth_of_trying(casting: Casting) -> float:
    """What a spell does whether or not it is cast."""
    return _total(casting, workings(casting.view, Attempted(piece=casting.user.piece, entry=casting.entry.id)))


def _invocation(casting: Casting, aim: Prospect) -> Invoked:
    chosen, board = [aim.target, aim.to], casting.view.board
    if casting.profile.target == "point" and isinstance(aim.target, Piece):
        pieces, places = [], [aim.target.body.position]
    else:
        pieces, places = [each for each in chosen if isinstance(each, Piece)], []
    places += [board.settle(at(each.real, each.imag)) for each in chosen if isinstance(each, complex)]
    return Invoked(
        piece=casting.user.piece,
        entry=casting.entry.id,
        other=pieces[0] if pieces else None,
        partner=pieces[1] if len(pieces) > 1 else None,
        place=places[0] if places else None,
        second_place=places[1] if len(places) > 1 else None,
        choice=next((each for each in chosen if isinstance(each, str)), None),
        result=round(casting.resisted_at(casting.survey.by_id.get(pieces[0].id) if pieces else None)),
        margin=round(casting.margin),
    )


def _total(casting: Casting, steps: Iterable[Foreseen]) -> float:
    total = 0.0
    for step, scope, chance in steps:
        if chance > 0 and (figure := _figure_for(casting, step, scope.it)):
            total += chance * _worth(step, Deal(casting, scope, figure))
    return total


def _figure_for(casting: Casting, step: Step, subject: Piece | None) -> Combatant | None:
    """A token that is dropped stands for its carrier, and a step that is done to nobody is the user's."""
    survey = casting.survey
    if subject is None or isinstance(step, Summon | Patch | Inscribe | Warp | ScatterToken | LimitCastings):
        return casting.user
    if subject.side is None and isinstance(step, Drop):
        return next((each for each in survey.by_id.values() if subject in carried(survey.view, each.piece)), None)
    return survey.by_id.get(subject.id)


@singledispatch
def _worth(step: Step, deal: Deal) -> float:
    """The side's gain. A step with no reckoning of its own goes by its leaning, and one with none is worth nothing."""
    good = leaning(step, Reading(deal.casting.view.content, deal.scope.held.entry)).good
    return -deal.loss(hunch(deal.figure, good)) if good else 0


def _is_followed(casting: Casting, step: Step) -> bool:
    reckoned = _worth.dispatch(type(step)) is not _worth.dispatch(Step)
    return reckoned or bool(leaning(step, Reading(casting.view.content, casting.entry)).good)


@_worth.register
def _giving(step: Giving, deal: Deal) -> float:
    worth = enchantments.give(step, deal)
    if step.during or step.everywhere or step.joins or has_already(step, deal.scope, deal.figure.piece):
        return worth
    given = given_by(step, Reading(deal.casting.view.content, deal.scope.held.entry))
    each_turn = _in_a_turn(deal, given, deal.figure, asking=True)
    return worth + (each_turn * enchantments.turns_of(deal, step, given) if each_turn else 0)


@_worth.register
def _ground(step: Patch | Inscribe, deal: Deal) -> float:
    """For those on whom it is put."""
    casting, centre = deal.casting, step.at.locate(deal.scope)
    if centre is None:
        return 0
    area, given = Body(centre.position, step.radius), deal.scope.held.entry
    caught = [each for each in casting.survey.by_id.values() if gap(area, each.piece.body) <= 0.5]
    worth = terrain.mire(casting, caught, step.radius) if isinstance(step, Patch) and Tag.DIFFICULT in step.tags else 0
    return worth + sum(_in_a_turn(deal, given, each, asking=False) for each in caught)


@_worth.register
def _scatter(step: ScatterToken, deal: Deal) -> float:
    token = deal.scope.it
    return movement.scatter(deal.casting, token.body) if token and token.position and not token.side else 0


def _in_a_turn(deal: Deal, given: Entry | Clauses, figure: Combatant, *, asking: bool) -> float:
    """What an effect's steps do to a figure in each turn. Without `asking`, their conditions are taken to hold."""
    clauses = [each for each in given.react if each.on in enchantments.EVERY_TURN]
    if not clauses or _LATER in deal.scope.results:
        return 0
    view, held, moment = deal.casting.view, deal.scope.held, Moment(piece=figure.piece)
    effect = replace(held.effect, source=deal.casting.user.id, memory=dict(held.effect.memory))
    borne = HeldEffect(effect, given if isinstance(given, Entry) else held.entry, figure.piece)
    scope = Scope(view, borne, moment, figure.piece, results={_LATER: 1})
    due = [each for each in clauses if not asking or view.holds(each.when, borne, moment)]
    return _total(deal.casting, (step for each in due for step in dry_run(each, scope, _IN_TIME)))


_RECKONINGS: dict[type, Callable[[Any, Deal], float]] = {
    Attack: health.attack,
    Fight: health.fight,
    TakingHealth: health.take_health,
    Pay: health.take_health,
    Fall: health.fall,
    Heal: health.heal,
    GiveHealth: health.give_health,
    Poison: enchantments.poison,
    Summon: conjuring.recruit,
    Push: movement.push,
    Teleport: movement.teleport,
    Warp: movement.warp,
    Hasten: movement.hasten,
    Drop: movement.drop,
    Dispel: undoing.dispel,
    End: undoing.end,
    LimitCastings: undoing.limit_castings,
    BreakWeapon: undoing.break_weapon,
    Forfeit: undoing.forfeit,
    Grasp: undoing.hold_up,
    **dict.fromkeys((Leave, Vanish, Desert), undoing.remove),
}
for _step, _reckoning in _RECKONINGS.items():
    _worth.register(_step, _reckoning)
