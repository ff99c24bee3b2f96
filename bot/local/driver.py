"""Plays script lines against the real bot in a simulated Discord, and checks what the simulator does not."""

import logging
import random
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import cast

from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, SetupError, UserHandle
from simcord.backend.errors import BackendError

from bot.client import Setup, Veilpost
from bot.local import limits
from bot.local.errors import ErrorLog
from bot.local.history import History, delete_stored_messages
from bot.local.lines import Act, Go, Restart, ScriptError, Wait, parse_line
from bot.local.seen import Choice, Seen, read_post
from bot.local.simulator import Simulator
from bot.local.targets import Target, choices_on, find_target, options_on
from bot.local.typed import NameResolver, TypedCommand, fill_form, option_value, read_command, read_form
from bot.local.world import HOME, MAIN_CHANNEL, SEATS, Place, PlaceKind, World
from bot.settings import Settings


class BotFault(AssertionError):
    """The bot raised or logged an error, or broke one of Discord's limits."""


class Driver:
    """Plays script lines as five people in a simulated Discord. Get one from `open_driver`."""

    def __init__(self, settings: Settings, seed: int | None, cogs: Sequence[Setup] | None) -> None:
        self._settings = settings
        self._cogs = cogs
        self._entropy = random.SystemRandom() if seed is None else random.Random(seed)
        self._forms: dict[str, InteractionResult] = {}
        self._server = HOME
        self._errors_read = 0
        self.errors = ErrorLog()
        self.simulator = Simulator(self._new_bot())
        self.world = World(self.simulator)
        self.channel: ChannelHandle | None = self.world.main_channel
        """Where the seats are typing. None stands for each one's direct messages."""
        self.folder = Path()
        """Where to look for an upload that is not in the working directory."""
        self.unsaved: set[int] = set()
        """The messages from before somebody's data was deleted. Any of them may quote it, so none is stored."""

    @property
    def bot(self) -> Veilpost:
        return self.simulator.bot

    def now(self) -> datetime:
        return self.simulator.now()

    def user_id(self, seat: str) -> int:
        return self.world.users[seat].id

    async def play(self, script: str) -> Seen:
        """Plays each line and returns what followed the last. Raises `BotFault` if the bot went wrong."""
        seen = Seen()
        for line in script.strip().splitlines():
            seen = await self.attempt(line)
            if seen.problems:
                raise BotFault("\n".join([line.strip(), *seen.problems]))
        return seen

    async def restart(self) -> Seen:
        return await self.play("restart")

    async def wait(self, span: str) -> Seen:
        return await self.play(f"wait {span}")

    async def attempt(self, line: str) -> Seen:
        """Plays one line, and reports the bot's faults in `problems` instead of raising them."""
        seen = Seen()
        try:
            match parse_line(line):
                case Act() as act:
                    seen = await self._act(act)
                case Wait(span):
                    await self.simulator.pass_time(span)
                case Go(kind, name):
                    await self._go(kind, name)
                case Restart():
                    await self.simulator.close_bot()
                    await self.simulator.restart_bot(self._new_bot())
        except (SetupError, BackendError) as error:
            raise ScriptError(str(error)) from None
        except TimeoutError as error:
            seen = Seen(problems=(str(error),))
        sent = self.collect()
        return replace(seen, posts=sent.posts, problems=seen.problems + sent.problems)

    def collect(self) -> Seen:
        """What the bot has sent, and done wrong, since the last line or the last call."""
        backend, traffic = self.simulator.backend, self.simulator.wire.collect()
        raised = self.simulator.errors_since(self._errors_read)
        self._errors_read += len(raised)
        posts = [
            read_post(touched, self.world, backend)
            for message_id, touched in traffic.messages.items()
            if message_id in backend.messages.get(touched.message.channel_id, ())
        ]
        return Seen(tuple(posts), problems=(*self.errors.collect(raised), *dict.fromkeys(traffic.breaches)))

    async def slash(self, seat: str, text: str, around: NameResolver) -> InteractionResult:
        """Runs a command that is written whole, as in `/roll dice:2d6`."""
        command = self._read(text)
        options = _options(command, around)
        person = self.person(seat)
        if isinstance(person, UserHandle):
            result: InteractionResult = await person.slash(command.name, **options)
            return result
        return await person.slash(self._place(seat), command.name, **options)

    def _new_bot(self) -> Veilpost:
        bot = Veilpost(self._settings, clock=self.now, entropy=self._entropy, cogs=self._cogs, simulated=True)
        bot.add_listener(self._on_data_deleted, "on_data_deleted")
        return bot

    async def _on_data_deleted(self) -> None:
        self.unsaved = {message_id for each in self.simulator.backend.messages.values() for message_id in each}
        await delete_stored_messages(self.bot.database)

    async def _go(self, kind: str, name: str) -> None:
        if kind in {"table", "server"}:
            self._server, kind, name = name or HOME, "channel", MAIN_CHANNEL
        self.channel = None if kind == "dm" else self.world.make(Place(cast("PlaceKind", kind), name, self._server))
        await self.simulator.settle()

    async def _act(self, act: Act) -> Seen:
        if act.verb == "complete":
            return Seen(choices=await self._complete(act))
        if act.verb == "mention":
            self.world.mention_bot(self._place(act.seat))
            await self.simulator.settle()
            return Seen()
        actions = {"slash": self._slash, "click": self._click, "select": self._select, "submit": self._submit}
        result = await actions[act.verb](act)
        if result.modal is None:
            return Seen()
        self._forms[act.seat] = result
        return Seen(form=read_form(result.modal))

    async def _slash(self, act: Act) -> InteractionResult:
        return await self.slash(act.seat, act.text, self._around())

    async def _complete(self, act: Act) -> tuple[Choice, ...]:
        command = self._read(act.text)
        if not command.values:
            raise ScriptError("End the line with the option to complete, as in `complete /hit target:`.")
        option, typed = command.values.popitem()
        filled, person = _options(command, self._around()), self.person(act.seat)
        if isinstance(person, UserHandle):
            choices = await person.autocomplete(command.name, option, typed, **filled)
        else:
            choices = await person.autocomplete(self._place(act.seat), command.name, option, typed, **filled)
        return tuple(Choice(choice["name"], choice["value"]) for choice in choices)

    async def _click(self, act: Act) -> InteractionResult:
        """Taps a button or, since a long choice is listed instead, picks it from the message's select."""
        target = find_target(act.text, self._in_view(act.seat, choices_on), "button")
        person, message = self._reaching(act.seat, target)
        if target.value:
            return await person.select(message, [target.value], custom_id=target.custom_id)
        return await person.click(message, custom_id=target.custom_id)

    async def _select(self, act: Act) -> InteractionResult:
        menus = self._in_view(act.seat, options_on)
        first, *others = act.text.split(";")
        target = find_target(first, menus, "menu entry")
        same_menu = [each for each in options_on(target.message) if each.custom_id == target.custom_id]
        values = [target.value, *(find_target(other, [same_menu], "menu entry").value for other in others)]
        person, message = self._reaching(act.seat, target)
        return await person.select(message, values, custom_id=target.custom_id)

    async def _submit(self, act: Act) -> InteractionResult:
        shown = self._forms.get(act.seat)
        if shown is None or shown.modal is None:
            raise ScriptError(f"{act.seat} has no form open.")
        result = await self.person(act.seat).submit_modal(shown, fill_form(shown.modal, act.text, self._around()))
        del self._forms[act.seat]
        return result

    def _read(self, text: str) -> TypedCommand:
        return read_command(text, list(self.simulator.backend.commands.get(None, {}).values()))

    def _around(self) -> NameResolver:
        return NameResolver(self.person, lambda name: self.world.channel(name.lstrip("#"), self._server), self.folder)

    def person(self, name: str) -> MemberActor | UserHandle:
        seat = name.removeprefix("@").lower()
        if seat not in SEATS:
            raise ScriptError(f"{name!r} is not a seat. The seats are {', '.join(SEATS)}.")
        guild = self.channel and self.channel.guild
        return self.world.member(seat, guild) if guild else self.world.users[seat]

    def _place(self, seat: str) -> ChannelHandle:
        return self.channel or self.world.users[seat].dm_channel

    def _in_view(self, seat: str, targets_on: Callable[..., list[Target]]) -> list[list[Target]]:
        """The controls on each message that a seat can see here or in its direct messages, newest first."""
        user, stored = self.world.users[seat], self.simulator.backend.messages
        messages = stored.get(self._place(seat).id, {}) | stored[user.dm_channel.id]
        newest_first = (messages[message_id] for message_id in sorted(messages, reverse=True))
        return [targets_on(message) for message in newest_first if message.components and message.visible_to(user.id)]

    def _reaching(self, seat: str, target: Target) -> tuple[MemberActor | UserHandle, ResponseMessage]:
        user = self.world.users[seat]
        person = user if target.message.channel_id == user.dm_channel.id else self.person(seat)
        return person, ResponseMessage(self.simulator, target.message)


def _options(command: TypedCommand, around: NameResolver) -> dict[str, object]:
    # Discord's app leaves out an option that has been opened and left empty.
    return {name: option_value(command.options[name], text, around) for name, text in command.values.items() if text}


@asynccontextmanager
async def open_driver(
    settings: Settings,
    *,
    seed: int | None = None,
    start: datetime | None = None,
    history: History | None = None,
    cogs: Sequence[Setup] | None = None,
) -> AsyncIterator[Driver]:
    """Starts the bot, with every cog unless `cogs` are given. The clock stands still but for `wait`."""
    driver = Driver(settings, seed, cogs)
    simulator = driver.simulator
    if start:
        simulator.set_clock(start)
    if history:
        history.put_back(driver.world, simulator.backend)
    async with AsyncExitStack() as stack:
        logging.getLogger().addHandler(driver.errors)
        stack.callback(logging.getLogger().removeHandler, driver.errors)
        stack.push_async_callback(simulator.shutdown)
        stack.push_async_callback(simulator.close_bot)
        await simulator.start()
        if breaches := list(limits.tree_breaches(driver.bot.command_payloads())):
            raise BotFault("\n".join(breaches))
        yield driver
