"""The conditions that Frostgrave's content may put in a `when`, or on a spell's target."""

from collections.abc import Sequence

from rules.core.content.entries import Entry
from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.sight import bodies_between
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.activation import actions_allowed, in_water, progress
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.figures import WILD, carried, figures, full_health, health
from rules.frostgrave.moments import VOCABULARY, Invocation, Situation
from rules.frostgrave.state import View


def failed_test(view: View, entry: Entry, tests: Sequence[str], user: Piece, subject: Piece) -> str | None:
    """The first of some conditions that is untrue of `subject`, as though `user` bore the entry."""
    if not tests:
        return None
    held, moment = (
        HeldEffect(Effect(definition=entry.id, source=user.id), entry, user),
        Moment(piece=subject, other=user),
    )
    for test in tests:
        name, *words = test.removeprefix("not ").split()
        condition = view.vocabulary.find_condition(name)
        if condition is None:
            raise LookupError(f"{entry.id} names an unknown condition, {name}")
        if bool(condition(view, held, moment, *words)) == test.startswith("not "):
            return test
    return None


def live_effects(view: View) -> list[HeldEffect]:
    """The effects in play, without those on figures that have gone."""
    return [held for held in view.effects() if not (held.bearer and held.bearer.out)]


def castings(view: View, spell: str, caster: Piece | None = None) -> list[HeldEffect]:
    """Each casting of a spell that is in play, or only one caster's."""
    bearers: list[tuple[list[Effect], Piece | None]] = [(view.state.effects, None)]
    bearers += [(piece.effects, piece) for piece in view.in_play()]
    return [
        view.hold(effect, bearer)
        for effects, bearer in bearers
        for effect in effects
        if (effect.inline.id if effect.inline else effect.definition) == spell
        and (not caster or effect.source == caster.id)
    ]


@VOCABULARY.condition
def tagged(view: View, held: HeldEffect, moment: Moment, *tags: str) -> bool:
    return isinstance(moment, Situation) and not moment.tags.isdisjoint(tags)


@VOCABULARY.condition
def using(view: View, held: HeldEffect, moment: Moment, *weapons: str) -> bool:
    """Whether one of these weapons is in use.

    Of two magic weapons of one kind, that is the first to matter in a fight.
    """
    if moment.slot not in weapons or held.bearer is None or held.entry.profile.get("replaces") != moment.slot:
        return moment.slot in weapons
    alike = [each for each in view.effects_on(held.bearer) if each.entry.profile.get("replaces") == moment.slot]
    wielded = next((each.effect for each in alike if _matters_in_use(each.entry)), held.effect)
    return wielded is held.effect or wielded.definition == held.effect.definition


def _matters_in_use(entry: Entry) -> bool:
    tests = (test.split() for clause in (*entry.modify, *entry.permit, *entry.react) for test in clause.when)
    return any(using.__name__ in words for words in tests)


@VOCABULARY.condition
def met_with(view: View, held: HeldEffect, moment: Moment, *weapons: str) -> bool:
    """Whether the figure that is struck is fighting with one of these."""
    return isinstance(moment, Situation) and moment.guard in weapons


@VOCABULARY.condition
def casting(view: View, held: HeldEffect, moment: Moment, *spells: str) -> bool:
    """Whether one of these spells is being cast; with none given, the one that the effect names."""
    return isinstance(moment, Invocation) and moment.entry in (spells or (held.effect.memory.get("spell"),))


@VOCABULARY.condition
def charged(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and progress(view, moment.piece).charged


@VOCABULARY.condition
def phase(view: View, held: HeldEffect, moment: Moment, *phases: str) -> bool:
    return view.state.phase in phases


@VOCABULARY.condition
def bears(view: View, held: HeldEffect, moment: Moment, *entries: str) -> bool:
    """Whether the figure has one of these effects; with none given, this entry's own."""
    return moment.piece is not None and any(map(moment.piece.effect, entries or (held.entry.id,)))


@VOCABULARY.condition
def maintains(view: View, held: HeldEffect, moment: Moment, spell: str = "", count: str = "1") -> bool:
    """Whether the figure has this many castings of a spell in play."""
    return len(castings(view, spell or held.entry.id, moment.piece)) >= int(count)


@VOCABULARY.condition
def side_maintains(view: View, held: HeldEffect, moment: Moment) -> bool:
    seat = moment.piece.controller if moment.piece else None
    return any(each.bearer and each.bearer.owner == seat for each in castings(view, held.entry.id))


@VOCABULARY.condition
def carrying(view: View, held: HeldEffect, moment: Moment, count: str = "1") -> bool:
    return moment.piece is not None and len(carried(view, moment.piece)) >= int(count)


@VOCABULARY.condition
def injured(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and health(moment.piece) < full_health(view, moment.piece)


@VOCABULARY.condition
def grounded(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.position is not None and not moment.piece.position.z


@VOCABULARY.condition
def in_combat(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and bool(opponents(view, moment.piece))


@VOCABULARY.condition
def yet_to_act(view: View, held: HeldEffect, moment: Moment) -> bool:
    begun = (*view.state.activated, *view.state.activations)
    return moment.piece is not None and moment.piece.id not in begun


@VOCABULARY.condition
def fresh(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure has two actions and has used neither."""
    piece = moment.piece
    return piece is not None and not progress(view, piece).taken and actions_allowed(view, piece) > 1


@VOCABULARY.condition
def rival(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure belongs to a warband that is against the bearer."""
    piece = moment.piece
    return piece is not None and held.bearer is not None and piece.team not in (WILD, held.bearer.team)


@VOCABULARY.condition
def spurned(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure has failed its roll against this effect in this turn."""
    return moment.piece is not None and held.effect.memory.get(moment.piece.id) == [view.state.round, False]


@VOCABULARY.condition
def unscreened(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether no other figure stands between the figure and the bearer."""
    if moment.piece is None:
        return False
    others = [piece.body for piece in figures(view) if piece.id not in (moment.piece.id, held.piece.id)]
    return not bodies_between(held.piece.body, moment.piece.body, others)


@VOCABULARY.condition
def wields_magic(view: View, held: HeldEffect, moment: Moment) -> bool:
    return view.has(moment, "magic-weapon")


@VOCABULARY.condition
def sees_truly(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure has True Sight that reaches as far as the other figure."""
    return view.has(moment, "true-sight")


@VOCABULARY.condition
def afloat(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and in_water(view, moment.piece)


@VOCABULARY.condition
def first_turn(view: View, held: HeldEffect, moment: Moment) -> bool:
    return view.state.round <= 1


@VOCABULARY.condition
def weak_willed(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.stats.get("will", 0) <= 0
