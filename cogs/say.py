"""`/say`: speech in character, into the channel and the log."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.games.session import Session
from bot.service.play.speech import MAX_SPEECH, speak, voices
from cogs.autocomplete import from_game
from cogs.game_sessions import playing
from cogs.replies import Interaction
from rules.core.model.names import MAX_NAME, fold

if TYPE_CHECKING:
    from bot.client import Veilpost


def _speakers(session: Session, _: dict[str, str], typed: str) -> list[tuple[str, str]]:
    names = [piece.name for piece in voices(session) if fold(typed) in fold(piece.name)]
    return [(name, name) for name in dict.fromkeys([*names, typed.strip()])]


@app_commands.command(description="Speak in character")
@app_commands.describe(text="What is said", speaker="One of your figures, or any name. Leave it out for your first")
@app_commands.rename(speaker="as")
@app_commands.autocomplete(speaker=from_game(_speakers))
async def say(
    interaction: Interaction,
    text: app_commands.Range[str, 1, MAX_SPEECH],
    speaker: app_commands.Range[str, 0, MAX_NAME] = "",
) -> None:
    async with playing(interaction, ended_too=True) as session:
        speak(session, text, speaker)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(say)
