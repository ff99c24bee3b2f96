"""Making pieces: Hunters from their sheets, and Dark Spawn and tasks from content."""

from rules.core.content.entries import Content, Entry
from rules.core.context.world import World
from rules.core.model.base import SeatId
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.nightmares.battle.weapons import give_weapon
from rules.nightmares.moments import VOCABULARY
from rules.nightmares.profiles import Caste, HunterClass, Monster, Task
from rules.nightmares.state import (
    CHARGES,
    HEALTH,
    HUNTER,
    HUNTERS,
    MONSTER,
    SPAWN,
    TASK,
    Hunter,
    IncidentOptions,
    IncidentState,
    Play,
    View,
)

ABILITY = "atrocity-ability"
_HUNTERS_HEALTH = 4


def hunter_piece(content: Content, hunter: Hunter, owner: SeatId | None = None) -> Piece:
    calling = content.profile(hunter.calling, HunterClass)
    stats: dict[str, int | float] = {"body": hunter.body, "mind": hunter.mind, "spirit": hunter.spirit}
    stats |= {"move": hunter.body // 2, "slots": hunter.body // 2, "extraction": hunter.mind // 2}
    stats |= {"resolve": hunter.spirit // 2, HEALTH: _HUNTERS_HEALTH}
    stats |= {CHARGES: hunter.spirit // 2} if calling.relic else {}
    stats |= {"satchel": hunter.mind // 2} if calling.satchel else {}
    piece = Piece(
        kind=HUNTER,
        name=hunter.name,
        label="".join(filter(str.isalnum, hunter.name))[:2] or content.word("nightmares.hunter-label"),
        profile=hunter.calling,
        owner=owner,
        side=HUNTERS,
        stats=stats,
        counters={HEALTH: _HUNTERS_HEALTH},
        effects=[Effect(definition=hunter.calling, memory={"method": hunter.method, "spells": list(hunter.spells)})],
    )
    piece.effects += [
        Effect(definition=each) for each in (hunter.ability, *hunter.skills, *hunter.perks, *hunter.scars)
    ]
    honed = dict(hunter.honed)
    for item in hunter.kit:
        if content[item].kind == "weapon":
            give_weapon(content, piece, item, honed.pop(item, 0))
        else:
            piece.effects.append(Effect(definition=item))
    return piece


def charge_relic(world: View, piece: Piece) -> None:
    if CHARGES in piece.stats:
        piece.counters[CHARGES] = int(world.stat(piece, CHARGES))


def standalone_hunter(content: Content, hunter: Hunter) -> tuple[View, Piece]:
    """A Hunter alone in a world of its own, where its derived values can be read."""
    piece = hunter_piece(content, hunter)
    piece.id = HUNTER
    world = World(IncidentState(options=IncidentOptions(), seats=(), pieces={piece.id: piece}), content, VOCABULARY)
    charge_relic(world, piece)
    return world, piece


def monster_piece(context: Play, entry: Entry) -> Piece:
    """The piece for a creature's entry, or for a bare caste."""
    content, options = context.content, context.state.options
    monster = content.profile(entry.id, Monster) if entry.kind == "creature" else Monster(family="", caste=entry.id)
    caste = content.profile(monster.caste, Caste)
    health, die, powers = caste.health, caste.die, []
    if not caste.actions:
        health, die = options.atrocity_wounds or health, options.atrocity_armour or die
        if entry.kind == "creature":
            powers = [monster.ability or rolled_ability(context)]
    return Piece(
        kind=MONSTER,
        name=entry.name,
        label=caste.label,
        profile=entry.id,
        side=SPAWN,
        radius=caste.radius,
        stats={"move": caste.move, "die": die, "actions": caste.actions, HEALTH: health},
        counters={HEALTH: health},
        effects=[Effect(definition=each) for each in (monster.caste, *monster.traits, *powers)],
    )


def rolled_ability(context: Play) -> str:
    return context.content.rolled(ABILITY, context.roll("atrocity-ability")).id


def make_alpha(context: Play, piece: Piece) -> None:
    """Promote a creature that is in play."""
    extra = context.content.profile(piece.profile or "", Monster).alpha
    piece.effects += [Effect(definition=each) for each in ("alpha", extra) if each]
    piece.counters[HEALTH] = int(context.stat(piece, HEALTH))
    piece.name = context.content.word("nightmares.alpha", name=context.content[piece.profile or ""].name)[:60]
    context.distinguish(piece)


def task_piece(content: Content, entry: Entry) -> Piece:
    task = content.profile(entry.id, Task)
    stats: dict[str, int | float] = {"successes": task.successes, "penalty": task.penalty}
    return Piece(
        kind=TASK, name=entry.name, label="!", profile=entry.id, height=0, stats=stats, counters={"successes": 0}
    )
