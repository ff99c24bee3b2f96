"""Steps that attack."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic import Field

from rules.core.effects.nodes import (
    AnAmount,
    APlace,
    ASelection,
    Foreseen,
    Inches,
    Step,
    Steps,
    foresee,
    perform,
    report,
)
from rules.core.geometry.space import Body, gap, within
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import BEARER, IT, NOBODY
from rules.core.model.refusals import Refusal
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import firearms, shooting
from rules.frostgrave.battle.contact import (
    brawl,
    confirm_endangering,
    confirm_incoming,
    confirm_targeting,
    opponents,
    within_reach,
)
from rules.frostgrave.battle.damage import land
from rules.frostgrave.battle.melee import armed_attack, fight
from rules.frostgrave.battle.shooting import Bolt, stray, strike
from rules.frostgrave.effects.conduct import Conduct
from rules.frostgrave.effects.scopes import Playing, Seeing, Tags, author, is_deliberate
from rules.frostgrave.effects.selections import SHOT_TARGET, THE_PLACE
from rules.frostgrave.figures import health, weapons
from rules.frostgrave.magic.foresight import Shooting
from rules.frostgrave.moments import Fired, Incoming, Invoked, Situation

_USUAL_HIT, _USUAL_WOUND, _USUAL_DAMAGE = 0.6, 0.45, 6


class Attack(OnFigures, Shooting, word="attack"):
    """A figure suffers an attack with a bonus of its own, which it rolls Fight against.

    With the tag `shot` cover counts, and one at the `target` may hit anyone in its combat, unless it is an `area`.
    """

    cost = 15
    bonus: AnAmount = Field(alias="attack")
    tags: Tags = ()
    damage: int = 0
    """Added to the damage of a hit."""
    by: ASelection | None = None
    """Who makes it, and so adds its own modifiers. Usually that is the caster or user, and otherwise nobody."""
    credit: ASelection = NOBODY
    """Who earns by a kill, if nobody makes it."""
    origin: APlace | None = Field(default=None, alias="from")
    """Where cover is taken from. Usually that is the bearer, or for an `area` the `place`."""
    armed: bool = False
    """Its maker's traits, such as Magic Attack, apply to it."""
    singles_out: bool = False
    """Its maker picks each victim out, as for a shot with a bow, though the spell was not aimed at it."""
    harmless: bool = False
    """Its damage is worked out, for `hit`, and not dealt."""
    hit: Steps = ()
    """Steps for a victim that it hits. `damage` and `dealt` are this attack's."""
    wounded: Steps = ()
    """Steps for a victim that loses Health."""

    @property
    def is_a_shot(self) -> bool:
        return "shot" in self.tags and not self.singles_out

    @property
    def may_stray(self) -> bool:
        return "shot" in self.tags and "area" not in self.tags

    def strays_from(self, scope: Seeing, piece: Piece) -> bool:
        """Whether this is the shot that was aimed at a figure, and so at anyone in its combat."""
        return self.may_stray and is_deliberate(scope) and piece is scope.moment.other and self.to != SHOT_TARGET

    def maker(self, scope: Seeing) -> Piece | None:
        return self.by.first(scope) if self.by else author(scope) if is_deliberate(scope) else None

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, by = scope.world, self.maker(scope)
        victim = self._victim(scope, by, piece)
        if victim is None or victim.out or play.has(victim, "aloof"):
            return False
        tags = armed_attack(play, by, victim, "", *self.tags).tags if self.armed and by else frozenset(self.tags)
        incoming = Incoming(piece=victim, other=by, tags=tags)
        if scope.held.entry.kind == "spell":
            incoming.spell, kept = scope.held.entry.id, scope.memory.get("roll")
            cast_with = scope.moment.result if isinstance(scope.moment, Invoked) else kept
            incoming.casting_roll = cast_with if isinstance(cast_with, int) else 0
        if (victim := confirm_incoming(play, incoming)) is None:
            return True
        scope = scope.about(victim)
        bolt = Bolt(scope.name, self.bonus.whole(scope), tags, by, self.damage)
        if wound := strike(play, bolt, victim, self._origin(scope, victim)):
            before = health(victim)
            if not self.harmless:
                land(play, Situation(piece=by, other=victim, tags=tags), victim, wound, self.credit.first(scope))
            dealt = max(0, before - health(victim))
            perform(
                (*self.hit, *self.wounded * bool(dealt)), scope.given(damage=max(0, wound.damage.total), dealt=dealt)
            )
        return True

    def sequels(self, scope: Seeing, piece: Piece, chance: float) -> Iterable[Foreseen]:
        scope = scope.given(damage=_USUAL_DAMAGE, dealt=_USUAL_DAMAGE)
        return (*foresee(self.hit, scope, chance * _USUAL_HIT), *foresee(self.wounded, scope, chance * _USUAL_WOUND))

    def _victim(self, scope: Playing, by: Piece | None, piece: Piece) -> Piece | None:
        play = scope.world
        if not (self.singles_out and by):
            return SHOT_TARGET.first(scope) if self.strays_from(scope, piece) else piece
        willing = by.position and confirm_targeting(play, by, piece)
        return stray(play, piece) if willing and confirm_endangering(play, by, brawl(play, piece)[1:]) else None

    def _origin(self, scope: Seeing, victim: Piece) -> Body | None:
        if self.origin or "shot" not in self.tags:
            return self.origin.locate(scope) if self.origin else None
        return (THE_PLACE if "area" in self.tags and victim is not scope.moment.other else BEARER).locate(scope)


class Fight(Step, Conduct, word="fight"):
    """A figure fights a round of combat, which costs it no action except at `behave`."""

    cost = 30
    foes: ASelection = Field(alias="fight")
    """Against the first of these that it can reach."""
    by: ASelection = BEARER
    reach: Inches | None = None
    """It can fight anyone this near, without contact."""
    won: Steps = ()
    """Steps for the foe, if it is beaten."""
    otherwise: Steps = Field(default=(), alias="else")

    def run(self, scope: Playing) -> bool:
        fighter, foe = self._pair(scope)
        if fighter and foe:
            report(scope)
            winner = fight(scope.world, fighter, foe)
            self.pay(scope, fighter, deed=True)
            perform(self.won if winner is fighter else self.otherwise, scope.about(foe))
        return foe is not None

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        foe = self._pair(scope)[1]
        if foe:
            yield Foreseen(self, scope.about(foe), chance)
            yield from foresee((*self.won, *self.otherwise), scope.about(foe), chance / 2)

    def _pair(self, scope: Seeing) -> tuple[Piece | None, Piece | None]:
        fighter = self.by.first(scope)
        if not (fighter and fighter.position and fighter.side and self.is_able(scope, fighter, "hit")):
            return fighter, None
        foes = [each for each in self.foes.select(scope) if each.position and each.side and each is not fighter]
        if self.reach is not None:
            return fighter, next((each for each in foes if within(gap(fighter.body, each.body), self.reach)), None)
        reached = {each.id for each in within_reach(scope.world, fighter)}
        return fighter, next((each for each in foes if each.id in reached), None)


class Shoot(Step, Conduct, word="shoot"):
    """A figure that is not in combat shoots a loaded weapon, which costs it no action except at `behave`."""

    cost = 30
    targets: ASelection = Field(alias="shoot")
    """At the first of these that it could shoot."""
    by: ASelection = BEARER

    def run(self, scope: Playing) -> bool:
        if (shot := self._shot(scope)) is None:
            return False
        report(scope)
        if fired := shooting.shoot(scope.world, *shot):
            self.pay(scope, shot[0], deed=True)
        return fired

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        shot = self._shot(scope)
        return (Foreseen(self, scope.about(shot[1]), chance),) if shot else ()

    def _shot(self, scope: Seeing) -> tuple[Piece, Piece, str] | None:
        view, shooter = scope.world, self.by.first(scope)
        if not (shooter and shooter.position and self.is_able(scope, shooter, "hit")) or opponents(view, shooter):
            return None
        for target in self.targets.select(scope):
            for weapon in weapons(view, shooter, ranged=True) if target.position and target.side else ():
                with suppress(Refusal):
                    shooting.check_shot(view, shooter, target, weapon)
                    if target is not shooter:
                        return shooter, target, weapon
        return None


class Reload(OnFigures, word="reload"):
    """A figure's weapon is loaded again, with no action."""

    cost = 10
    reports = False
    to: ASelection = Field(default=IT, alias="reload")

    def apply(self, scope: Playing, piece: Piece) -> bool:
        if shooting.UNLOADED not in piece.statuses:
            return False
        shooting.reload(scope.world, piece)
        return True


class Firearm(Step, word="firearm"):
    """What black powder adds to this weapon's shot: its noise, a misfire, and drawing a second gun."""

    cost = 30
    moments = (Fired,)
    spread: float = Field(default=0, ge=0, le=12)
    """It also shoots everyone this near its target."""

    def run(self, scope: Playing) -> None:
        if isinstance(scope.moment, Fired) and scope.held.entry.id == scope.moment.slot:
            firearms.discharge(scope.world, scope.held, scope.moment, self.spread)
