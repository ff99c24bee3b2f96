"""What the terrain that a GM or a scenario adds does in this game, where that differs from the engine's usual."""

from types import MappingProxyType

from rules.core.geometry.board import Look, Tag

_SOFT = (Tag.COVER,)
_HARD = (Tag.COVER, Tag.HEAVY)
_IMPASSABLE = (Tag.SOLID, Tag.OPAQUE, *_HARD)

TERRAIN_TAGS = MappingProxyType(
    {
        **dict.fromkeys((Look.BUILDING, Look.ROCK, Look.STATUE), _IMPASSABLE),
        **dict.fromkeys((Look.WALL, Look.SANDBAGS, Look.WRECK, Look.CRATER, Look.RUBBLE), _HARD),
        **dict.fromkeys((Look.HEDGE, Look.CRATES), _SOFT),
        **dict.fromkeys((Look.FLOOR, Look.BRIDGE), ()),
        Look.RUIN: (Tag.SCREEN, Tag.DIFFICULT, *_HARD),
        Look.HILL: (Tag.SCREEN,),
    }
)
