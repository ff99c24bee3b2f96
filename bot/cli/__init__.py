"""The `veilpost` command.

Each public module here is one command, named for its file, with a `typer.Typer` called `app`. Only the one that is
asked for is imported, so that a quick roll does not wait for Discord's library to load.
"""

import difflib
import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import NoReturn

import typer

from rules.core.model.refusals import Refusal

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console that is not UTF-8 cannot show every die and arrow.
    sys.exit(invoke(sys.argv[1:] if arguments is None else arguments))


def invoke(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    try:
        return _dispatch(*arguments or ["--help"])
    except Refusal as refusal:
        return _complain(_worded(refusal))
    except typer.TyperException as error:
        return _complain(error.format_message())
    except OSError as error:
        reason = error.strerror or str(error)
        return _complain(f"{error.filename}: {reason}." if error.filename else f"{reason}.")
    except (typer.Abort, KeyboardInterrupt):
        return INTERRUPTED


def command_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))


def _dispatch(name: str, *rest: str) -> int:
    if name in {"--help", "-h", "help"}:
        return _dispatch(*rest, "--help") if rest and not rest[0].startswith("-") else _help()
    if name == "--version":
        typer.echo(f"veilpost {version()}")
        return 0
    names = command_names()
    if name not in names:
        near = difflib.get_close_matches(name, names, n=1)
        advice = f"Did you mean {near[0]}?" if near else f"The commands are {', '.join(names)}."
        return _complain(f"There is no command {name!r}. {advice}")
    command = typer.main.get_command(_app(name))
    command.params = [option for option in command.params if not (option.name or "").endswith("_completion")]
    status = command.main(rest, f"veilpost {name}", standalone_mode=False, help_option_names=["--help", "-h"])
    return status if isinstance(status, int) else 0


def version() -> str:
    try:
        return metadata.version("veilpost")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _app(name: str) -> typer.Typer:
    app: typer.Typer = importlib.import_module(f"{__name__}.{name}").app
    return app


def _help() -> int:
    typer.echo("Veilpost referees tabletop games played by post on Discord.\n\nUsage: veilpost COMMAND [--help]\n")
    for name in command_names():
        summary = (typer.main.get_command(_app(name)).help or "").partition("\n")[0]
        typer.echo(f"  {name:<10}{summary}")
    return 0


def _worded(refusal: Refusal) -> str:
    from renderers.markdown import plain
    from renderers.text import wording

    return plain(wording().refusal(refusal))


def _complain(message: str) -> int:
    typer.echo(" ".join(message.split()) or "Give one of the commands above.", err=True)
    return BAD_INPUT
