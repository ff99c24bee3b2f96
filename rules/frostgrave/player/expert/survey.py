"""The battle as one side finds it: who is where, and how much hangs on each of them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rules.core.context.world import nearest_first
from rules.core.geometry.arrays import Numbers
from rules.core.geometry.space import gap, within
from rules.core.orders.plain_words import typed_square
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.ending import worth_of
from rules.frostgrave.battle.scenario import scenario, to_defend, to_use
from rules.frostgrave.battle.turn import turn_limit
from rules.frostgrave.figures import TREASURE, carried, figures
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant, size_up
from rules.frostgrave.player.expert.ground import RADIUS, Spots, ground_of
from rules.frostgrave.state import View

_LEAST_CAUTION = 0.1
_MOST_MAPPED = 64
"""On a table more crowded than this, the latest arrivals are taken to walk in straight lines."""


class Survey:
    def __init__(self, view: View, team: str | None) -> None:
        self.view, self.team = view, team
        self.ground = ground_of(view.board)
        self.solo = scenario(view).solo
        self.criticals = view.state.options.criticals
        self.loose = [*view.on_board(TREASURE), *to_use(view)]
        """What is there to be taken or used."""
        self.beacons = to_defend(view)
        """What enemies are to be kept from."""
        self._harm_within = scenario(view).aim.within
        everyone = [self._weighed(size_up(view, piece)) for piece in figures(view)]
        self.by_id = {each.id: each for each in everyone}
        self.friends = [each for each in everyone if each.piece.team == team]
        self.foes = [each for each in everyone if each.piece.team != team]
        self._places = self.ground.spots(each.piece.body.position for each in everyone)
        self._rows = {each.id: row for row, each in enumerate(everyone)}
        self._walks: dict[str, Numbers] = {}
        last = min(weights.RECKLESS, turn_limit(view) or math.inf)
        self.caution = min(1, max(_LEAST_CAUTION, (1 - view.state.round / last) / (1 - weights.PATIENCE)))

    def places(self, combatants: Sequence[Combatant]) -> Spots:
        return self._places.only([self._rows[each.id] for each in combatants])

    def place_of(self, piece: Piece) -> Spots:
        return self.ground.spots([piece.body.position])

    def point(self, combatant: Combatant) -> complex:
        return complex(*combatant.piece.body.position.point)

    def walks(self, combatant: Combatant, spots: Spots) -> Numbers:
        """How far a figure has to go to stand on each spot."""
        straight = np.abs(spots.points - self.point(combatant))
        if combatant.flies or self._rows[combatant.id] >= _MOST_MAPPED:
            return straight
        return np.maximum(straight, self.walks_from(combatant)[spots.cells])

    def walks_from(self, combatant: Combatant) -> Numbers:
        if (walks := self._walks.get(combatant.id)) is None:
            cell = int(self._places.cells[self._rows[combatant.id]])
            walks = self._walks[combatant.id] = self.ground.walks_from(cell)
        return walks

    def charges(self, combatants: Sequence[Combatant], spots: Spots) -> Numbers:
        """How far each figure, by row, has to go to touch a base on each spot."""
        rows = [self._rows[each.id] for each in combatants]
        walks = np.abs(spots.points - self._places.points[rows][:, None])
        for line, row, each in zip(walks, rows, combatants, strict=True):
            if not each.flies and row < _MOST_MAPPED:
                np.maximum(line, self.walks_from(each)[spots.cells], out=line)
        return np.maximum(walks - 2 * RADIUS, 0)

    def has_acted(self, combatant: Combatant) -> bool:
        return combatant.id in self.view.state.activated

    def is_friend(self, combatant: Combatant) -> bool:
        return combatant.piece.team == self.team

    def prize(self, token: Piece) -> float:
        return weights.TOKEN * (worth_of(self.view, token) if token.kind == TREASURE else 1)

    def square(self, point: complex) -> str:
        """The lettered square at a point, as an order writes it."""
        return typed_square(self.view, self.view.board.square_name((point.real, point.imag)))

    def _weighed(self, combatant: Combatant) -> Combatant:
        piece = combatant.piece
        stake = weights.CARRIED_STAKE * sum(map(self.prize, carried(self.view, piece)))
        if piece.team == self.team:
            return replace(combatant, stake=stake) if stake else combatant
        wild = piece.controller is None
        to_beacon = min((gap(piece.body, each.body) for each in self.beacons), default=math.inf)
        if within(to_beacon, self._harm_within):
            stake += weights.TOKEN
        elif to_beacon <= self._harm_within + combatant.speed or (
            not stake and any(gap(piece.body, each.body) <= (1 if wild else combatant.move) for each in self.loose)
        ):
            stake += weights.CONTESTED_STAKE * weights.TOKEN
        if not wild:
            return replace(combatant, stake=stake)
        prey = nearest_first(piece, (each for each in figures(self.view) if each.controller))[:1]
        ours = any(each.team == self.team for each in prey)
        return replace(combatant, stake=stake, share=weights.OUR_CREATURE if ours else weights.THEIR_CREATURE)
