"""When a game ends, who has won, and what each warband takes home."""

from rules.core.content.clauses import Modify
from rules.core.game.endings import ABANDONED, FirstPlace, first_place
from rules.core.model.base import SeatId
from rules.core.state.game_state import Outcome
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import DOWN
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.battle.scenario import ending_met, scenario
from rules.frostgrave.battle.treasure import CENTRAL, secure, tokens_held_by
from rules.frostgrave.battle.turn import turn_limit
from rules.frostgrave.figures import (
    FIGURES,
    MUTATION,
    PACK,
    SCROLL,
    SPELL,
    TREASURE,
    WIZARD,
    carried,
    counted,
    is_carried,
)
from rules.frostgrave.moments import Aftermath
from rules.frostgrave.profiles import ItemProfile
from rules.frostgrave.rosters.warband import KEPT, Item, Member, Record, Report, Warband
from rules.frostgrave.state import Phase, Play, View

TREASURE_GONE, LAST_STANDING, WIPED_OUT, TURN_LIMIT = "treasure-gone", "last-standing", "nobody-left", "turn-limit"

_LOOSE_TOKEN_KEPT = 15


def ending_due(view: View) -> str | None:
    state, rules = view.state, scenario(view)
    if not state.round:
        return None
    if own := ending_met(view):
        return own.called
    present = {piece.owner for piece in view.in_play(*FIGURES)} - {None}
    limit = turn_limit(view)
    endings = {
        TREASURE_GONE: rules.treasure.layout != "none" and not view.in_play(TREASURE),
        WIPED_OUT: not present,
        LAST_STANDING: not rules.solo and len(present) == 1,
        TURN_LIMIT: state.phase == Phase.END and limit is not None and state.round >= limit,
    }
    return next((ending for ending, met in endings.items() if met), None)


def conclude(play: Play, ending: str) -> None:
    named = _named_winners(play, ending)
    if ending == LAST_STANDING:
        survivor = next((piece.owner for piece in play.in_play(*FIGURES) if piece.owner), None)
        searchers = [piece for piece in play.in_play(*FIGURES) if piece.owner]
        bonus = int(max((play.value("loose-treasure", piece) for piece in searchers), default=0))
        for token in play.on_board(TREASURE):
            face = play.roll("loose-treasure", D20) + bonus
            secure(play, token, survivor if face >= _LOOSE_TOKEN_KEPT else None, face=face)
    wind_up(play)
    play.finish(outcome(play, ending, named), named=named is not None)


def wind_up(play: Play) -> None:
    for piece in [each for each in play.state.pieces.values() if each.owner in play.state.warbands]:
        for entry in (
            *(counted(piece, SPELL) if piece.kind == WIZARD else ()),
            *counted(piece, PACK),
            *_borne(play, piece),
        ):
            if entry in play.content:  # A GM could once give a counter any name.
                play.invoke(entry, Aftermath(piece=piece, entry=entry))


def _named_winners(view: View, ending: str) -> tuple[SeatId, ...] | None:
    """The winners that the scenario's set-up names for this ending, if it does."""
    state, rules, own = view.state, scenario(view), ending_met(view)
    outlasted = ending == TURN_LIMIT and state.round == rules.turns
    match own.winners if own else rules.outlasting if outlasted else None:
        case "players":
            return state.seats
        case "nobody":
            return ()
        case "attacker" | "defender" as role if state.starts:
            return tuple(seat for seat in state.seats if state.starts[seat].role == role)
    return None


def _borne(view: View, piece: Piece) -> list[str]:
    return [
        held.entry.id for held in view.effects_on(piece) if held.entry.kind in ("item", "trait", "soldier", MUTATION)
    ]


def score(view: View, seat: SeatId) -> int:
    return sum(worth_of(view, token) for token in tokens_held_by(view, seat))


def worth_of(view: View, token: Piece) -> int:
    return scenario(view).treasure.points(central=CENTRAL in token.statuses)


def outcome(view: View, ending: str, named: tuple[SeatId, ...] | None = None) -> Outcome:
    """The outcome of a game that ends in this way.

    `named` are winners who replace the scenario's own. In co-op, one player's win is everybody's.
    """
    state = view.state
    scores = {seat: score(view, seat) for seat in state.seats}
    if named is None:
        winners, drawn = _first_place(view, ending, scores)
    else:
        winners, drawn = state.seats if named and scenario(view).solo else named, ()
    warbands = {
        seat: _withdrawn(view, seat, warband)
        if ending == ABANDONED
        else _returning(view, seat, warband, won=seat in winners)
        for seat, warband in state.warbands.items()
    }
    rosters = {seat: warband.model_dump(mode="json") for seat, warband in warbands.items()}
    return Outcome(ending=ending, winners=winners, drawn=drawn, scores=scores, rosters=rosters)


def _first_place(view: View, ending: str, scores: dict[SeatId, int]) -> FirstPlace:
    rules = scenario(view)
    if not rules.solo or ending == ABANDONED:
        return first_place(scores, ending)
    at_stake = sum(worth_of(view, piece) for piece in view.state.pieces.values() if piece.kind == TREASURE)
    won = rules.treasure.layout != "none" and 2 * sum(scores.values()) > at_stake
    return FirstPlace(winners=view.state.seats if won else ())


def report_for(view: View, seat: SeatId, *, won: bool) -> Report:
    report = view.state.reports[seat].model_copy(deep=True)
    report.treasure = [CENTRAL if CENTRAL in token.statuses else "ordinary" for token in tokens_held_by(view, seat)]
    report.scenario_experience += scenario(view).experience * won
    for name, piece in _members(view, seat).items():
        report.down += [name] * (piece.out == DOWN)
        if ruled := _ruled(view, piece, "survival"):
            report.survival[name] = ruled
        if (ruled := _ruled(view, piece, "survival-rerolls")) > 0:
            report.rerolls[name] = ruled
        report.enchanted += [(name, gear) for gear in _enchanted(piece)]
    return report


def _ruled(view: View, piece: Piece, value: str) -> int:
    """What the effects that were made up in this game add. The post-game reads the rest from the roster."""
    applying = view.applying(f"value {value}", Modify, piece)
    return int(sum(clause.add for held, clause in applying if held.effect.inline and held.entry.kind != KEPT))


def _enchanted(piece: Piece) -> list[str]:
    armour = [
        gear for gear in ("light-armour", "heavy-armour") if piece.effect(gear) and piece.effect("enchant-armour")
    ]
    return [effect.slot for effect in piece.effects if effect.definition == "enchant-weapon" and effect.slot] + armour


def _members(view: View, seat: SeatId) -> dict[str, Piece]:
    pieces = [piece for piece in view.state.pieces.values() if piece.owner == seat]
    return {view.state.members[piece.id]: piece for piece in pieces if piece.id in view.state.members}


def _returning(view: View, seat: SeatId, warband: Warband, *, won: bool) -> Warband:
    warband = warband.model_copy(deep=True)
    warband.come_home(report_for(view, seat, won=won))
    for member, piece in _fielded(view, seat, warband):
        warband.vault += _extras_left(view, member, piece, brews=True)
        _copy_to_roster(view, member, piece)
        member.record += record_of_game(view, piece)
    return warband


def _withdrawn(view: View, seat: SeatId, warband: Warband) -> Warband:
    """The warband after an abandoned game: what was cast for it is undone, and only its losses go home."""
    soldiers = view.state.soldiers_before.get(seat, warband.soldiers)
    vault = view.state.vaults_before.get(seat, warband.vault)
    warband = warband.model_copy(update={"soldiers": soldiers, "vault": vault}).model_copy(deep=True)
    for member, piece in _fielded(view, seat, warband) if view.state.round else ():
        warband.vault += _extras_left(view, member, piece, brews=False)
        _copy_to_roster(view, member, piece)
    report = report_for(view, seat, won=False).losses({member.name for member in warband.members})
    if report.down or report.sick or report.deserters or report.edits:
        warband.games += 1
        warband.unsettled.append(report)
        for member, piece in _fielded(view, seat, warband):
            member.record += Record(games=1, times_down=int(piece.out == DOWN))
    return warband


def record_of_game(view: View, piece: Piece) -> Record:
    """What this game adds to a figure's record if it ends now. Treasure in its hands counts, as for the score."""
    held = len(carried(view, piece)) if piece.controller == piece.owner else 0
    return view.state.feats.get(piece.id, Record()) + Record(games=1, treasure=held, times_down=int(piece.out == DOWN))


def _fielded(view: View, seat: SeatId, warband: Warband) -> list[tuple[Member, Piece]]:
    pieces = _members(view, seat)
    return [(member, pieces[member.name]) for member in warband.members if member.name in pieces]


def _copy_to_roster(view: View, member: Member, piece: Piece) -> None:
    """Give a member the items and mutations that its figure ends with."""
    member.items = _items_left(view, member.items, piece)
    mutations = [held.entry.id for held in view.effects_on(piece) if held.entry.kind == MUTATION]
    effects = [each for each in member.effects if view.content[each].kind != MUTATION] + mutations
    if sorted(effects) != sorted(member.effects):
        member.effects = effects


def _extras_left(view: View, member: Member, piece: Piece, *, brews: bool) -> list[Item]:
    """What it was handed or brewed for this game and still has, besides what it set out with."""
    extras = [item for receiver, item in view.state.handed if receiver == piece.id]
    extras += [Item(id=potion) for brewer, potion in view.state.brewed if brews and brewer == piece.id]
    return _items_left(view, [*member.items, *extras], piece)[len(_items_left(view, member.items, piece)) :]


def _items_left(view: View, items: list[Item], piece: Piece) -> list[Item]:
    """Some items that a figure had, less whatever was used up or stolen. Ordinary gear is always replaced."""
    stock, effects, left = dict(piece.counters), list(filter(is_carried, piece.effects)), []
    for item in items:
        key = SCROLL + item.spell if item.spell else PACK + item.id
        if view.content[item.id].kind == "gear":
            left.append(item)
        elif view.content[item.id].kind == "item" and (borne := [e for e in effects if e.definition == item.id]):
            effect = effects.pop(effects.index(borne[0]))  # Each copy has its own.
            drains = view.content.profile(item.id, ItemProfile).drains
            left.append(item.model_copy(update={"spent": effect.spent if drains else 0}))
        elif stock.get(key, 0) > 0:
            stock[key] -= 1
            left.append(item)
    return left
