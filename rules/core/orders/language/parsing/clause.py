"""One thing said of some figures."""

from dataclasses import dataclass, field

from rules.core.model.base import Syntax
from rules.core.offers.offer import DONE
from rules.core.orders.language.english import fillers, objects
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.chunks import Chunk, Pause
from rules.core.orders.language.parsing.subjects import SPEAKER
from rules.core.orders.language.words import Words


@dataclass
class Clause:
    """With no `who` it is about whoever the last was, and with no verb it may be no order at all."""

    chunk: Chunk
    who: Words
    verb: Verb | None
    rest: Words
    negated: bool = False
    terse: bool = False
    """It begins as the short syntax does, which it may then be."""
    is_addressed_exactly: bool = False
    """It is terse, and comes after a colon or names nobody at all."""
    heading: bool = False
    """It only names who the next are about."""
    introduces: bool = False
    """It is a heading that says who `I` is."""
    conditions: list[Chunk] = field(default_factory=list)
    leads: bool = False
    """Its condition came first, and so covers the rest of its sentence."""
    otherwise: bool = False
    answers: list[Syntax] = field(default_factory=list)
    next_turn: bool = False
    grouped: bool = False

    @classmethod
    def heading_for(cls, chunk: Chunk, who: Words, *, terse: bool = False, grouped: bool = False) -> "Clause":
        return cls(chunk, who, None, who[:0], terse=terse, heading=True, grouped=grouped)

    @property
    def words(self) -> Words:
        """All of it, to be quoted."""
        parts = [self.who, self.chunk.typed, *(each.link[-1:] + each.words for each in self.conditions)]
        tokens = {token for part in parts for token in part}
        return Words(self.rest.source, tuple(sorted(tokens, key=lambda token: token.start)))

    @property
    def sense(self) -> Sense | None:
        return self.verb.sense if self.verb else None

    @property
    def is_verbatim(self) -> bool:
        return self.verb is not None and self.verb.is_verbatim

    @property
    def names_a_figure(self) -> bool:
        return bool(self.who) and not self.who.fits(SPEAKER)

    @property
    def is_a_title(self) -> bool:
        """Whether it is a heading with a line to itself."""
        ends_its_line = not self.who.typed_after.partition("\n")[0].strip("*_: \r") if self.who else False
        return self.heading and self.chunk.pause is Pause.LINE and ends_its_line

    @property
    def is_again(self) -> bool:
        """Whether it says to do a thing a second time."""
        return self.chunk.typed.search(fillers.AGAIN) is not None

    @property
    def only_groups(self) -> bool:
        """Whether it only says that its figures activate together."""
        return self.sense is Sense.GROUP and not self.rest

    @property
    def holds(self) -> bool:
        """Whether it only says to stay where one is."""
        if self.verb is None:
            return False
        stays = self.verb.stands_for(DONE) if self.verb.own else self.verb.sense is Sense.STAY
        return stays and not self.rest.without(objects.IN_PLACE)
