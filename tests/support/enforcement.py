"""The coverage harness: an entry is `auto` only if switching it off changes how its scenario plays."""

from contextlib import suppress

from data.loader import load_content
from rules.core.content.entries import Level
from rules.core.model.refusals import Refusal
from tests.support.playtest import Playtest
from tests.support.removals import removals

__all__ = ["assert_enforced", "auto_entries", "disabled", "removals"]


def auto_entries(game_id):
    return [entry.id for entry in load_content(game_id).entries if entry.level is Level.AUTO and entry.counted]


def disabled(entry):
    """An entry with no clauses. One that is only a profile has each of its numbers and switches changed instead."""
    return entry.changed(modify=(), permit=(), react=()) if entry.clauses else misprinted(entry)


def misprinted(entry):
    return entry.changed(profile=_nudged(entry.profile))


def assert_enforced(game, entry_id, scenario, disable=disabled, content=None):
    """Runs `scenario(play)`, whose own assertions must pass, and again without the entry.

    The second run must meet a refusal, or differ in state, question or legal actions after the same number of
    actions. Events and the entry's own bookkeeping are not compared, so different wording does not count.
    """
    content = content or load_content(game.id.partition("/")[0])
    enabled, without = [], []
    scenario(_watched(game, content, entry_id, enabled))
    with suppress(AssertionError, LookupError, ValueError):
        try:
            scenario(_watched(game, content.plus([disable(content[entry_id])]), entry_id, without))
        except Refusal:
            return
        except BaseException as error:
            if type(error).__name__ != "Failed":  # A `pytest.raises` that no longer raises.
                raise
            return
    assert any(one != other for one, other in zip(enabled, without, strict=False)), f"{entry_id} changes nothing"


def _watched(game, content, entry_id, trace):
    play = Playtest(game, content)
    play.watch = lambda play: trace.append(_fingerprint(play, entry_id))
    return play


def _fingerprint(play, entry_id):
    state = play.state.model_dump(exclude={"board"})
    for holder in (state, *state["pieces"].values()):
        holder["effects"] = [effect for effect in holder["effects"] if effect["definition"] != entry_id]
    return state, play.state.board, play.referee.questions, [play.legal(seat) for seat in play.state.seats]


def _nudged(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, dict):
        return {key: _nudged(item) for key, item in value.items()}
    return [_nudged(item) for item in value] if isinstance(value, list) else value
