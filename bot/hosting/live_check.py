"""Trying the real Discord, for `veilpost doctor --live`. It opens no gateway, so it is safe while the bot runs."""

from collections.abc import AsyncIterator, Awaitable, Callable
from io import BytesIO
from typing import cast

import discord
from PIL import Image

from bot.channels import ChannelKind, kind_of_channel, missing_permissions, needed_to_post
from bot.discord_codes import Code
from bot.discord_errors import NETWORK_FAULTS, code_of, failure_of, one_line
from bot.hosting.command_sync import user_install_is_off
from bot.hosting.findings import Finding
from bot.hosting.token import BadToken, invite_link
from renderers.markdown import plain
from renderers.text import wording

_Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread
_EXTRAS = ("attach_files", "embed_links", "read_message_history", "pin_messages")


async def check_live(token: str, channel_id: int) -> list[Finding]:
    """Runs the checks against Discord, stopping at the first failure that the later ones depend on."""
    findings: list[Finding] = []
    async with discord.Client(
        intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none()
    ) as client:
        try:
            async for finding in _checks(client, token, channel_id):
                findings.append(finding)  # noqa: PERF401 (An error must not lose those before it.)
        except discord.LoginFailure:
            findings.append(Finding("Login", ok=False, detail=plain(wording().refusal(BadToken(rejected=True)))))
        except NETWORK_FAULTS as error:
            findings.append(_found("Discord", False, "unreachable", one_line(error)))
    return findings


def _found(name: str, ok: bool, macro: str, *facts: object) -> Finding:
    return Finding(name, ok, plain(wording().say(f"live_{macro}", *facts)))


async def _checks(client: discord.Client, token: str, channel_id: int) -> AsyncIterator[Finding]:
    await client.login(token)
    application, me = cast("discord.AppInfo", client.application), cast("discord.ClientUser", client.user)
    yield _found("Login", True, "login", me.name)
    yield await _settings(client, application)
    try:
        channel = await client.fetch_channel(channel_id)
    except (discord.Forbidden, discord.NotFound) as error:
        hidden = isinstance(error, discord.Forbidden)
        yield _found("Channel", False, "no_channel", channel_id, hidden, me.name, invite_link(application.id))
        return
    if not isinstance(channel, _Channel):
        yield _found("Channel", False, "not_for_games")
        return
    kind = kind_of_channel(channel)
    needed = [*needed_to_post(kind), *(each for each in _EXTRAS if _is_of_use(each, kind))]
    missing = missing_permissions(await _permissions(client, channel, me.id), needed)
    yield _found("Channel", not missing, "permissions", channel.name, kind, missing)
    async for finding in _test_message(channel, me.name):
        yield finding


def _is_of_use(permission: str, kind: ChannelKind) -> bool:
    return not (permission == "pin_messages" and kind is ChannelKind.VOICE)


async def _settings(client: discord.Client, application: discord.AppInfo) -> Finding:
    faults = {
        "endpoint": bool(application.interactions_endpoint_url),
        "code_grant": application.bot_require_code_grant,
        "guild_install": application.guild_integration_config is None
        and application.user_integration_config is not None,
    }
    wrong = [name for name, is_wrong in faults.items() if is_wrong]
    commands = await client.http.get_global_commands(application.id)
    return _found("Settings", not wrong, "settings", wrong, user_install_is_off(application), len(commands))


async def _permissions(client: discord.Client, channel: _Channel, user_id: int) -> discord.Permissions:
    """The bot's permissions in a channel.

    With no gateway there is no cache, so the server and its roles are fetched. A thread has its channel's.
    """
    guild = await client.fetch_guild(channel.guild.id)
    holder = await guild.fetch_channel(channel.parent_id if isinstance(channel, discord.Thread) else channel.id)
    member = await guild.fetch_member(user_id)
    # A channel's own method would deny everything that follows from Send Messages, which a thread does not need.
    return discord.abc.GuildChannel.permissions_for(holder, member)  # type: ignore[arg-type]


async def _test_message(channel: _Channel, bot_name: str) -> AsyncIterator[Finding]:
    kind, say = kind_of_channel(channel), wording().say

    def failed(step: str, error: Exception) -> Finding:
        failure = failure_of(error)
        advice = say("how_to_let_me_post", failure, kind, bot_name)
        pins_full = code_of(error) == Code.TOO_MANY_PINS
        return _found(step, False, "step_failed", step, failure, pins_full, one_line(error), advice)

    try:
        message = await channel.send(say("live_test_message"), silent=True)
    except NETWORK_FAULTS as error:
        yield failed("Post", error)
        return
    yield _found("Post", True, "step_done", "Post")
    steps: dict[str, Callable[[], Awaitable[object]]] = {
        "Edit": lambda: message.edit(content=say("live_test_message", edited=True)),
        "Picture": lambda: message.edit(attachments=[_picture()]),
        "Pin": message.pin,
        "Delete": message.delete,
    }
    for step, do in steps.items():
        if step == "Pin" and kind is ChannelKind.VOICE:
            yield _found(step, True, "no_pins_in_voice")
            continue
        try:
            await do()
        except NETWORK_FAULTS as error:
            yield failed(step, error)
        else:
            yield _found(step, True, "step_done", step)


def _picture() -> discord.File:
    data = BytesIO()
    Image.new("RGB", (64, 64), "slategrey").save(data, "WEBP")
    data.seek(0)
    return discord.File(data, "test.webp", description="A grey square")
