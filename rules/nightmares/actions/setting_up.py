"""The crew's choices before the first turn."""

from collections.abc import Sequence

from rules.core.geometry.place_refusals import NoRoomAtPlace
from rules.core.geometry.space import Position, within
from rules.core.model.text_keys import TextKey, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import ChoiceParameter, Parameter, Suggestion
from rules.core.offers.place_parameters import SpotParameter
from rules.nightmares.battle.movement import mover_for, shift
from rules.nightmares.profiles import ATTRIBUTES, Attribute
from rules.nightmares.refusals import Hindered, ShortOf, Unsuitable, WrongPhase
from rules.nightmares.setup.deployment import EDGES, deploy_at, depth_from
from rules.nightmares.setup.narrative import (
    NETWORK_FAVORS,
    call_network,
    network_favors,
    open_challenges,
    tackle,
    winning_chance,
)
from rules.nightmares.state import IncidentState, Phase, Play

METHODS: dict[Attribute, TextKey] = dict(
    zip(
        ATTRIBUTES,
        (text_key("nightmares.physical"), text_key("nightmares.reason"), text_key("nightmares.charm")),
        strict=True,
    )
)


class _Method(ChoiceParameter):
    """A parameter for a Challenge's method, named by the approach that players were shown, not by its attribute."""

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        name = super().describe(text, value, arguments).label
        return Suggestion(name, name)


class Tackle(Offer[IncidentState]):
    verb = "challenge"
    aliases = ("tackle",)
    needs_actor = False

    def check(self) -> None:
        if self.state.phase != Phase.SCENE:
            raise WrongPhase(self.state.phase)

    def parameters(self) -> Sequence[Parameter]:
        likeliest = sorted(open_challenges(self.world), key=lambda each: -winning_chance(self.world, each))
        return [_Method("method", {str(each): self.world.content.worded(METHODS[each]) for each in likeliest})]

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(chance=float(winning_chance(self.world, _attribute(arguments))))

    def perform(self, context: Play, arguments: Arguments) -> None:
        tackle(context, _attribute(arguments))


class Network(Tackle):
    verb = "network"
    aliases = ("homeless-network",)

    def check(self) -> None:
        super().check()
        if not self.state.options.homeless_network or self.state.crew.case.network_used:
            raise Unsuitable(text_key("nightmares.homeless-network"), "network")
        if (owed := len(network_favors(self.world))) < NETWORK_FAVORS:
            raise ShortOf(text_key("nightmares.network-favors"), owed, NETWORK_FAVORS)

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(chance=1)

    def perform(self, context: Play, arguments: Arguments) -> None:
        call_network(context, _attribute(arguments))


def _attribute(arguments: Arguments) -> Attribute:
    return next(each for each in ATTRIBUTES if each == arguments["method"])


class Deploy(Offer[IncidentState]):
    verb = "deploy"
    needs_actor = False

    def check(self) -> None:
        if self.state.phase != Phase.DEPLOY:
            raise WrongPhase(self.state.phase)

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("edge", {edge: edge for edge in EDGES})]

    def perform(self, context: Play, arguments: Arguments) -> None:
        deploy_at(context, arguments.word("edge"))


class Place(Offer[IncidentState]):
    """Repositioning a Hunter at the start.

    With the Advantage, a Hunter may start anywhere within a Move of the edge, until somebody acts.
    """

    verb = "place"
    deploys = True

    def check(self) -> None:
        if self.state.edge is None:
            raise Hindered(self.actor.name, "deployed")

    def parameters(self) -> Sequence[Parameter]:
        return [SpotParameter("at", self.world, self.actor, require=self._in_zone)]

    def _in_zone(self, place: Position, arguments: Arguments) -> None:
        square, depth = (
            self.world.board.square_name(place.point),
            depth_from(self.world, self.state.edge or "", place.point),
        )
        if place.z or not within(depth - self.actor.radius, self.world.stat(self.actor, "move")):
            raise Unsuitable(square, "zone")
        if not mover_for(self.world, self.actor).can_stand(place):
            raise NoRoomAtPlace(square)

    def perform(self, context: Play, arguments: Arguments) -> None:
        shift(context, self.actor, arguments.position("at"), "deploy")
        self.actor.last_move = None
