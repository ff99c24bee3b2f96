"""Choosing by tapping: figure, then action, then each argument. The choice so far rides in the buttons' ids."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from bot.service.common.controls import Control, Emphasis, pack_intent
from bot.service.common.messages import Post, in_rows
from bot.service.games.session import Session
from bot.service.play import drafts
from bot.service.play.orders import queue_of
from renderers.actions import button_label, figure_label, verb_label, with_details
from rules.core.context.world import World
from rules.core.offers.binding import Bound, actors_for, bind, find_verb, open_offer, waiting_on
from rules.core.offers.intent import Intent
from rules.core.offers.listing import completions, offers
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import NameParameter, Parameter
from rules.core.offers.refusals import GameOver, NotYourTurn
from rules.core.offers.source import Actor
from rules.core.orders.plain_words import briefly, in_plain_words
from rules.core.orders.preview import after_orders
from rules.core.orders.queue import Turn

SEAT_ITSELF = "-"
"""In place of an actor: the seat's own actions."""
REST = "rest"
"""In place of a verb: the order for everybody else."""

_PAGE = 20
_MOST_TRIED = 2000


@dataclass(frozen=True)
class Menu:
    """The private menus in which an action is chosen by tapping.

    With `drafting`, a finished choice is added to the seat's draft orders instead of being done now.
    """

    session: Session
    drafting: bool

    def post(self, chosen: Intent, page: int = 0) -> Post:
        if chosen.verb:
            text, controls = self._arguments(chosen)
        elif chosen.actor or len(self._actors()) == 1:
            text, controls = self._verbs(chosen.actor)
        else:
            text, controls = self.session.say("menu_figures"), self._figures()
        tools = [self._step("Back", _before(chosen))] if chosen.actor else []
        if len(controls) > _PAGE:
            tools.append(self._step("More…", chosen, page + 1 if (page + 1) * _PAGE < len(controls) else 0))
        if chosen.verb:
            tools.append(self._control("typeorder" if self.drafting else "type", "Type it…", pack_intent(chosen)))
        if self.drafting:
            text = self.session.say("menu_draft", queue_of(self.session).draft, text)
            tools += [self._control("add", f"Rest: {way}", f"{REST}|{way}") for way in ("hold", "auto")]
            tools.append(replace(self._control("preview", "Preview", ""), emphasis=Emphasis.SUCCESS))
        return Post(text, rows=[*in_rows(controls[page * _PAGE : (page + 1) * _PAGE]), *in_rows(tools)[:1]])

    def after(self, chosen: Intent) -> Post:
        """The menu once an order is drafted: its figure's next action or, with none left, the next figure."""
        more = chosen.verb != REST and self._verbs(chosen.actor)[1]
        return self.post(Intent(verb="", actor=chosen.actor if more else None))

    def open_parameter(self, chosen: Intent) -> Parameter | None:
        """The first parameter that is still to be chosen."""
        return next((each for each in self._offer(chosen).parameters() if each.name not in chosen.arguments), None)

    def order_line(self, chosen: Intent) -> str:
        game = self.session.game
        exact = bind(game, self._world(chosen.actor), self.session.seat, finished(chosen))
        return briefly(game, next(iter(in_plain_words(game, exact)), exact)).order

    def _actors(self) -> list[Actor]:
        session, view = self.session, self.session.view()
        if view.state.outcome:
            raise GameOver
        actors = list(session.game.actors(view, session.seat))
        if self.drafting:
            actors += [piece for piece in view.commanded_by(session.seat) if piece not in actors]
        if not actors:
            raise NotYourTurn(waiting_on(session.game, view))
        return actors

    def _world(self, actor: str | None) -> World[Any]:
        session, view = self.session, self.session.view()
        if not self.drafting:
            return view
        actor_id = None if actor in (None, SEAT_ITSELF) else (actor or "").removeprefix("#")
        return after_orders(session.game, view, session.seat, self._drafted(), actor_id)

    def _drafted(self) -> Turn:
        """The last turn of the draft, without what was only suggested."""
        session = self.session
        turn, prefilled = drafts.drafted(session)[-1], queue_of(session).prefilled
        if prefilled:
            turn.activations = [each for each in turn.activations if each.actor in prefilled.changed]
        return turn

    def _figures(self) -> list[Control]:
        ordered = {activation.actor for activation in self._drafted().activations} if self.drafting else set()
        labels = {
            _handle(actor): ("✓ " if actor.id in ordered else "") + figure_label(actor) if actor else "Other actions"
            for actor in self._actors()
        }
        return [self._step(label, Intent(verb="", actor=handle)) for handle, label in labels.items()]

    def _verbs(self, handle: str | None) -> tuple[str, list[Control]]:
        handle = handle or _handle(self._actors()[0])
        world, session = self._world(handle), self.session
        actors = [actor for actor in session.game.actors(world, session.seat) if _handle(actor) == handle]
        controls = []
        for offer in offers(session.game, world, session.seat, actors):
            chosen, label = Intent(verb=offer.verb, actor=handle), verb_label(session.words, offer.verb)
            controls.append(
                self._step(f"{label}…", chosen) if offer.parameters() else self._finish(label, next(completions(offer)))
            )
        name = actors[0].name if actors and actors[0] else ""
        return session.say("menu_verbs", name, bool(controls)), controls

    def _arguments(self, chosen: Intent) -> tuple[str, list[Control]]:
        offer, parameter = self._offer(chosen), self.open_parameter(chosen)
        if parameter is None:
            return self._verbs(chosen.actor)
        ways: dict[str, list[Bound[Any]]] = {}
        later = [each.name for each in offer.parameters() if each.name not in {*chosen.arguments, parameter.name}]
        for bound in islice(completions(offer, chosen.arguments, vary=parameter.name, paths=True), _MOST_TRIED):
            ways.setdefault(bound.intent.arguments.get(parameter.name, ""), []).append(bound)
        controls = []
        for text, (first, *others) in ways.items():
            shown = first.shown(parameter.name)
            further = chosen.model_copy(update={"arguments": chosen.arguments | {parameter.name: text}})
            label = with_details(shown.label, shown.detail) if shown else text
            more = others or (later and len(list(islice(completions(offer, further.arguments, vary=later[0]), 2))) > 1)
            controls.append(
                self._step(f"{label}…", further)
                if more or self._must_type(offer, later)
                else self._finish(label, first)
            )
        heading = f"{offer.doer.name}: " if offer.doer else ""
        return self.session.say(
            "menu_argument", heading + verb_label(self.session.words, offer.verb), parameter.name
        ), controls

    def _must_type(self, offer: Offer[Any], names: list[str]) -> bool:
        return any(isinstance(parameter, NameParameter) for parameter in offer.parameters() if parameter.name in names)

    def _offer(self, chosen: Intent) -> Offer[Any]:
        game, world, seat = self.session.game, self._world(chosen.actor), self.session.seat
        verb = find_verb(game, world, chosen.verb, for_actor=chosen.actor != SEAT_ITSELF)
        return open_offer(verb, world, seat, actors_for(game, world, seat, verb, finished(chosen).actor)[0])

    def _finish(self, label: str, bound: Bound[Any]) -> Control:
        forecast = bound.forecast()
        control = self._control(
            "add" if self.drafting else "act",
            button_label(self.session.words, label, forecast),
            pack_intent(bound.intent),
        )
        return replace(control, emphasis=Emphasis.DANGER if forecast.caution else Emphasis.PRIMARY)

    def _step(self, label: str, chosen: Intent, page: int = 0) -> Control:
        return self._control("build" if self.drafting else "menu", label, f"{page}|{pack_intent(chosen)}")

    def _control(self, kind: str, label: str, payload: str) -> Control:
        record, seat = self.session.record, self.session.seat
        prompt = record.referee_state.prompts.get(seat, 0)
        return Control(record.id, kind, label, payload, "" if self.drafting else seat, 0 if self.drafting else prompt)


def finished(chosen: Intent) -> Intent:
    """A menu's choice as an intent that the engine understands."""
    return chosen.model_copy(update={"actor": None}) if chosen.actor == SEAT_ITSELF else chosen


def _handle(actor: Actor) -> str:
    return actor.handle if actor else SEAT_ITSELF


def _before(chosen: Intent) -> Intent:
    if chosen.arguments:
        return chosen.model_copy(update={"arguments": dict(list(chosen.arguments.items())[:-1])})
    return Intent(verb="", actor=chosen.actor if chosen.verb else None)
