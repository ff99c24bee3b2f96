"""`/me standing` and `/me fallback`: what happens in this channel's game without asking you."""

from discord import app_commands

from bot.service.games.session import Session
from bot.service.play import standing_orders
from cogs.autocomplete import from_game
from cogs.game_sessions import looking, playing
from cogs.me import me_group
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction, reply, think
from renderers.markdown import plain
from renderers.paging import pages
from rules.core.model.names import fold
from rules.core.orders.queue import Fallback

_STALE = {
    "It does the nearest thing": Fallback.INTENT,
    "Stop and ask me": Fallback.ASK,
    "The figure holds": Fallback.HOLD,
    "It acts automatically": Fallback.AUTO,
}


def _containing(typed: str, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(plain(label), value) for label, value in pairs if fold(typed) in fold(f"{label} {value}")]


def _topics(session: Session, _: dict[str, str], typed: str) -> list[tuple[str, str]]:
    return _containing(typed, [(session.say("standing_topic", topic), topic.name) for topic in session.game.topics])


def _answers(session: Session, others: dict[str, str], typed: str) -> list[tuple[str, str]]:
    policies = standing_orders.policies(standing_orders.find_topic(session, others.get("question", "")))
    return _containing(typed, [(session.say("standing_label", policy), policy) for policy in policies])


def _figures(session: Session, _: dict[str, str], typed: str) -> list[tuple[str, str]]:
    return [
        (piece.name, piece.name) for piece in standing_orders.own_figures(session) if fold(typed) in fold(piece.name)
    ]


@me_group.command(name="standing", description="See or set how your questions are answered without waiting for you")
@app_commands.describe(
    question="Which kind of question",
    answer="What to answer, or: ask me",
    figure="For this figure only. Leave it out for all of yours",
)
@app_commands.autocomplete(question=from_game(_topics), answer=from_game(_answers), figure=from_game(_figures))
async def set_standing_order(interaction: Interaction, question: str = "", answer: str = "", figure: str = "") -> None:
    await think(interaction, private=True)
    changing = bool(answer)
    async with playing(interaction, answer=False) if changing else looking(interaction) as session:
        if changing:
            standing_orders.give_standing_order(session, question, answer, figure)
        only = standing_orders.find_topic(session, question) if question else None
        shown = [each for each in standing_orders.standing_orders(session) if only in (None, each.topic)]
        text = session.say("standing_list", shown, standing_orders.stale_policy(session), only is None)
    for page in pages(text.splitlines(), MAX_MESSAGE):
        await reply(interaction, page)


@me_group.command(description="Choose what happens when a queued order can no longer be done")
@app_commands.describe(then="What becomes of that figure's orders")
@app_commands.choices(then=[app_commands.Choice(name=name, value=then.value) for name, then in _STALE.items()])
async def fallback(interaction: Interaction, then: str) -> None:
    async with playing(interaction, answer=False) as session:
        standing_orders.set_stale_policy(session, Fallback(then))
    await reply(interaction, session.say("stale_policy", then))
