"""The sitting in which one squad is built, mended and improved."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from rules.core.context.world import World
from rules.core.game.definition import Game, Seating, Task
from rules.core.model.base import SeatId
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments, Intent, intend
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.offer import DONE
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.state.game_state import Options, Outcome
from rules.ghost_front.moments import VOCABULARY
from rules.ghost_front.profiles import Kind
from rules.ghost_front.rosters.rules import SQUADS
from rules.ghost_front.rosters.squad import Squad
from rules.ghost_front.workshop import building, spending
from rules.ghost_front.workshop.sitting import Sitting, SittingState, SquadOffer

READY = "squad-ready"

_BUTTONS = {building.Fill.verb: 1, spending.Treat.verb: 4, spending.Rest.verb: 4, building.Recruit.verb: 10}
"""The offers that need no menu, most pressing first, with how many buttons each may have."""


class Finish(SquadOffer):
    verb = DONE
    aliases = ("finish", "save")

    def check(self) -> None:
        for problem in SQUADS.problems(self.squad, self.world.content):
            raise problem

    def perform(self, context: Sitting, arguments: Arguments) -> None:
        context.finish(WORKSHOP.outcome(context, READY))


class SquadWorkshop(Game[SittingState]):
    id = "ghost-front/workshop"
    title = text_key("ghost-front.workshop-title")
    state_type = SittingState
    vocabulary = VOCABULARY
    verbs = (
        building.ChooseFaction,
        building.Recruit,
        building.Fill,
        building.ChooseWeapon,
        building.ChooseTool,
        building.Rename,
        building.Transfer,
        building.Dismiss,
        spending.Treat,
        spending.Rest,
        spending.Attune,
        spending.Extend,
        spending.Build,
        Finish,
    )

    def seating(self, options: Options) -> Seating:
        return Seating(1, 1)

    def setup(self, context: Sitting, entrants: Sequence[Entrant]) -> None:
        if roster := entrants[0].roster:
            context.state.squad = Squad.model_validate(roster)
        else:
            context.state.squad.name = context.content.word("ghost-front.new-squad")
            context.state.squad.faction = context.content.of_kind(Kind.FACTION)[0].id

    def actors(self, world: World[SittingState], seat: SeatId) -> Sequence[Actor]:
        return [None]

    def next_task(self, world: World[SittingState]) -> Task[SittingState] | None:
        return None

    def choose(self, world: World[SittingState], seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        return next(self._pressing(world, seat), intend(DONE))

    def likely(self, world: World[SittingState], seat: SeatId) -> Sequence[Intent]:
        return [*self._pressing(world, seat), intend(DONE)]

    def outcome(self, world: World[SittingState], ending: str) -> Outcome:
        state = world.state
        rosters = {state.seats[0]: state.squad.model_dump(mode="json")}
        return Outcome(ending=ending, rosters=rosters, ledger=tuple(state.ledger))

    def _pressing(self, world: World[SittingState], seat: SeatId) -> Iterator[Intent]:
        offers = {offer.verb: offer for offer in open_offers(self, world, seat)}
        for verb, most in _BUTTONS.items():
            if verb in offers:
                yield from (bound.intent for bound in islice(completions(offers[verb]), most))


WORKSHOP = SquadWorkshop()
