"""Contact tokens: placing them, their drift, and scanning them."""

import math

from rules.core.effects.moments import PickUp
from rules.core.geometry.board import Board
from rules.core.geometry.space import Point, Position, offset
from rules.core.model.base import Syntax
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import LastMove, Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.manifesting import manifest, roll_entity
from rules.ghost_front.battle.placement import CONTACT_RADIUS, ground_touching, open_ground
from rules.ghost_front.events import ContactAppeared, ContactScanned, ContactScattered, ContactsDrifted, ScanResult
from rules.ghost_front.figures import CONTACT, UNSTABLE, contacts, hunters, near
from rules.ghost_front.moments import Roll, Scanned, Scattering
from rules.ghost_front.state import Mission, Play

_INSET = 7

MOST_CONTACTS = 6
CONFIRMS = 4
APPEARS_AT = 3

_PRINTED_MOST = 40
"""With no house limit, false positives still have to stop somewhere."""
_LETTERS: Syntax = "ABCDFGHJKLMPQRTUVXYZ"
"""No compass points, which would be misread as places."""
_STAYS = 10


def make_contact(mission: Mission, position: Position | None) -> Piece:
    """A new contact token.

    Letters are not used again until all have been, so that a written order cannot find the wrong token.
    """
    taken, turn = {piece.label for piece in mission.in_play()}, mission.state.serials.get(CONTACT, 0) % len(_LETTERS)
    label = next((letter for letter in _LETTERS[turn:] + _LETTERS[:turn] if letter not in taken), "?")
    return Piece(
        kind=CONTACT,
        name=mission.content.word("ghost-front.contact", label=label),
        label=label,
        position=position,
        radius=CONTACT_RADIUS,
        height=0,
    )


def has_room(mission: Mission) -> bool:
    return len(contacts(mission)) < (MOST_CONTACTS if mission.state.options.house("rare_echoes") else _PRINTED_MOST)


def add_contact(play: Play, point: Point) -> bool:
    """Put a contact token near a point. Returns False if the board already has all the tokens that it may."""
    if not (has_room(play) and play.admits(text_key("ghost-front.a-contact"))):
        return False
    contact = play.add(make_contact(play, open_ground(play, point)))
    play.emit(ContactAppeared(contact=contact.ref, square=play.board.square_name(contact.body.position.point)))
    return True


def landing(mission: Mission, contact: Piece, degrees: float, distance: float) -> Position:
    """Where a moving token ends. A token goes straight through terrain, and stops at the edge of the board."""
    start = contact.body.position.point
    end = offset(start, degrees, distance)
    inside = mission.board.clamp(end, contact.radius)
    shares = [(c - a) / (b - a) for a, b, c in zip(start, end, inside, strict=True) if b != c and a != b]
    return open_ground(mission, offset(start, degrees, distance * max(0, min(shares, default=1))), moving=contact)


def drift(play: Play) -> None:
    """Drift the contact tokens. One that a hunter is touching stays where it is."""
    drifts = []
    for contact in contacts(play):
        if near(contact, hunters(play), 0):
            continue
        face = play.roll("drift", 10)
        moved = 0 if face == _STAYS else _shift(play, contact, play.direction("drift"), face)
        drifts.append((contact.label or contact.name, moved, play.board.square_name(contact.body.position.point)))
    if drifts:
        play.emit(ContactsDrifted(drifts=tuple(drifts)))


def scan_roll(mission: Mission, hunter: Piece, contact: Piece, bonus: Tally | None = None) -> Roll:
    bonus = (bonus or Tally()).plus(text_key("ghost-front.unstable"), UNSTABLE in contact.statuses)
    roll = Roll(piece=hunter, other=contact, test="scan", bonus=bonus, needs=Tally(base=CONFIRMS))
    return rolls.modified(mission, roll)


def reading(mission: Mission, roll: Roll) -> ScanResult:
    if roll.passed:
        return "confirmed"
    faint = roll.face + roll.bonus.bonus <= 1 and not mission.state.options.house("rare_echoes")
    return "false-positive" if roll.face == 1 or faint or roll.dismissed else "unstable"


def report_scan(play: Play, roll: Roll, contact: Piece) -> ScanResult:
    roll = rolls.make(play, roll)
    result = reading(play, roll)
    play.emit(
        ContactScanned(hunter=roll.piece.ref, contact=contact.ref, working=rolls.working(play, roll), result=result)
    )
    return result


def scan(play: Play, hunter: Piece, contact: Piece) -> None:
    result = report_scan(play, scan_roll(play, hunter, contact), contact)
    point = contact.body.position.point
    play.announce(PickUp(piece=hunter, other=contact))
    if result == "unstable":
        _scatter(play, hunter, contact)
    else:
        play.delete(contact)
        play.state.spent_contacts += 1
    if result == "false-positive":
        for _ in range(2):
            add_contact(play, offset(point, play.direction("echo"), echo_distance(play)))
    play.announce(Scanned(piece=hunter))
    if result == "confirmed":
        _reveal(play, hunter, point)


def echo_distance(play: Play) -> int:
    return play.roll("echo") + 3


def scatter_distance(play: Play) -> int:
    return sum(play.roll_many("scatter", 2)) + 2


def appears_in_place(play: Play) -> bool:
    return play.roll("placement") == 1


def _scatter(play: Play, hunter: Piece, contact: Piece) -> None:
    contact.set_status(UNSTABLE)
    chosen = play.announce(Scattering(piece=hunter, other=contact)).bearing
    moved = _shift(play, contact, play.direction("scatter") if chosen is None else chosen, scatter_distance(play))
    square = play.board.square_name(contact.body.position.point)
    play.emit(ContactScattered(contact=contact.ref, distance=moved, square=square))


def _reveal(play: Play, scanner: Piece, point: Point) -> None:
    if side := play.state.side_of(scanner):
        side.last_reveal = play.state.round
    in_place, entity = appears_in_place(play), roll_entity(play)
    if in_place:
        position = ground_touching(play, scanner, point, entity.radius)
    else:
        point = offset(point, play.direction("placement"), CONTACT_RADIUS + APPEARS_AT + entity.radius)
        position = open_ground(play, point, entity.radius)
    manifest(play, entity, position, scanner)


def _shift(play: Play, contact: Piece, degrees: float, distance: float) -> float:
    start, end = contact.body.position, landing(play, contact, degrees, distance)
    contact.position = end
    contact.last_move = LastMove(points=(start.point, end.point), round=play.state.round)
    return round(math.dist(start.point, end.point), 1)


def contact_slots(board: Board) -> list[Point]:
    """The five points for contact tokens, which are the only way that five fit 10" apart and 6" from every edge."""
    corners = [(x, y) for x in (_INSET, board.width - _INSET) for y in (_INSET, board.depth - _INSET)]
    return [*corners, (board.width / 2, board.depth / 2)]
