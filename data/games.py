"""Which games have data, and how people name them in front of a table or a rule."""

from functools import cache
from importlib.resources import files

from rules.core.model.names import fold

BASE_BOOK = "Core Rules"


@cache
def game_ids() -> tuple[str, ...]:
    """Every game that has content or tables."""
    folders = [path for path in files("data").iterdir() if (path / "content").is_dir() or (path / "tables").is_dir()]
    return tuple(sorted(folder.name.replace("_", "-") for folder in folders))


def split_game(text: str) -> tuple[str | None, str]:
    """The game in `game/name`, `game: name` or `game name`, and the folded name that follows it."""
    folded = fold(text)
    for game_id in game_ids():
        if folded.startswith(prefix := f"{fold(game_id)} "):
            return game_id, folded.removeprefix(prefix)
    return None, folded
