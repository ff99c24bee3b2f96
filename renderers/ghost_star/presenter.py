"""Ghost Star's presenter, which shows the whole game as one picture."""

from dataclasses import replace

from renderers.card_text import card_text
from renderers.ghost_star.canvas import THEME
from renderers.ghost_star.game_picture import draw_game
from renderers.markdown import plain
from renderers.pictures.framing import Framing
from renderers.pictures.picture import Picture
from renderers.pictures.scene import Card, Meter, Section
from renderers.presenter import Presenter, Viewpoint
from renderers.text import wording
from rules.core.state.pieces import Piece
from rules.ghost_star.battle.mind import cap, points
from rules.ghost_star.game import GAME
from rules.ghost_star.profiles import Trait
from rules.ghost_star.state import CAPTAIN, ENTITY, GATEKEEPER, StarState, Station


class StarPresenter(Presenter[StarState]):
    theme = THEME
    one_message = True

    def picture(self, viewpoint: Viewpoint[StarState], *, framing: Framing = Framing.ACTION) -> Picture:
        return draw_game(viewpoint.world.state, viewpoint.world.content, viewpoint.events)

    def card(self, viewpoint: Viewpoint[StarState], piece: Piece) -> Card:
        world, card = viewpoint.world, super().card(viewpoint, piece)
        effects = tuple((held.entry.name, card_text(held.entry)) for held in world.effects_on(piece))
        if piece.id == CAPTAIN:
            meters = tuple(Meter(world.content[t].name, points(world, t), cap(world, t), warning=1) for t in Trait)
            sections = Section("Torches and Flares", effects), Section("Colonel cards", self._hand(world))
            return replace(card, stats=(), meters=meters, sections=tuple(each for each in sections if each.rows))
        if piece.kind not in (ENTITY, GATEKEEPER) or not piece.profile:
            return card
        entry = world.content[piece.profile]
        printed = plain(wording(self.game.id).say("star_enemy", entry.profile))
        return replace(card, marks=(), sections=(Section("Card", (("", printed), *effects)),), footer=card_text(entry))

    def _hand(self, world: Station) -> tuple[tuple[str, str], ...]:
        words, hand = wording(self.game.id), [world.content[card] for card in world.state.hand]
        return tuple((entry.name, plain(words.say("profile_colonel_card", entry.profile))) for entry in hand)


PRESENTER = StarPresenter(GAME)
