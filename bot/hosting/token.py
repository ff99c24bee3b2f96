"""The bot's token, and what can be told from it offline."""

import base64

import discord

from bot.client import INVITE_PERMISSIONS
from bot.settings import Settings
from rules.core.model.refusals import Refusal


class NoToken(Refusal):
    pass


class BadToken(Refusal):
    """The token cannot be used.

    `rejected` is true when Discord said so, and false when it does not even look like a token.
    """

    rejected: bool


def token_of(settings: Settings) -> str:
    if settings.discord_token is None:
        raise NoToken
    token = settings.discord_token.get_secret_value()
    if not (token.isascii() and token.isprintable()):
        raise BadToken(rejected=False)
    return token


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)


def application_id_in(token: str) -> int:
    """The bot's id, which is the first of a token's three parts, in base 64."""
    try:
        encoded, _, _ = token.split(".")
        return int(base64.urlsafe_b64decode(f"{encoded}=="))
    except ValueError:
        raise BadToken(rejected=False) from None
