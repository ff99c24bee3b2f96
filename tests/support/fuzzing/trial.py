"""The one rule for every reader: damaged input is read, or else refused in words."""

from random import Random

from bot.registry import wording_for
from renderers.text import wording
from rules.core.model.refusals import Refusal


def is_accepted(reader, seed):
    case = reader(Random(seed))
    game_id, given = next(case)
    try:
        next(case, None)
    except Refusal as refusal:
        assert (wording_for(game_id) if game_id else wording()).refusal(refusal)  # noqa: PT017
        return False
    except Exception as error:
        error.add_note(f"Seed {seed}, {game_id or 'no game'}: {given!r:.600}")
        raise
    return True
