"""What black powder adds to shooting."""

from rules.core.context.world import nearest_first
from rules.core.effects.held_effect import HeldEffect
from rules.core.geometry.space import Body
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import near
from rules.frostgrave.battle.encounters import check_for_encounter
from rules.frostgrave.battle.items import destroy_weapon
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.battle.shooting import FOULED, UNLOADED, Bolt, resolve_bolt, resolve_shot, shot_bonuses
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import figures
from rules.frostgrave.moments import Fired
from rules.frostgrave.state import Play

_SNAP, _DUD, _WILD_SHOT, _BURST, _EXPLOSION = 5, 10, 14, 16, 18
"""The highest roll for each row of the Misfire table, but for the last."""
_SCATTERING = "scattering"
_EMPTY = "empty:"


def discharge(play: Play, held: HeldEffect, moment: Fired, spread: float) -> None:
    """Resolve a shot's noise, a misfire, the rest of a blunderbuss's load, and drawing a second pistol."""
    firer, gun = held.piece, held.entry.id
    if held.effect is not firer.effect(gun) or _SCATTERING in firer.statuses:
        return
    if moment.face == 1:
        _misfire(play, firer, gun, spare=_draw_spare(firer, gun))
        return
    if spread and moment.other and moment.place:
        firer.set_status(_SCATTERING)
        for piece in near(play, Body(moment.place, moment.other.radius, moment.other.height), spread):
            if piece is not moment.other and piece is not firer and piece.position and firer.position:
                resolve_shot(play, firer, piece, gun, *shot_bonuses(play, firer, piece, gun))
        firer.set_status(_SCATTERING, on=False)
    _draw_spare(firer, gun)
    if moment.face == D20 and play.state.options.encounters:
        check_for_encounter(play)


def _draw_spare(firer: Piece, gun: str) -> bool:
    """Draw another gun, and return whether there was a loaded one. Once all are empty, each reload readies one."""
    guns, empty = sum(effect.definition == gun for effect in firer.effects), firer.counters.get(_EMPTY + gun, 0) + 1
    if empty < guns:
        firer.counters[_EMPTY + gun] = empty
        firer.set_status(UNLOADED, on=False)
    return empty < guns


def _misfire(play: Play, firer: Piece, gun: str, *, spare: bool) -> None:
    roll = play.value("misfire", firer, play.roll("misfire", D20))
    play.emit(Noted(what="misfired", piece=firer.ref, detail=f"{roll:g}"))
    if _SNAP < roll <= _DUD:
        firer.set_status(FOULED)
    elif _DUD < roll <= _WILD_SHOT:
        for piece in nearest_first(firer, [other for other in figures(play) if other is not firer])[:1]:
            resolve_bolt(
                play, Bolt(play.content.word("frostgrave.wild-shot"), 0, frozenset(("shot",))), piece, firer.body
            )
    elif roll > _WILD_SHOT:
        destroy_weapon(play, firer, gun)
        firer.counters.pop(_EMPTY + gun, None)
        firer.set_status(UNLOADED, on=not spare and firer.effect(gun) is not None)
        if roll > _BURST:
            resolve_bolt(
                play,
                Bolt(play.content.word("frostgrave.exploding-gun"), 1 if roll <= _EXPLOSION else 5, frozenset()),
                firer,
            )
