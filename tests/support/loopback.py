"""A Discord on this machine's loopback interface, for the real client's HTTP and gateway code.

    async with Loopback() as discord:
        with aimed_at(discord.url):          # or: process = await discord.spawn(database)
            ...start the bot with TOKEN...
        reply = await discord.answer_to(await discord.slash("roll", dice="2d6"))

`python -m tests.support.loopback URL [--probe] COMMAND...` runs a `veilpost` command against it.
"""

import asyncio
import base64
import json
import os
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import count
from pathlib import Path
from unittest.mock import patch

from aiohttp import WSMsgType, web
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.support import payloads
from tests.support.payloads import APPLICATION, CHANNEL, GUILD, USER

TOKEN = f"{base64.b64encode(str(APPLICATION).encode()).decode().rstrip('=')}.loopback.not-a-real-token"
PATIENCE = 30

_CODE = Path(__file__).parents[2]
_HUNG_UP = 599
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


@contextmanager
def aimed_at(url):
    with patch.object(Route, "BASE", f"{url}/api"), patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", _gateway(url)):
        yield


def _gateway(url):
    return URL(url).with_scheme("ws") / "gateway"


@dataclass
class Call:
    method: str
    path: str
    body: dict | list | None
    files: dict[str, bytes]
    status: int = 200
    at: float = field(default_factory=time.perf_counter)

    @property
    def message(self):
        """The message's fields, whether it came as a callback, a follow-up or a send."""
        return self.body.get("data", self.body)


@dataclass
class Fault:
    method: str
    pattern: str
    status: int
    code: int
    times: float
    retry_after: float


class Loopback:
    def __init__(self, guilds=(GUILD,), *, keeps_files=True, latency=0):
        """`latency` is each REST call's round trip in seconds: half before it arrives, and half after."""
        self._latency = latency
        self._keeps_files = keeps_files
        self.guilds = list(guilds)
        self.calls = []
        self.commands = []
        self.identifies = []
        self.resumes = 0
        self.dispatched_at = {}
        self.finished = {}
        """When each interaction's first reply was last edited or cleared away."""
        self.application = payloads.application()
        self.channels = {CHANNEL: payloads.channel(CHANNEL)}
        self.permissions = payloads.EVERYTHING
        self.gateway_open = asyncio.Event()
        """While it is clear, a client that connects hears nothing."""
        self.gateway_open.set()
        self._faults = []
        self._callbacks = {}
        self._events = []
        self._socket = None
        self._changed = asyncio.Event()
        self._ids = count(int(time.time() * 1000 - payloads.EPOCH_MS) << 22)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**27)
        app.router.add_get("/gateway", self._serve_gateway)
        app.router.add_route("*", "/api{path:.*}", self._serve_api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def spawn(self, database, *, token=TOKEN, probe=False, code=_CODE):
        """`veilpost run` in a process of its own, with its standard error piped. `code` is the project's folder."""
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__, self.url, *(["--probe"] if probe else []), "run"),
            cwd=database.parent,
            env=os.environ | {"DISCORD_TOKEN": token, "VEILPOST_DB": str(database), "PYTHONPATH": str(code)},
            stderr=asyncio.subprocess.PIPE,
        )

    async def slash(self, command, /, *, guild=GUILD, channel=CHANNEL, user=USER, focused=None, **options):
        """Types a command, or asks for autocomplete on the `focused` option. Returns the interaction's id."""
        data = payloads.command(command, options, focused)
        return await self._interact(payloads.AUTOCOMPLETE if focused else payloads.COMMAND, data, guild, channel, user)

    async def click(self, custom_id, *, guild=GUILD, channel=CHANNEL, user=USER):
        row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Button", "custom_id": custom_id}]}
        message = payloads.message(next(self._ids), channel, {"components": [row]})
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(payloads.COMPONENT, data, guild, channel, user, message=message)

    async def dispatch(self, event, data):
        """An event sent while the gateway is down is replayed when the client resumes."""
        self._events.append({"op": _DISPATCH, "t": event, "s": len(self._events) + 1, "d": data})
        if self._socket is not None and not self._socket.closed:
            await self._socket.send_json(self._events[-1])

    def fail(self, method, pattern, status, *, times=1, code=0, retry_after=0.01):
        """Refuses the next calls whose path fits a pattern such as `/channels/*/messages`."""
        self._faults.append(Fault(method, pattern, status, code, times, retry_after))

    def hang_up(self, method, pattern, *, times=1):
        """Drops the connection of the next such calls, with no answer."""
        self.fail(method, pattern, _HUNG_UP, times=times)

    async def drop_gateway(self, code=4000):
        socket, self._socket = self._socket, None
        await socket.close(code=code)

    def accepted(self, method, pattern):
        return [c for c in self.calls if c.status < 400 and c.method == method and fnmatch(c.path, pattern)]

    @property
    def follow_ups(self):
        return self.accepted("POST", "/webhooks/*")

    @property
    def sends(self):
        return self.accepted("POST", "/channels/*/messages")

    async def until(self, found):
        """Waits for `found()` to give something true, and returns it."""
        async with asyncio.timeout(PATIENCE):
            while not (result := found()):
                self._changed.clear()
                await self._changed.wait()
        return result

    async def connected(self):
        await self.until(lambda: self._socket is not None)

    async def disconnected(self):
        await self.until(lambda: self._socket is None)

    async def answer_to(self, interaction_id):
        return await self.until(lambda: self._callbacks.get(interaction_id))

    async def _interact(self, kind, data, guild, channel, user, **extra):
        interaction_id = next(self._ids)
        self.dispatched_at[interaction_id] = time.perf_counter()
        payload = payloads.interaction(interaction_id, kind, data, guild=guild, channel=channel, user=user)
        await self.dispatch("INTERACTION_CREATE", payload | extra)
        return interaction_id

    async def _serve_gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await self.gateway_open.wait()
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type == WSMsgType.TEXT:
                await self._on_frame(socket, frame.json())
                self._changed.set()
        if self._socket is socket:
            self._socket = None
            self._changed.set()
        return socket

    async def _on_frame(self, socket, frame):
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif frame["op"] == _IDENTIFY:
            self.identifies.append(frame["d"])
            self._socket, self._events = socket, []
            await self.dispatch("READY", payloads.ready(self.guilds, str(_gateway(self.url))))
            for guild in self.guilds:
                await self.dispatch("GUILD_CREATE", payloads.guild(guild))
        elif frame["op"] == _RESUME:
            self.resumes += 1
            for missed in self._events[frame["d"]["seq"] :]:
                await socket.send_json(missed)
            self._socket = socket
            await self.dispatch("RESUMED", {})

    async def _serve_api(self, request):
        try:
            await self._travel()
            call = Call(request.method, request.match_info["path"], *await _read(request))
        except ConnectionResetError:
            return web.Response(status=400)  # The bot was killed in mid-request.
        if not self._keeps_files:
            call.files.clear()
        authorised = call.path.startswith(("/interactions", "/webhooks")) or (
            request.headers.get("Authorization") == f"Bot {TOKEN}"
        )
        call.status, answer = self._answer(call) if authorised else (401, {"code": 0, "message": "401: Unauthorized"})
        self.calls.append(call)
        self._changed.set()
        if call.status == _HUNG_UP:
            request.transport.close()
        await self._travel()
        # discord.py wants this exact content type, and takes a 429 without `Via` for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        return web.Response(status=call.status, body=json.dumps(answer), headers=headers)

    async def _travel(self):
        if self._latency:
            await asyncio.sleep(self._latency / 2)

    def _answer(self, call):
        for fault in self._faults:
            if fault.times > 0 and fault.method == call.method and fnmatch(call.path, fault.pattern):
                fault.times -= 1
                return fault.status, {"code": fault.code, "message": "Injected", "retry_after": fault.retry_after}
        match call.method, call.path.split("/")[1:]:
            case "GET", path:
                return self._look_up(path)
            case "PUT", ["applications", _, "commands"]:
                offered = {str(kind) for command in call.body for kind in command["integration_types"]}
                if not offered <= self.application["integration_types_config"].keys():
                    return 400, {"code": 50035, "message": "Invalid Form Body"}
                self.commands = call.body
                return 200, [each | {"id": next(self._ids), "application_id": APPLICATION} for each in call.body]
            case "POST", ["interactions", interaction_id, _, "callback"]:
                if self._callbacks.setdefault(int(interaction_id), call) is not call:
                    return 400, {"code": 40060, "message": "Interaction has already been acknowledged."}
                return 200, {"interaction": {"id": interaction_id, "type": payloads.COMMAND}}
            case (("POST" | "PATCH"), ["channels", channel, "messages", *_]):
                return 200, payloads.message(next(self._ids), channel, call.body)
            case (("PUT" | "DELETE"), ["channels", _, "messages", *_]):
                return 200, {}
            case _, ["webhooks", _, token, *_]:
                self.finished[payloads.interaction_of(token)] = call.at
                return 200, payloads.message(next(self._ids), payloads.channel_of(token), call.body or {})
        return 404, {"code": 0, "message": f"The loopback has no {call.method} {call.path}"}

    def _look_up(self, path):
        match path:
            case ["users", "@me"]:
                return 200, payloads.BOT
            case ["oauth2", "applications", "@me"]:
                return 200, self.application
            case ["gateway", "bot"]:
                return 200, payloads.gateway(str(_gateway(self.url)))
            case ["applications", _, "commands"]:
                return 200, self.commands
            case ["channels", channel] if int(channel) in self.channels:
                return 200, self.channels[int(channel)]
            case ["guilds", guild]:
                return 200, payloads.guild(int(guild), self.permissions)
            case ["guilds", _, "members", user]:
                return 200, payloads.member(payloads.person(user))
        return 404, {"code": 0, "message": f"The loopback has no {'/'.join(path)}"}


async def _read(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None, {}
    form = await request.post()
    files = {}
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file:
                files[part.filename] = part.file.read()
    return json.loads(form["payload_json"]), files


def _main(url, *arguments):
    from bot import cli, client
    from tests.support import probe

    if arguments[0] == "--probe":
        client.discover_cogs, arguments = lambda: [probe.setup], arguments[1:]
    with aimed_at(url):
        cli.main(arguments)


if __name__ == "__main__":
    _main(*sys.argv[1:])
