"""The simulated servers, channels and people."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

import discord
from simcord import ChannelHandle, GuildHandle, MemberActor, UserHandle
from simcord.backend import serializers

from bot.client import INVITE_PERMISSIONS
from bot.local.simulator import Simulator

SEATS = ("gm", "player1", "player2", "player3", "player4")
HOME = "Veilpost"
MAIN_CHANNEL = "table"

_FOUNDED = datetime(2024, 1, 1, tzinfo=UTC)


PlaceKind: TypeAlias = Literal["channel", "voice", "thread", "private"]
_KINDS: dict[int, PlaceKind] = {
    discord.ChannelType.voice.value: "voice",
    discord.ChannelType.public_thread.value: "thread",
    discord.ChannelType.private_thread.value: "private",
}


class Place(NamedTuple):
    kind: PlaceKind
    name: str
    server: str


class World:
    """The simulated servers, channels and people.

    Everything is made on first mention. Every seat is in every server, and `gm` can manage them.
    """

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._backend = simulator.backend
        self._servers: dict[str, GuildHandle] = {}
        self.users = {seat: self._make_user(seat) for seat in SEATS}
        self.main_channel = self.channel(MAIN_CHANNEL)

    def server(self, name: str = HOME) -> GuildHandle:
        if name not in self._servers:
            with self._ids_for("server", name):
                self._servers[name] = self._make_server(name)
        return self._servers[name]

    def channel(self, name: str, server: str = HOME, *, voice: bool = False) -> ChannelHandle:
        guild = self.server(server)
        with self._ids_for("channel", server, name):
            return guild.channels.get(name) or (guild.create_voice_channel if voice else guild.create_text_channel)(
                name
            )

    def thread(self, name: str, server: str = HOME, *, private: bool = False) -> ChannelHandle:
        """A thread, made if it is new. A private one has every seat in it, but not the bot."""
        parent = self.channel(MAIN_CHANNEL, server)
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        if all(thread.name != name for thread in parent.threads):
            with self._ids_for("thread", server, name):
                made = self._backend.create_thread(
                    parent.id, name, self.users["gm"].id, type=kind.value, broadcast=False
                )
            made.thread_members |= {user.id: self._backend.now_iso() for user in self.users.values() if private}
            self._backend.announce_thread_create(made)
        return next(thread for thread in parent.threads if thread.name == name)

    def places(self) -> list[Place]:
        """Every channel and thread in every server, in the order made."""
        servers = {guild.id: name for name, guild in self._servers.items()}
        return [
            Place(_KINDS.get(channel.type, "channel"), channel.name, servers[channel.guild_id])
            for channel in self._backend.channels.values()
            if channel.name and channel.guild_id in servers
        ]

    def make(self, place: Place) -> ChannelHandle:
        if place.kind in ("thread", "private"):
            return self.thread(place.name, place.server, private=place.kind == "private")
        return self.channel(place.name, place.server, voice=place.kind == "voice")

    def mention_bot(self, channel: ChannelHandle) -> None:
        """Mentions the bot in a channel.

        The bot cannot read the message, so all that comes of it is that it is added to a thread.
        """
        if channel.is_thread:
            self._backend.add_thread_member(channel.id, self._backend.bot_user.id)

    def archive(self, thread: ChannelHandle, *, locked: bool = False) -> None:
        stored = self._backend.get_thread(thread.id)
        if stored.thread_metadata:
            stored.thread_metadata.archived, stored.thread_metadata.locked = True, locked
        self._backend.emit("THREAD_UPDATE", serializers.channel_payload(self._backend, stored))

    def member(self, seat: str, guild: GuildHandle) -> MemberActor:
        return MemberActor(self._simulator, guild, self.users[seat])

    def seat_of(self, user_id: int) -> str:
        return self._backend.get_user(user_id).name

    def place_name(self, channel_id: int) -> str:
        channel = self._backend.channels.get(channel_id)
        return "deleted" if channel is None else channel.name or "dm"

    def _make_user(self, seat: str) -> UserHandle:
        with self._ids_for("user", seat):
            user = self._simulator.create_user(seat)
            self._backend.get_dm_channel(user.id)
        return user

    def _make_server(self, name: str) -> GuildHandle:
        guild = self._simulator.create_guild(name)
        # Beyond the invite: simcord wants Manage Messages for a pin, and a new server lets anyone mention everyone.
        granted = INVITE_PERMISSIONS | discord.Permissions(manage_messages=True, mention_everyone=True)
        role = self._backend.get_role(guild.id, guild.roles[self._backend.bot_user.name].id)
        role.permissions = granted.value
        self._backend.announce_role_updates(guild.id, [role])
        referee = guild.create_role("Referee", permissions=discord.Permissions(manage_guild=True))
        for seat, user in self.users.items():
            guild.add_member(user, roles=[referee] if seat == "gm" else [])
        return guild

    @contextmanager
    def _ids_for(self, *name: str) -> Iterator[None]:
        """Fixes the ids of what is made in this block.

        Ids come from the clock, so making a thing at an instant fixed by its name gives it one id in every run.
        """
        clock = self._backend.clock
        elapsed = clock.elapsed
        self._simulator.set_clock(_FOUNDED + timedelta(milliseconds=zlib.crc32("/".join(name).encode())))
        try:
            yield
        finally:
            clock.elapsed = elapsed
