"""Whether a scenario notices that a clause or step is missing: by its state, dice, questions or legal actions."""

from contextlib import contextmanager
from copy import copy
from typing import NamedTuple

import pytest

from rules.core.engine.flow import advance
from rules.core.language.lasting import ACTIVE
from rules.core.model.refusals import Refusal
from tests.support.playtest import Playtest

_BROKEN_OFF = (AssertionError, LookupError, ValueError, AttributeError, StopIteration, Refusal, pytest.fail.Exception)
"""How a scenario ends when what it expects does not happen. That alone proves nothing: it may be about wording."""


class _Noticed(BaseException):
    pass


class Sight(NamedTuple):
    """A game after one input. Copies of rules in the state are left out, since they differ without being played."""

    state: dict
    board: object
    dice: list
    questions: dict
    refused: bool
    legal: list | None
    told: list


class Take:
    """One scenario, played once as written, against which any number of variants can be tried."""

    def __init__(self, game, content, scenario, *, legal=False):
        self._game, self._content, self._scenario, self._legal = game, content, scenario, legal
        self.sights = []
        scenario(_Watched(game, content, self.sights.append, legal))

    def in_play(self):
        """The ids of the entries whose effects it meets."""
        holders = (holder for sight in self.sights for holder in (sight.state, *sight.state["pieces"].values()))
        return {each["definition"] for holder in holders for each in holder["effects"]}

    def notices(self, variant, *, telling=False):
        """`variant` is a changed entry. With `telling`, the kinds of event count too."""
        expected = iter(self.sights)

        def compare(sight):
            before = next(expected, sight)
            if before[1:-1] != sight[1:-1] or (telling and before.told != sight.told):
                raise _Noticed
            if before.state != sight.state and _outward(before.state, variant.id) != _outward(sight.state, variant.id):
                raise _Noticed

        try:
            self._scenario(_Watched(self._game, _with(self._content, variant), compare, self._legal))
        except _Noticed:
            return True
        except _BROKEN_OFF:
            pass
        return False


class _Watched(Playtest):
    """Words nothing unless the scenario reads `lines`."""

    def __init__(self, game, content, see, legal):
        super().__init__(game, content)
        self._see, self._legal, self._said = see, legal, []

    @property
    def lines(self):
        word = self.words
        said = (word.refusal(each) if isinstance(each, Refusal) else word.event(each) for each in self._said)
        return [line.replace("\N{NO-BREAK SPACE}", " ") for line in said]

    @lines.setter
    def lines(self, _):
        self._said = []

    @contextmanager
    def arrange(self):
        with super().arrange() as context:
            yield context
        self._look([], [told.event for told in context.told], arranging=True)

    def _give(self, give, faces, run_on):
        self.referee.own_state.supplied = list(faces)
        try:
            give()
        except Refusal as refusal:
            self.referee.own_state.supplied = []
            self._said.append(refusal)
            self._look([], [], refused=True)
            raise
        return self._finish(run_on)

    def _finish(self, run_on):
        if run_on:
            advance(self.referee)
        steps, self.referee.steps = self.referee.steps, []
        events = [told.event for step in steps for told in step.told]
        self.events += events
        self._said += events
        self.unused, self.referee.own_state.supplied = self.referee.own_state.supplied, []
        self._look([(die.sides, die.face) for step in steps for die in step.dice], events)
        return events

    def _look(self, dice, events, *, refused=False, arranging=False):
        state = self.state.model_dump(exclude={"board"})
        for holder in (state, *state["pieces"].values()):
            holder["effects"] = [
                each | {"inline": None} for each in holder["effects"] if not each["definition"].endswith("-later")
            ]
        legal = [self.legal(seat) for seat in self.state.seats] if self._legal and not arranging else None
        told = [event.kind for event in events if event.kind != "effect_triggered"]
        self._see(Sight(state, self.state.board, dice, self.referee.questions, refused, legal, told))


def _outward(state, entry_id):
    """Without the entry's own memory and uses, which matter only by what they later do."""

    def bare(holder):
        own = (entry_id, entry_id + ACTIVE)
        effects = [
            each | {"memory": {}, "spent": 0} if each["definition"] in own else each for each in holder["effects"]
        ]
        return holder | {"effects": effects}

    return bare(state) | {"pieces": {key: bare(piece) for key, piece in state["pieces"].items()}}


def _with(content, variant):
    """As `content.plus`, but keeping its indexes, which still hold for an entry that has only lost something."""
    content.reaching_others(""), content.names
    changed = copy(content)
    changed._entries = content._entries | {variant.id: variant}
    kin = [variant if each.id == variant.id else each for each in content.of_kind(variant.kind)]
    changed._kinds = content._kinds | {variant.kind: kin}
    if variant.profile != content[variant.id].profile:
        changed._profiles = {}
    return changed
