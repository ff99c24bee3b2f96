"""The order of the post-game. Progress is kept on the warband, so a sitting cut short rolls nothing twice."""

from collections.abc import Callable
from functools import partial

from rules.core.game.definition import Task
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Arguments
from rules.core.offers.listing import completions
from rules.core.offers.offer import Claim, Irreversible
from rules.frostgrave.battle.treasure import CENTRAL
from rules.frostgrave.home.moments import AfterSurvival
from rules.frostgrave.home.ranks import members_who_play
from rules.frostgrave.postgame import levels, out_of_game, rerolls, survival, treasure
from rules.frostgrave.postgame.captains import reward_captain
from rules.frostgrave.postgame.events import Befell
from rules.frostgrave.postgame.rules_play import announce, make_edits
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Interlude, Record
from rules.frostgrave.sitting.change import Choice, update_summary
from rules.frostgrave.sitting.state import (
    AFTERCARE,
    HIRING,
    LEVELS,
    RECORDING,
    SUCCESSION,
    TREASURE,
    SittingPlay,
    SittingView,
    WorkshopState,
)

_CHOICES: dict[str, tuple[type[Choice], ...]] = {
    AFTERCARE: (out_of_game.CastAfterwards, out_of_game.UseAfterwards, survival.Treat),
    LEVELS: (levels.Study, levels.Improve, levels.Hone),
}
_ONCE_A_GAME = ("stat_rises", "spell_rises", "learnt", "market", "market_rolls", "market_price")
_AFTER_SURVIVAL = ("recruit", "revive", "preserve", "heal")


def next_step(view: SittingView) -> Task[WorkshopState] | None:
    """The next task that needs no decision. A step with nothing left to choose is passed over."""
    warband = view.state.warband
    interlude, step = warband.interlude, warband.interlude.step
    if step is None:
        return _task(_begin) if warband.unsettled else None
    if step in _CHOICES:
        earned = step == AFTERCARE and rerolls.earned(warband, view.content)
        return None if earned or any(is_open(view, choice) for choice in _CHOICES[step]) else _task(_move_on)
    if step == TREASURE and not interlude.tokens:
        return _task(_close)
    if step == TREASURE and not interlude.faces and not treasure.may_choose_table(view):
        return _task(treasure.open_token)
    return None


def is_open(view: SittingView, choice: type[Choice]) -> bool:
    offer = choice(view, view.state.seats[0], None)
    try:
        offer.check()
    except Refusal:
        return False
    return next(completions(offer), None) is not None


def _task(step: Callable[[SittingPlay], None]) -> Task[WorkshopState]:
    return Task(partial(_run, step))


def _run(step: Callable[[SittingPlay], None], play: SittingPlay) -> None:
    step(play)
    update_summary(play)


def _begin(play: SittingPlay) -> None:
    warband = play.state.warband
    report = warband.unsettled.pop(0)
    tokens = sorted(report.treasure, key=lambda token: token != CENTRAL)
    interlude = Interlude(step=AFTERCARE, report=report, tokens=tokens, stat_rises=1, spell_rises=1)
    if report.abandoned:
        # What is allowed once between games is not renewed by one that was hardly played.
        interlude = interlude.model_copy(update={field: getattr(warband.interlude, field) for field in _ONCE_A_GAME})
    warband.interlude = interlude
    play.emit(Befell(what="begun", detail=str(warband.games - len(warband.unsettled))))
    edits, report.edits = report.edits, []
    make_edits(play, [edit for edit in edits if edit.what not in _AFTER_SURVIVAL])
    survival.box_up(warband, play.content)
    survival.resolve_casualties(play, report)
    make_edits(play, [edit for edit in edits if edit.what in _AFTER_SURVIVAL])
    if report.abandoned:
        play.emit(Befell(what="abandoned"))
    else:
        announce(play, AfterSurvival())
        out_of_game.remind(play)


def _move_on(play: SittingPlay) -> None:
    warband = play.state.warband
    interlude = warband.interlude
    if interlude.step == RECORDING:
        for member in members_who_play(warband, play.content):
            member.record += Record(games=1, times_down=int(member.name in interlude.report.down))
        warband.come_home(interlude.report)
        interlude.step = None
    elif interlude.step == AFTERCARE:
        survival.bury_the_dead(play)
        if interlude.wizard_dead:
            interlude.step = SUCCESSION
        else:
            resumed, interlude.resume = interlude.resume or LEVELS, None
            interlude.step = None if resumed == HIRING else resumed
        if interlude.report.abandoned:
            return
        if warband.captain and interlude.first_time("captain"):
            reward_captain(play)
        if not (interlude.wizard_dead or interlude.reborn) and interlude.first_time("experience"):
            levels.award_experience(play)
    else:
        interlude.step = TREASURE


def _close(play: SittingPlay) -> None:
    interlude = play.state.warband.interlude
    if not interlude.report.abandoned and interlude.first_time("income"):
        treasure.collect_other_income(play)
    interlude.step = None


class Next(Choice):
    verb = "next"
    phases = (AFTERCARE, LEVELS, RECORDING)

    def irreversible(self, arguments: Arguments) -> Irreversible | None:
        names = out_of_game.savable(self.world) if self.state.phase == AFTERCARE else []
        return Irreversible(what="give-up", name=", ".join(names)) if names else None

    def claim(self, arguments: Arguments) -> Claim | None:
        return Claim(what="real-game") if self.state.phase == RECORDING else None

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        _run(_move_on, context)


class Settle(Choice):
    """The automatic player makes the choices that are left, as far as one that only the owner may make."""

    verb = "settle"
    phases = (AFTERCARE, LEVELS, TREASURE, HIRING)
    fuzz_weight = 0.1

    def check(self) -> None:
        super().check()
        if self.state.mutations_due and not self.warband.games:
            # A new warband's first rolls may need a GM's approval.
            raise WarbandFault("mutation-owed")

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        self.state.automatic = True
