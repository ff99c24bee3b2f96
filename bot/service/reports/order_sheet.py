"""Give orders: the private sheet that shows a draft, and the page on which one figure's orders are picked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.service.common.arranging import shortened
from bot.service.common.controls import Control, Emphasis, pack_intent
from bot.service.common.messages import MAX_TEXT, ROW, Post, in_rows
from bot.service.games.session import Session
from bot.service.play import drafts
from bot.service.play.orders import checked_draft, own_draft, queue_of, stamp
from bot.service.play.queued_orders import still_queued
from bot.service.reports.tools import give_orders
from renderers.actions import DETAIL, action_label, button_label, figure_label
from renderers.markdown import clip, plain
from renderers.pictures.board import draw_board
from renderers.pictures.framing import Framing
from renderers.pictures.picture import Picture
from renderers.pictures.scene import Link, LinkStyle, Spot, Trail
from renderers.presenter import Viewpoint
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import own_piece
from rules.core.offers.intent import Intent
from rules.core.offers.offer import MOVE
from rules.core.orders.checking import Checked
from rules.core.orders.goals import open_goals
from rules.core.orders.phrases import AUTO
from rules.core.orders.plans import Plan, Planner
from rules.core.orders.preview import Planned
from rules.core.state.pieces import Piece

_FIGURE_BUTTONS = 3 * ROW
_PLAN_BUTTONS = 4
_PLANS_LISTED = 24
_PROBLEMS_SHOWN = 4
_CHOICES = 3 * ROW - 1


def sheet_post(session: Session, viewpoint: Viewpoint[Any], news: Sequence[str] = (), *, draw: bool = True) -> Post:
    """The draft with its chances and paths, and whatever in it needs settling. It can all be changed from here."""
    record, world = session.record, viewpoint.world
    changes = [Control(record.id, "write", "Edit as text"), Control(record.id, "undraft", "Discard", stamp(session))]
    try:
        checked = checked_draft(session)
    except Refusal as refusal:
        return Post(session.say("orders_refused", session.words.refusal(refusal)), rows=[changes])
    problems = [session.words.refusal(each.as_refusal()) for each in checked.problems_in_turn[:_PROBLEMS_SHOWN]]
    trouble = [session.say("order_problems", problems, len(checked.problems), bool(checked.turns))] * bool(problems)
    if not checked.turns:
        return Post(clip(trouble[0], MAX_TEXT), rows=[*_choices(session, checked), changes])
    now = session.seat in record.waiting
    acted = {piece.id for piece in world.in_play() if now and session.presenter.spent(world, piece)}
    asides = [session.say("order_asides", checked.remarks)] if checked.remarks else []
    danger = [session.say("own_side_warning", checked.endangered)] if checked.endangered else []
    plan = session.say("orders_preview", world, checked.turns, checked.planned, now, acted)
    text = "\n".join([*news, *trouble, *asides, *danger, plan])
    pictures = [_drawn(session, viewpoint, checked.planned)] if draw and world.state.board else []
    if len(text) > MAX_TEXT:
        pictures.append(Picture("orders.txt", plain(text).encode(), "The whole preview"))
    if checked.question:
        return Post(clip(text, MAX_TEXT), pictures, [*_choices(session, checked), changes])
    emphasis = Emphasis.DANGER if checked.endangered else Emphasis.SUCCESS
    send = Control(record.id, "run", _sending(session, checked), stamp(session), emphasis=emphasis)
    own = world.commanded_by(session.seat)
    figures = [
        Control(record.id, "figure", shortened(figure_label(piece)), piece.handle, listed=at >= _FIGURE_BUTTONS)
        for at, piece in enumerate(own)
    ] or [Control(record.id, "build", "Add by tapping")]
    return Post(clip(text, MAX_TEXT), pictures, [[send, *changes], *in_rows(figures)])


def figure_post(session: Session, viewpoint: Viewpoint[Any], handle: str, *, draw: bool = True) -> Post:
    """What one figure could do, best first, and numbered spots that it could move to."""
    record, piece = session.record, own_piece(viewpoint.world, session.seat, handle)
    planner = Planner(session.game, drafts.world_for(session, piece), session.seat, piece)
    plans, spots = planner.plans(), planner.spots()

    def pick(label: str, words: str) -> Control:
        return Control(record.id, "plan", label, f"{piece.handle} {words}")

    choices = [pick(_label(session, plan), plan.words) for plan in plans][:_PLANS_LISTED]
    best = [each for each, plan in zip(choices, plans, strict=False) if not plan.forecast.caution][:_PLAN_BUTTONS]
    listed = [replace(each, listed=True) for each in (*choices, pick("Let the bot decide", AUTO)) if each not in best]
    buttons = [replace(each, label=shortened(each.label), emphasis=Emphasis.PRIMARY) for each in best]
    numbered = [pick(f"{number}{DETAIL}{_square(viewpoint, spot)}", spot.words) for number, spot in enumerate(spots, 1)]
    tools = [
        Control(record.id, "preview", "Back"),
        Control(record.id, "word", "Type it…", piece.handle),
        Control(record.id, "build", "Add a step…", f"0|{pack_intent(Intent(verb='', actor=piece.handle))}"),
        Control(record.id, "first", "Go first", piece.handle),
    ]
    current = [each for each in drafts.drafted(session)[0].activations if each.actor == piece.id]
    notes: dict[str, list[int]] = {}
    for number, spot in enumerate(spots, 1):
        if _says_more(spot):
            notes.setdefault(_label(session, replace(spot, walk=None)), []).append(number)
    text = session.say("figure_orders", viewpoint.world, piece, current, notes, bool(spots))
    rows = [[*buttons, pick("Hold", "hold")], listed, *in_rows(numbered), tools]
    return Post(clip(text, MAX_TEXT), [_close_up(session, viewpoint, piece, spots)] if draw else [], rows)


def queue_post(session: Session) -> Post:
    """A seat's standing plans, with the ways to change them."""
    record, queue = session.record, queue_of(session)
    controls = [Control(record.id, "resume", "Resume orders", emphasis=Emphasis.SUCCESS)] if queue.paused else []
    controls += [
        give_orders(session),
        Control(record.id, "write", "Edit draft" if own_draft(session) else "Write orders"),
    ]
    controls.append(Control(record.id, "build", "Build by tapping"))
    if queue.last and not own_draft(session):
        controls.append(Control(record.id, "again", "Same again", stamp(session)))
    if queue.turns or queue.goals:
        controls.append(Control(record.id, "cancel", "Cancel orders", stamp(session), emphasis=Emphasis.DANGER))
    view = session.view()
    goals = {view.piece(actor).name: goal.text for actor, goal in open_goals(view, queue.goals).items()}
    return Post(
        session.say("orders_queued", still_queued(session, session.seat), queue.paused, goals), rows=in_rows(controls)
    )


def _choices(session: Session, checked: Checked) -> list[list[Control]]:
    if checked.question is None:
        return []
    labels = [*(shortened(choice.label) for choice in checked.question[1][:_CHOICES]), "Leave it out"]
    numbers = [*range(len(labels) - 1), len(checked.question[1])]
    return in_rows(
        [
            Control(session.record.id, "meant", label, f"{stamp(session)} {number}")
            for number, label in zip(numbers, labels, strict=True)
        ]
    )


def _sending(session: Session, checked: Checked) -> str:
    waiting = session.record.waiting
    if checked.endangered:
        return "Send anyway"
    if checked.problems:
        return "Send without that"
    if session.seat not in waiting and not session.referee.state.awaited:
        return "Send: queue orders"
    others = session.referee.state.options.by_post and any(seat != session.seat for seat in waiting)
    return "Send: run orders when all are in" if others else "Send: run orders now"


def _label(session: Session, plan: Plan) -> str:
    words = session.words
    if plan.deed is None:
        return plain(words.say("fetching", plan.fetch))
    label = action_label(words, plan.deed, actor=False)
    after_moving = plan.walk and plan.deed.offer.verb != MOVE
    forecast = plan.forecast.model_copy(update={"distance": None}) if plan.forecast.chance else plan.forecast
    return button_label(words, plain(words.say("after_moving", label)) if after_moving else label, forecast)


def _says_more(spot: Plan) -> bool:
    return bool(spot.forecast.caution or (spot.deed and spot.deed.offer.verb != MOVE))


def _square(viewpoint: Viewpoint[Any], spot: Plan) -> str:
    return viewpoint.world.board.square_name(spot.walk.end.point) if spot.walk else ""


def _drawn(session: Session, viewpoint: Viewpoint[Any], planned: Sequence[Planned]) -> Picture:
    presenter, world = session.presenter, viewpoint.world
    hues = {piece.id: presenter.hue(world, piece) for piece in world.commanded_by(session.seat)}
    own = [(each, hues[each.activation.actor]) for each in planned if each.activation.actor in hues]
    trails = tuple(Trail(each.path.points, hue, planned=True) for each, hue in own if each.path)
    shots = tuple(Link(*each.aim, LinkStyle.SHOT, hue) for each, hue in own if each.aim)
    scene = presenter.scene(viewpoint)
    return draw_board(replace(scene, subtitle="Your plan", trails=trails, links=scene.links + shots), presenter.theme)


def _close_up(session: Session, viewpoint: Viewpoint[Any], piece: Piece, spots: Sequence[Plan]) -> Picture:
    ends = [spot.walk.end.point for spot in spots if spot.walk]
    numbered = tuple(Spot(number, end) for number, end in enumerate(ends, 1))
    scene = replace(session.presenter.scene(viewpoint), subtitle=piece.name, focus=(piece.body.position.point,))
    return draw_board(replace(scene, trails=(), spots=numbered), session.presenter.theme, framing=Framing.CLOSE)
