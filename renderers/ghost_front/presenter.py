"""Ghost Front's board and cards."""

from collections.abc import Mapping, Sequence

from renderers.ghost_front import cards
from renderers.ghost_front.theme import THEME
from renderers.pictures.scene import Card, Hue, Link, LinkStyle, Meter, Zone
from renderers.presenter import Presenter, Viewpoint
from rules.core.content.entries import Content
from rules.core.geometry.shapes import circle
from rules.core.state.pieces import Piece
from rules.ghost_front import figures
from rules.ghost_front.battle.locks import THRESHOLD, stage
from rules.ghost_front.battle.movement import TETHER_SLACK
from rules.ghost_front.battle.pieces import hunter_piece
from rules.ghost_front.events import EntityRevealed
from rules.ghost_front.figures import ENTITY, HUNTER, MIND, STRAIN
from rules.ghost_front.game import GAME
from rules.ghost_front.profiles import Kind
from rules.ghost_front.rosters.squad import Squad
from rules.ghost_front.setup.deployment import zone
from rules.ghost_front.state import FrontOptions, FrontState, Mission

_SIDE_HUES = (Hue.SIDE_1, Hue.SIDE_2, Hue.SIDE_3, Hue.SIDE_4)


class FrontPresenter(Presenter[FrontState]):
    theme = THEME

    def introduced(self, viewpoint: Viewpoint[FrontState]) -> Sequence[Piece]:
        revealed = {event.entity.id for event in viewpoint.events if isinstance(event, EntityRevealed)}
        return [piece for piece in viewpoint.world.in_play(ENTITY) if piece.id in revealed]

    def subtitle(self, world: Mission) -> str:
        weather = [held.name for held in world.effects() if held.entry.kind == Kind.WEATHER]
        theater = [world.content[world.state.theater].name] if world.state.theater else []
        return " · ".join([super().subtitle(world), *theater, *weather])

    def health(self, world: Mission, piece: Piece) -> Meter | None:
        if piece.kind != HUNTER or figures.immune(piece):
            return None
        most, threshold = (figures.number(world, piece, stat) for stat in (MIND, "threshold"))
        return Meter("Mental Health", piece.counters[MIND], most, threshold)

    def marks(self, world: Mission, piece: Piece) -> Sequence[str]:
        if piece.kind not in (HUNTER, ENTITY):
            return piece.statuses
        marks = [status for status in piece.statuses if status != figures.COMING_ROUND]
        if piece.kind == HUNTER:
            marks += ["asset"] * (world.state.asset_bearer == piece.id)
            return marks + ["unstable"] * figures.unstable(world, piece) + ["hidden"] * world.state.turn(piece).unseen
        strain = [f"strain {piece.counters[STRAIN]}"] if piece.counters.get(STRAIN) else []
        return ["threshold"] * (stage(world, piece) == THRESHOLD) + marks + strain

    def spent(self, world: Mission, piece: Piece) -> bool:
        return world.state.turn(piece).done or figures.FADING in piece.statuses

    def links(self, world: Mission) -> Sequence[Link]:
        links = []
        for lock in world.state.locks:
            hunter, entity = world.state.pieces.get(lock.hunter), world.state.pieces.get(lock.entity)
            if not lock.echo and hunter and hunter.position and entity and entity.position:
                ends = hunter.position.point, entity.position.point
                links.append(Link(*ends, LinkStyle.BEAM, self.hue(world, hunter), cards.SLOT_LABELS[lock.slot]))
        places = {entity.id: entity.body.position.point for entity in world.on_board(ENTITY)}
        tethers = [tether for tether in world.state.tethers if tether.entity in places]
        return links + [Link(tether.anchor, places[tether.entity], LinkStyle.CHAIN) for tether in tethers]

    def zones(self, world: Mission) -> Sequence[Zone]:
        state = world.state
        zones = [*super().zones(world)]
        zones += [
            Zone(circle(each.anchor, TETHER_SLACK), Hue.NEUTRAL, f"Harpoon {each.rounds}") for each in state.tethers
        ]
        if state.round <= 1 or state.options.has_secondaries:
            zones += [
                Zone(zone(world.board, side.edge), hue)
                for side, hue in zip(state.sides.values(), _SIDE_HUES, strict=False)
            ]
        sites = {terrain: world.content[objective].name for objective, terrain in state.sites.items()}
        return zones + [
            Zone(each.outline, Hue.PRIZE, sites[each.id]) for each in world.board.terrain if each.id in sites
        ]

    def card(self, viewpoint: Viewpoint[FrontState], piece: Piece) -> Card:
        plain = super().card(viewpoint, piece)
        if piece.kind == HUNTER:
            card = cards.hunter_card(viewpoint.world, piece, plain)
            for side in viewpoint.world.state.sides.values():
                if hunter := dict(zip(side.members, side.squad.hunters, strict=False)).get(piece.id):
                    return cards.with_record(card, hunter, side.squad)
            return card
        return (
            cards.entity_card(viewpoint.world, piece, plain) if piece.kind == ENTITY else cards.token_card(piece, plain)
        )

    def roster_cards(self, roster: Squad, content: Content, uploads: Mapping[str, bytes]) -> Sequence[Card]:
        viewpoint = Viewpoint(
            GAME.world(FrontState(options=FrontOptions(), seats=("owner",)), content), uploads=uploads
        )
        made = []
        for hunter in roster.hunters:
            piece = hunter_piece(content, hunter, roster)
            piece.id, piece.owner = "hunter", "owner"
            viewpoint.world.state.pieces = {piece.id: piece}
            made.append(cards.with_record(self.card(viewpoint, piece), hunter, roster))
        return [*made, cards.roll_of_the_dead(roster)] if roster.fallen else made


PRESENTER = FrontPresenter(GAME)
