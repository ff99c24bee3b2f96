"""Flagging a step, settling it, and keeping what the GM ruled."""

from bot.model.rulings import Ruling, RulingScope
from bot.registry import family
from bot.service.common import authority
from bot.service.common.controls import Control
from bot.service.common.notices import NoSuchStep, StaleButton
from bot.service.games.session import Session
from bot.service.gm.notices import AlreadyDisputed, Flagged, HalfACorrection, NoDispute, RulingMade, RulingWithdrawn
from bot.service.gm.seats import seat_names
from bot.service.gm.speech import spoken
from bot.service.play import history
from bot.service.play.proposals import DisputeSettled
from bot.store import campaigns, log, rulings
from bot.store.database import Queries
from bot.store.log import LoggedStep
from renderers.markdown import clip, name_seats, plain, without_spoilers
from renderers.prose import prose
from renderers.reports import event_lines
from rules.core.content.entries import Entry, Provenance
from rules.core.edits.effects import AddModifier, Lasting
from rules.core.model.base import GM, PUBLIC
from rules.core.model.names import MAX_NAME, clean_name, find

RULING_KIND = "GM's ruling"

_RECENT_STEPS = 60


async def recent_actions(session: Session) -> list[LoggedStep]:
    """The recent steps that still stand and that the whole channel saw, newest first."""
    steps = await log.read_steps(
        session.database, session.record.id, session.record.referee_state.version - _RECENT_STEPS
    )
    return [step for step in reversed(steps) if step.record.action and not step.void and step.events(PUBLIC)]


def step_label(session: Session, step: LoggedStep) -> str:
    """A step's number and what the channel saw of it, as one line of plain text."""
    told = "\n".join(line.text for line in event_lines(session.words, step.events(PUBLIC)))
    text = plain(without_spoilers(name_seats(told, seat_names(session) | {GM: "GM"})))
    return f"{step.number}: {' '.join(text.split())}"


async def flag(session: Session, step: int | None, reason: str) -> None:
    """Disputes a step or, with none named, the latest roll."""
    seat, referee_state = session.seat, session.record.referee_state
    session.require_started()
    if referee_state.disputed is not None:
        raise AlreadyDisputed(referee_state.disputed)
    if step is None:
        recent = sorted(await recent_actions(session), key=lambda logged: not logged.record.dice)
        step = recent[0].number if recent else referee_state.version
    if all(trace.number != step for trace in await log.standing_history(session.database, session.record.id)):
        raise NoSuchStep(step)
    referee_state.disputed = step
    session.referee.note(Flagged(by=seat, step=step, reason=" ".join(reason.split())), by=seat)
    session.summoned.append(GM)


async def withdraw(session: Session, step: int) -> None:
    if session.record.referee_state.disputed != step:
        raise StaleButton
    later = await log.read_steps(session.database, session.record.id, step)
    flags = [event for logged in later for event in logged.events(PUBLIC) if isinstance(event, Flagged)]
    if flags:
        authority.require_own_flag(session.record, flags[-1].by, session.own_seats)
    _close(session, DisputeSettled(step=step, how="withdrawn"))


def uphold(session: Session) -> None:
    if session.record.referee_state.disputed is None:
        raise NoDispute
    _close(session, DisputeSettled(step=session.record.referee_state.disputed, how="stands"))


async def redo(session: Session, step: int | None, correction: AddModifier | None, tapped: Control | None) -> None:
    """Resolves a step again. Redoing the flagged step, or an earlier one, settles the dispute."""
    disputed = session.record.referee_state.disputed
    step = step or disputed
    if step is None:
        raise NoDispute
    packed = f"{step}|{correction.amount}|{correction.value}|{correction.piece or ''}" if correction else str(step)
    button = Control(session.record.id, "redo", "Redo anyway", packed)
    await history.redo(session, step, [correction] if correction else [], button, tapped)
    if disputed is not None and step <= disputed:
        _close(session, DisputeSettled(step=disputed, how="redone"))


def correction_of(what: str, by: int, figure: str) -> AddModifier | None:
    if any((figure, what, by)) and not (what and by):
        raise HalfACorrection
    return AddModifier(value=what, amount=by, piece=figure or None, lasting=Lasting.ACTION) if what else None


def asked_redo(tapped: Control) -> tuple[int, AddModifier | None]:
    """The step and the correction that a redo's button holds."""
    step, by, what, figure = [*tapped.payload.split("|", 3), "0", "", ""][:4]
    return int(step), correction_of(what, int(by), figure)


def _close(session: Session, settled: DisputeSettled) -> None:
    session.record.referee_state.disputed = None
    session.referee.note(settled)
    session.prompt = True


def ruling_scope(session: Session) -> RulingScope:
    return RulingScope(session.record.guild_id, session.person.id if session.person else 0, session.record.campaign_id)


def make_ruling(session: Session, title: str, text: str) -> None:
    """Announces and saves a ruling. With no title, its first words serve as one."""
    text, scope, game = spoken(text), ruling_scope(session), family(session.record.game)
    given = clean_name(title)
    title = given or _first_words(text, session.record.referee_state.version + 1)
    made = RulingMade(title=title, text=text, campaign=scope.campaign_id is not None, titled=bool(given))
    session.referee.note(made, by=GM)
    session.writes.append(lambda transaction: rulings.save_ruling(transaction, scope, game, title, text))


def _first_words(text: str, step: int) -> str:
    """A title made from a ruling's text.

    Two rulings may differ only in their spoilers, and one would replace another of the same title.
    """
    written = prose(" ".join(text.split()))
    shown = without_spoilers(written)
    return clean_name(clip(plain(shown if shown == written else f"Step {step}: {shown}"), MAX_NAME))


async def rulings_in_force(database: Queries, scope: RulingScope) -> list[Ruling]:
    campaign = await campaigns.load_campaign(database, scope.campaign_id, scope.guild_id)
    return authority.rulings_in_force(await rulings.rulings_in(database, scope), campaign)


async def rulings_for(session: Session) -> list[Ruling]:
    in_force = await rulings_in_force(session.database, ruling_scope(session))
    return [ruling for ruling in in_force if ruling.game == family(session.record.game)]


async def withdraw_ruling(session: Session, title: str, *, manages: bool) -> None:
    in_force = await rulings_for(session)
    chosen = [ruling for ruling in in_force if ruling_entry(ruling).id == title]
    ruling = chosen[0] if chosen else find(title, in_force, lambda ruling: (ruling.title,), whole=True)
    authority.require_own_ruling(ruling, ruling_scope(session).user_id, manages=manages)
    session.referee.note(RulingWithdrawn(title=ruling.title), by=GM)
    session.writes.append(lambda transaction: rulings.delete_ruling(transaction, ruling))


def ruling_entry(ruling: Ruling) -> Entry:
    """A ruling as the entry that `/rule` shows."""
    return Entry(
        id=f"gm-ruling-{ruling.id}",
        kind=RULING_KIND,
        name=ruling.title,
        book="this campaign" if ruling.campaign_id else "this server",
        text=ruling.text,
        provenance=Provenance.HOUSE,
        counted=False,
    )
