"""Overwatch: setting two dice aside, and spending them on one action once an enemy has moved."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import AfterMove
from rules.core.geometry.place_refusals import PlaceOffBoard, UnreadablePlace
from rules.core.geometry.space import within
from rules.core.model.base import Syntax
from rules.core.model.names import find, fold, unquoted
from rules.core.model.refusals import AmbiguousName, Refusal, UnknownName
from rules.core.offers.binding import Bound, open_offer
from rules.core.offers.intent import Arguments, Intent, intend
from rules.core.offers.keywords import split_arguments
from rules.core.offers.parameters import NumberParameter, Parameter, Suggestion, first_legal
from rules.core.offers.refusals import BadNumber, MissingArgument, NothingToChoose
from rules.core.state.pieces import Piece
from rules.nightmares.actions.base import AIMING, DependentParameter, HunterAction
from rules.nightmares.actions.casting import Cast
from rules.nightmares.actions.fighting import Aim, Concentrate, Hit, Reload
from rules.nightmares.actions.interacting import Close, Extract, Scan, Work
from rules.nightmares.actions.moving import Move, Stand
from rules.nightmares.actions.payment import reaction_dice
from rules.nightmares.actions.using import Throw, Use
from rules.nightmares.battle.action_dice import (
    WATCH_DICE,
    WATCHING,
    dice_left,
    forfeit,
    keep_watch,
    set_aside,
    watch_dice,
)
from rules.nightmares.battle.attacks import attack
from rules.nightmares.battle.effect_memory import recalled_count
from rules.nightmares.battle.monsters import first_strike
from rules.nightmares.battle.targeting import best_strike, harm_chance
from rules.nightmares.events import StanceChanged
from rules.nightmares.figures import distance, is_up, relieve
from rules.nightmares.moments import VOCABULARY, Scheme, Urge
from rules.nightmares.refusals import Hindered
from rules.nightmares.state import HUNTER, PRONE, IncidentState, Play, View
from rules.nightmares.topics import OVERWATCH, agrees

_VERBS = (Hit, Move, Cast, Throw, Use, Reload, Scan, Extract, Close, Work, Aim, Concentrate, Stand)
_ACTIONS: dict[str, type[HunterAction]] = {each.verb: each for each in _VERBS}
_ACTION, _WITHIN, _DICE = "action", "within", "dice"
_SLIPS = (AmbiguousName, BadNumber, PlaceOffBoard, UnknownName, UnreadablePlace)
"""What is wrong with an action however the enemy moves."""
_OWN_MOVES = ("move", "flee", "slip", "lured")
_TOO_RISKY = ("hopeless", "friends")
_FURTHEST = 36
_WORTH_A_SHOT = 0.12


@dataclass
class _ActionParameter(Parameter):
    """A parameter that holds another order. Its value is an `Intent`, which is bound only when the time comes."""

    watch: HunterAction

    def read(self, text: str, arguments: Arguments) -> Intent:
        word, _, words = re.sub(r"(?i)^to\s+", "", text).partition(" ")
        named = {name: verb for verb, each in _ACTIONS.items() for name in (verb, *each.aliases)}
        verb = named.get(word.lower()) or find(word, _ACTIONS, lambda verb: (verb,))
        intent = Intent(verb=verb, words=words.strip())
        _check_order(_opened(self.watch.world, self.watch.actor, intent), intent)
        return intent

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        if not self.optional:
            return [Suggestion(Hit.verb, Hit.verb)]
        texts = []
        for verb in _ACTIONS:
            with suppress(Refusal):
                offer = _opened(self.watch.world, self.watch.actor, intend(verb))
                named = offer.parameters()[0].suggest(Arguments()) if offer.declares else None
                texts += [verb] if named is None else [f"{verb} {each.label}" for each in named]
        return [Suggestion(text, text) for text in texts]


@dataclass
class _DiceParameter(Parameter):
    """Two of the dice in hand, as in `D8 D6`."""

    hand: list[int]

    def read(self, text: str, arguments: Arguments) -> list[int]:
        words = [word for word in re.findall(r"d?\d+|[a-z]+", fold(text)) if word != "and"]
        for pair in combinations(self.hand, WATCH_DICE):
            if sorted(map(str, pair)) == sorted(word.removeprefix("d") for word in words):
                return list(pair)
        raise UnknownName(text, tuple(each.text for each in self.suggest(arguments)))

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        texts: Iterable[Syntax] = (
            " ".join(f"D{sides}" for sides in pair) for pair in combinations(self.hand, WATCH_DICE)
        )
        return [Suggestion(text, text) for text in dict.fromkeys(texts)]


class Overwatch(HunterAction):
    """Setting dice aside for a reaction.

    Unless the order says otherwise, the two best dice are kept to attack whoever moves.
    """

    verb = "overwatch"
    defers = True
    aliases = ("watch",)

    def check(self) -> None:
        super().check()
        if self.actor.effect(WATCHING):
            raise Hindered(self.actor.name, "watching")
        if len(dice_left(self.actor)) < WATCH_DICE:
            raise Hindered(self.actor.name, "two-dice")

    def parameters(self) -> Sequence[Parameter]:
        # The unspoken attack is spelled out only for a Hunter who must be told why it is forbidden.
        may_attack = not self.world.forbidder(Hit.verb, self.actor)
        return [
            _ActionParameter(_ACTION, self, optional=may_attack),
            NumberParameter(_WITHIN, range(1, _FURTHEST + 1), keywords=("when within", "if within"), optional=True),
            _DiceParameter(_DICE, dice_left(self.actor), keywords=("spending",), optional=True),
        ]

    def act(self, context: Play, arguments: Arguments) -> None:
        dice, intent = arguments.get(_DICE), arguments.get(_ACTION)
        kept = dice if isinstance(dice, list) else dice_left(self.actor)[:WATCH_DICE]
        plan = intent if isinstance(intent, Intent) else None
        memory = keep_watch(context, self.actor, kept, f"{plan.verb} {plan.words}".strip() if plan else "").memory
        if plan:
            memory[_ACTION] = plan.model_dump(exclude_defaults=True)
        if _WITHIN in arguments:
            memory[_WITHIN] = arguments.number(_WITHIN)


def _opened(world: View, hunter: Piece, intent: Intent) -> HunterAction:
    offer = open_offer(_ACTIONS[intent.verb], world, hunter.controller or "", hunter)
    assert isinstance(offer, HunterAction)
    return offer


def _check_order(offer: HunterAction, intent: Intent) -> None:
    """Refuse a mistaken Overwatch order while its writer is here.

    Range, sight and the like wait for the enemy's move.
    """
    parameters, arguments = offer.parameters(), Arguments()
    texts = split_arguments(offer, parameters, intent)
    for parameter in parameters:
        actual = parameter.actual(arguments) if isinstance(parameter, DependentParameter) else parameter
        value: object = offer.actor  # It stands in for a target that is not known yet.
        if parameter.name == offer.declares:
            value = _declared(offer, parameter, texts)
        elif parameter.name in texts:
            try:
                value = actual.read(unquoted(texts[parameter.name]), arguments)
            except Refusal as refusal:
                if isinstance(refusal, _SLIPS):
                    raise
        arguments = arguments.plus(parameter.name, value)
    offer.check_as_reaction(arguments)


def _declared(offer: HunterAction, parameter: Parameter, texts: Mapping[str, str]) -> object:
    """The spell or the item, which can be left out only if there is no other."""
    choices = parameter.suggest(Arguments())
    if not choices:
        raise NothingToChoose(parameter.name)
    if parameter.name not in texts and len(choices) > 1:
        raise MissingArgument(offer.verb, parameter.name, tuple(each.label for each in choices))
    return parameter.read(texts.get(parameter.name, choices[0].text), Arguments())


def _bound(world: View, hunter: Piece, intent: Intent, enemy: Piece) -> Bound[IncidentState] | None:
    """The action, if it is legal now. What its words leave out is aimed at the enemy, or is the first that fits."""
    with suppress(Refusal):
        offer = _opened(world, hunter, intent)
        parameters, bound = offer.parameters(), Bound(offer, Arguments())
        texts = split_arguments(offer, parameters, intent)
        for parameter in parameters:
            text = texts.get(parameter.name) or offer.aimed_at(enemy, bound.arguments).get(parameter.name)
            tried = [text] if text else [each.text for each in parameter.suggest(bound.arguments)]
            if not tried:
                return None
            bound = first_legal(tried, partial(bound.plus, parameter))
        return bound
    return None


def _reaction(world: View, held: HeldEffect, enemy: Piece) -> tuple[Bound[IncidentState] | None, bool]:
    """What a Hunter could do now, and whether that is worth the dice."""
    hunter, memory, sides = held.piece, held.effect.memory, max(watch_dice(held.piece))
    limit = recalled_count(held.effect, _WITHIN)
    near = not limit or within(distance(hunter, enemy), limit)
    if near and _ACTION in memory:
        intent = Intent.model_validate(memory[_ACTION])
        if bound := _bound(world, hunter, intent, enemy):
            return bound, bound.forecast().caution not in _TOO_RISKY
    if PRONE in hunter.statuses:
        return _bound(world, hunter, intend(Stand.verb), enemy), True
    if near and _ACTION not in memory and (strike := best_strike(world, hunter, enemy, sides)):
        shot = _bound(world, hunter, intend(Hit.verb, weapon=strike.arm.key), enemy)
        return shot, harm_chance(world, strike, sides) >= _WORTH_A_SHOT
    return None, False


@VOCABULARY.step
def interrupt(context: Play, held: HeldEffect, moment: AfterMove) -> None:
    enemy = moment.piece
    if watch_dice(held.piece) and enemy and enemy.position and is_up(enemy) and moment.how in _OWN_MOVES:
        (_hunter_reacts if held.piece.kind == HUNTER else _atrocity_reacts)(context, held, enemy)


def _hunter_reacts(context: Play, held: HeldEffect, enemy: Piece) -> None:
    hunter = held.piece
    if not reaction_dice(context, hunter):
        return
    bound, sensibly = _reaction(context, held, enemy)
    if bound is None or not agrees(context, hunter, OVERWATCH, enemy.name, sensibly=sensibly):
        return
    offer = bound.offer
    assert isinstance(offer, HunterAction)
    set_aside(hunter, [])
    held.effect.memory["spending"] = True
    if offer.verb != Hit.verb:
        context.emit(StanceChanged(piece=hunter.ref, stance="reacts"))
    if not offer.keeps_aim:
        relieve(context, hunter, AIMING)
    offer.act(context, bound.arguments)
    context.end_effect(held, quiet=True)
    # A Lure or a Repellant takes hold at once.
    if enemy.position and context.announce(Urge(piece=enemy, begun=True)).taken:
        forfeit(enemy)


def _atrocity_reacts(context: Play, held: HeldEffect, enemy: Piece) -> None:
    atrocity, dice = held.piece, watch_dice(held.piece)
    if PRONE in atrocity.statuses:
        return
    set_aside(atrocity, [])  # What it does may make a Hunter move again.
    if context.announce(Scheme(piece=atrocity, dice=dice)).taken:
        context.end_effect(held, quiet=True)
    elif strike := first_strike(context, atrocity, [enemy], max(dice)):
        context.end_effect(held, quiet=True)
        attack(context, strike, dice, "overwatch")
    else:
        set_aside(atrocity, dice)
