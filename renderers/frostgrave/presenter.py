"""Frostgrave's boards and cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from renderers.card_text import card_text
from renderers.frostgrave import cards
from renderers.frostgrave.printout import printout
from renderers.frostgrave.theme import FROSTGRAVE
from renderers.icon_words import status_mark
from renderers.pictures.scene import Card, Hue, Link, LinkStyle, Meter, Section, Token, Zone
from renderers.presenter import Presenter, Viewpoint
from renderers.printing.printout import Printout
from rules.core.content.entries import Content
from rules.core.geometry.shapes import circle, is_clinging
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.deployment import zone
from rules.frostgrave.battle.treasure import CARRYING
from rules.frostgrave.battle.turn import is_setting_up
from rules.frostgrave.events import Appeared
from rules.frostgrave.figures import FIGURES, SIGN, TREASURE, WOUNDED_AT, figures, figures_of, is_wounded, member_piece
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.warband import Member, Record, Warband
from rules.frostgrave.state import BattleOptions, BattleState, View

_SIGN_RADIUS = 0.4
_MARKED_KINDS = ("spell", "trap", "potion")


class FrostgravePresenter(Presenter[BattleState]):
    theme = FROSTGRAVE

    def introduced(self, viewpoint: Viewpoint[BattleState]) -> Sequence[Piece]:
        """One creature of each kind that has just appeared for the first time."""
        world = viewpoint.world
        new = {event.piece.id for event in viewpoint.events if isinstance(event, Appeared)}
        known = {piece.profile for piece in world.state.pieces.values() if piece.id not in new}
        strangers = [piece for piece in figures(world) if piece.id in new and piece.profile not in known]
        return list({piece.profile: piece for piece in reversed(strangers)}.values())

    def subtitle(self, world: View) -> str:
        state = world.state
        return f"Turn {state.round} · {state.phase.capitalize()}" if state.round else "Set-up"

    def token(self, viewpoint: Viewpoint[BattleState], piece: Piece) -> Token:
        token = super().token(viewpoint, piece)
        if piece.kind in FIGURES and opponents(viewpoint.world, piece):
            return replace(token, marks=(*token.marks, status_mark("in combat")))
        return replace(token, radius=_SIGN_RADIUS) if piece.kind == SIGN else token

    def hue(self, world: View, piece: Piece) -> Hue:
        """A rune is no prize, though it has no side."""
        conjured = piece.kind == SIGN and not any(
            entry.id == piece.profile for entry in world.content.of_kind("marker")
        )
        return Hue.SPELL if conjured else super().hue(world, piece)

    def icon_clues(self, world: View, piece: Piece) -> Iterator[str]:
        if piece.kind == TREASURE:
            yield TREASURE
        yield from super().icon_clues(world, piece)

    def health(self, world: View, piece: Piece) -> Meter | None:
        meter = super().health(world, piece)
        return meter and replace(meter, warning=WOUNDED_AT if is_wounded(world, piece) else 0)

    def marks(self, world: View, piece: Piece) -> Sequence[str]:
        if piece.kind not in FIGURES:
            return ()
        held = [each.entry for each in world.effects_on(piece)]
        marks = ["treasure" for entry in held if entry.id == CARRYING] + ["wounded"] * is_wounded(world, piece)
        marks += ["climbing"] * (piece.position is not None and is_clinging(world.board, piece.body))
        marks += [entry.name for entry in held if entry.kind in _MARKED_KINDS or entry.id == "poisoned"]
        return [*marks, *(status for status in piece.statuses if status != "summoned")]

    def spent(self, world: View, piece: Piece) -> bool:
        return piece.id in world.state.activated

    def links(self, world: View) -> Sequence[Link]:
        pairs = [(one, other) for one in figures(world) for other in opponents(world, one) if one.id < other.id]
        return [
            Link(one.body.position.point, other.body.position.point, LinkStyle.CHAIN, Hue.DANGER)
            for one, other in pairs
        ]

    def zones(self, world: View) -> Sequence[Zone]:
        state = world.state
        zones = [
            Zone(circle(sign.body.position.point, sign.radius)) for sign in world.on_board(SIGN) if sign.radius > 1
        ]
        if is_setting_up(world):
            leaders = {seat: band[0] for seat in state.seats if (band := figures_of(world, seat))}
            zones += [Zone(zone(world, seat), self.hue(world, leader)) for seat, leader in leaders.items()]
        return [*super().zones(world), *zones]

    def card(self, viewpoint: Viewpoint[BattleState], piece: Piece) -> Card:
        world, card = viewpoint.world, super().card(viewpoint, piece)
        entry = world.content[piece.profile] if piece.profile and piece.profile in world.content else None
        if piece.kind not in FIGURES:
            return replace(card, sections=cards.sections(world, piece), footer=card_text(entry) if entry else "")
        feats = cards.record(world.state.feats.get(piece.id, Record()))
        this_game = (Section("This game", (("", feats),)),) if feats else ()
        return replace(
            card,
            subtitle=piece.role or (entry.name if entry and not piece.name.startswith(entry.name) else card.subtitle),
            stats=cards.stat_boxes(world, piece),
            record=cards.record(world.state.records.get(piece.id, Record())),
            sections=(*this_game, *cards.sections(world, piece)),
            footer="Unconfirmed: its numbers have one source" if entry and entry.unconfirmed else "",
        )

    def roster_cards(self, roster: Warband, content: Content, uploads: Mapping[str, bytes]) -> Sequence[Card]:
        """The one-page sheet, and then a card for each member, and for each of the dead who might yet be revived."""
        everyone = [*roster.members, *roster.fallen]
        world, band = self._mustered(roster, everyone, content)
        made = [cards.sheet(world, roster, band[: len(roster.members)])]
        for member, piece in zip(everyone, band, strict=True):
            card, fate = self.card(Viewpoint(world, uploads=uploads), piece), cards.fate(roster, member)
            made.append(
                replace(card, record=cards.record(member.record), fate=fate, meters=() if fate else card.meters)
            )
        return made

    def printout(self, roster: Warband, content: Content) -> Printout:
        world, band = self._mustered(roster, roster.members, content)
        return printout(world, roster, band)

    def _mustered(self, roster: Warband, members: Sequence[Member], content: Content) -> tuple[View, list[Piece]]:
        band = [member_piece(content, roster, member, "p1", "p1") for member in members]
        for index, piece in enumerate(band):
            piece.id = f"member-{index}"
        state = BattleState(options=BattleOptions(), seats=("p1",), pieces={piece.id: piece for piece in band})
        return self.game.world(state, content), band


PRESENTER = FrostgravePresenter(GAME)
