"""All wording, as Jinja macros.

Every macro in `renderers/templates/*.j2` can call every other. A game's `templates` folder adds macros and may
replace shared ones. An event or refusal is worded by the macro named for its class, which receives it as `e`.
Whatever a macro prints is escaped, unless it came from another macro or is `Markdown`. What somebody said or wrote goes
through the `prose` filter instead. A `TextKey` reaches a macro as its words.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from jinja2 import Environment, StrictUndefined, nodes
from jinja2.runtime import Macro

from data.words import all_worded, worded
from renderers.markdown import Markdown, escape, seat_mark
from renderers.prose import prose
from rules.core.model.base import kind_of
from rules.core.model.refusals import Reason, Refusal
from rules.core.model.tagged import Tagged
from rules.core.model.text_keys import TextKey

_UNIT_MARKS = {"in": '"', "cm": " cm"}
_PARSER = Environment(trim_blocks=True, lstrip_blocks=True)


class _WordingEnvironment(Environment):
    """Words a `TextKey` as a template reaches it, so that a filter or `~` sees a string."""

    def getattr(self, obj: object, attribute: str) -> object:
        return _in_words(super().getattr(obj, attribute))

    def getitem(self, obj: object, argument: object) -> object:
        return _in_words(super().getitem(obj, argument))


class Wording:
    """The macros for one game. Use `wording()`, which keeps them compiled."""

    def __init__(
        self, folders: Iterable[Path], unit: str | Callable[[], str] = "in", *, sides: bool = True, package: str = ""
    ) -> None:
        self._environment = _WordingEnvironment(undefined=StrictUndefined, finalize=_printable)
        self._environment.filters |= {
            "signed": lambda number: f"{number:+g}",
            "distance": lambda distance, places=1: (
                f"{round(distance, places):g}{_UNIT_MARKS[unit() if callable(unit) else unit]}"
            ),
            "percent": percent,
            "join": _join,
            "listed": _listed,
            "plural": _plural,
            "words": lambda key: key.replace("-", " ").replace("_", " "),
            "refusal": self.refusal,
            "reason": self.reason,
            "seat": seat_mark,
            "prose": prose,
            "fact": lambda world, name: getattr(import_module(f"renderers.{package}.facts"), name)(world),
        }
        self._sources: dict[str, nodes.Macro] = {}
        self._compiled: dict[str, Macro] = {}
        for folder in folders:
            self._sources |= _macros_in(folder)
        callers: dict[str, Callable[..., Markdown]] = {name: partial(self.say, name) for name in self._sources}
        own: dict[str, object] = {"say": self.say, "say_or": self.say_or, "can_say": self.can_say}
        if not sides:
            own["side_mark"] = lambda _: ""
        # Not the environment's globals, which each macro would copy.
        self._names = self._environment.globals | callers | own

    def can_say(self, macro: str) -> bool:
        return _macro_name(macro) in self._sources

    def say(self, macro: str, /, *args: object, **kwargs: object) -> Markdown:
        macro = _macro_name(macro)
        # Compiled on first use, so that a quick roll does not pay for a whole game's wording.
        if macro not in self._compiled:
            tree = nodes.Template([deepcopy(self._sources[macro], {id(_PARSER): self._environment})], lineno=1)
            tree.set_environment(self._environment)
            module = self._environment.from_string(tree).make_module(self._names, shared=True)
            self._compiled[macro] = getattr(module, macro)
        return Markdown(str(self._compiled[macro](*map(_in_words, args), **kwargs)).strip())

    def refusal(self, refusal: Refusal) -> Markdown:
        return self.say(kind_of(type(refusal)), refusal)

    def reason(self, stored: Reason | dict[str, object]) -> Markdown:
        """Words a stored reason. A reason within another is stored as plain fields."""
        reason = Reason.model_validate(stored)
        return self.say(reason.kind, SimpleNamespace(**all_worded(reason.fields)))

    def event(self, event: Tagged) -> Markdown:
        return self.say(event.kind, event)

    def say_or(self, macro: str, fallback: str, /, *args: object) -> Markdown:
        """Says a macro that a game may supply but need not, or else the fallback."""
        return self.say(macro, *args) if self.can_say(macro) else escape(fallback)


@cache
def wording(game_id: str | None = None, unit: str | None = None, *, sides: bool = True) -> Wording:
    """A game's wording, or with none the shared wording.

    Distances are in the game's own unit unless another is given. Without `sides`, figures bear no side's mark.
    """
    root = Path(__file__).parent
    if game_id is None:
        return Wording([root / "templates"], unit or "in")
    package = game_id.replace("-", "_")
    # Asked only when a distance is worded, so that a look-up need not import a game's rules.
    return Wording(
        [root / "templates", root / package / "templates"],
        unit or partial(_unit_of, package),
        sides=sides,
        package=package,
    )


@cache
def _unit_of(package: str) -> str:
    return str(import_module(f"rules.{package}.game").GAME.unit)


@cache
def _macros_in(folder: Path) -> dict[str, nodes.Macro]:
    """A folder's macros. They are parsed once, since every game's wording starts from the shared folder."""
    paths = sorted(folder.glob("*.j2"))
    trees = (_PARSER.parse(path.read_text(encoding="utf-8"), path.name) for path in paths)
    return {node.name: node for tree in trees for node in tree.body if isinstance(node, nodes.Macro)}


def percent(chance: float) -> str:
    """A chance as a percentage: rounded, but never to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def _macro_name(key: str) -> str:
    return key.replace("-", "_").replace(" ", "_")


def _in_words(value: object) -> object:
    return worded(value) if type(value) is TextKey else value


def _printable(value: object) -> object:
    value = _in_words(value)
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return escape(value) if isinstance(value, str) else value


def _join(items: Iterable[object], separator: str = "") -> Markdown:
    return Markdown(separator.join(str(_printable(item)) for item in items))


def _listed(items: Iterable[object], conjunction: str = "and") -> Markdown:
    *most, last = list(items) or [""]
    return Markdown(f"{_join(most, ', ')} {conjunction} {_printable(last)}") if most else _join([last])


def _plural(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
