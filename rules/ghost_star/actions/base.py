"""What every verb shares: a warning before it ends the run, and a clean stop when it does."""

from abc import abstractmethod
from contextlib import suppress

from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast, Offer
from rules.core.state.questions import ASK, Question, Topic
from rules.ghost_star.battle.enemies import opponent
from rules.ghost_star.battle.hand import memory_card
from rules.ghost_star.battle.mind import RunEnded, points
from rules.ghost_star.events import SteppedBack
from rules.ghost_star.profiles import Trait
from rules.ghost_star.state import Run, StarState

FATAL = Topic("fatal", default=ASK, of_a_figure=False)


class StarOffer(Offer[StarState]):
    needs_actor = False

    def is_fatal(self, arguments: Arguments) -> bool:
        return False

    def is_forced(self) -> bool:
        """Whether nothing else would do better than a fatal use of this verb: here, a round on the last Memory."""
        paying = opponent(self.world) is not None and self.state.option is None
        return paying and points(self.world, Trait.MEMORY) == 1 and not memory_card(self.world)

    @abstractmethod
    def act(self, context: Run, arguments: Arguments) -> None: ...

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(caution=FATAL.name if self.is_fatal(arguments) else None)

    def perform(self, context: Run, arguments: Arguments) -> None:
        if self.is_fatal(arguments) and not self._confirmed(context):
            context.emit(SteppedBack())
            return
        with suppress(RunEnded):
            self.act(context, arguments)

    def _confirmed(self, context: Run) -> bool:
        choices = {"no": text_key("ghost-star.step-back"), "yes": text_key("ghost-star.end-the-run")}
        question = Question(topic=FATAL.name, choices=choices, sensible="yes" if self.is_forced() else "no")
        return context.ask(self.seat, question) == "yes"
