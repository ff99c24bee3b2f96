"""Changing a warband's ranks during set-up, for a spell that is cast before the game."""

from rules.core.context.namesakes import qualify_namesakes
from rules.core.model.base import SeatId
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import SUMMONED
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import figures_of, is_caster
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.ranks import members_who_play, placed
from rules.frostgrave.magic.conjuring import beside, conjure
from rules.frostgrave.moments import Prepared
from rules.frostgrave.rosters.borne import effects_for_a_game
from rules.frostgrave.rosters.naming import is_nameless, named_recruit
from rules.frostgrave.rosters.vault import valuables
from rules.frostgrave.rosters.warband import Member, Warband
from rules.frostgrave.state import Play, View


def has_roster(view: View, seat: SeatId) -> bool:
    """Whether the state holds the seat's warband. One that is not kept is dropped once the set-up is accepted."""
    return seat in view.state.warbands or seat in view.state.brought


def roster_of(view: View, seat: SeatId) -> Warband:
    """The warband that the seat brought."""
    return view.state.warbands.get(seat) or view.state.brought[seat]


def remember(play: Play, seat: SeatId) -> None:
    """Keep a copy of a kept roster before it changes, so that an abandoned game can put it back."""
    if warband := play.state.warbands.get(seat):
        play.state.soldiers_before.setdefault(seat, list(warband.soldiers))
        play.state.vaults_before.setdefault(seat, list(warband.vault))


def join(play: Play, caster: Piece, newcomer: Member, leaver: Member | None) -> None:
    """Add a newcomer to the warband.

    It stays at the base for this game if all the soldiers that may play are fielded.
    """
    seat = caster.owner or ""
    warband, fielded = roster_of(play, seat), _fielded(play, seat)
    remember(play, seat)
    if leaver:
        _dismiss(play, warband, leaver, fielded.get(leaver.name) or caster)
    playing = [each for each in warband.soldiers if each.name in fielded]
    warband.add(newcomer)
    if newcomer not in members_who_play(warband.model_copy(update={"soldiers": [*playing, newcomer]}), play.content):
        play.emit(Noted(what="lodged", piece=caster.ref, detail=newcomer.name))
    elif piece := conjure(play, newcomer.profile, beside(play, caster), maker=caster, loyal=True):
        piece.set_status(SUMMONED, on=False)
        piece.effects += effects_for_a_game(warband, newcomer, play.content)
        _enrol(play, piece, newcomer)


def bind(play: Play, piece: Piece, spell: str) -> None:
    """Add what a spell has raised to the warband for good, if something there keeps it and it takes no place."""
    seat, content = piece.owner or "", play.content
    warband = play.state.warbands.get(seat)
    if warband and _binds(Household(warband, content), spell):
        member = named_recruit(content[piece.profile or ""], warband, content)
        trial = warband.model_copy(update={"soldiers": [*warband.soldiers, member]})
        if member not in placed(Household(trial, content)):
            remember(play, seat)
            warband.add(member)
            _enrol(play, piece, member)


def _binds(home: Household, spell: str) -> bool:
    if not home.concerns("grants bound"):
        return False
    return home.world.has(Prepared(piece=home.piece(home.warband.wizard), entry=spell), "bound")


def _enrol(play: Play, piece: Piece, member: Member) -> None:
    """Make a conjured figure the member's. What it was called becomes its role."""
    play.state.members[piece.id] = member.name
    if not is_nameless(member, play.content):
        piece.name, piece.role = member.name, piece.name
        qualify_namesakes(play, piece, play.state.warband_names)
        play.distinguish(piece)
    play.emit(Noted(what="joined-as" if piece.role else "joined", piece=piece.ref, detail=piece.role))


def _fielded(play: Play, seat: SeatId) -> dict[str, Piece]:
    members = play.state.members
    return {members[piece.id]: piece for piece in figures_of(play, seat) if piece.id in members}


def _dismiss(play: Play, warband: Warband, leaver: Member, piece: Piece) -> None:
    """Take a member off the roster.

    `piece` is the leaver's figure, or the spellcaster's if the leaver stayed at home.
    """
    warband.remove(leaver)
    warband.vault = [*warband.vault, *valuables(leaver, play.content)]
    if is_caster(piece):
        play.emit(Noted(what="let-go", piece=piece.ref, detail=leaver.name))
    else:
        del play.state.members[piece.id]
        play.emit(Noted(what="made-way", piece=piece.ref))
        play.delete(piece)
