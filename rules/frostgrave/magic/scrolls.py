"""The scrolls that a warband has to hand before a game: those that anybody carries, and those in its vault."""

from rules.core.content.entries import Content
from rules.core.model.base import SeatId
from rules.core.state.pieces import Piece
from rules.frostgrave.figures import SCROLL, counted, figures_of
from rules.frostgrave.magic.enlisting import has_roster, remember, roster_of
from rules.frostgrave.rosters.warband import Item
from rules.frostgrave.state import Play, View

FROM_SCROLL = "scroll-of-"
"""What an order puts before a spell's id to cast it from a scroll."""


def carried_by(view: View, piece: Piece) -> list[str]:
    """The spells of the scrolls that a figure carries."""
    titled = (held.entry.profile.get("scroll_of") for held in view.effects_on(piece))
    return [*counted(piece, SCROLL), *(spell for spell in titled if isinstance(spell, str))]


def owned(view: View, seat: SeatId) -> list[str]:
    carried = [spell for piece in figures_of(view, seat) for spell in carried_by(view, piece)]
    return [*carried, *filter(None, (_spell_on(item, view.content) for item in _vault(view, seat)))]


def use_up(play: Play, reader: Piece, spell: str) -> None:
    """Use up a scroll: the reader's own, or else the vault's, or else a friend's."""
    seat = reader.controller or ""
    stored = [item for item in _vault(play, seat) if _spell_on(item, play.content) == spell]
    if stored and spell not in carried_by(play, reader):
        remember(play, seat)
        _vault(play, seat).remove(stored[0])
        return
    bearer = next(piece for piece in (reader, *figures_of(play, seat)) if spell in carried_by(play, piece))
    if spell in counted(bearer, SCROLL):
        bearer.counters[SCROLL + spell] -= 1
    else:
        titled = (held for held in play.effects_on(bearer) if held.entry.profile.get("scroll_of") == spell)
        play.end_effect(next(titled), quiet=True)


def _vault(view: View, seat: SeatId) -> list[Item]:
    return roster_of(view, seat).vault if has_roster(view, seat) else []


def _spell_on(item: Item, content: Content) -> str | None:
    spell = item.spell if item.id == "scroll" else content[item.id].profile.get("scroll_of")
    return spell if isinstance(spell, str) else None
