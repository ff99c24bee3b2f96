"""Casting and cancelling spells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.core.geometry.space import Body, gap
from rules.core.model.text_keys import text_key
from rules.core.offers.binding import Bound, complete
from rules.core.offers.intent import Arguments, Intent
from rules.core.offers.keywords import split_arguments
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import ChoiceParameter, NumberParameter, Parameter, Suggestion
from rules.frostgrave.actions.base import Action
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import check_free, opponents
from rules.frostgrave.battle.repair import tidy_activations
from rules.frostgrave.battle.rolls import chance_of
from rules.frostgrave.figures import SCROLL, SPELL, counted, is_caster
from rules.frostgrave.magic.aim_parameters import aim_parameters, label_of
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.casting import cast, casting_bonus
from rules.frostgrave.magic.castings import cancel, live_effects
from rules.frostgrave.magic.foresight import confirm_all_targets, friends_at_risk, may_stray
from rules.frostgrave.magic.purposes import purpose_of
from rules.frostgrave.magic.scrolls import FROM_SCROLL
from rules.frostgrave.moments import Invoked
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.refusals import Unable
from rules.frostgrave.rosters.catalogue import spell_name
from rules.frostgrave.state import BattleState, Play

_HIGH_ROLLS = range(15, 31)


@dataclass
class _SecondAim(Parameter):
    """A parameter for all the choices for a spell's second casting, written as they are for the first."""

    offer: Offer[BattleState]
    aiming: Callable[[Arguments], Aiming]

    def read(self, text: str, arguments: Arguments) -> Arguments:
        aims, start = aim_parameters(self.aiming), Bound(self.offer, Arguments(spell=arguments["spell"]))
        return complete(
            start, aims, split_arguments(self.offer, aims, Intent(verb=self.offer.verb, words=text))
        ).arguments

    def suggest(self, arguments: Arguments) -> Sequence[Suggestion]:
        return aim_parameters(self.aiming)[0].suggest(arguments)


class Cast(Action):
    verb = "cast"
    deed = False
    """Settled spell by spell, since one may replace the move."""
    fuzz_weight = 20

    def check(self) -> None:
        if not self._spells():
            raise Unable(self.actor.name, "no-spells")
        super().check()
        if not activation.has_deed(self.world, self.actor):
            activation.check_action(self.world, self.actor, deed=all(map(self._is_deed, self._entries())))
        if opponents(self.world, self.actor) and not any(self._profile(each).in_combat for each in self._entries()):
            check_free(self.world, self.actor)

    def parameters(self) -> Sequence[Parameter]:
        echo = [_SecondAim("again", self, self._aiming, optional=True)] if self.world.has(self.actor, "echo") else []
        return [
            ChoiceParameter("spell", self._spells(), require=self._check_spell),
            *aim_parameters(self._aiming),
            *echo,
            NumberParameter("reaching", _HIGH_ROLLS, keywords=("reaching",), optional=True),
        ]

    def forecast(self, arguments: Arguments) -> Forecast:
        invocation = self._aiming(arguments).invocation(arguments)
        target = invocation.other.body if invocation.other else Body(invocation.spot)
        distance = gap(self.actor.body, target) or None
        tactic = purpose_of(self.world.content, invocation.entry).tactic
        risky = tactic == "harm" and invocation.other and opponents(self.world, invocation.other)
        caution = "into-combat" if risky and may_stray(self.world, self.world.content[invocation.entry]) else None
        friends = friends_at_risk(self.world, invocation)
        caution = caution or ("friends" if friends else None)
        if arguments.word("spell").startswith(FROM_SCROLL):
            return Forecast(distance=distance, chance=1, caution=caution, endangers=friends)
        bonus, needed = casting_bonus(self.world, invocation), counted(self.actor, SPELL)[invocation.entry]
        chance = chance_of(needed, bonus.bonus)
        chance = 1 - (1 - chance) ** 2 if self.world.has(self.actor, "two-dice") else chance
        outcomes = ((text_key("frostgrave.odds-cast"), chance), (text_key("frostgrave.odds-fail"), 1 - chance))
        return Forecast(
            distance=distance, chance=chance, roll=bonus, outcomes=outcomes, caution=caution, endangers=friends
        )

    def act(self, play: Play, arguments: Arguments) -> bool:
        aiming, again = self._aiming(arguments), arguments.get("again")
        first = aiming.invocation(arguments)
        second = aiming.invocation(again if isinstance(again, Arguments) else arguments)
        echoes = play.has(self.actor, "echo") and not arguments.word("spell").startswith(FROM_SCROLL)
        deed = self._is_deed(first.entry)
        tried = self._attempt(play, first, arguments)
        if tried and echoes and self._still_possible(aiming, second):
            self._attempt(play, second, arguments)
        activation.progress(play, self.actor).deeds += tried and deed
        return tried

    def _is_deed(self, spell: str) -> bool:
        return not self._profile(spell).replaces_move

    def _profile(self, spell: str) -> SpellProfile:
        return Aiming(self.world, self.actor, self.world.content[spell]).as_spell

    def _attempt(self, play: Play, invocation: Invoked, arguments: Arguments) -> bool:
        if not confirm_all_targets(play, invocation, invocation.entry):
            return False
        invocation.wanted = arguments.number("reaching") if "reaching" in arguments else 0
        cast(play, invocation, from_scroll=arguments.word("spell").startswith(FROM_SCROLL))
        return True

    def _still_possible(self, aiming: Aiming, invocation: Invoked) -> bool:
        """Whether the second casting can still be made.

        The first of two castings may have removed a figure, or done all that the spell can.
        """
        if not all(each.position for each in (self.actor, invocation.other, invocation.partner) if each):
            return False
        try:
            aiming.check_user()
        except Unable:
            return False
        wall = invocation.choice if aiming.profile.target == "structure" else None
        return wall is None or any(each.id == wall for each in self.world.board.terrain)

    def _spells(self) -> dict[str, str]:
        content = self.world.content
        known = [each for each in counted(self.actor, SPELL) if each in content]
        scrolls = [each for each in counted(self.actor, SCROLL) if each in content and is_caster(self.actor)]
        return {each: content[each].name for each in known} | {
            FROM_SCROLL + each: spell_name(content, each, scroll=True) for each in scrolls
        }

    def _entries(self) -> list[str]:
        return [spell.removeprefix(FROM_SCROLL) for spell in self._spells()]

    def _aiming(self, arguments: Arguments) -> Aiming:
        return Aiming(self.world, self.actor, self.world.content[arguments.word("spell").removeprefix(FROM_SCROLL)])

    def _check_spell(self, spell: str, arguments: Arguments) -> None:
        aiming = self._aiming(arguments.plus("spell", spell))
        profile = aiming.as_spell
        if not profile.in_game:
            raise Unable(self.actor.name, "out-of-game", aiming.entry.name)
        activation.check_action(self.world, self.actor, deed=not profile.replaces_move)
        if not profile.in_combat:
            check_free(self.world, self.actor)
        aiming.check_not_barred()
        aiming.check_user()


class Cancel(Offer[BattleState]):
    """A spellcaster ends a spell of its own. Only a few take an action to end."""

    verb = "cancel"
    button = False
    aliases = ("dismiss",)

    def check(self) -> None:
        if not self._castings():
            raise Unable(self.actor.name, "nothing-to-cancel")

    def parameters(self) -> Sequence[Parameter]:
        labels = {key: label for key, (label, _) in self._castings().items()}
        return [ChoiceParameter("spell", labels, require=self._check)]

    def perform(self, context: Play, arguments: Arguments) -> None:
        key = arguments.word("spell")
        if not self._castings()[key][1]:
            cancel(context, key)
        elif activation.begin(context, self.actor):
            cancel(context, key)
            activation.spend(context, self.actor, deed=True)
        tidy_activations(context)

    def _check(self, key: str, _: Arguments) -> None:
        if self._castings()[key][1]:
            activation.check_action(self.world, self.actor, deed=True)

    def _castings(self) -> dict[str, tuple[str, bool]]:
        """The castings that the actor may cancel, each with its label and whether ending it takes an action."""
        own = [
            held
            for held in live_effects(self.world)
            if held.effect.source == self.actor.id and "key" in held.effect.memory
        ]
        profiles = [(held, self.world.content.profile(held.entry.id, SpellProfile)) for held in own]
        return {
            str(held.effect.memory["key"]): (label_of(held.entry, held.bearer), profile.cancel_takes_action)
            for held, profile in profiles
            if profile.cancellable or profile.cancel_takes_action
        }
