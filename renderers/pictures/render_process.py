"""Drawing in a second process, so that pictures and rules need not take turns at one interpreter."""

import logging
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from threading import Lock
from typing import ParamSpec

from renderers.pictures.picture import Picture

P = ParamSpec("P")

_LONGEST_DRAWING = 10.0
"""In seconds of processor time. The system then ends the process."""
_LONGEST_WAIT = 2.0

log = logging.getLogger(__name__)


class RenderProcess:
    """The second process, which draws pictures.

    Until it is opened, and whenever its process fails, pictures are drawn by whoever asks for them.
    """

    def __init__(self) -> None:
        self._prepare: Callable[[], object] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()

    def open(self, prepare: Callable[[], object]) -> None:
        """Lets pictures be drawn in the process.

        The process starts with the first picture, and calls `prepare` before it draws.
        """
        self._prepare = prepare

    def close(self) -> None:
        self.interrupt()
        with self._lock:
            self._dismiss()

    def interrupt(self) -> None:
        """Kills the process without waiting for the picture in hand, which falls to whoever asked for it."""
        self._prepare = None
        if process := self._process:
            process.kill()

    def draws(self, draw: Callable[P, Picture]) -> Callable[P, Picture]:
        """Decorates a module's function whose arguments can be pickled."""

        @wraps(draw)
        def sent_out(*args: P.args, **kwargs: P.kwargs) -> Picture:
            # A drawing that fails there is repeated here, where its error can be raised and logged as any other.
            return self._draw_there(partial(sent_out, *args, **kwargs)) or draw(*args, **kwargs)

        return sent_out

    def _draw_there(self, job: Callable[[], Picture]) -> Picture | None:
        if not self._lock.acquire(timeout=_LONGEST_WAIT):
            return None
        answered = False
        try:
            if (prepare := self._prepare) is None:
                return None
            if self._process is None:
                self._process = _start()
                _ask(self._process, prepare)
            picture, answered = _ask(self._process, job), True
        except Exception as error:
            log.warning("The drawing process failed (%s), so the next picture starts another", type(error).__name__)
            return None
        finally:
            # However it was cut short, an answer left in the pipe would be taken for the next game's picture.
            if not answered:
                self._dismiss()
            self._lock.release()
        return picture if isinstance(picture, Picture) else None

    def _dismiss(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        # With -P and this process's path it imports the same code, whatever the working folder holds.
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Out of reach of Ctrl-C, so that it can finish the reports in hand.
        start_new_session=True,
    )


def _ask(process: "subprocess.Popen[bytes]", job: Callable[[], object]) -> object:
    assert process.stdin
    assert process.stdout
    process.stdin.write(pickle.dumps(job))
    process.stdin.flush()
    return pickle.load(process.stdout)


def serve() -> None:
    """Runs until the bot's end of the pipe closes, as it does however the bot stops."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            result = None
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, _LONGEST_DRAWING)
            with suppress(Exception):
                result = job()
            sys.stdout.buffer.write(pickle.dumps(result))
            sys.stdout.buffer.flush()


RENDER_PROCESS = RenderProcess()
