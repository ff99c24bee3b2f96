"""Drinking potions, handing them over, and using magic items."""

from collections.abc import Sequence

from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.base import Action
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import check_free, check_range
from rules.frostgrave.battle.items import NOCKED, use_item
from rules.frostgrave.events import ItemUsed
from rules.frostgrave.figures import PACK, counted, figures
from rules.frostgrave.magic.aim_parameters import aim_parameters
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.casting import target_name
from rules.frostgrave.magic.foresight import Shooting, confirm_all_targets, friends_at_risk
from rules.frostgrave.magic.purposes import HOSTILE, nodes_of
from rules.frostgrave.moments import Invoked
from rules.frostgrave.profiles import ItemProfile
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Play, View

_USED = f"on {Invoked.name}"
_SPENT = ("spell", "potion", "trap")
"""An effect of one of these is what was left when it did its work."""


def usable(view: View, piece: Piece) -> dict[str, str]:
    """The potions, items and abilities that a figure could use in a game, with their names."""
    potions = [view.content[each] for each in counted(piece, PACK) if each in view.content]
    borne = [held for held in view.effects_on(piece) if _USED in held.entry.clauses and held.entry.kind not in _SPENT]
    items = [
        held.entry for held in borne if held.entry.id in view.content and not (held.exhausted or view.is_asleep(held))
    ]
    return {entry.id: entry.name for entry in (*potions, *items) if _USED in entry.clauses}


class Use(Action):
    """Using a potion, an item or an ability.

    Drinking may be done in place of a move. What is thrown or worked may not, and a few things take no action.
    """

    verb = "use"
    aliases = ("drink", "throw")
    deed = False

    def check(self) -> None:
        if not usable(self.world, self.actor):
            raise Unable(self.actor.name, "no-items")
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        return [
            ChoiceParameter("item", usable(self.world, self.actor), require=self._check),
            *aim_parameters(self._aiming),
        ]

    def forecast(self, arguments: Arguments) -> Forecast:
        friends = friends_at_risk(self.world, self._aiming(arguments).invocation(arguments))
        return Forecast(caution="friends" if friends else None, endangers=friends)

    def act(self, play: Play, arguments: Arguments) -> bool:
        aiming = self._aiming(arguments)
        invocation, profile = aiming.invocation(arguments), aiming.as_item
        if not confirm_all_targets(play, invocation):
            return False
        activation.progress(play, self.actor).deeds += profile.deed
        use_item(play, invocation, target_name(play, invocation))
        return not profile.free

    def _aiming(self, arguments: Arguments) -> Aiming:
        return Aiming(self.world, self.actor, self.world.content[arguments.word("item")])

    def _check(self, item: str, arguments: Arguments) -> None:
        aiming = self._aiming(arguments.plus("item", item))
        profile = aiming.as_item
        if profile.ammunition and NOCKED in self.actor.statuses:
            raise Unable(self.actor.name, "nocked")
        attacks = any(isinstance(node, Shooting) for node in nodes_of(self.world.content, item))
        if (attacks or profile.tactic in HOSTILE) and (held := self.world.forbidder("hit", self.actor)):
            raise Unable(self.actor.name, "no-attacks", held.name)
        if profile.deed:
            activation.check_action(self.world, self.actor, deed=True)
        if profile.deed and not profile.in_combat:
            check_free(self.world, self.actor)
        aiming.check_user()


class Give(Action):
    """An apothecary hands a potion to a friend, who drinks it at once."""

    verb = "give"

    def check(self) -> None:
        if not self.world.has(self.actor, "give") or not self._potions():
            raise Unable(self.actor.name, "no-potion-to-give")
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        friends = [piece for piece in figures(self.world) if self.actor.is_ally_of(piece)]
        return [
            ChoiceParameter("item", self._potions(), automatic=True),
            PieceParameter("target", self.world, self.actor, friends, keywords=("to",), require=self._check),
        ]

    def act(self, play: Play, arguments: Arguments) -> bool:
        potion, friend = arguments.word("item"), arguments.piece("target")
        self.actor.counters[PACK + potion] -= 1
        play.emit(ItemUsed(piece=self.actor.ref, item=play.content[potion].name, target=friend.name, at=friend.ref))
        play.invoke(potion, Invoked(piece=friend, entry=potion))
        return True

    def _potions(self) -> dict[str, str]:
        """The potions that can be handed over: only those that are simply drunk."""
        content, held = self.world.content, counted(self.actor, PACK)
        potions = {key: name for key, name in usable(self.world, self.actor).items() if key in held}
        profiles = {key: content.profile(key, ItemProfile) for key in potions}
        return {key: name for key, name in potions.items() if profiles[key].target == profiles[key].to == "nothing"}

    def _check(self, friend: Piece, arguments: Arguments) -> None:
        check_range(self.actor.body, friend.body, 1, friend.name)
        check_free(self.world, friend)
        Aiming(self.world, friend, self.world.content[arguments.word("item")]).check_user()
