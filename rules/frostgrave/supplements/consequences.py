"""What an effect can do to one figure.

Content writes each as a phrase, such as `damage 2 elemental`, for `affect` to run.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Body, bearing, gap
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import LEFT, Piece
from rules.frostgrave.battle import activation, damage, forced_moves, melee, movement, shooting, treasure
from rules.frostgrave.battle.contact import within_reach
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import carried, health, make_figure, weapons
from rules.frostgrave.magic.lasting import lay_on, new_effect
from rules.frostgrave.magic.moving import scatter_to
from rules.frostgrave.moments import Invocation, Situation
from rules.frostgrave.state import Play


@dataclass(frozen=True)
class Visit:
    """One `piece` that an effect has reached from `origin`. `short` is how far its roll to resist fell short."""

    play: Play
    held: HeldEffect
    moment: Moment
    piece: Piece
    origin: Body | None
    short: int = 0

    @property
    def cause(self) -> str:
        return self.held.entry.name

    @property
    def culprit(self) -> Piece | None:
        return None if self.held.bearer is self.piece else self.held.bearer


CONSEQUENCES: dict[str, Callable[..., None]] = {}


def consequence(function: Callable[..., None]) -> Callable[..., None]:
    CONSEQUENCES[function.__name__.strip("_").replace("_", "-")] = function
    return function


@consequence
def _damage(visit: Visit, amount: str, *tags: str) -> None:
    damage.hurt(visit.play, visit.piece, int(amount), tags, by=visit.culprit, cause=visit.cause)


@consequence
def _damage_by_shortfall(visit: Visit, times: str, *tags: str) -> None:
    _damage(visit, str(int(times) * visit.short), *tags)


@consequence
def _lose(visit: Visit, amount: str) -> None:
    damage.lose_health(visit.play, visit.piece, int(amount), visit.cause, visit.culprit)


@consequence
def _slay(visit: Visit) -> None:
    _lose(visit, str(health(visit.piece)))


@consequence
def _heal(visit: Visit, amount: str) -> None:
    damage.heal(visit.play, visit.piece, int(amount))


@consequence
def _poison(visit: Visit) -> None:
    damage.poison(visit.play, visit.piece)


@consequence
def _attack(visit: Visit, bonus: str, *tags: str) -> None:
    by = visit.culprit if visit.culprit and visit.culprit.position else None
    bolt = shooting.Bolt(visit.cause, int(bonus), frozenset(tags), by)
    shooting.assail(visit.play, bolt, visit.piece, visit.origin)


@consequence
def _fight(visit: Visit) -> None:
    """Make the figure fight for free, against the moment's other figure, or else the weakest opponent."""
    foes = sorted(within_reach(visit.play, visit.piece), key=lambda foe: (foe is not visit.moment.other, health(foe)))
    if foes:
        melee.fight(visit.play, visit.piece, foes[0])


@consequence
def _gain(visit: Visit, effect: str, until: str = "", count: str = "1") -> None:
    moment, piece = visit.moment, visit.piece
    made = new_effect(visit.play, moment, effect) if isinstance(moment, Invocation) else Effect(definition=effect)
    if until:
        made.until = Until(moment=until, piece=None if until.startswith("round-") else piece.id, count=int(count))
    lay_on(visit.play, made, piece)


@consequence
def _gain_another(visit: Visit, effect: str) -> None:
    visit.play.add_effect(Effect(definition=effect), visit.piece)


@consequence
def _shed(visit: Visit, *effects: str) -> None:
    for held in visit.play.effects_on(visit.piece):
        if held.entry.id in effects:
            visit.play.end_effect(held)


@consequence
def _dispel(visit: Visit) -> None:
    """End every spell on the figure, but for one that made it."""
    for held in visit.play.effects_on(visit.piece):
        if "key" in held.effect.memory and not held.effect.memory.get("made"):
            visit.play.end_effect(held)


@consequence
def _set_free(visit: Visit) -> None:
    for held in visit.play.effects_on(visit.piece):
        if held.effect.control:
            visit.play.end_effect(held)


@consequence
def _push(visit: Visit, distance: str) -> None:
    if visit.origin:
        way = bearing(visit.origin.position.point, visit.piece.body.position.point)
        forced_moves.shove(visit.play, visit.piece, way, float(distance), "thrown", past_figures=True)


@consequence
def _pull(visit: Visit, distance: str) -> None:
    if visit.origin:
        way = bearing(visit.piece.body.position.point, visit.origin.position.point)
        forced_moves.shove(
            visit.play, visit.piece, way, min(float(distance), gap(visit.origin, visit.piece.body)), "drawn"
        )


@consequence
def _throw(visit: Visit, distance: str) -> None:
    forced_moves.shove(
        visit.play, visit.piece, visit.play.direction("thrown"), float(distance), "thrown", past_figures=True
    )


@consequence
def _blink(visit: Visit, distance: str) -> None:
    forced_moves.transport(visit.play, visit.piece, scatter_to(visit.play, visit.piece, float(distance)), "teleport")


@consequence
def _be_followed(visit: Visit) -> None:
    """Move the bearer into combat with the figure, if one move is enough."""
    play, chaser = visit.play, visit.held.piece
    if chaser.position and not play.forbidder("move", chaser):
        path = movement.mover_for(play, chaser, play.stat(chaser, "move")).approach(visit.piece.body)
        if path.length and visit.piece in movement.met_by(play, chaser, path.end):
            forced_moves.lead(play, chaser, path, "intercept")


@consequence
def _forfeit(visit: Visit) -> None:
    activation.forfeit(visit.play, visit.piece)


@consequence
def _drop_treasure(visit: Visit) -> None:
    treasure.drop_all(visit.play, visit.piece)


@consequence
def _secure_treasure(visit: Visit) -> None:
    for token in carried(visit.play, visit.piece)[:1]:
        treasure.secure(visit.play, token, visit.piece.controller, visit.piece)


@consequence
def _leave(visit: Visit) -> None:
    """Take the figure off the board, unharmed and without its treasure."""
    visit.play.emit(Noted(what="left", piece=visit.piece.ref))
    damage.remove(visit.play, visit.piece, LEFT)


@consequence
def _earn(visit: Visit, experience: str) -> None:
    if report := visit.play.state.reports.get(visit.piece.owner or ""):
        report.scenario_experience += int(experience)


@consequence
def _break_weapon(visit: Visit, even_magic: str = "") -> None:
    """Destroy the weapon that the figure is using."""
    play, piece, weapon = visit.play, visit.piece, visit.moment.slot or ""
    magic = play.has(Situation(piece=piece, slot=weapon, tags=frozenset(("melee",))), "magic-weapon")
    if weapon in weapons(play, piece) and (even_magic or not magic):
        destroy_weapon(play, piece, weapon)


def destroy_weapon(play: Play, piece: Piece, weapon: str) -> None:
    """Destroy one copy of a weapon, with any spell that was on it."""
    broken = piece.effect(weapon)
    piece.effects = [effect for effect in piece.effects if effect is not broken and effect.slot != weapon]
    play.emit(Noted(what="weapon-lost", piece=piece.ref, detail=play.content[weapon].name))


@consequence
def _become(visit: Visit, profile: str) -> None:
    transform(visit.play, visit.piece, profile)


def transform(play: Play, piece: Piece, profile: str) -> None:
    """Give a figure a creature's numbers and traits, at full Health, in place of those of its old profile."""
    old, new = (make_figure(play.content, play.content[each]) for each in (piece.profile or profile, profile))
    innate = {effect.definition for effect in old.effects}
    piece.effects = [effect for effect in piece.effects if effect.definition not in innate] + new.effects
    piece.profile, piece.stats, piece.counters["health"] = profile, new.stats, health(new)
    play.emit(Noted(what="transformed", piece=piece.ref, detail=new.name))
