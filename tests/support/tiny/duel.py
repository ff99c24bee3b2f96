"""Duel, a game that exists to keep the core general: a secret deck, secret hands and no board.

Seats take turns to draw a card or call a showdown. In a showdown both choose a card in secret, and the higher wins.
"""

from rules.core.game.definition import Game, Seating
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import intend
from rules.core.offers.offer import Offer
from rules.core.state.events import Event
from rules.core.state.game_state import Deck, GameState, Outcome, Secret
from rules.core.state.questions import ASK, Question, Topic

CARDS = ("1", "2", "3", "4", "5", "6", "7", "8")


class CardDrawn(Event, tag="tests.card_drawn"):
    card: str


class EmptyDeck(Refusal):
    pass


class Hands(GameState):
    turn: int = 0


def draw(context, seat):
    card = context.state.decks["pile"].cards.pop()
    context.state.secrets[seat].value.append(card)
    context.emit(CardDrawn(card=card), to=(seat,))


class Draw(Offer):
    verb = "draw"
    needs_actor = False

    def check(self):
        if not self.state.decks["pile"].cards:
            raise EmptyDeck

    def perform(self, context, arguments):
        draw(context, self.seat)
        context.state.turn += 1


class Showdown(Offer):
    verb = "showdown"
    needs_actor = False

    def perform(self, context, arguments):
        hands = {seat: context.state.secrets[seat].value for seat in context.state.seats}
        played = context.ask_all(
            {
                seat: Question(topic="card", choices={c: f"Play {c}" for c in hand}, sensible=max(hand), secret=True)
                for seat, hand in hands.items()
            }
        )
        context.finish(Outcome(ending="showdown", winners=(max(played, key=played.get),)))


class Duel(Game):
    id = "duel"
    title = "Duel"
    state_type = Hands
    verbs = (Draw, Showdown)
    topics = (Topic("card", default=ASK),)

    def seating(self, options):
        return Seating(2, 2)

    def setup(self, context, entrants):
        context.state.decks["pile"] = Deck(cards=context.shuffled("deal", CARDS))
        for entrant in entrants:
            context.state.secrets[entrant.seat] = Secret(value=[], seen_by=(entrant.seat,))
            draw(context, entrant.seat)
            draw(context, entrant.seat)
        context.begin_round()

    def actors(self, world, seat):
        return [None] if world.state.seats[world.state.turn % 2] == seat else []

    def next_task(self, world):
        return None

    def choose(self, world, seat, actors, rng):
        return intend("draw" if world.state.decks["pile"].cards else "showdown")

    def outcome(self, world, ending):
        return Outcome(ending=ending)


DUEL = Duel()
