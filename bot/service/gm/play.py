"""The GM playing for others: an absent player, a stuck question, the monsters, the dice."""

import asyncio

from bot.service.common import authority
from bot.service.games.session import Session
from bot.service.gm.notices import (
    FacesSet,
    GmActsFor,
    GmMovesOn,
    MonstersByHand,
    MonsterSkipped,
    NoMonsterWaiting,
    NotWaitingOnThem,
    SecretQuestionIsTheirs,
)
from bot.store.personal import steps_by
from rules.core.dice.faces import parse_faces
from rules.core.dice.limits import MAX_SIDES
from rules.core.edits.pieces import RevealPiece
from rules.core.engine.flow import finish_turn
from rules.core.engine.gm_play import act_for, force_next_phase
from rules.core.engine.notices import NoQuestion
from rules.core.game.actions import Proceed
from rules.core.model.base import GM, SeatId
from rules.core.model.ranges import ValueRange
from rules.core.state.questions import Question

_FACES = ValueRange(1, MAX_SIDES)


def is_secret(session: Session, question: Question) -> bool:
    return question.secret or (question.subject is not None and question.subject.id in session.unseen)


async def reveal(session: Session, figure: str) -> None:
    unseen = session.unseen
    if unseen and session.person:
        own = authority.hidden_by_own_edits(await steps_by(session.database, session.record.id, session.person.id))
        unseen = tuple(key for key in unseen if key not in own)
    await asyncio.to_thread(session.referee.edit, RevealPiece(piece=figure, unseen=unseen))


def act_as(session: Session, seat: SeatId, text: str) -> None:
    """Takes an action for a seat or, while it has a question open, answers that."""
    referee = session.referee
    question = referee.questions.get(seat)
    if question and is_secret(session, question):
        raise SecretQuestionIsTheirs(seat)
    referee.note(GmActsFor(seat=seat), by=GM)
    if question:
        referee.answer(seat, text)
    else:
        before = set(referee.state.secrets)
        act_for(referee, seat, text, session.unseen)
        # Whoever makes a secret choice for a seat knows it.
        if any(key not in before and held.seen_by == (seat,) for key, held in referee.state.secrets.items()):
            raise SecretQuestionIsTheirs(seat)


def answer_sensibly(session: Session) -> None:
    referee = session.referee
    if not referee.questions:
        raise NoQuestion
    for seat in referee.questions:
        referee.note(GmActsFor(seat=seat), by=GM)
    referee.settle()


def move_on(session: Session, seat: SeatId | None, *, sensibly: bool) -> None:
    referee = session.referee
    if seat and seat not in referee.waiting_on():
        raise NotWaitingOnThem(seat)
    referee.note(GmMovesOn(seat=seat, sensibly=sensibly), by=GM)
    if seat:
        finish_turn(referee, seat, sensibly=sensibly)
    else:
        force_next_phase(referee, sensibly=sensibly)


def run_monsters_by_hand(session: Session, *, on: bool) -> None:
    session.record.referee_state.monsters_by_hand = on
    session.referee.note(MonstersByHand(on=on), by=GM)


def next_monster(session: Session, *, skip: bool) -> None:
    referee = session.referee
    if referee.waiting_on() != (GM,):
        raise NoMonsterWaiting(referee.own_state.monsters_by_hand)
    if skip:
        referee.note(MonsterSkipped(), by=GM)
    referee.run(Proceed(skip=skip), by=GM)
    referee.own_state.answer_prompt(GM)


def supply_faces(session: Session, text: str) -> None:
    """Sets the faces of the next dice, in place of any that are waiting.

    The channel hears how many, and sees each one marked as it is used.
    """
    faces = parse_faces(text)
    for face in faces:
        _FACES.check("a die's face", face)
    session.record.referee_state.supplied = list(faces)
    session.referee.note(FacesSet(count=len(faces)), by=GM)
