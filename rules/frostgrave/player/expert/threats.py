"""What the enemy could do to a figure before it next acts, wherever it might stand."""

from collections.abc import Sequence

import numpy as np

from rules.core.geometry.arrays import Numbers, Points, where_true
from rules.core.model.lazy import lazy
from rules.frostgrave.battle.contact import may_target
from rules.frostgrave.battle.cover import Shelter, cover_from
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.fights import exchange
from rules.frostgrave.player.expert.ground import Spots
from rules.frostgrave.player.expert.odds import shot
from rules.frostgrave.player.expert.survey import Survey

_LATER = 0.75
"""An enemy that has had its turn may not get another first."""
_BUSY = 0.2
"""The chance that an enemy leaves another fight, or its bow, spells or treasure, to make a charge."""
_TWO_MOVES = 0.4
"""A charge that takes both actions holds its target, but strikes no blow yet."""
_HITTING_BACK = 0.6
_GANGING_UP = 0.35
_SCREENED = 0.8
"""How much of a charge is stopped by a free fighter in its way, who can force combat."""
_SCREEN_WIDTH = 1.9
_FINDING_A_LINE = 12
"""A shooter that ends its move this far from a hidden figure is unlikely to have found a line to it."""


class Threats:
    """Matrices have a row for each enemy and a column for each spot."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.foes = foes = [each for each in survey.foes if each.actions and not each.harmless]
        self.places = survey.places(foes)
        self._moves = _column([each.move for each in foes])
        self._steps = _column([each.move * (each.actions > 1) for each in foes])
        """How far each can go and still attack."""
        self._speeds = _column([each.speed for each in foes])
        self._ranges = _column([each.missile.range if each.missile else -np.inf for each in foes])
        self._soon = _column([_LATER if survey.has_acted(each) else 1 for each in foes])
        self._in_a_fight: dict[Combatant, tuple[Numbers, ...]] = {}
        self._under_fire: dict[Combatant, tuple[Numbers, ...]] = {}

    def to(self, own: Combatant, spots: Spots, *, exactly: bool = False) -> Numbers:
        """What a figure can expect to lose at each spot."""
        return _at_most_its_life(own, (self.charges(own, spots) + self.shots(own, spots, exactly=exactly)).sum(axis=0))

    def where_it_stands(self, own: Combatant) -> float:
        return float(self.to(own, self.survey.places([own]))[0])

    def from_others(self, own: Combatant, spot: Spots, foe: Combatant) -> float:
        """As `to`, for one spot, without an enemy that is reckoned with some other way."""
        losses = self.charges(own, spot) + self.shots(own, spot)
        return float(_at_most_its_life(own, losses[[each is not foe for each in self.foes]].sum(axis=0))[0])

    def charges(self, own: Combatant, spots: Spots) -> Numbers:
        survey = self.survey
        eager, chosen, losses, holds = self._at_risk_in_a_fight(own)
        chances = eager * self._reaching(survey.charges(self.foes, spots))
        chances *= chosen
        for guard in survey.friends:
            if guard.is_fighter and guard.id != own.id and not guard.engaged_with and not own.is_fighter:
                chances *= 1 - _SCREENED * in_the_way(survey.point(guard), self.places.points[:, None], spots.points)
        crowd = 1 + _GANGING_UP * (chances.sum(axis=0) - chances)
        holds = holds / np.maximum(chances.sum(axis=0), 1)
        expected: Numbers = chances * (crowd * losses + holds) * self._soon
        return expected

    def shots(self, own: Combatant, spots: Spots, *, exactly: bool = False) -> Numbers:
        """With `exactly`, cover is measured too, which is for a few spots only."""
        survey = self.survey
        seen = survey.ground.sees(self.places, spots, self._ranges)
        in_range = self.places.apart(spots) - self._steps - 1 <= self._ranges
        chances = np.where(seen, 1, in_range * self._finding(survey.charges(self.foes, spots)))
        chosen, losses = self._at_risk_of_shots(own)
        losses = losses.repeat(spots.size, axis=1)
        for row, column in zip(*where_true(seen), strict=True) if exactly else ():
            foe, body = self.foes[row], own.piece.body.moved_to(spots.position(column))
            cover = Shelter(cover_from(survey.view.board, foe.piece.body, body)).bonus.bonus
            losses[row, column] = self._loss_to_a_shot(own, foe, cover)
        expected: Numbers = chances * losses * self._soon * chosen
        return expected

    def screening(self, guard: Combatant, spots: Spots) -> Numbers:
        """What a fighter would save its side's carriers and spellcasters by standing in the way at each spot."""
        saved = np.zeros(spots.size)
        for ward, charges in self._charges_at_wards:
            if ward.id != guard.id:
                blocked = in_the_way(spots.points, self.places.points[:, None], self.survey.point(ward))
                saved += _SCREENED * (charges * blocked).sum(axis=0)
        return saved

    def menace(self, foe: Combatant) -> float:
        """What an enemy could do to the side's carriers and spellcasters by charging them."""
        rows = [row for row, each in enumerate(self.foes) if each is foe]
        return sum(float(charges[rows].sum()) for _, charges in self._charges_at_wards)

    def _at_risk_in_a_fight(self, own: Combatant) -> tuple[Numbers, ...]:
        """For each foe, wherever the figure stands: how keen it is, its share of the choice, and what it would cost."""
        if own not in self._in_a_fight:
            self._in_a_fight[own] = (
                _column([self._eagerness(foe, own) for foe in self.foes]),
                self._choosing(own, self._reaching(self._to_friends)),
                _column([self._loss_in_a_fight(own, foe) for foe in self.foes]),
                _column([max(0, own.freedom - foe.freedom) for foe in self.foes]),
            )
        return self._in_a_fight[own]

    def _at_risk_of_shots(self, own: Combatant) -> tuple[Numbers, ...]:
        if own not in self._under_fire:
            losses = _column([self._loss_to_a_shot(own, foe, 1) for foe in self.foes])
            self._under_fire[own] = self._choosing(own, self._finding(self._to_friends)), losses
        return self._under_fire[own]

    @lazy
    def _charges_at_wards(self) -> list[tuple[Combatant, Numbers]]:
        survey, near = self.survey, self._reaching(self._to_friends).sum(axis=0).tolist()
        wards = [each for each, reached in zip(survey.friends, near, strict=True) if reached and not each.engaged_with]
        return [(each, self.charges(each, survey.places([each]))) for each in wards if each.carrying or each.bolt]

    @lazy
    def _to_friends(self) -> Numbers:
        return self.survey.charges(self.foes, self.survey.places(self.survey.friends))

    def _reaching(self, walks: Numbers) -> Numbers:
        """The map is rough, so the chance of a charge fades over an inch."""
        striking, holding = np.clip(self._steps + 1 - walks, 0, 1), np.clip(self._speeds + 1 - walks, 0, 1)
        return np.maximum(striking, _TWO_MOVES * holding)

    def _finding(self, walks: Numbers) -> Numbers:
        """The chance that a shooter can move to where it sees a figure that is this far off on foot."""
        return np.clip(0.9 - (walks - self._steps) / _FINDING_A_LINE, 0.05, 0.85) * (self._steps > 0)

    def _choosing(self, own: Combatant, chances: Numbers) -> Numbers:
        """Each enemy attacks once, so a figure's share of the risk falls with the other targets that it has."""
        others = np.array([0 if each.id == own.id else _appeal(each) for each in self.survey.friends])
        shares: Numbers = _appeal(own) / (_appeal(own) + (chances * others).sum(axis=1, keepdims=True))
        return shares

    def _eagerness(self, foe: Combatant, own: Combatant) -> float:
        if not may_target(self.survey.view, foe.piece, own.piece):
            return 0
        return 1 if own.id in foe.engaged_with or (foe.is_fighter and not foe.engaged_with) else _BUSY

    def _loss_in_a_fight(self, own: Combatant, foe: Combatant) -> float:
        dealt, taken = exchange(self.survey, own, foe)
        loss = taken.cost_to(own)
        return weights.DANGER * max(loss - _HITTING_BACK * dealt.cost_to(foe), 0.1 * loss)

    def _loss_to_a_shot(self, own: Combatant, foe: Combatant, cover: float) -> float:
        if not (missile := foe.missile) or not may_target(self.survey.view, foe.piece, own.piece):
            return 0
        hit = shot(own, missile.bonus, missile.damage, cover, criticals=self.survey.criticals, magic=not foe.bow)
        return weights.DANGER * missile.chance * hit.cost_to(own) * (_BUSY if foe.engaged_with else 1)


def in_the_way(point: Points | complex, start: Points | complex, end: Points | complex) -> Numbers:
    """1 where a figure at the point could force combat on one that goes from the start to the end, and otherwise 0."""
    way = np.subtract(end, start)
    length = np.maximum(np.abs(way), 0.01)
    local = np.subtract(point, start) * way.conj() / length
    return np.asarray((local.real > 0) & (local.real < length) & (np.abs(local.imag) < _SCREEN_WIDTH), dtype=np.float64)


def _at_most_its_life(own: Combatant, losses: Numbers) -> Numbers:
    """A figure can fall only once, however many attack it."""
    return -own.life * np.expm1(-losses / own.life)


def _appeal(target: Combatant) -> float:
    return 2.5 if target.carrying else 1.8 if target.bolt else 1


def _column(values: Sequence[float]) -> Numbers:
    return np.array(values, dtype=np.float64)[:, None]
