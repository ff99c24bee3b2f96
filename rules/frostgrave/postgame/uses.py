"""What a warband's spells, items and other entries could do after a game, as their `purpose` steps offer it."""

from copy import deepcopy

from rules.core.content.entries import Entry
from rules.core.content.script import Sort
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.nodes import foresee
from rules.core.effects.scope import Scope
from rules.core.state.effect import Effect
from rules.frostgrave.effects.purposes import Purpose, Use
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.moments import Aftercare, CastBetweenGames
from rules.frostgrave.postgame.rules_play import RulesPlay
from rules.frostgrave.rosters.warband import Member


def works_afterwards(entry: Entry) -> bool:
    return f"on {Aftercare.name}" in entry.clauses


def uses_of(home: Household, entry: Entry, user: Member, face: int = 0) -> dict[str, Use]:
    """An entry's uses in one member's hands, best first. `face` is that of its Casting Roll, once that is made."""
    found: dict[str, Use] = {}
    view, moment = home.world, Aftercare(piece=home.piece(user), entry=entry.id, face=face)
    held = _held(home, entry, user, face)
    for clause in sorted(held.entry.react, key=lambda clause: clause.order):
        if clause.on == moment.name and view.holds(clause.when, held, moment):
            for each in foresee(view.vocabulary.read(clause.do, Sort.STEP), Scope(view, held, moment, held.bearer)):
                if isinstance(each.step, Purpose) and (use := each.step.use(each.scope)):
                    found.setdefault(use.key, use)
    return found


def put_to_use(rules: RulesPlay, entry: Entry, user: Member, use: Use, face: int = 0) -> None:
    held = _held(rules.home, entry, user, face)
    rules.quiet = use.quiet and held.entry == entry  # A label does not say what an amendment adds.
    rules.hear(held, Aftercare(piece=held.bearer, entry=entry.id, purpose=use.key, face=face))


def hear_of_casting(rules: RulesPlay, entry: Entry, user: Member, tried: CastBetweenGames) -> None:
    """A spell hears of its own casting, though nobody bears it. One that is borne has heard, but for its amendments."""
    piece = tried.piece = rules.home.piece(user)
    amended, amending = rules.amended(entry, tried)
    if piece.effect(entry.id):
        amended = entry.changed(react=[each for _, clause in amending for each in clause.react])
    rules.hear(HeldEffect(_held(rules.home, entry, user, tried.face).effect, amended, piece), tried)


def _held(home: Household, entry: Entry, user: Member, face: int) -> HeldEffect:
    """The copy that the user bears, or else one that remembers what the warband does."""
    piece, memory = home.piece(user), deepcopy(home.warband.memories.get(entry.id, {}))
    amended, _ = home.world.amended(entry, Aftercare(piece=piece, entry=entry.id, face=face))
    return HeldEffect(piece.effect(entry.id) or Effect(definition=entry.id, memory=memory), amended, piece)
