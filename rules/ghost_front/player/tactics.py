"""One hunter's best activation. Each place is paired with each deed, and the best few moves are tried by the rules."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from rules.core.geometry.board import Tag
from rules.core.geometry.path import Path
from rules.core.geometry.space import Body, gap
from rules.core.model.base import Syntax
from rules.core.model.lazy import lazy
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE, MOVE
from rules.ghost_front.battle.movement import crosses
from rules.ghost_front.figures import CONTACT, comrades, contacts, entities, immune
from rules.ghost_front.player import captures, shots, upkeep
from rules.ghost_front.player.deeds import Deed, anywhere
from rules.ghost_front.player.positions import closer
from rules.ghost_front.player.stations import INCH, Stations
from rules.ghost_front.player.viewpoint import Viewpoint
from rules.ghost_front.player.walks import path_to, walks

_KINDS_OF_DEED = (
    *(captures.traps, captures.scans, captures.hindrances),
    *(shots.locks, shots.duels),
    *(upkeep.recoveries, upkeep.reloads),
)
_GLANCE, _STUDY = 12, 80
"""How many pairs of a place and a deed are weighed in full: to choose a hunter, and then to choose their action."""
_BLOCKED = 4
"""How many more may be found to have no line to their target, for each of those."""
_WALKS_TRIED = 3
_RESTLESSNESS = 0.004
"""A move must gain this much, so that a hunter does not shuffle about."""
_FALL, _DANGER = 1 / 2, 1 / 6
"""The usual chances of being hurt by a climb and by Dangerous ground."""

_worth = attrgetter("worth")


class _Option(NamedTuple):
    """A deed, done from where a move leaves the hunter, or with no `place` from where they stand."""

    worth: float
    place: Syntax | None
    there: Body
    deed: Deed


class Tactics:
    def __init__(self, view: Viewpoint) -> None:
        self.view, self._stations = view, Stations(view)
        self._passing = Deed(intend(DONE, view.hunter), anywhere(view, 0), calm=True)
        self._deeds = [self._passing, *_deeds(view)]
        self._staying = self._options_at(None, view.hunter.body)

    def urgency(self) -> float:
        """Roughly what the hunter's activation would add to doing nothing."""
        best = max([self._staying[0], *self._estimates(_GLANCE)], key=_worth)
        idle = next(option for option in self._staying if option.deed is self._passing)
        return (best.worth - idle.worth) * self.view.stakes.reliability(self.view.hunter)

    def orders(self) -> Iterator[Intent]:
        """The hunter's next action, and then others in case the rules refuse it."""
        best = max([self._staying[0], *self._into_cover(), *self._moves(), *self._way_round()], key=_worth)
        if best.place:
            yield intend(MOVE, self.view.hunter, to=best.place)
        elif best.deed.calm and self._is_haunted():
            yield intend("hold-breath", self.view.hunter)
        yield from (option.deed.order for option in self._staying)

    def _is_haunted(self) -> bool:
        view, hunter = self.view, self.view.hunter
        return not immune(hunter) and any(view.line(hunter.body, each).clear for each in entities(view.mission))

    def _moves(self) -> Iterator[_Option]:
        """The most promising moves, as the rules would make them."""
        to_beat, tried = self._staying[0].worth, set[Syntax]()
        for estimate, place, *_ in sorted(self._estimates(_STUDY), key=_worth, reverse=True):
            if estimate <= to_beat or len(tried) == _WALKS_TRIED:
                return
            if place and place not in tried:
                tried.add(place)
                if path := path_to(self.view.mission, self.view.hunter, place):
                    yield (option := self._after(place, path))
                    to_beat = max(to_beat, option.worth)

    def _into_cover(self) -> Iterator[_Option]:
        """The move into cover from the nearest enemy. Only cover that a hunter touches leaves their own shot clear."""
        view = self.view
        for place in (f"cover from {enemy.handle}" for enemy in self._stations.watchers[:1] if view.stride):
            if path := path_to(view.mission, view.hunter, place):
                yield self._after(place, path)

    def _way_round(self) -> Iterator[_Option]:
        """The move toward a contact, or an entity that is out of sight. Straight lines may all end at a wall."""
        view, hunter, goal = self.view, self.view.hunter, self._stations.goal
        if not (view.stride and goal) or (goal.kind != CONTACT and view.line(hunter.body, goal).clear):
            return
        place = f"to {goal.handle}" if goal.kind == CONTACT else closer(hunter, goal)
        if path := path_to(view.mission, hunter, place):
            option = self._after(place, path)
            detour = path.cost - (gap(hunter.body, goal.body) - gap(option.there, goal.body))
            yield option._replace(worth=option.worth + INCH * detour)

    def _after(self, place: Syntax, path: Path) -> _Option:
        view, hunter = self.view, self.view.hunter
        best, falls = self._options_at(place, hunter.body.moved_to(path.end))[0], _FALL * bool(path.climbed)
        risk = (falls + _DANGER * crosses(view.mission, path, Tag.DANGEROUS)) * view.stakes.harm(hunter, 1)
        return best._replace(worth=best.worth - risk - falls * best.deed.merit.most - _RESTLESSNESS)

    def _options_at(self, place: Syntax | None, body: Body) -> list[_Option]:
        """All that can be done from one place, best first."""
        stations = self._stations
        base = {keeps: stations.by_range(body) - stations.penalty(body, keeps_lock=keeps) for keeps in (True, False)}
        options = [
            _Option(base[deed.keeps_lock] + worth, place, body, deed)
            for deed in self._deeds
            if (worth := deed.merit.of(body)) is not None
        ]
        return sorted(options, key=_worth, reverse=True)

    def _estimates(self, effort: int) -> Iterator[_Option]:
        """The best hopes, less what their lines of sight take off. Each walk is taken to go as it looks."""
        for hope in self._hopes[: effort * _BLOCKED]:
            if not effort:
                return
            if (penalty := hope.deed.merit.penalty(hope.there)) is not None:
                effort -= 1
                penalty += self._stations.penalty(hope.there, keeps_lock=hope.deed.keeps_lock)
                yield hope._replace(worth=hope.worth - penalty)

    @lazy
    def _hopes(self) -> list[_Option]:
        """Each walk and deed that would beat staying here if every line of sight were as one would wish, best first."""
        mission, hunter = self.view.mission, self.view.hunter
        targets = {deed.merit.target for deed in self._deeds}
        pieces = [*entities(mission), *contacts(mission), *comrades(mission, hunter)]
        hopes = []
        for place, there in (
            walks(mission, hunter, [p for p in pieces if p.body in targets]) if self.view.stride else ()
        ):
            base, gaps = self._stations.by_range(there) - _RESTLESSNESS, {each: gap(there, each) for each in targets}
            for deed in self._deeds:
                worth = deed.merit.by_range(gaps[deed.merit.target])
                if worth is not None and base + worth > self._staying[0].worth:
                    hopes.append(_Option(base + worth, place, there, deed))
        return sorted(hopes, key=_worth, reverse=True)


def _deeds(view: Viewpoint) -> list[Deed]:
    """Each Special Action that is open to the hunter and worth something from somewhere."""
    turn = view.mission.state.turn(view.hunter)
    if turn.special_spent or turn.move_only:
        return []
    deeds = [deed for kind in _KINDS_OF_DEED for deed in kind(view) if deed.calm or not turn.holding_breath]
    return [deed for deed in deeds if deed.merit.most > 0 and not view.mission.forbidder(deed.order.verb, view.hunter)]
