"""Special Actions. A hunter takes one, and it ends the activation."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from rules.core.effects.moments import ActivationEnd
from rules.core.geometry.space import touching
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.binding import open_offer
from rules.core.offers.intent import Arguments
from rules.core.offers.listing import completions
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.core.offers.rule_offers import RuleOffer, offered_verbs
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.ghost_front import figures, refusals
from rules.ghost_front.actions.base import ActivationOffer
from rules.ghost_front.battle import duels, rolls, shooting, trapping
from rules.ghost_front.battle.contacts import scan, scan_roll
from rules.ghost_front.battle.locks import LOCK_RANGE, counted, locks_of, locks_on, wanted
from rules.ghost_front.battle.mental_health import RECOVERY, patients, restore
from rules.ghost_front.battle.sight import require_range, require_sight
from rules.ghost_front.figures import ADJACENT, ENTITY, comrades, contacts, distance, entities, rivals, weapons
from rules.ghost_front.moments import ToolUsed
from rules.ghost_front.profiles import Rating, Slot
from rules.ghost_front.state import FrontState, Mission, Play

_TRAP_OUTCOMES = {
    "captured": text_key("ghost-front.odds-captured"),
    "panicked": text_key("ghost-front.odds-panicked"),
    "enraged": text_key("ghost-front.odds-enraged"),
}


class Special(ActivationOffer):
    calm: ClassVar[bool] = False
    """It may follow Hold Breath."""

    def check(self) -> None:
        if self.turn.move_only or self.turn.special_spent:
            raise refusals.MayOnlyMove(self.actor.name)
        if self.turn.holding_breath and not self.calm:
            raise refusals.BreathHeld(self.actor.name)

    @abstractmethod
    def resolve(self, play: Play, arguments: Arguments) -> None: ...

    def act(self, play: Play, arguments: Arguments) -> None:
        turn = play.state.turn_for(self.actor)
        turn.movement_spent = turn.special_spent = turn.acted = True
        self.resolve(play, arguments)

    def has_more_to_do(self) -> bool:
        return not self.turn.movement_spent or has_special(self.world, self.seat, self.actor)

    def require_skill(self) -> None:
        if not figures.can(self.world, self.actor, self.verb):
            raise refusals.LacksSkill(self.actor.name, self.verb)

    def require_entities(self) -> None:
        if not entities(self.world):
            raise refusals.NoEntityYet


class Trap(Special):
    verb = "trap"
    aliases = ("capture",)

    def check(self) -> None:
        super().check()
        self.require_entities()

    def parameters(self) -> Sequence[Parameter]:
        return [self.target(entities(self.world), self._require)]

    def _require(self, entity: Piece) -> None:
        side = self.actor.team
        if missing := wanted(self.world, entity, side):
            raise refusals.NotAtThreshold(entity.name, counted(self.world, entity, side), missing)
        if not trapping.has_a_try(self.world, entity, side):
            raise refusals.TrapAlreadyTried(entity.name)
        require_range(self.actor, entity, LOCK_RANGE)
        require_sight(self.world, self.actor, entity)

    def forecast(self, arguments: Arguments) -> Forecast:
        entity = arguments.piece("target")
        roll = trapping.ready_trap(self.world, self.actor, entity)
        chances = trapping.trap_chances(self.world, roll)
        outcomes = tuple((_TRAP_OUTCOMES[result], float(chance)) for result, chance in chances.items())
        forecast = rolls.forecast(self.world, roll, distance(self.actor, entity), self.caution())
        return forecast.model_copy(update={"outcomes": outcomes})

    def resolve(self, play: Play, arguments: Arguments) -> None:
        trapping.spring_trap(play, self.actor, arguments.piece("target"))


class Hit(Special):
    verb = "hit"
    aliases = ("shoot", "fire", "attack", "lock", "brawl")

    def check(self) -> None:
        super().check()
        if not rivals(self.world, self.actor):
            self.require_entities()

    def parameters(self) -> Sequence[Parameter]:
        targets = [*entities(self.world), *rivals(self.world, self.actor)]
        weapon = ChoiceParameter(
            "weapon", self._weapons, keywords=("with", "using"), require=self._require_weapon, automatic=True
        )
        return [self.target(targets, self._require_exposed), weapon]

    def _weapons(self, arguments: Arguments) -> dict[str, str]:
        arms = shooting.best_weapons(self.world, self.actor, arguments.piece("target"))
        return {slot: weapon.name for slot, weapon in arms.items()}

    def _require_weapon(self, slot: str, arguments: Arguments) -> None:
        shooting.require_ready(self.world, self.actor, Slot(slot))
        shooting.require_shot(self.world, self.actor, arguments.piece("target"), Slot(slot))

    def _require_exposed(self, target: Piece) -> None:
        """Refuse an overlooked hunter as a target, unless there is no other."""
        if target.kind == ENTITY or not self.world.has(target, "overlooked"):
            return
        others = [
            other.name
            for other in rivals(self.world, self.actor)
            if not self.world.has(other, "overlooked")
            and any(shooting.can_fire(self.world, self.actor, other, slot) for slot in weapons(self.world, self.actor))
        ]
        if others:
            raise refusals.ShieldedByVeil(target.name, tuple(others))

    def forecast(self, arguments: Arguments) -> Forecast:
        world, hunter = self.world, self.actor
        target, slot = arguments.piece("target"), Slot(arguments.word("weapon"))
        unsuitable = figures.suitability(world, weapons(world, hunter)[slot], target) is Rating.UNSUITABLE
        caution = "drops-lock" if locks_of(world, hunter) else "unsuitable" if unsuitable else self.caution()
        if target.kind != ENTITY and touching(hunter.body, target.body):
            return Forecast(distance=0, chance=duels.brawl_chance(world, hunter, target), caution=caution)
        roll = (shooting.aim if target.kind == ENTITY else duels.duel_roll)(world, hunter, target, slot)
        return rolls.forecast(world, roll, distance(hunter, target), caution)

    def resolve(self, play: Play, arguments: Arguments) -> None:
        target, slot = arguments.piece("target"), Slot(arguments.word("weapon"))
        if target.kind == ENTITY:
            shooting.fire(play, self.actor, target, slot)
        elif touching(self.actor.body, target.body):
            duels.brawl(play, self.actor, target, slot)
        else:
            duels.shoot_hunter(play, self.actor, target, slot, shooting.require_shot(play, self.actor, target, slot))


class Scan(Special):
    verb = "scan"

    def parameters(self) -> Sequence[Parameter]:
        return [self.target(contacts(self.world), lambda contact: require_range(self.actor, contact, 0))]

    def forecast(self, arguments: Arguments) -> Forecast:
        return rolls.forecast(
            self.world, scan_roll(self.world, self.actor, arguments.piece("target")), None, self.caution()
        )

    def resolve(self, play: Play, arguments: Arguments) -> None:
        scan(play, self.actor, arguments.piece("target"))


class Recover(Special):
    verb = "recover"
    aliases = ("heal",)
    calm = True

    def check(self) -> None:
        self.require_skill()
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        return [self.target(patients(self.world, self.actor), self._require, automatic=True)]

    def _require(self, patient: Piece) -> None:
        if not figures.trauma(self.world, patient):
            raise refusals.NothingToRestore(patient.name)
        require_range(self.actor, patient, 0)

    def resolve(self, play: Play, arguments: Arguments) -> None:
        restore(play, arguments.piece("target"), RECOVERY, self.actor.name)


class Reload(Special):
    verb = "reload"
    calm = True

    def check(self) -> None:
        super().check()
        if not shooting.spent_weapons(self.world, self.actor):
            raise refusals.NothingToReload(self.actor.name)

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("weapon", shooting.spent_weapons(self.world, self.actor), automatic=True)]

    def resolve(self, play: Play, arguments: Arguments) -> None:
        shooting.reload(play, self.actor, Slot(arguments.word("weapon")))


class Rearm(Special):
    """Reloading for a comrade who cannot."""

    verb = "rearm"
    calm = True

    def parameters(self) -> Sequence[Parameter]:
        needy = [each for each in comrades(self.world, self.actor) if self.world.has(each, "needs-rearming")]
        weapon = ChoiceParameter(
            "weapon",
            lambda arguments: shooting.spent_weapons(self.world, arguments.piece("target")),
            keywords=("with",),
            automatic=True,
        )
        return [self.target(needy, lambda friend: require_range(self.actor, friend, ADJACENT)), weapon]

    def resolve(self, play: Play, arguments: Arguments) -> None:
        shooting.reload(play, arguments.piece("target"), Slot(arguments.word("weapon")), by=self.actor)


class _AgainstToughness(Special):
    def forecast(self, arguments: Arguments) -> Forecast:
        entity = arguments.piece("target")
        roll = trapping.toughness_roll(self.world, self.verb, self.actor, entity)
        return rolls.forecast(self.world, roll, distance(self.actor, entity), self.caution())


class Harpoon(_AgainstToughness):
    verb = "harpoon"
    aliases = ("tether",)

    def check(self) -> None:
        super().check()
        self.require_entities()
        if trapping.harpoon_is_out(self.world, self.actor):
            raise refusals.HarpoonIsOut(self.actor.name)

    def parameters(self) -> Sequence[Parameter]:
        return [self.target(entities(self.world), self._require)]

    def _require(self, entity: Piece) -> None:
        if not trapping.is_harpoonable(self.world, entity):
            raise refusals.CannotBeHarpooned(entity.name, bool(locks_on(self.world, entity)))
        require_range(self.actor, entity, trapping.harpoon_range(self.world, self.actor))
        require_sight(self.world, self.actor, entity)

    def resolve(self, play: Play, arguments: Arguments) -> None:
        trapping.harpoon(play, self.actor, arguments.piece("target"))


class Summon(_AgainstToughness):
    verb = "summon"
    aliases = ("mesmerize", "mesmerise")

    def check(self) -> None:
        self.require_skill()
        super().check()
        self.require_entities()

    def parameters(self) -> Sequence[Parameter]:
        return [
            self.target(entities(self.world), lambda entity: require_range(self.actor, entity, trapping.SUMMON_RANGE))
        ]

    def resolve(self, play: Play, arguments: Arguments) -> None:
        entity = arguments.piece("target")
        if trapping.overcomes(play, self.verb, self.actor, entity) and not entity.effect("summoned"):
            until = Until(moment=ActivationEnd.name, piece=entity.id)
            play.add_effect(Effect(definition="summoned", source=self.actor.id, until=until), entity)


class Throw(Special):
    verb = "throw"
    aliases = ("grenade",)

    def check(self) -> None:
        self.require_tool()
        super().check()
        self.require_entities()

    def parameters(self) -> Sequence[Parameter]:
        return [self.target(entities(self.world), self._require), self.tool_parameter()]

    def _require(self, entity: Piece) -> None:
        require_range(self.actor, entity, trapping.GRENADE_RANGE)
        require_sight(self.world, self.actor, entity)

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(distance=distance(self.actor, arguments.piece("target")), caution=self.caution())

    def resolve(self, play: Play, arguments: Arguments) -> None:
        self.use_tool(play, arguments.word("tool"), ToolUsed(piece=self.actor, other=arguments.piece("target")))


SPECIALS = (Trap, Hit, Scan, Recover, Throw, Harpoon, Summon, Reload, Rearm)


class Offered(RuleOffer[FrontState], Special):
    def resolve(self, play: Play, arguments: Arguments) -> None:
        self.take(play, arguments)


def has_special(mission: Mission, seat: SeatId, hunter: Piece) -> bool:
    if mission.state.turn(hunter).special_spent:
        return False

    def is_possible(verb: type[Offer[FrontState]]) -> bool:
        with suppress(Refusal):
            return next(completions(open_offer(verb, mission, seat, hunter)), None) is not None
        return False

    # A reload is the likeliest, and the quickest to check.
    others = (*(verb for verb in SPECIALS if verb is not Reload), *offered_verbs(Offered, mission))
    return is_possible(Reload) or any(map(is_possible, others))
