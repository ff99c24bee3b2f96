"""Interacts at the mission's sites."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from rules.core.context.world import nearest_first
from rules.core.geometry.space import touching
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import Parameter, PieceParameter
from rules.core.offers.rule_offers import RuleOffer
from rules.core.state.pieces import Piece
from rules.nightmares.actions.base import BEST_FIRST, CHEAPEST_FIRST, INTERACT_DICE, HunterAction
from rules.nightmares.actions.payment import DIE, payment
from rules.nightmares.battle import mission
from rules.nightmares.battle.action_dice import BONUS
from rules.nightmares.figures import distance
from rules.nightmares.refusals import NotInContact
from rules.nightmares.state import NEXUS, POINT, PORTAL, TASK, IncidentState, Play


class SiteAction(HunterAction):
    pays_with: ClassVar[tuple[str, ...]] = (BONUS, *BEST_FIRST)
    action: ClassVar[str]
    sites: ClassVar[tuple[str, ...]]

    def parameters(self) -> Sequence[Parameter]:
        sites = nearest_first(self.actor, self.world.on_board(*self.sites))
        return [PieceParameter("target", self.world, self.actor, sites, require=self._is_at), self.die()]

    def _is_at(self, site: Piece, arguments: Arguments) -> None:
        self.check_site(site)
        if not touching(self.actor.body, site.body):
            raise NotInContact(self.actor.name, site.name, distance(self.actor, site))

    @abstractmethod
    def check_site(self, site: Piece) -> None: ...

    def forecast(self, arguments: Arguments) -> Forecast:
        penalty = mission.difficulty(arguments.piece("target"))
        return self.odds(mission.interacting(self.actor, self.action), "interact", arguments, penalty)


class Scan(SiteAction):
    verb = "scan"
    aliases = ("search",)
    action = "search"
    sites = (POINT,)

    def check_site(self, site: Piece) -> None:
        mission.check_search(self.world, self.actor, site)

    def act(self, context: Play, arguments: Arguments) -> None:
        mission.search(context, self.actor, arguments.piece("target"), arguments.word(DIE))


class Extract(SiteAction):
    verb = action = "extract"
    sites = (PORTAL, NEXUS)

    def check_site(self, site: Piece) -> None:
        mission.check_extract(self.world, self.actor, site)

    def act(self, context: Play, arguments: Arguments) -> None:
        mission.extract(context, self.actor, arguments.piece("target"), arguments.word(DIE))


class Close(SiteAction):
    verb = action = "close"
    aliases = ("shut", "seal")
    pays_with = INTERACT_DICE
    sites = (PORTAL, NEXUS)

    def die(self) -> Parameter:
        """The parameter for the die. With no roll to make, the poorest die will do."""
        certain = self.world.has(self.actor, "dominion")
        return payment(self.world, self.actor, INTERACT_DICE[::-1] if certain else INTERACT_DICE)

    def check_site(self, site: Piece) -> None:
        mission.check_close(self.world, self.actor, site)

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(chance=1) if self.world.has(self.actor, "dominion") else super().forecast(arguments)

    def act(self, context: Play, arguments: Arguments) -> None:
        mission.close(context, self.actor, arguments.piece("target"), arguments.word(DIE))


class Work(SiteAction):
    verb = action = "work"
    aliases = ("force", "skill-check")
    sites = (TASK,)

    def check_site(self, site: Piece) -> None:
        mission.check_work(self.world, self.actor, site)

    def act(self, context: Play, arguments: Arguments) -> None:
        mission.work(context, self.actor, arguments.piece("target"), arguments.word(DIE))


class Offered(RuleOffer[IncidentState], HunterAction):
    pays_with = (BONUS, *CHEAPEST_FIRST)

    def parameters(self) -> Sequence[Parameter]:
        return [*super().parameters(), self.die()]

    def act(self, context: Play, arguments: Arguments) -> None:
        self.take(context, arguments)
