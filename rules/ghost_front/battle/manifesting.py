"""Rolling up an entity, and bringing it onto the board."""

from collections.abc import Iterable

from rules.core.content.entries import Entry
from rules.core.geometry.space import Position
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.mental_health import harm, roll_new
from rules.ghost_front.events import EntityRevealed
from rules.ghost_front.figures import ENTITIES, ENTITY, borne, faction, hunters, initials, near, number
from rules.ghost_front.moments import Cause, Revealed
from rules.ghost_front.profiles import EntityClassProfile, Kind
from rules.ghost_front.state import Play

ENTITY_RADIUS = 0.8
_ENTITY_HEIGHT = 1.5
_PRINTED_EQUIPMENT = 3


def roll_entity(
    play: Play, entity_class: Entry | None = None, size: int | None = None, without: Iterable[str] = ()
) -> Piece:
    """Roll up an entity: class, Size, faction, then an ability and a piece of equipment for each point of Size."""
    options = play.state.options
    if options.house("training"):
        entity_class, size = entity_class or play.content.rolled(Kind.ENTITY_CLASS, 1 + play.roll("class")), size or 1
    entity_class = entity_class or play.content.rolled(Kind.ENTITY_CLASS, sum(play.roll_many("class", 2)))
    size = size or (play.roll("size") + 1) // 2
    effects = [play.content.rolled(Kind.FACTION, play.roll("faction", 10)).id]
    equipment = _PRINTED_EQUIPMENT if options.equipment == "three" else size
    for kind in [Kind.ENTITY_ABILITY] * size + [Kind.ENTITY_EQUIPMENT] * equipment:
        if power := roll_new(play, kind, 4, 6, {*effects, *without})[1]:
            effects.append(power.id)
    profile = play.content.profile(entity_class.id, EntityClassProfile)
    return Piece(
        kind=ENTITY,
        name=entity_class.name,
        label=initials(entity_class.name),
        profile=entity_class.id,
        side=ENTITIES,
        radius=ENTITY_RADIUS,
        height=_ENTITY_HEIGHT,
        stats={"size": size, **profile.model_dump(exclude={"codename", "rated_as"})},
        effects=[Effect(definition=effect) for effect in effects],
    )


def introduce(play: Play, entity: Piece, position: Position | None) -> None:
    entity.position = position
    play.add(entity)
    play.state.haunting_for(entity)
    allegiance = faction(play, entity)
    play.emit(
        EntityRevealed(
            entity=entity.ref,
            square=play.board.square_name(position.point) if position else None,
            size=number(play, entity, "size"),
            toughness=number(play, entity, "toughness"),
            trap=number(play, entity, "trap"),
            faction=allegiance.name if allegiance else "",
            powers=tuple(held.name for held in borne(play, entity, Kind.ENTITY_ABILITY, Kind.ENTITY_EQUIPMENT)),
        )
    )


def manifest(play: Play, entity: Piece, position: Position, scanner: Piece | None = None) -> None:
    if not play.admits(entity.name):
        return
    introduce(play, entity, position)
    touched = near(entity, hunters(play), 0)
    play.announce(Revealed(piece=entity, other=scanner))
    for hunter in touched:
        harm(play, hunter, 1, Cause.CONTACT, entity)
