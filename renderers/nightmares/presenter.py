"""The pictures of an Incident."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from renderers.nightmares import cards
from renderers.pictures.fonts import Face
from renderers.pictures.scene import Card, Hue, Meter, Section
from renderers.pictures.theme import Texture, Theme
from renderers.presenter import FALLEN, Presenter, Viewpoint
from rules.core.content.entries import Content
from rules.core.geometry.board import Look
from rules.core.state.pieces import Piece
from rules.nightmares.battle.pieces import standalone_hunter
from rules.nightmares.events import AtrocityArrived
from rules.nightmares.game import GAME
from rules.nightmares.state import (
    ACTED,
    ACTING,
    CHARGES,
    CLOSED,
    DOWN,
    HEALTH,
    HUNTER,
    MONSTER,
    NEXUS,
    POINT,
    PORTAL,
    WAITING,
    Crew,
    Hunter,
    IncidentState,
    Phase,
    View,
)

_CLUES = "clues"
_UNMARKED = (ACTED, ACTING, WAITING, "second-wind", "lucid", "specialist")


class NightmaresPresenter(Presenter[IncidentState]):
    theme = Theme(
        ground=("#232735", "#383d50"),
        texture=Texture.PAVING,
        frame="#0d0d15",
        ink="#ece9f5",
        accent="#ff5c8a",
        paper="#1d1c29",
        title_face=Face.BOLD,
        tints=((Look.BUILDING, "#596078"), (Look.WOODS, "#2c5548"), (Look.HEDGE, "#2c5548")),
    )

    def subtitle(self, world: View) -> str:
        state = world.state
        when = f"Turn {state.round} of {state.last_turn}" if state.round else state.place
        return f"Incident {state.incident} · {when}"

    def introduced(self, viewpoint: Viewpoint[IncidentState]) -> Sequence[Piece]:
        arrived = {event.piece.id for event in viewpoint.events if isinstance(event, AtrocityArrived)}
        return [piece for piece in viewpoint.world.in_play(MONSTER) if piece.id in arrived]

    def hue(self, world: View, piece: Piece) -> Hue:
        if piece.kind in (PORTAL, NEXUS, POINT) and (piece.counters.get(_CLUES) or CLOSED in piece.statuses):
            return Hue.NEUTRAL
        return Hue.SIDE_1 if piece.kind == HUNTER and not world.state.seats else super().hue(world, piece)

    def health(self, world: View, piece: Piece) -> Meter | None:
        if piece.kind not in (HUNTER, MONSTER):
            return super().health(world, piece)
        full = int(world.stat(piece, HEALTH))
        return Meter("Health", piece.counters.get(HEALTH, full), full, warning=1) if full > 1 else None

    def marks(self, world: View, piece: Piece) -> Sequence[str]:
        conditions = [held.entry.id for held in world.effects_on(piece) if held.entry.kind == "condition"]
        searched = ["searched"] * (piece.kind == POINT and bool(piece.counters.get(_CLUES)))
        return [mark for mark in dict.fromkeys((*piece.statuses, *conditions, *searched)) if mark not in _UNMARKED]

    def spent(self, world: View, piece: Piece) -> bool:
        return piece.kind == HUNTER and ACTED in piece.statuses and world.state.phase == Phase.HUNTERS

    def fate(self, world: View, piece: Piece) -> str:
        """A Hunter who is out of action stays on the board."""
        return FALLEN if DOWN in piece.statuses else super().fate(world, piece)

    def card(self, viewpoint: Viewpoint[IncidentState], piece: Piece) -> Card:
        world, card = viewpoint.world, super().card(viewpoint, piece)
        if piece.kind not in (HUNTER, MONSTER):
            return card
        relic = Meter("Charges", piece.counters.get(CHARGES, 0), int(world.stat(piece, CHARGES)))
        member = world.state.record(piece.id).member
        hunter = None if member is None else world.state.crew.hunters[member]
        contacts = (_contacts(world.content, hunter),) if hunter else ()
        return replace(
            card,
            subtitle=cards.subtitle(world, piece),
            stats=cards.stats(world, piece),
            meters=(*card.meters, relic) if relic.maximum and not card.fate else card.meters,
            record=cards.record(hunter) if hunter else "",
            sections=(*cards.sections(world, piece), *contacts),
        )

    def roster_cards(self, roster: Crew, content: Content, uploads: Mapping[str, bytes]) -> Sequence[Card]:
        found = []
        for hunter in roster.hunters:
            world, piece = standalone_hunter(content, hunter)
            piece.portrait = roster.portraits.get(hunter.name)
            piece.statuses = [DOWN] * hunter.fallen
            card = self.card(Viewpoint(world, uploads=uploads), piece)
            card = replace(card, record=cards.record(hunter), fate=card.fate or "Away" * hunter.absent)
            found.append(replace(card, sections=(*card.sections, _contacts(content, hunter)), footer=roster.name))
        return found


def _contacts(content: Content, hunter: Hunter) -> Section:
    owed = Counter(content[favor].name for favor in hunter.favors)
    favors = (("Favor" if count == 1 else f"{count} Favors", name) for name, count in owed.items())
    return Section("Contacts", (("Connection", content[hunter.connection].name), *favors))


PRESENTER = NightmaresPresenter(GAME)
