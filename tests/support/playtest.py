"""Playing a game in a test, through the real engine, with scripted dice."""

from random import Random

from data.loader import load_content
from renderers.text import wording
from rules.core.engine.flow import advance
from rules.core.engine.queued_orders import give_orders
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.game.options import read_options
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.model.refusals import Refusal
from rules.core.offers.listing import completions, open_offers
from rules.core.orders.reading import read_action
from rules.core.rosters.roster import Entrant
from rules.core.simulation.playing import seat_ids
from tests.support.strict_orders import read_orders


class Playtest:
    """Call `begin`, shape the position inside `with play.arrange() as context`, then `do` things.

    Every event and refusal is worded as it happens, so a missing or broken macro fails the test.
    """

    def __init__(self, game, content=None, words=None):
        family = game.id.partition("/")[0]
        self.game = game
        self.content = load_content(family) if content is None else content
        self.words = words or wording(family, game.unit)
        self.events = []
        self.lines = []
        self.watch = None

    def begin(self, players=1, *, rosters=None, faces=(), seed=0, run_on=True, **options):
        ready = self.game.rosters.ready(self.content) if self.game.rosters and not rosters else [None]
        rosters = rosters or [ready[index % len(ready)] for index in range(players)]
        entrants = [
            Entrant(seat=seat, roster=roster and roster.model_dump(mode="json"), kept=True)
            for seat, roster in zip(seat_ids(len(rosters)), rosters, strict=True)
        ]
        referee_state = RefereeState(seed=Random(seed).randbytes(32).hex(), supplied=list(faces))
        self.referee = Referee.begin(self.game, self.content, referee_state, read_options(self.game, options), entrants)
        self._finish(run_on)
        return self

    @property
    def state(self):
        return self.referee.state

    @property
    def world(self):
        return self.referee.world

    def piece(self, name):
        """By id, name, label or role. Fetch it again after each action, since every step works on a copy."""
        (found,) = [piece for piece in self.state.pieces.values() if name in (piece.id, *piece.exact_names())]
        return found

    def arrange(self):
        return _Arrangement(self)

    def do(self, text, *faces, seat="p1", run_on=True):
        """One action, as `/act` reads it. `faces` are the next dice, and must all be used; later dice are seeded.

        With `run_on=False`, automatic steps wait for `run_on()`. Returns the new events.
        """
        return self._give(
            lambda: self.referee.act(seat, read_action(self.game, self.referee.view(seat), seat, text)), faces, run_on
        )

    def answer(self, text, *faces, seat="p1", run_on=True):
        return self._give(lambda: self.referee.answer(seat, text), faces, run_on)

    def orders(self, text, *faces, seat="p1"):
        def give():
            give_orders(self.referee, seat, read_orders(self.game, self.referee.view(seat), seat, text), text)

        return self._give(give, faces, True)

    def edit(self, edit, *faces, run_on=True):
        return self._give(lambda: self.referee.edit(edit), faces, run_on)

    def run(self, action, *faces):
        """Exactly one step, such as `Proceed()`."""
        return self._give(lambda: self.referee.run(action, by=None), faces, False)

    def run_on(self, *faces):
        return self._give(lambda: None, faces, True)

    def stand(self, topic, policy, seat="p1"):
        self.referee.own_state.standing.setdefault(seat, {})[topic] = policy

    def last(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)][-1]

    def legal(self, seat="p1"):
        """Every action that a menu would list, as intents."""
        offers = open_offers(self.game, self.referee.view(seat), seat)
        return [] if self.referee.questions else [bound.intent for offer in offers for bound in completions(offer)]

    def _give(self, give, faces, run_on):
        self.referee.own_state.supplied = list(faces)
        try:
            give()
        except Refusal as refusal:
            self.referee.own_state.supplied = []
            self.lines.append(self.words.refusal(refusal))
            raise
        return self._finish(run_on)

    def _finish(self, run_on):
        if run_on:
            advance(self.referee)
        steps, self.referee.steps = self.referee.steps, []
        events = [told.event for step in steps for told in step.told]
        self.events += events
        self.lines += [self.words.event(event).replace("\N{NO-BREAK SPACE}", " ") for event in events]
        if self.watch:
            self.watch(self)
        unused = self.referee.own_state.supplied or [e.faces for e in events if e.kind == "faces_discarded"]
        self.referee.own_state.supplied = []
        assert not unused, f"faces were not used: {unused}"
        return events


class _Arrangement:
    def __init__(self, play):
        self._play = play

    def __enter__(self):
        self._context = scratch(self._play.game, self._play.content, self._play.state, scratch_dice(Random(0)))
        return self._context

    def __exit__(self, *error):
        self._play.referee.snapshot = Snapshot(self._context.state)
