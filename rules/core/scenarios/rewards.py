"""A scenario's rewards: each is paid into a roster that outlives the game, or else announced as only a note."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from rules.core.context.context import Context
from rules.core.game.definition import Game
from rules.core.game.endings import ABANDONED
from rules.core.model.base import SeatId
from rules.core.scenarios.notices import RewardsEarned, RewardsNoted
from rules.core.scenarios.prizes import Prize
from rules.core.scenarios.progress import ScenarioProgress, totalled
from rules.core.state.game_state import GameState, LedgerLine, Outcome


def earn(
    game: Game[Any],
    context: Context[Any],
    progress: ScenarioProgress,
    reason: str,
    prize: Prize,
    seats: Sequence[SeatId],
    *,
    told: bool,
) -> None:
    """Note a reward that has been earned. Whichever way a game ends, the same seats take a roster home."""
    kept = game.outcome(context, ABANDONED).rosters if game.rosters and game.rosters.purses else {}
    earned, noted = _award(game, progress, _keepers(game, context.state, kept), reason, prize, seats)
    if earned and told:
        context.emit(RewardsEarned(lines=tuple(earned)))
    if noted and told:
        context.emit(RewardsNoted(lines=tuple(noted)))


def pay(game: Game[Any], context: Context[Any], progress: ScenarioProgress, outcome: Outcome) -> Outcome:
    """The outcome with the scenario's rewards paid.

    The rules cannot know that a roster will be stored, so whoever stores it announces `Outcome.rewards`.
    """
    keepers = _keepers(game, context.state, outcome.rosters)
    for reason, prize in progress.promised:
        _award(game, progress, keepers, reason, prize, outcome.winners)
    rosters, paid, noted, rules = dict(outcome.rosters), [], list(progress.noted), game.rosters
    for line in progress.earned:
        if rules and (currency := rules.currency_named(line.currency)) and (keeper := keepers.get(line.seat)):
            roster = rules.roster_type.model_validate(rosters[keeper])
            rules.adjust(roster, currency, line.amount)
            rosters[keeper] = roster.model_dump(mode="json")
            paid.append(line.model_copy(update={"seat": keeper, "currency": currency}))
        else:
            noted.append(line)
    if noted:
        context.emit(RewardsNoted(lines=tuple(totalled(noted))))
    rewards = tuple(totalled(paid))
    return outcome.model_copy(update={"ledger": (*outcome.ledger, *rewards), "rosters": rosters, "rewards": rewards})


def _keepers(game: Game[Any], state: GameState, kept: Collection[SeatId]) -> dict[SeatId, SeatId]:
    """For each seat that plays a roster which outlives the game, the seat that takes that roster home."""
    if kept and game.shares_roster(state.options):
        return dict.fromkeys(state.seats, next(iter(kept)))
    return {seat: seat for seat in kept}


def _award(
    game: Game[Any],
    progress: ScenarioProgress,
    keepers: Mapping[SeatId, SeatId],
    reason: str,
    prize: Prize,
    seats: Sequence[SeatId],
) -> tuple[list[LedgerLine], list[LedgerLine]]:
    """Adds to the scenario's totals, and returns what was earned and what was noted. A shared roster is paid once."""
    amount, typed, note = prize
    currency = game.rosters.currency_named(typed) if game.rosters and not note else None
    keepers = keepers if currency else {}

    def lines(to: Iterable[SeatId]) -> list[LedgerLine]:
        return [LedgerLine(seat=seat, currency=currency or typed, amount=amount, reason=reason) for seat in to]

    earned = lines(dict.fromkeys(keepers[seat] for seat in seats if seat in keepers))
    noted = lines(seat for seat in seats if seat not in keepers)
    progress.earned, progress.noted = totalled(progress.earned + earned), totalled(progress.noted + noted)
    return earned, noted
