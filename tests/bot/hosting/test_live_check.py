"""`veilpost doctor --live`, against the loopback."""

import asyncio
import json

import discord as library
import pytest

from bot.client import INVITE_PERMISSIONS
from tests.support import payloads
from tests.support.loopback import TOKEN
from tests.support.payloads import CHANNEL, GUILD

THREAD = CHANNEL + 100


@pytest.fixture
def doctor(discord, veilpost, monkeypatch):
    async def run(channel=CHANNEL, token=TOKEN):
        monkeypatch.setenv("DISCORD_TOKEN", token)
        ran = await asyncio.to_thread(veilpost, "doctor", "--live", channel, "--json")
        findings = json.loads(ran.out)[4:]
        assert ran.status == (0 if all(each["ok"] for each in findings) else 2)
        return {each["name"]: each["detail"] for each in findings if not each["ok"]}

    discord.permissions = str(INVITE_PERMISSIONS.value)
    return run


def changes(discord):
    return [call.method for call in discord.calls if call.method != "GET" and call.status == 200]


@pytest.mark.parametrize("channel", [CHANNEL, f"https://discord.com/channels/{GUILD}/{CHANNEL}", f"<#{CHANNEL}>"])
async def test_it_posts_edits_pins_and_deletes_one_message_and_opens_no_gateway(discord, doctor, channel):
    assert await doctor(channel) == {}
    assert (changes(discord), discord.identifies) == (["POST", "PATCH", "PATCH", "PUT", "DELETE"], [])


async def test_a_wrong_token_channel_or_connection_is_named(discord, doctor):
    assert "Reset Token" in (await doctor(token=f"{TOKEN}x"))["Login"]
    assert "There is no channel" in (await doctor(THREAD))["Channel"]
    discord.fail("GET", "/channels/*", 403, code=50001)
    assert "oauth2/authorize" in (await doctor())["Channel"]
    discord.channels[THREAD] = payloads.channel(THREAD, library.ChannelType.forum)
    assert "No game can be played" in (await doctor(THREAD))["Channel"]
    discord.fail("GET", "/users/@me", 503)
    assert "503" in (await doctor())["Discord"]
    assert changes(discord) == []


def test_a_channel_that_is_not_one_is_refused_before_anything_is_sent(veilpost):
    assert "Copy Link" in veilpost("doctor", "--live", "#general").complaint


@pytest.mark.parametrize(
    ("setting", "mend"),
    [
        ({"interactions_endpoint_url": "https://a.example"}, "Clear Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Turn off Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"1": {}}}, "Tick Guild Install"),
    ],
)
async def test_a_wrong_setting_says_how_to_mend_it(discord, doctor, setting, mend):
    discord.application |= setting
    failed = await doctor()
    assert (list(failed), mend in failed["Settings"]) == (["Settings"], True)


async def test_missing_permissions_are_named_and_the_message_is_still_deleted(discord, doctor):
    discord.permissions = str(library.Permissions(view_channel=True, send_messages=True, attach_files=True).value)
    discord.fail("PUT", "*/pins/*", 403, code=50013)
    failed = await doctor()
    assert "lacks Embed Links, Read Message History and Pin Messages." in failed["Channel"]
    assert ("Pin Messages" in failed["Pin"], changes(discord)[-1]) == (True, "DELETE")


async def test_a_thread_needs_its_own_permission_and_a_private_one_a_mention(discord, doctor):
    discord.channels[THREAD] = payloads.channel(THREAD, library.ChannelType.private_thread)
    discord.permissions = str((INVITE_PERMISSIONS & ~library.Permissions(send_messages=True)).value)
    assert await doctor(THREAD) == {}
    discord.fail("POST", "/channels/*/messages", 403, code=50001)
    assert "Mention @Veilpost" in (await doctor(THREAD))["Post"]


async def test_a_voice_channel_is_not_asked_to_pin(discord, doctor):
    discord.channels[CHANNEL] = payloads.channel(CHANNEL, library.ChannelType.voice)
    assert (await doctor(), "PUT" in changes(discord)) == ({}, False)
