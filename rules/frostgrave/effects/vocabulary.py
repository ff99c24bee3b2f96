"""Teaching Frostgrave's vocabulary the words of this package."""

from rules.core.effects.vocabulary import Vocabulary
from rules.frostgrave.effects import (
    activations,
    amounts,
    arrivals,
    attacks,
    belongings,
    choices,
    damage_changes,
    figure_conditions,
    guided_moves,
    handing_items,
    health,
    known_spells,
    leanings,
    markers,
    moment_conditions,
    moving,
    notes,
    purposes,
    rewards,
    roll_changes,
    roster_facts,
    roster_steps,
    selections,
    spells,
    stat_rolls,
    survival_changes,
    terrain,
    traps,
    vault_steps,
    wild_casters,
)
from rules.frostgrave.effects.customs import reached_by_spell, remembered_member, tidy_after

RATING_MODULES = (leanings,)
"""Imported for the steps that it rates."""


def teach(vocabulary: Vocabulary) -> None:
    vocabulary.learn(amounts, figure_conditions, moment_conditions, selections)
    vocabulary.learn(activations, arrivals, attacks, belongings, damage_changes, guided_moves, health, markers, moving)
    vocabulary.learn(notes, rewards, roll_changes, spells, stat_rolls, terrain, wild_casters)
    vocabulary.learn(choices, handing_items, known_spells, traps)
    vocabulary.learn(purposes, roster_facts, roster_steps, survival_changes, vault_steps)
    vocabulary.customs.subject = reached_by_spell
    vocabulary.customs.recalled = remembered_member
    vocabulary.customs.after_ending.append(tidy_after)
