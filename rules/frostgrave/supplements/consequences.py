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
class ConsequenceSubject:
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
def _damage(subject: ConsequenceSubject, amount: str, *tags: str) -> None:
    damage.hurt(subject.play, subject.piece, int(amount), tags, by=subject.culprit, cause=subject.cause)


@consequence
def _damage_by_shortfall(subject: ConsequenceSubject, times: str, *tags: str) -> None:
    _damage(subject, str(int(times) * subject.short), *tags)


@consequence
def _lose(subject: ConsequenceSubject, amount: str) -> None:
    damage.lose_health(subject.play, subject.piece, int(amount), subject.cause, subject.culprit)


@consequence
def _slay(subject: ConsequenceSubject) -> None:
    _lose(subject, str(health(subject.piece)))


@consequence
def _heal(subject: ConsequenceSubject, amount: str) -> None:
    damage.heal(subject.play, subject.piece, int(amount))


@consequence
def _poison(subject: ConsequenceSubject) -> None:
    damage.poison(subject.play, subject.piece)


@consequence
def _attack(subject: ConsequenceSubject, bonus: str, *tags: str) -> None:
    by = subject.culprit if subject.culprit and subject.culprit.position else None
    bolt = shooting.Bolt(subject.cause, int(bonus), frozenset(tags), by)
    shooting.resolve_bolt(subject.play, bolt, subject.piece, subject.origin)


@consequence
def _fight(subject: ConsequenceSubject) -> None:
    """Make the figure fight for free, against the moment's other figure, or else the weakest opponent."""
    foes = sorted(
        within_reach(subject.play, subject.piece), key=lambda foe: (foe is not subject.moment.other, health(foe))
    )
    if foes:
        melee.fight(subject.play, subject.piece, foes[0])


@consequence
def _gain(subject: ConsequenceSubject, effect: str, until: str = "", count: str = "1") -> None:
    moment, piece = subject.moment, subject.piece
    made = new_effect(subject.play, moment, effect) if isinstance(moment, Invocation) else Effect(definition=effect)
    if until:
        made.until = Until(moment=until, piece=None if until.startswith("round-") else piece.id, count=int(count))
    lay_on(subject.play, made, piece)


@consequence
def _gain_another(subject: ConsequenceSubject, effect: str) -> None:
    subject.play.add_effect(Effect(definition=effect), subject.piece)


@consequence
def _shed(subject: ConsequenceSubject, *effects: str) -> None:
    for held in subject.play.effects_on(subject.piece):
        if held.entry.id in effects:
            subject.play.end_effect(held)


@consequence
def _dispel(subject: ConsequenceSubject) -> None:
    """End every spell on the figure, but for one that made it."""
    for held in subject.play.effects_on(subject.piece):
        if "key" in held.effect.memory and not held.effect.memory.get("made"):
            subject.play.end_effect(held)


@consequence
def _set_free(subject: ConsequenceSubject) -> None:
    for held in subject.play.effects_on(subject.piece):
        if held.effect.control:
            subject.play.end_effect(held)


@consequence
def _push(subject: ConsequenceSubject, distance: str) -> None:
    if subject.origin:
        way = bearing(subject.origin.position.point, subject.piece.body.position.point)
        forced_moves.shove(subject.play, subject.piece, way, float(distance), "thrown", past_figures=True)


@consequence
def _pull(subject: ConsequenceSubject, distance: str) -> None:
    if subject.origin:
        way = bearing(subject.piece.body.position.point, subject.origin.position.point)
        forced_moves.shove(
            subject.play, subject.piece, way, min(float(distance), gap(subject.origin, subject.piece.body)), "drawn"
        )


@consequence
def _throw(subject: ConsequenceSubject, distance: str) -> None:
    forced_moves.shove(
        subject.play, subject.piece, subject.play.direction("thrown"), float(distance), "thrown", past_figures=True
    )


@consequence
def _blink(subject: ConsequenceSubject, distance: str) -> None:
    forced_moves.transport(
        subject.play, subject.piece, scatter_to(subject.play, subject.piece, float(distance)), "teleport"
    )


@consequence
def _be_followed(subject: ConsequenceSubject) -> None:
    """Move the bearer into combat with the figure, if one move is enough."""
    play, chaser = subject.play, subject.held.piece
    if chaser.position and not play.forbidder("move", chaser):
        path = movement.mover_for(play, chaser, play.stat(chaser, "move")).approach(subject.piece.body)
        if path.length and subject.piece in movement.met_by(play, chaser, path.end):
            forced_moves.lead(play, chaser, path, "intercept")


@consequence
def _forfeit(subject: ConsequenceSubject) -> None:
    activation.forfeit(subject.play, subject.piece)


@consequence
def _drop_treasure(subject: ConsequenceSubject) -> None:
    treasure.drop_all(subject.play, subject.piece)


@consequence
def _secure_treasure(subject: ConsequenceSubject) -> None:
    for token in carried(subject.play, subject.piece)[:1]:
        treasure.secure(subject.play, token, subject.piece.controller, subject.piece)


@consequence
def _leave(subject: ConsequenceSubject) -> None:
    """Take the figure off the board, unharmed and without its treasure."""
    subject.play.emit(Noted(what="left", piece=subject.piece.ref))
    damage.remove(subject.play, subject.piece, LEFT)


@consequence
def _earn(subject: ConsequenceSubject, experience: str) -> None:
    if report := subject.play.state.reports.get(subject.piece.owner or ""):
        report.scenario_experience += int(experience)


@consequence
def _break_weapon(subject: ConsequenceSubject, even_magic: str = "") -> None:
    """Destroy the weapon that the figure is using."""
    play, piece, weapon = subject.play, subject.piece, subject.moment.slot or ""
    magic = play.has(Situation(piece=piece, slot=weapon, tags=frozenset(("melee",))), "magic-weapon")
    if weapon in weapons(play, piece) and (even_magic or not magic):
        destroy_weapon(play, piece, weapon)


def destroy_weapon(play: Play, piece: Piece, weapon: str) -> None:
    """Destroy one copy of a weapon, with any spell that was on it."""
    broken = piece.effect(weapon)
    piece.effects = [effect for effect in piece.effects if effect is not broken and effect.slot != weapon]
    play.emit(Noted(what="weapon-lost", piece=piece.ref, detail=play.content[weapon].name))


@consequence
def _become(subject: ConsequenceSubject, profile: str) -> None:
    transform(subject.play, subject.piece, profile)


def transform(play: Play, piece: Piece, profile: str) -> None:
    """Give a figure a creature's numbers and traits, at full Health, in place of those of its old profile."""
    old, new = (make_figure(play.content, play.content[each]) for each in (piece.profile or profile, profile))
    innate = {effect.definition for effect in old.effects}
    piece.effects = [effect for effect in piece.effects if effect.definition not in innate] + new.effects
    piece.profile, piece.stats, piece.counters["health"] = profile, new.stats, health(new)
    play.emit(Noted(what="transformed", piece=piece.ref, detail=new.name))
