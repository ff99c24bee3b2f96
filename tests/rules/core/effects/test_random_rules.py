"""Whatever passes the checks can be played: no error, no secret told, and no post without end."""

import os
from random import Random

import pytest

from bot.registry import game_for, wording_for
from data.loader import load_content
from rules.core.edits.pieces import Arrival, bring_on
from rules.core.engine.flow import advance_once
from rules.core.engine.snapshot import Snapshot
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.model.base import PUBLIC, sees
from rules.core.simulation.playing import act_at_random
from rules.core.state.effect import Effect
from tests.support.playtest import Playtest
from tests.support.random_rules import RuleWriter

SECRET = "Lurker"
MOST_EVENTS = 2000
"""In one step."""
SEEDS = int(os.environ.get("VEILPOST_RANDOM_RULES", "0"))
"""Set it to try more."""
GAMES = {
    "frostgrave": (8, "Ghoul", {"table": 24, "scenario": "standard", "deployment": 8}),
    "ghost-front": (2, "Marker", {}),
    "nightmares": (2, "Marker", {}),
    "ghost-legions": (1, "Marker", {}),
}
AIMS = ("nothing", "figure", "enemy", "point")


def random_content(game, rng):
    base = load_content(game.id)
    writer, moments = RuleWriter(game, base, rng), sorted(game.vocabulary.moments)
    entries = [writer.entry(f"odd-{n}", "trait", *rng.sample(moments, 3), "activation-start") for n in range(4)]
    if game.id == "frostgrave":
        for number in range(4):
            aim = {"school": "witch", "casting": 2, "in_combat": True, "target": rng.choice(AIMS)}
            entries.append(writer.entry(f"spell-{number}", "spell", "invoked", "invoked", "round-end", profile=aim))
    return base.plus(entries), entries


@pytest.mark.parametrize(
    ("game_id", "seed"), [(game, seed) for game, (count, *_) in GAMES.items() for seed in range(SEEDS or count)]
)
def test_random_rules_play(game_id, seed):
    game, rng, words = game_for(game_id), Random(seed), wording_for(game_id)
    _, lurker, options = GAMES[game_id]
    content, entries = random_content(game, rng)
    referee = Playtest(game, content).begin(game.seating(game.options_type()).fewest, seed=seed, **options).referee
    context = scratch(game, content, referee.state, scratch_dice(rng))
    figures = [piece for piece in context.on_board() if piece.side]
    for entry in entries:
        for piece in rng.sample(figures, min(4, len(figures))):
            if entry.kind == "spell":
                piece.counters[f"spell:{entry.id}"] = 2
            else:
                piece.effects.append(Effect(definition=entry.id))
    context.state.effects.append(Effect(definition=entries[0].id))
    bring_on(game, context, Arrival(what=lurker, at="12,12", name=SECRET, hidden=True))
    referee.snapshot = Snapshot(context.state)

    for _ in range(60):
        if referee.state.outcome:
            break
        if not advance_once(referee):
            seat = rng.choice(referee.waiting_on())
            if question := referee.questions.get(seat):
                referee.answer(seat, rng.choice(list(question.choices)))
            else:
                act_at_random(referee, seat, rng)
        steps, referee.steps = referee.steps, []
        hidden = any(piece.name == SECRET and piece.lurking for piece in referee.state.pieces.values())
        for step in steps:
            assert len(step.told) <= MOST_EVENTS
            lines = [(told.audience, words.event(told.event)) for told in step.told]
            assert not (hidden and any(SECRET in line for audience, line in lines if sees(PUBLIC, audience)))
        assert not (hidden and SECRET in referee.view(PUBLIC).state.model_dump_json())
    stored = referee.state.model_dump_json()
    assert type(referee.state).model_validate_json(stored).model_dump_json() == stored
