"""Every spell, scroll and potion that a figure could use now, with its worth net of the chance and price of failing."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.core.content.entries import Entry
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import intend
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.items import usable
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.items import use_profile
from rules.frostgrave.battle.rolls import D20, stored_power
from rules.frostgrave.figures import PACK, SCROLL, SPELL, WOUNDED_AT, counted, is_caster
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.casting import LEAST_TO_RESIST, casting_bonus, failure_damage
from rules.frostgrave.magic.purposes import nodes_of
from rules.frostgrave.magic.scrolls import FROM_SCROLL
from rules.frostgrave.moments import Invoked
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import Deed
from rules.frostgrave.player.expert.magic.appraisal import prospects, worth_of_trying
from rules.frostgrave.player.expert.magic.casting import Casting, Prospect
from rules.frostgrave.player.expert.magic.health import self_harm
from rules.frostgrave.player.expert.outlook import Outlook
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.topics import EMPOWER

_AIMS_KEPT = 4
_MOST_EMPOWERING = 6


class _Means(NamedTuple):
    """How an entry comes to be used: the verb, its first argument, and for a known spell the die that it needs."""

    verb: str
    choice: dict[str, str]
    face: float | None = None
    price: float = 0


def magic(outlook: Outlook, own: Combatant) -> Iterator[Deed]:
    view = outlook.survey.view
    for entry, means in _repertoire(outlook, own):
        aiming = Aiming(view, own.piece, entry)
        if entry.profile.get("worth") == 0 or not nodes_of(view.content, entry.id) or not _is_allowed(aiming):
            continue
        margin = 0 if means.face is None else (D20 - max(1, means.face)) / 2
        casting = Casting(outlook, own, aiming, _usual_roll(own, entry, means), margin)
        found = sorted((each for each in prospects(casting) if each.worth > 0), key=lambda each: -each.worth)
        price = -worth_of_trying(casting) if found and means.face is not None else means.price
        kept = [*found[:_AIMS_KEPT], *islice((each for each in found[_AIMS_KEPT:] if _is_ready(casting, each)), 1)]
        yield from (_deed(casting, means._replace(price=price), each) for each in kept)


def _repertoire(outlook: Outlook, own: Combatant) -> Iterator[tuple[Entry, _Means]]:
    view, piece = outlook.survey.view, own.piece
    content, has_deed = view.content, activation.has_deed(view, piece)
    spells = [(spell, False) for spell in counted(piece, SPELL)]
    spells += [(spell, True) for spell in counted(piece, SCROLL) if is_caster(piece)]
    for spell, from_scroll in spells if spells and not view.forbidder("cast", piece) else ():
        profile = content.profile(spell, SpellProfile) if spell in content else None
        if (
            profile
            and profile.in_game
            and (has_deed or profile.replaces_move)
            and (profile.in_combat or not own.engaged_with)
        ):
            if from_scroll:
                yield content[spell], _Means("cast", {"spell": FROM_SCROLL + spell}, price=weights.SPENDING)
            else:
                face = piece.counters[SPELL + spell] - casting_bonus(view, Invoked(piece=piece, entry=spell)).bonus
                yield content[spell], _Means("cast", {"spell": spell}, face)
    for item in usable(view, piece):
        gear, is_potion = use_profile(content, item), PACK + item in piece.counters
        endless = gear.free and not (is_potion or content[item].uses)  # It would never get on with its turn.
        if (has_deed or not gear.deed) and not endless:
            yield content[item], _Means("use", {"item": item}, price=weights.SPENDING * is_potion)


def _is_allowed(aiming: Aiming) -> bool:
    try:
        aiming.check_user()
        if aiming.entry.kind == "spell":
            aiming.check_not_barred()
    except Refusal:
        return False
    return True


def _usual_roll(own: Combatant, entry: Entry, means: _Means) -> float:
    """About what a successful Casting Roll comes to."""
    if means.face is None:
        return LEAST_TO_RESIST
    return max(LEAST_TO_RESIST + 1.5, own.piece.counters[SPELL + entry.id] + (D20 - means.face) / 2)


def _deed(casting: Casting, means: _Means, prospect: Prospect) -> Deed:
    chosen = {"target": prospect.target, "to": prospect.to}
    aims = {
        name: casting.survey.square(aim) if isinstance(aim, complex) else aim for name, aim in chosen.items() if aim
    }
    intent = intend(means.verb, casting.user.piece, **means.choice, **aims)
    worth = prospect.worth
    if means.face is not None:
        worth, budget = _gamble(casting, worth, means.face)
        policy: Syntax = f"up to {budget}"
        intent = intent.model_copy(update={"answers": {EMPOWER.name: policy}})
    ready = _is_ready(casting, prospect)
    return Deed(worth - means.price, intent, ready, prospect.mark, casting.range, prospect.last)


def _is_ready(casting: Casting, prospect: Prospect) -> bool:
    """Whether it can be aimed so from where the user stands."""
    target, mark = prospect.target, prospect.mark
    if mark is None:
        return True
    try:
        casting.aiming.check_reaches(target if isinstance(target, Piece) and target.body == mark else mark, "")
    except Refusal:
        return False
    return True


def _gamble(casting: Casting, prize: float, face: float) -> tuple[float, int]:
    """What an attempt is worth, and the most by which it pays to empower it. It never leaves the caster wounded."""
    user, power = casting.user, stored_power(casting.view, casting.user.piece)
    point = weights.EMPOWERING * user.health_point
    budget = power + max(0, min(int(prize / point), user.health - WOUNDED_AT - 1, _MOST_EMPOWERING))
    total = 0.0
    for short in (int(face) - die for die in range(1, D20 + 1)):
        if short <= budget:
            total += prize - point * max(0, short - power)
        elif damage := failure_damage(short):
            total -= self_harm(user, damage)
    return total / D20, budget
