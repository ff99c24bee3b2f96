"""Playing a script file, and printing what each seat sees."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from textwrap import indent

from bot.local.driver import Driver
from bot.local.lines import ScriptError, parse_line
from bot.local.seen import File, Post, Seen

MAX_SCRIPT_BYTES = 1_000_000

_NEWLINE = re.compile(r"\r\n?|\n")
_UNSAFE_IN_A_NAME = re.compile(r"[^\w.-]")


@dataclass(frozen=True)
class ScriptLine:
    path: Path
    number: int
    text: str

    def blamed(self, error: ScriptError) -> ScriptError:
        return ScriptError(f"{self.path}, line {self.number}: {error}")


def read_script(path: Path) -> list[ScriptLine]:
    """The lines that do something. The grammar of all of them is checked before any is played."""
    with path.open("rb") as file:
        data = file.read(MAX_SCRIPT_BYTES + 1)
    if len(data) > MAX_SCRIPT_BYTES:
        raise ScriptError(f"{path} is over the limit of {MAX_SCRIPT_BYTES:,} bytes.")
    lines = []
    for number, text in enumerate(_NEWLINE.split(_decoded(data)), start=1):
        line = ScriptLine(path, number, text.strip())
        try:
            if parse_line(text):
                lines.append(line)
        except ScriptError as error:
            raise line.blamed(error) from None
    return lines


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


class Transcript:
    """Prints what followed each line, and saves the files that came with it as `<line number>-<name>`."""

    def __init__(self, out: Path | None, say: Callable[[str], None], warn: Callable[[str], None]) -> None:
        self.faults = 0
        self._out = out
        self._say = say
        self._warn = warn
        self._saved: set[str] = set()
        self._shown: dict[int, Post] = {}

    async def play(self, driver: Driver, lines: list[ScriptLine]) -> None:
        self._report(driver.collect(), 0)
        for line in lines:
            driver.folder = line.path.parent
            self._say(f"> {line.text}")
            try:
                self._report(await driver.attempt(line.text), line.number)
            except ScriptError as error:
                raise line.blamed(error) from None
            self._say("")

    def _report(self, seen: Seen, number: int) -> None:
        for text in self._described(seen, number):
            self._say(indent(text, "  "))
        for problem in seen.problems:
            self.faults += 1
            self._warn(f"The bot went wrong at {f'line {number}' if number else 'the start'}: {problem}")

    def _described(self, seen: Seen, number: int) -> Iterator[str]:
        for post in seen.posts:
            yield _heading(post)
            yield from (indent(text, "  ") for text in self._body(post, number))
        if seen.choices is not None:
            yield "Choices:" if seen.choices else "No choices."
            for choice in seen.choices:
                yield f"  {choice.name}" + ("" if choice.name == choice.value else f"  -> {choice.value}")
        if seen.form:
            yield f"Form: {seen.form.title}"
            yield from (indent(f"{label}: {text}".strip(), "  ") for label, text in seen.form.fields.items())

    def _body(self, post: Post, number: int) -> Iterator[str]:
        before, self._shown[post.id] = self._shown.get(post.id), post
        if before and (before.text, before.files) == (post.text, post.files):
            yield "(As before.)" if post.buttons or post.options else "(As before, with no buttons.)"
        elif post.text:
            yield post.text
        for file in (file for file in post.files if not (before and file in before.files)):
            yield f"File: {self._save(file, number)}" + (f" ({file.alt_text})" if file.alt_text else "")
        if post.buttons:
            yield " ".join(f"[{label}]" for label in post.buttons)
        if post.options:
            yield f"Menu: {' | '.join(post.options)}"

    def _save(self, file: File, number: int) -> str:
        if self._out is None:
            return file.name
        safe = _UNSAFE_IN_A_NAME.sub("_", file.name)
        names = (f"{number:03}-{f'{copy}-' if copy > 1 else ''}{safe}" for copy in count(1))
        name = next(name for name in names if name not in self._saved)
        self._saved.add(name)
        (self._out / name).write_bytes(file.data)
        return str(self._out / name)


def _heading(post: Post) -> str:
    notes = [f"only {post.only_for} sees" if post.private else "everyone sees"]
    if post.edited:
        notes.append("edited")
    if post.pinged:
        notes.append(f"pings {' and '.join(post.pinged)}")
    return f"Veilpost in {'a direct message' if post.place == 'dm' else f'#{post.place}'} ({', '.join(notes)}):"
