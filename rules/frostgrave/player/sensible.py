"""A player that goes for the treasure, fights what is in its way, and casts what seems best."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from rules.core.context.world import nearest_first
from rules.core.geometry.arrays import gaps, least_first
from rules.core.geometry.space import gap, within
from rules.core.offers.intent import Intent, intend
from rules.core.offers.source import Actor
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.attacks import Hit
from rules.frostgrave.actions.loot import Take
from rules.frostgrave.battle import activation, fury, turn
from rules.frostgrave.battle.contact import CONTACT, may_target, opponents, within_reach
from rules.frostgrave.battle.movement import RUN_FOR_IT, allowance
from rules.frostgrave.battle.scenario import scenario, to_defend, to_use
from rules.frostgrave.battle.shooting import UNLOADED
from rules.frostgrave.figures import PACK, TREASURE, carried, figures, foes, health, is_caster, weapons
from rules.frostgrave.player.aims import verb_at
from rules.frostgrave.player.options import Options
from rules.frostgrave.player.spells import good_spells
from rules.frostgrave.setup import preparations
from rules.frostgrave.state import View

GOING_HOME = 25
"""The turn after which it gives up on whatever is left."""
_CASTERS_RELUCTANCE = 8
"""A spellcaster goes for treasure only if it is this many inches nearer than any soldier."""
_SHOOTERS_RELUCTANCE = 4
_A_MOVE = 6
_STANDOFF = 10
_ALTERNATIVES = 3
_HEALING = "potion-of-healing"


def choose(options: Options, actors: Sequence[Actor]) -> Intent:
    view = options.view
    pieces = [actor for actor in actors if actor]
    if not pieces:
        return intend("done")
    active = (each for each in pieces if each.id == view.state.active)
    piece = next(chain(active, (each for each in pieces if turn.is_due(view, each)), pieces))
    return next((intent for intent in _ideas(options, piece) if options.allows(intent)), intend("done", piece))


def likely(options: Options, actors: Sequence[Actor]) -> list[Intent]:
    """The best action, other good ones for the same figure, the best for a few others, and a way to pass."""
    best = choose(options, actors)
    lead = next((actor for actor in actors if actor and actor.handle == best.actor), None)
    if lead is None:
        return [best, *_preparations(options)]
    ideas = islice(filter(options.allows, _ideas(options, lead)), _ALTERNATIVES)
    moves = islice(
        filter(options.allows, (intend("move", lead, to=place) for place in _usual_places(options.view, lead))), 2
    )
    others = islice((choose(options, [actor]) for actor in actors if actor and actor is not lead), _ALTERNATIVES)
    return [
        best,
        *ideas,
        *moves,
        *(intent for intent in others if intent.verb != "done"),
        intend("done", lead),
        intend("done"),
    ]


def _preparations(options: Options) -> list[Intent]:
    due = preparations.choices(options.view, options.seat) if turn.is_setting_up(options.view) else {}
    return [intend("prepare", spell=spell) for spell in due]


def _usual_places(view: View, piece: Piece) -> list[str]:
    tokens = nearest_first(piece, view.on_board(TREASURE))[:1]
    return ["cover from nearest enemy", *(f"to {token.handle}" for token in tokens), "away from nearest enemy"]


def _ideas(options: Options, piece: Piece) -> Iterator[Intent]:
    """What a figure would like to do, best first. They are worked out only as far as the first that is legal."""
    view = options.view
    if piece.counters.get(PACK + _HEALING) and health(piece) <= 6:
        yield intend("use", piece, item=_HEALING)
    if close := within_reach(view, piece):
        yield intend("hit", piece, target=min(close, key=health))
        if opponents(view, piece):
            return
    if foe := fury.quarry(view, piece):
        yield intend("move", piece, to=f"to {foe.handle}")
    if carried(view, piece) or view.state.round > GOING_HOME:
        yield from _going_home(options, piece)
    if activation.has_deed(view, piece):
        yield from (bound.intent for bound in options.ways(Take, piece))
        for target in nearest_first(piece, to_use(view)):
            if verb := verb_at(view, piece, target):
                yield intend(verb, piece, target=target)
    goal = _assigned_goal(view, piece)
    if goal and within(gap(piece.body, goal.body), allowance(view, piece)):
        yield from _approach(view, piece, goal)
    if activation.has_deed(view, piece):
        yield from _attacks(options, piece)
    if UNLOADED in piece.statuses:
        yield intend("reload", piece)
    yield from _approach(view, piece, goal) if goal else _advance(view, piece)


def _going_home(options: Options, piece: Piece) -> Iterator[Intent]:
    move, run = (intend(verb, piece, to="off nearest edge") for verb in ("move", "run"))
    if _quicker_to_run(options, piece, move):
        yield run
    yield move
    yield run


def _quicker_to_run(options: Options, piece: Piece, move: Intent) -> bool:
    """Whether all its moves together would cover less of the way than one run."""
    view = options.view
    actions, furthest = activation.actions_left(view, piece), allowance(view, piece)
    if activation.progress(view, piece).taken or furthest >= 2 * RUN_FOR_IT or not (bound := options.bound(move)):
        return False
    first = bound.arguments.route("to")
    # Later moves are half as long, which is too little for any slow ground that stops the first one short.
    unhindered = within(furthest, first.path.length)
    return not first.arrived and first.path.length * (1 + unhindered * (actions - 1) / 2) < RUN_FOR_IT


def _attacks(options: Options, piece: Piece) -> Iterator[Intent]:
    view = options.view
    yield from good_spells(options, piece)
    if weapons(view, piece, ranged=True) and UNLOADED not in piece.statuses:
        clear = (bound for bound in options.ways(Hit, piece) if not opponents(view, bound.arguments.piece("target")))
        yield from (bound.intent for bound in clear)


def _assigned_goal(view: View, piece: Piece) -> Piece | None:
    """The token, or piece to be used, that falls to this figure, when each goes to the nearest friend who is free."""
    goals = [*view.on_board(TREASURE), *to_use(view)]
    if not (goals and _is_free(view, piece)):
        return None
    team = piece.team
    friends = [each for each in figures(view) if each.team == team]
    reluctance = [[_reluctance(view, each)] for each in friends]
    costs = gaps([each.body for each in friends], [goal.body for goal in goals]) + reluctance
    asked: set[str] = set()
    unclaimed = dict(enumerate(goals))
    for row, column in least_first(costs):
        if column not in unclaimed or (each := friends[row]).id in asked:
            continue
        if goals[column].kind != TREASURE and not verb_at(view, each, goals[column]):
            continue
        if each.id == piece.id:
            return goals[column]
        asked.add(each.id)
        if _is_free(view, each):
            del unclaimed[column]
            if not unclaimed:
                break
    return None


def _is_free(view: View, piece: Piece) -> bool:
    return not (carried(view, piece) or view.forbidder("take", piece) or opponents(view, piece))


def _reluctance(view: View, piece: Piece) -> float:
    """How unwilling a figure is to go for a token, in inches.

    One that has had its turn is a move behind one that has not.
    """
    late = _A_MOVE * (piece.id in view.state.activated)
    return late + (_CASTERS_RELUCTANCE if is_caster(piece) else _SHOOTERS_RELUCTANCE * bool(piece.effect("quiver")))


def _approach(view: View, piece: Piece, goal: Piece) -> Iterator[Intent]:
    """Orders that take a figure to its goal. Beside a token that it cannot take, it goes for whoever is guarding it."""
    if gap(piece.body, goal.body) <= CONTACT and activation.has_deed(view, piece):
        yield from _advance(view, piece)
    elif gap(piece.body, goal.body) > CONTACT:
        yield from _go(view, piece, f"to {goal.handle}")


def _advance(view: View, piece: Piece) -> Iterator[Intent]:
    """Orders for a figure with no token to fetch.

    A fighter closes with an enemy, treasure carriers first. Anyone else keeps to where it can be of use.
    """
    posts = to_defend(view)
    body, enemies = piece.body, foes(view, piece)
    if posts:
        enemies = [foe for foe in enemies if gap(foe.body, posts[0].body) <= _STANDOFF]

    def is_prey(foe: Piece) -> bool:
        return may_target(view, piece, foe) and not view.has(foe, "inert")

    def is_beatable(foe: Piece) -> bool:
        return is_prey(foe) and (not view.has(foe, "immune-to-normal-weapons") or view.has(piece, "magic-attack"))

    if is_caster(piece) or weapons(view, piece, ranged=True):
        marks = nearest_first(piece, posts) or filter(is_prey, nearest_first(piece, enemies))
        if nearest := next(iter(marks), None):
            yield from _keep_in_range(view, piece, nearest, posts)
        return
    enemies.sort(key=lambda foe: gap(body, foe.body) - 6 * bool(carried(view, foe)))
    if foe := next(filter(is_beatable, enemies), None):
        yield from _go(view, piece, f"to {foe.handle}")
    elif posts and gap(body, posts[0].body) > 2:
        yield from _go(view, piece, f"within 1 of {posts[0].handle}")


def _keep_in_range(view: View, piece: Piece, nearest: Piece, posts: list[Piece]) -> Iterator[Intent]:
    distance = gap(piece.body, nearest.body)
    wanted = 3 if posts or (activation.has_deed(view, piece) and not scenario(view).solo) else _STANDOFF
    if distance > wanted + 1:
        far = distance - wanted >= allowance(view, piece)
        yield from _go(view, piece, f"toward {nearest.handle}" if far else f"within {wanted} of {nearest.handle}")


def _go(view: View, piece: Piece, place: str) -> Iterator[Intent]:
    if allowance(view, piece) < RUN_FOR_IT - 1:
        yield intend("run", piece, to=place)
    yield intend("move", piece, to=place)
