"""The workshop, as the engine sees it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from rules.core.content.entries import Content
from rules.core.game.definition import Game, Seating, Task
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.binding import Bound, bind
from rules.core.offers.intent import Arguments, Intent, intend
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.state.game_state import Options, Outcome
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.legality import has_room, problems
from rules.frostgrave.home.ranks import has_vacancy
from rules.frostgrave.magic.purposes import purpose_of
from rules.frostgrave.postgame import (
    captains,
    entered_results,
    levels,
    mutating,
    out_of_game,
    rerolls,
    sequence,
    shop,
    succession,
    survival,
    treasure,
)
from rules.frostgrave.postgame.events import LeftToOwner
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.rosters.catalogue import playable, recruit, spells_of
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.naming import described, give_names, is_nameless
from rules.frostgrave.rosters.options import CampaignOptions
from rules.frostgrave.rosters.warband import MOST_SOLDIERS, Item, Warband
from rules.frostgrave.sitting.change import Choice, WarbandChanged, schools_wanted, update_summary
from rules.frostgrave.sitting.state import HIRING, SCHOOL, SPELLS, SittingPlay, SittingView, WorkshopState, on_offer
from rules.frostgrave.workshop import building, sensible

BUILT = "built"

_FAVOURITES = ("treasure-hunter", "archer", "knight", "infantryman", "thief", "thug")
_SPELL_BUTTONS = 15


def best_spells(warband: Warband, schools: Sequence[str], content: Content) -> list[str]:
    """The spells that could be learnt, the most useful first.

    A spell that needs a particular target is rarely as good as it is when it has one.
    """
    spells = [spell.id for school in schools for spell in spells_of(content, school) if spell.id not in warband.spells]
    worths = {}
    for spell in spells:
        tactic, worth = purpose_of(content, spell)
        worths[spell] = worth / (3 if content.profile(spell, SpellProfile).only or tactic == "speed" else 1)
    return sorted(spells, key=lambda spell: -worths[spell] * (21 - warband.casting_number(spell, content)))


def _outcome(view: SittingView, ending: str) -> Outcome:
    state = view.state
    rosters = {} if state.phase == SCHOOL else {state.seats[0]: state.warband.model_dump(mode="json")}
    return Outcome(ending=ending, rosters=rosters, ledger=tuple(state.ledger))


class Fill(building.Recruiting):
    """Make whichever choices are left: spells, an apprentice, and soldiers up to eight."""

    verb = "fill"

    def check(self) -> None:
        super().check()
        if self.state.phase == HIRING and next(self._recruits(self.warband), None) is None:
            raise WarbandFault("full")

    def change(self, warband: Warband, arguments: Arguments) -> str:
        content = self.world.content
        while warband.choosing_spells and (schools := schools_wanted(warband, content, self.state.options)):
            warband.spells[best_spells(warband, schools, content)[0]] = 0
        hired = [building.hire(warband, kind, content).name for kind in self._recruits(warband)]
        return "; ".join(described(warband, name, content) for name in hired) or "spells"

    def _recruits(self, warband: Warband) -> Iterator[str]:
        """The profiles to hire. Each is hired before the next is chosen. Thugs make up the numbers."""
        content = self.world.content
        for kind in ("apprentice", *_FAVOURITES, *_FAVOURITES[-2:], *_FAVOURITES[-1:] * MOST_SOLDIERS):
            vacant = has_vacancy(Household(warband, content))
            if (
                (not building.awaits_apprentice(warband) if kind == "apprentice" else vacant)
                and building.hiring_fee(warband, kind, content) <= max(0, warband.gold)
                and has_room(warband, recruit(content[kind], warband.members), content)
            ):
                yield kind


class Finish(Choice):
    verb = "done"

    def check(self) -> None:
        super().check()
        if self.state.mutations_due:
            raise WarbandFault("mutation-owed")
        for fault in problems(self.state.warband, self.world.content):
            raise fault

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        warband, content = self.warband, context.content
        if not warband.games and warband.wizard.name == content[warband.wizard.profile].name:
            give_names(warband, [warband.wizard], content)
            context.emit(
                WarbandChanged(verb=building.NameTheRest.verb, what=described(warband, warband.wizard.name, content))
            )
        context.finish(_outcome(context, BUILT))


class Workshop(Game[WorkshopState]):
    id = "frostgrave/workshop"
    title = text_key("frostgrave.workshop-title")
    state_type = WorkshopState
    options_type = CampaignOptions
    verbs = (
        building.ChooseSchool,
        building.Learn,
        out_of_game.CastAfterwards,
        out_of_game.UseAfterwards,
        survival.Treat,
        rerolls.RerollSurvival,
        rerolls.AdjustSurvival,
        succession.Promote,
        succession.Restart,
        levels.Study,
        levels.Improve,
        levels.Hone,
        treasure.Open,
        treasure.Keep,
        treasure.Reroll,
        entered_results.Count,
        entered_results.Down,
        entered_results.Spent,
        entered_results.Made,
        entered_results.Enchanted,
        entered_results.Discard,
        sequence.Next,
        shop.Give,
        shop.Buy,
        shop.Sell,
        treasure.Browse,
        building.Hire,
        Fill,
        building.Equip,
        building.Rename,
        building.NameTheRest,
        building.Forget,
        building.Dismiss,
        building.Unequip,
        survival.Salve,
        shop.ChooseBase,
        shop.Build,
        shop.LeaveAtHome,
        captains.Train,
        mutating.Mutate,
        succession.Veteran,
        entered_results.Record,
        sequence.Settle,
        Finish,
    )

    def seating(self, options: Options) -> Seating:
        return Seating(1, 1)

    def setup(self, context: SittingPlay, entrants: Sequence[Entrant]) -> None:
        if roster := entrants[0].roster:
            context.state.warband = Warband.model_validate(roster)
            update_summary(context)
        else:
            warband = context.state.warband
            warband.name = context.content.word("frostgrave.new-warband")
            warband.wizard.name, warband.wizard.items = context.content[warband.wizard.profile].name, [Item(id="staff")]
            context.state.phase = SCHOOL

    def actors(self, world: SittingView, seat: SeatId) -> Sequence[Actor]:
        return [None]

    def next_task(self, world: SittingView) -> Task[WorkshopState] | None:
        if step := sequence.next_step(world):
            return step
        return Task(self._carry_on) if world.state.automatic else None

    def choose(self, world: SittingView, seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        if world.state.phase == SCHOOL:
            return intend("school", school=rng.choice(playable(world.content, "school")).id)
        best = self._best(world)
        return best.intent if best else intend("done")

    def likely(self, world: SittingView, seat: SeatId) -> Sequence[Intent]:
        state, content = world.state, world.content
        if state.phase == SCHOOL:
            return [intend("school", school=school.id) for school in playable(content, "school")]
        if state.phase == SPELLS:
            spells = best_spells(state.warband, state.wanted, content)[:_SPELL_BUTTONS]
            return [*(intend("learn", spell=spell) for spell in spells), intend("fill")]
        first = [self.choose(world, seat, [None], Random(0)), *sensible.alternatives(world)]
        if state.phase != HIRING:
            return first
        first += [intend("veteran", level=state.options.starting_level)]
        first += [intend("name-the-rest")] * any(is_nameless(each, content) for each in state.warband.members[1:])
        kinds = ("apprentice", "captain", *(entry.id for entry in on_offer(world, "soldier")))
        crowded = len(state.warband.soldiers) >= MOST_SOLDIERS and not state.warband.games
        dismissals = [intend("dismiss", member=soldier.name) for soldier in state.warband.soldiers if crowded]
        return [*first, *(intend("hire", soldier=kind) for kind in kinds), *dismissals]

    def _best(self, world: SittingView) -> Bound[WorkshopState] | None:
        for intent in sensible.preferred_actions(world):
            with suppress(Refusal):
                return bind(self, world, world.state.seats[0], intent)
        return None

    def _carry_on(self, play: SittingPlay) -> None:
        best = self._best(play)
        if best is None:
            play.state.automatic = False
        elif choice := best.offer.irreversible(best.arguments):
            play.state.automatic = False
            play.emit(LeftToOwner(choice=choice))
        else:
            best.offer.perform(play, best.arguments)

    def casualties(self, world: SittingView) -> Sequence[str]:
        warband = world.state.warband
        unburied = [*warband.members[: warband.interlude.wizard_dead], *warband.fallen]
        return [*(member.name for member in unburied), *world.state.buried]

    def outcome(self, world: SittingView, ending: str) -> Outcome:
        return _outcome(world, ending)


WORKSHOP = Workshop()
