"""How a game looks. `renderers/<game>/presenter.py` subclasses this, and holds its instance as `PRESENTER`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from data.words import worded
from renderers import happenings
from renderers.card_text import card_text
from renderers.icon_words import figure_icon, status_mark
from renderers.pictures.board import draw_board
from renderers.pictures.framing import Framing
from renderers.pictures.picture import Picture
from renderers.pictures.scene import Card, Hue, Link, Mark, Meter, Scene, Section, Token, Zone
from renderers.pictures.theme import DEFAULT_THEME, Theme
from renderers.printing.printout import Printout
from renderers.sides import hue_of, shape_of
from rules.core.content.entries import Content
from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import Point
from rules.core.state.events import Event
from rules.core.state.game_state import GameState
from rules.core.state.pieces import LEFT, Piece

S = TypeVar("S", bound=GameState)

_MARKER_REACH = "reach"
FALLEN = "Fallen"
_FATES = {"down": FALLEN, "slain": FALLEN, "killed": FALLEN, LEFT: "Left the table"}
_TELLING_KINDS = ("gear", "weapon", "trait")


@dataclass(frozen=True)
class Viewpoint(Generic[S]):
    """All that a picture may draw on: one viewer's world, the events that they were told, and uploads by digest."""

    world: World[S]
    events: Sequence[Event] = ()
    uploads: Mapping[str, bytes] = field(default_factory=dict)

    def portrait(self, piece: Piece) -> bytes | None:
        return self.uploads.get(piece.portrait or "")


class Presenter(Generic[S]):
    """Turns a game's views into scenes and cards.

    The defaults draw any game from its pieces. A game overrides the small methods that it can do better.
    """

    theme: Theme = DEFAULT_THEME
    one_message: bool = False
    """The whole game is a single message that each tap updates."""

    def __init__(self, game: Game[S]) -> None:
        self.game = game

    def picture(self, viewpoint: Viewpoint[S], *, framing: Framing = Framing.ACTION) -> Picture | None:
        """The one picture that goes with a post."""
        return draw_board(self.scene(viewpoint), self.theme, framing=framing) if viewpoint.world.state.board else None

    def introduced(self, viewpoint: Viewpoint[S]) -> Sequence[Piece]:
        """Pieces whose cards go with a post, because its events have just brought them to light."""
        return ()

    def scene(self, viewpoint: Viewpoint[S]) -> Scene:
        world, events = viewpoint.world, viewpoint.events
        return Scene(
            title=worded(self.game.title),
            subtitle=self.subtitle(world),
            board=world.board,
            tokens=(*(self.token(viewpoint, piece) for piece in world.on_board()), *happenings.fallen(world, events)),
            trails=tuple(happenings.trails(world, events)),
            links=(*self.links(world), *happenings.attacks(world, events)),
            zones=tuple(self.zones(world)),
            focus=self._focus(viewpoint),
            backdrop=viewpoint.uploads.get(world.state.backdrop or ""),
        )

    def subtitle(self, world: World[S]) -> str:
        return f"Round {world.state.round}" if world.state.round else "Set-up"

    def token(self, viewpoint: Viewpoint[S], piece: Piece) -> Token:
        world = viewpoint.world
        return Token(
            label=piece.label,
            name=piece.name,
            position=piece.body.position,
            radius=piece.radius,
            shape=shape_of(piece.shown_side),
            hue=self.hue(world, piece),
            health=self.health(world, piece),
            marks=tuple(self.badge(world, piece, mark) for mark in self.marks(world, piece)),
            spent=self.spent(world, piece),
            hidden=piece.seen_by is not None,
            portrait=viewpoint.portrait(piece),
            icon=self.icon(world, piece),
            id=piece.id,
        )

    def hue(self, world: World[S], piece: Piece) -> Hue:
        return hue_of(piece.shown_side)

    def icon(self, world: World[S], piece: Piece) -> str:
        return figure_icon(self.icon_clues(world, piece))

    def icon_clues(self, world: World[S], piece: Piece) -> Iterator[str]:
        """Words that may say what a piece looks like, the most telling first."""
        if piece.profile and piece.profile in world.content:
            yield world.content[piece.profile].name
        yield piece.name
        yield from (held.entry.name for held in world.effects_on(piece) if held.entry.kind in _TELLING_KINDS)
        yield piece.kind

    def health(self, world: World[S], piece: Piece) -> Meter | None:
        """The first counter that has a stat of the same name for its maximum."""
        name = next((name for name in piece.counters if name in piece.stats), None)
        return Meter(_heading(name), piece.counters[name], int(world.stat(piece, name))) if name else None

    def marks(self, world: World[S], piece: Piece) -> Sequence[str]:
        return piece.statuses

    def badge(self, world: World[S], piece: Piece, mark: str) -> Mark:
        """How one of `marks` is shown. One that is named for an effect on the piece is taken for magic."""
        return status_mark(mark, magic=any(held.entry.name == mark for held in world.effects_on(piece)))

    def spent(self, world: World[S], piece: Piece) -> bool:
        return False

    def links(self, world: World[S]) -> Sequence[Link]:
        return ()

    def zones(self, world: World[S]) -> Sequence[Zone]:
        areas = [held for held in world.effects() if held.effect.area and not held.effect.terrain]
        markers = [piece for piece in world.on_board("marker") if piece.stats.get(_MARKER_REACH)]
        conjured = {terrain for held in world.effects() for terrain in held.effect.terrain}
        return [
            *(Zone(piece.outline, Hue.SPELL) for piece in world.board.terrain if piece.id in conjured),
            *(Zone(held.effect.area or (), Hue.DANGER, held.entry.name) for held in areas),
            *(Zone(circle(piece.body.position.point, piece.stats[_MARKER_REACH]), Hue.PRIZE) for piece in markers),
        ]

    def card(self, viewpoint: Viewpoint[S], piece: Piece) -> Card:
        world = viewpoint.world
        fate = self.fate(world, piece)
        # Whoever is out of play is not also wounded or poisoned, and has no Health to show.
        health = None if fate else self.health(world, piece)
        counters = tuple((_heading(name), str(value)) for name, value in piece.counters.items())
        effects = tuple((held.entry.name, card_text(held.entry)) for held in world.effects_on(piece))
        sections = (Section("Counters", counters), Section("Effects", effects))
        return Card(
            title=piece.name,
            subtitle=_heading(piece.kind),
            label=piece.label,
            shape=shape_of(piece.shown_side),
            hue=self.hue(world, piece),
            stats=tuple((_heading(name), f"{world.stat(piece, name):g}") for name in piece.stats),
            meters=(health,) if health else (),
            marks=() if fate else tuple(self.marks(world, piece)),
            sections=tuple(section for section in sections if section.rows),
            portrait=viewpoint.portrait(piece),
            fate=fate,
            icon=self.icon(world, piece),
        )

    def fate(self, world: World[S], piece: Piece) -> str:
        """What has become of a piece that is out of play."""
        return _FATES.get(piece.out, _heading(piece.out)) if piece.out else ""

    def roster_cards(self, roster: Any, content: Content, uploads: Mapping[str, bytes]) -> Sequence[Card]:  # noqa: ANN401
        """A card for each member of one of this game's rosters."""
        return ()

    def printout(self, roster: Any, content: Content) -> Printout:  # noqa: ANN401
        """One of this game's rosters for play in person: by default its cards and what it has to spend."""
        balances = self.game.rosters.balances(roster) if self.game.rosters else {}
        totals = tuple((name[:1].upper() + name[1:], str(amount)) for name, amount in balances.items())
        return Printout(roster.name, worded(self.game.title), totals, tuple(self.roster_cards(roster, content, {})))

    def _focus(self, viewpoint: Viewpoint[S]) -> tuple[Point, ...]:
        """Where things have just happened, else where the figures are."""
        named = [ref.point for event in viewpoint.events for ref in event.refs() if ref.point]
        return tuple(named or [piece.body.position.point for piece in viewpoint.world.on_board() if piece.team])


def _heading(key: str) -> str:
    return key.replace("-", " ").replace("_", " ").capitalize()
