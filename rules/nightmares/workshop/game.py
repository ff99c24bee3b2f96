"""The workshop as a small game of its own."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from rules.core.game.definition import Game, Seating, Task
from rules.core.model.base import SeatId
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments, Intent, intend
from rules.core.offers.offer import DONE, Offer
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.state.game_state import Options, Outcome
from rules.nightmares.moments import VOCABULARY
from rules.nightmares.postgame.spending import PurchaseOrder, sensible_orders
from rules.nightmares.refusals import CrewFault
from rules.nightmares.rosters.rules import CREWS
from rules.nightmares.state import Crew
from rules.nightmares.workshop import aftermath, building
from rules.nightmares.workshop.state import SittingPlay, SittingState, SittingView

_REMEDIES = ("revive", "replace")
_PURCHASES_SHOWN = 4


def _outcome(world: SittingPlay, ending: str) -> Outcome:
    state = world.state
    rosters = {state.seats[0]: state.crew.model_dump(mode="json")}
    return Outcome(ending=ending, rosters=rosters, ledger=tuple(state.ledger))


def _buying(order: PurchaseOrder) -> Intent:
    return intend(order.entry.kind, hunter=order.hunter.name, purchase="+".join((order.entry.id, *order.choices)))


class Finish(Offer[SittingState]):
    verb = DONE
    needs_actor = False

    def check(self) -> None:
        for hunter in self.state.crew.hunters:
            if hunter.fallen:
                raise CrewFault(hunter.name, "fallen")

    def perform(self, context: SittingView, arguments: Arguments) -> None:
        context.finish(_outcome(context, "ready"))


class Workshop(Game[SittingState]):
    id = "nightmares/workshop"
    title = text_key("nightmares.workshop-title")
    state_type = SittingState
    vocabulary = VOCABULARY
    verbs = (
        aftermath.BringBack,
        aftermath.Replace,
        aftermath.Advance,
        aftermath.Upgrade,
        aftermath.BuyFavor,
        aftermath.Cure,
        building.ChooseClass,
        building.ChooseDice,
        building.ChooseSpeciality,
        building.ChooseAbility,
        building.ChooseSkill,
        building.ChooseConnection,
        building.ChooseFavor,
        building.Equip,
        building.Unequip,
        building.Prepare,
        building.Rename,
        Finish,
    )
    rosters = CREWS

    def seating(self, options: Options) -> Seating:
        return Seating(1, 1)

    def setup(self, context: SittingView, entrants: Sequence[Entrant]) -> None:
        """Open the sitting. A new crew starts as the ready one, to be reshaped. A short one is made up from it."""
        roster, ready = entrants[0].roster, CREWS.ready(context.content)[0]
        crew = Crew.model_validate(roster) if roster else ready
        spare = [hunter for hunter in ready.hunters if hunter.name not in CREWS.members(crew)]
        crew.hunters += spare[: max(0, len(ready.hunters) - len(crew.hunters))]
        context.state.crew, context.state.phase = crew, "sitting"

    def actors(self, world: SittingPlay, seat: SeatId) -> Sequence[Actor]:
        return [None] if seat in world.state.seats else []

    def next_task(self, world: SittingPlay) -> Task[SittingState] | None:
        return None

    def choose(self, world: SittingPlay, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        crew = world.state.crew
        for hunter in crew.hunters:
            if hunter.fallen:
                advanced = hunter.perks or hunter.honed or len(hunter.skills) > 1
                return intend("revive" if advanced and not hunter.scars else "replace", hunter=hunter.name)
            if aftermath.CURSED in hunter.scars and crew.arcana >= aftermath.CURE_COST:
                return intend("cure", hunter=hunter.name)
        if order := next(sensible_orders(world.content, crew), None):
            return _buying(order)
        return intend(DONE)

    def likely(self, world: SittingPlay, seat: SeatId) -> Sequence[Intent]:
        """The buttons for what an Incident has left to settle. Building and kit have too many choices for buttons."""
        crew = world.state.crew
        fallen = [intend(verb, hunter=each.name) for each in crew.hunters if each.fallen for verb in _REMEDIES]
        bought = map(_buying, islice(sensible_orders(world.content, crew), _PURCHASES_SHOWN))
        return [self.choose(world, seat, [None], Random(0)), *fallen, *bought, intend(DONE)]

    def casualties(self, world: SittingPlay) -> Sequence[str]:
        return [hunter.name for hunter in world.state.crew.hunters if hunter.fallen]

    def outcome(self, world: SittingPlay, ending: str) -> Outcome:
        return _outcome(world, ending)


WORKSHOP = Workshop()
