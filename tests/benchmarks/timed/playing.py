"""Plays `any_game.txt`, whose first lines say what it adds to a script's grammar."""

import re
from datetime import timedelta
from itertools import cycle
from pathlib import Path

from bot.local.lines import ScriptError
from bot.local.targets import buttons_on
from rules.core.model.refusals import Refusal
from tests.benchmarks.timed.meter import completing_options
from tests.support.inspection import session_of
from tests.support.messages import press

SCRIPT = Path(__file__).with_name("any_game.txt")
LARGE_OPTIONS = {
    "ghost-front": "captures=all",
    "frostgrave": "table=48, books=all",
    "nightmares": "",
    "ghost-legions": "",
    "ghost-star": "difficulty=supernova",
    "freeform": "width=72, depth=72, terrain=dense",
}
_CREATURES = {
    "ghost-front": ("Wraithform", 10),
    "frostgrave": ("Ghoul", 10),
    "nightmares": ("Crawler", 10),
    "ghost-legions": ("Spearmen", 1),
    "ghost-star": ("Marker", 10),
    "freeform": ("Figure", 10),
}
"""What the GM places, and how many of it make about ten figures."""
_BETWEEN_LINES = timedelta(seconds=15)
"""Enough to keep within the limits on pictures and files a minute."""
_MOST_QUESTIONS = 8
_MOST_PHASES = 8
_STEPS_UNDONE = 5
_TO_PICK = re.compile(r"(?<=:)\?(\w*)")


class Player:
    def __init__(self, driver, game, *, large):
        self._driver, self._large = driver, large
        self._facts = {"game": game, "options": LARGE_OPTIONS[game] if large else ""}
        self._facts["creature"], self._facts["ten"] = _CREATURES[game]
        self._by_the_gm = cycle((True, False))
        self.skipped = []
        self.exports = {}
        """The last file that each command gave."""

    async def play(self):
        for line in SCRIPT.read_text(encoding="utf-8").splitlines():
            if not line or line.startswith("#") or (line.startswith("large ") and not self._large):
                continue
            self._driver.simulator.set_clock(self._driver.now() + _BETWEEN_LINES)
            try:
                await self._play(line.removeprefix("large "))
            except ScriptError as error:
                self.skipped.append(f"{line}: {error}")

    async def _play(self, line):
        if line == "complete everything":
            return await self._complete_everything()
        if line == "next round":
            return await self._next_round()
        if line.startswith("turn:"):
            await self._answer_questions()
            line = "{turn}" + line.removeprefix("turn")
        try:
            line = line.format(**self._facts, **(await self._position() if "{" in line else {}))
        except KeyError as error:
            raise ScriptError(f"There is no {error}.") from None
        seat, _, action = line.partition(": ")
        verb, _, rest = action.partition(" ")
        if verb == "tap":
            return await self._tap(seat, rest)
        if verb == "plant":
            return await press(self._driver, seat, rest)
        while found := _TO_PICK.search(action):
            action = f"{action[: found.start()]}{await self._pick(seat, action, found)}{action[found.end() :]}"
        seen = await self._driver.attempt(f"{seat}: {action}" if action else line)
        for file in (each for each in seen.files if re.search(r"\.(json|gz|toml)$", each.name)):
            (path := Path.cwd() / file.name).write_bytes(file.data)
            self._facts["file"], self.exports[action] = file.name, path
        return None

    async def _position(self):
        """Plain values, since a session that was kept would keep the position warm for the bot."""
        (roster,) = await self._driver.bot.database.one("SELECT coalesce(max(id), 0) FROM rosters")
        facts = {"roster": roster, "turn": "player1", "seat": "p1", "prompt": 0, "question": False, "round": 0}
        try:
            session = await session_of(self._driver)
        except Refusal:
            return facts
        record, referee = session.record, session.referee
        facts |= {
            "table": record.id,
            "position": record.position,
            "earlier": record.referee_state.version - _STEPS_UNDONE,
        }
        facts["round"] = referee.state.round
        if seat := next((seat for seat in record.waiting if seat in record.seats and record.people(seat)), None):
            facts |= {
                "turn": record.people(seat)[0].name,
                "seat": seat,
                "prompt": record.referee_state.prompts.get(seat, 0),
            }
            facts["question"] = bool(referee.questions)
            own = [piece for piece in referee.state.pieces.values() if piece.owner == seat and not piece.out]
            if figure := next(filter(None, [*referee.game.actors(referee.view(seat), seat), *own]), None):
                facts["figure"] = figure.handle
        return facts

    async def _answer_questions(self):
        for _ in range(_MOST_QUESTIONS):
            if not (facts := await self._position())["question"]:
                return
            if next(self._by_the_gm):
                await self._driver.attempt("gm: /gm question")
            else:
                await self._tap(facts["turn"], "answer")

    async def _next_round(self):
        began = (await self._position())["round"]
        for _ in range(_MOST_PHASES):
            await self._driver.attempt("gm: /gm advance figures:act automatically")
            if (await self._position())["round"] != began:
                return

    async def _tap(self, seat, wanted):
        kind, _, payload = wanted.partition(" ")
        pattern = rf"vp:\d+:{kind}:\w*:\d+:{payload}"
        for buttons in self._driver._in_view(seat, buttons_on):
            if found := next((each for each in buttons if re.match(pattern, each.custom_id)), None):
                return await self._driver.attempt(f"{seat}: click {found.label}")
        raise ScriptError("No such button has been posted.")

    async def _pick(self, seat, action, mark):
        """As a person would: open the list, type a little of an entry, and take it."""
        asking = f"{seat}: complete {action[: mark.start()]}"
        choices = (await self._driver.attempt(asking + mark[1])).choices
        if not choices:
            raise ScriptError(f"Nothing is listed for {action[: mark.start()]}")
        await self._driver.attempt(asking + choices[0].name[:3])
        return choices[0].value

    async def _complete_everything(self):
        await self._answer_questions()
        turn = (await self._position())["turn"]
        for command, option in completing_options(self._driver.bot):
            seat = "gm" if command.startswith(("gm ", "scenario ", "campaign ")) else turn
            await self._driver.attempt(f"{seat}: complete /{command} {option}:")
