"""Setting a mission up. It starts at round 1, with everybody deployed."""

from collections.abc import Sequence

from rules.core.content.entries import Entry
from rules.core.context.namesakes import qualify_namesakes
from rules.core.effects.moments import Moment
from rules.core.geometry.board import Board, Tag
from rules.core.geometry.plane import signed_area
from rules.core.geometry.shapes import centre_of
from rules.core.geometry.space import Point, Position
from rules.core.model.base import SeatId
from rules.core.model.names import find, fold
from rules.core.rosters.roster import Entrant
from rules.core.state.effect import Effect
from rules.core.state.game_state import Secret
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question
from rules.ghost_front import topics
from rules.ghost_front.battle.contacts import make_contact
from rules.ghost_front.battle.mental_health import note, roll_new
from rules.ghost_front.battle.phases import begin_round
from rules.ghost_front.battle.pieces import hunter_piece
from rules.ghost_front.battle.placement import open_ground
from rules.ghost_front.battle.scoring import objective_key
from rules.ghost_front.events import MissionBriefed, ObjectiveChosen, SiteNamed
from rules.ghost_front.figures import ASSET
from rules.ghost_front.profiles import Kind, ObjectiveProfile
from rules.ghost_front.rosters.rules import SQUADS
from rules.ghost_front.rosters.squad import Squad
from rules.ghost_front.setup import maps
from rules.ghost_front.setup.deployment import EDGES, front_rank
from rules.ghost_front.state import Play, Side, centre_sighted

CO_OP_SIDE = "squad"
_LEAST_SITE_AREA = 8
_RANDOM, _NONE = "random", ("none", "clear", "off", "no")


def set_up(play: Play, entrants: Sequence[Entrant]) -> None:
    state = play.state
    state.sides = _sides(play, entrants)
    theater = play.content.rolled(Kind.THEATER, play.roll("theater", 10))
    weather = _chosen(play, Kind.WEATHER, state.options.weather)
    bonus = _chosen(play, Kind.BONUS, state.options.bonus)
    state.theater = theater.id
    for entry in filter(None, (weather, bonus)):
        play.add_effect(Effect(definition=entry.id), quiet=True)
    count = (play.roll("contacts") + 1) // 2 + 2
    _set_up_board(play, count)
    play.emit(
        MissionBriefed(
            theater=note(theater),
            weather=weather and note(weather),
            bonus=bonus and note(bonus),
            contacts=count,
            quota=state.options.quota,
            last_round=state.options.last_round,
            skirmish=state.options.skirmish,
        )
    )
    if state.options.has_secondaries:
        _give_objectives(play)
    begin_round(play)


def _sides(play: Play, entrants: Sequence[Entrant]) -> dict[str, Side]:
    """The mission's sides.

    Rivals each field a squad. Teammates share one: the first that is kept, else the first that was brought.
    """
    ready = SQUADS.ready(play.content)

    def side(entrant: Entrant, seats: Sequence[SeatId], index: int) -> Side:
        squad = Squad.model_validate(entrant.roster) if entrant.roster else ready[index % len(ready)]
        keeper = entrant.seat if entrant.kept else None
        return Side(squad=squad, seats=tuple(seats), edge=EDGES[index], keeper=keeper)

    if play.state.options.skirmish:
        return {entrant.seat: side(entrant, [entrant.seat], index) for index, entrant in enumerate(entrants)}
    leader = min(entrants, key=lambda entrant: (not entrant.kept, entrant.roster is None))
    return {CO_OP_SIDE: side(leader, play.state.seats, 0)}


def _chosen(play: Play, kind: Kind, wish: str) -> Entry | None:
    if fold(wish) == _RANDOM:
        return play.content.rolled(kind, play.roll(kind))
    return None if fold(wish) in _NONE else _named(play, kind, wish)


def _named(play: Play, kind: Kind, wish: str) -> Entry:
    return find(wish, play.content.of_kind(kind), lambda entry: (entry.name, entry.id))


def _set_up_board(play: Play, contacts: int) -> None:
    state, rng = play.state, play.generator("map")
    side = maps.STANDARD_SIDE if len(state.sides) <= 2 else maps.LARGE_SIDE
    board = centre_sighted(Board(width=side, depth=side))
    points = maps.contact_points(board, contacts, rng, clustered=play.has(Moment(), "clustered-contacts"))
    ranks = {name: front_rank(board, each.edge, len(each.squad.hunters)) for name, each in state.sides.items()}
    if fold(state.options.map) == _RANDOM:
        places = [*points, (side / 2, side / 2), *(point for rank in ranks.values() for point in rank)]
        state.board = maps.generate(play.content, board, rng, places, len(state.sides))
    else:
        state.board = maps.ready_map(play.content, _named(play, Kind.MAP, state.options.map), board)
    for name, rank in ranks.items():
        _deploy(play, name, rank)
    for point in sorted(points, key=lambda point: (-round(point[1] / 4), point[0])):
        play.add(make_contact(play, open_ground(play, point)))


def _deploy(play: Play, name: str, rank: Sequence[Point]) -> None:
    side = play.state.sides[name]
    squads = {seat: each.squad.name for each in play.state.sides.values() for seat in each.seats}
    for index, (hunter, point) in enumerate(zip(side.squad.hunters, rank, strict=True)):
        piece = hunter_piece(play.content, hunter, side.squad)
        piece.owner, piece.side = side.seats[index % len(side.seats)], name
        piece.position = open_ground(play, point, piece.radius)
        qualify_namesakes(play, piece, squads)
        side.members.append(play.add(piece).id)


def _give_objectives(play: Play) -> None:
    """Give out the secret objectives.

    Every objective is tracked and has its marker, so that nothing on the board shows who holds which.
    """
    profiles = {
        entry.id: play.content.profile(entry.id, ObjectiveProfile) for entry in play.content.of_kind(Kind.OBJECTIVE)
    }
    barred = {key for key, profile in profiles.items() if profile.needs_rival and not play.state.options.skirmish}
    for key in (key for key in profiles if key not in barred):
        play.add_effect(Effect(definition=key), quiet=True)
        if profiles[key].needs == "site":
            _name_site(play, play.content[key])
        elif profiles[key].needs == "asset":
            _place_asset(play)
    questions = {seat: _objective_question(play, barred) for seat in play.state.seats}
    for seat, key in play.ask_all(questions).items():
        play.state.secrets[objective_key(seat)] = Secret(value=key, seen_by=(seat,))
        play.emit(ObjectiveChosen(objective=note(play.content[key])), to=(seat,))


def _objective_question(play: Play, barred: set[str]) -> Question:
    drawn: dict[str, Entry] = {}
    for _ in range(2):
        if entry := roll_new(play, Kind.OBJECTIVE, 1, 10, barred | drawn.keys())[1]:
            drawn[entry.id] = entry
    return Question(
        topic=topics.OBJECTIVE.name,
        choices={key: entry.name for key, entry in drawn.items()},
        sensible=next(iter(drawn)),
        facts={"texts": {key: entry.text for key, entry in drawn.items()}},
        secret=True,
    )


def _name_site(play: Play, objective: Entry) -> None:
    """Choose an objective's site: the sizeable piece of terrain that is fairest to north and south."""
    board, taken = play.board, play.state.sites.values()
    free = [piece for piece in board.terrain if piece.id not in taken and Tag.DANGEROUS not in piece.tags]
    free = [piece for piece in free if abs(signed_area(piece.outline)) >= _LEAST_SITE_AREA] or free
    if site := min(free, key=lambda piece: abs(centre_of(piece.outline)[1] - board.depth / 2), default=None):
        play.state.sites[objective.id] = site.id
        play.emit(SiteNamed(objective=objective.name, place=site.name))


def _place_asset(play: Play) -> None:
    centre = open_ground(play, (play.board.width / 2, play.board.depth / 2))
    play.add(make_asset(play, centre))


def make_asset(play: Play, position: Position) -> Piece:
    return Piece(
        kind=ASSET,
        name=play.content.word("ghost-front.asset"),
        label=play.content.word("ghost-front.asset-label"),
        position=position,
        radius=0.4,
        height=0,
    )
