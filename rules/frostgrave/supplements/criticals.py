"""Casting criticals: the bot enforces what they all share, and tells the players each spell's own result."""

from rules.core.effects.vocabulary import HeldEffect
from rules.core.model.base import Syntax
from rules.frostgrave.events import Noted
from rules.frostgrave.moments import VOCABULARY, Invocation
from rules.frostgrave.state import Play

_FOR_FUMBLING = 10
_SUCCESS: Syntax = "Natural 20: "
_FAILURE: Syntax = " Natural 1: "


@VOCABULARY.reaction
def cast_critically(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if moment.failed and (report := play.state.reports.get(moment.user.owner or "")):
        report.scenario_experience += _FOR_FUMBLING
    for entry in play.content.of_kind("casting-critical"):
        spells = entry.profile.get("spells")
        if isinstance(spells, list) and moment.entry in spells:
            success, _, failure = entry.text.removeprefix(_SUCCESS).partition(_FAILURE)
            what, detail = ("critical-failure", failure) if moment.failed else ("critical-success", success)
            play.emit(Noted(what=what, piece=moment.user.ref, detail=detail))
