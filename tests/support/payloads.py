"""The least of Discord's JSON that discord.py accepts, for the loopback server."""

import discord

EPOCH_MS = discord.utils.DISCORD_EPOCH
APPLICATION, GUILD, CHANNEL, USER = (10**17 + number for number in range(4))
COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4

_WHEN = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
_SUBCOMMAND, _GROUP = 1, 2
EVERYTHING = str(discord.Permissions.all().value)


def person(user_id, name=None):
    return {"id": str(user_id), "username": name or f"user{user_id}", "discriminator": "0", "avatar": None}


BOT = person(APPLICATION, "Veilpost") | {"bot": True}


def application():
    flags = {"bot_public": True, "bot_require_code_grant": False}
    return {
        "id": BOT["id"],
        "name": "Veilpost",
        "description": "",
        "icon": None,
        "owner": BOT,
        "verify_key": "",
        "integration_types_config": {"0": {}, "1": {}},
    } | flags


def gateway(url):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": url, "shards": 1, "session_start_limit": limit}


def ready(guilds, url):
    return {
        "user": BOT,
        "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
        "session_id": "session",
        "resume_gateway_url": url,
        "shard": [0, 1],
        "application": {"id": BOT["id"], "flags": 0},
    }


def guild(guild_id, permissions=EVERYTHING):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": permissions}
    return {"id": str(guild_id), "name": "Server", "unavailable": False, "roles": [everyone], "members": [member(BOT)]}


def channel(channel_id, kind=discord.ChannelType.text):
    """Any thread is under `CHANNEL`."""
    thread = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _WHEN}
    extras = {"owner_id": str(USER), "message_count": 0, "member_count": 1, "thread_metadata": thread}
    parent = str(CHANNEL) if "thread" in kind.name else None
    common = {"id": str(channel_id), "type": kind.value, "guild_id": str(GUILD), "name": "table", "position": 0}
    return common | extras | {"parent_id": parent, "bitrate": 64000, "user_limit": 0}


def command(path, options, focused):
    name, *nested = path.split()
    values = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    for child, kind in zip(reversed(nested), (_SUBCOMMAND, _GROUP), strict=False):
        values = [{"name": child, "type": kind, "options": values}]
    return {"id": "1", "name": name, "type": 1, "options": values}


def interaction(interaction_id, kind, data, *, guild, channel, user):
    return {
        "id": str(interaction_id),
        "application_id": BOT["id"],
        "type": kind,
        "data": data,
        "token": f"secret-{interaction_id}-{channel}",
        "version": 1,
        "guild_id": str(guild),
        "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
        "member": member(person(user)) | {"permissions": "0"},
        "app_permissions": EVERYTHING,
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"0": str(guild)},
        "context": 0,
    }


def interaction_of(interaction_token):
    return int(interaction_token.split("-")[1])


def channel_of(interaction_token):
    return interaction_token.rpartition("-")[2]


def message(message_id, channel, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel),
        "author": BOT,
        "type": 0,
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "timestamp": _WHEN,
    }


def member(user):
    return {"user": user, "roles": [], "joined_at": _WHEN, "flags": 0}
