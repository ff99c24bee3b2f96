"""What a replay shows, free of any game's rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from renderers.pictures.scene import Hue, Scene, Shape


@dataclass(frozen=True)
class Beat:
    """One moment of a replay. Its scene is how it ends, with its own trails, shots and falls."""

    scene: Scene
    caption: str


@dataclass(frozen=True)
class Reel:
    """Some beats, of which the first is how things stood. `sides` gives the token for each emoji in their captions."""

    beats: tuple[Beat, ...]
    sides: Mapping[str, tuple[Hue, Shape]] = field(default_factory=dict)
