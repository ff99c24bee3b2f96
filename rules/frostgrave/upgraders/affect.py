"""The reaction `affect` of content's format 1, whose consequences were phrases, in the rule language."""

from collections.abc import Callable, Mapping, Sequence

from rules.core.content.old_rules import OldReaction, Written, number, one_or_more
from rules.frostgrave.upgraders.writing import around, chance, each, on, step, test, timing, when

_CONSEQUENCES: Mapping[str, Callable[..., Written]] = {
    "damage": lambda amount, *tags: step("damage", int(amount), tags=tags),
    "damage-by-shortfall": lambda times, *tags: step(
        "damage", "shortfall" if times == "1" else {"multiply": "shortfall", "by": int(times)}, tags=tags
    ),
    "lose": lambda amount: {"lose": int(amount)},
    "slay": lambda: {"lose": "all"},
    "heal": lambda amount: {"heal": int(amount)},
    "attack": lambda bonus, *tags: step("attack", int(bonus), tags=tags),
    "fight": lambda: {"fight": ["other", {"opponents": "it", "order": "weakest"}], "by": "it"},
    "gain": lambda effect, until="", count=1: step("give", effect, **timing(until, count)),
    "gain-another": lambda effect: {"give": effect, "again": "stacks"},
    "shed": lambda *effects: {"end": one_or_more(effects)},
    "dispel": lambda: "dispel",
    "set-free": lambda: {"end": "any", "that": "controls"},
    "push": lambda distance: {"push": number(distance)},
    "pull": lambda distance: {"push": number(distance), "way": "toward", "how": "drawn", "past_figures": False},
    "throw": lambda distance: {"push": number(distance), "way": "random"},
    "blink": lambda distance: {"teleport": {"scatter": number(distance)}},
    "be-followed": lambda: when(
        ["on-board"], [{"walk": "other", "to": "bearer", "route": "into-combat", "how": "intercept"}]
    ),
    "drop-treasure": lambda: "drop",
    "secure-treasure": lambda: {"secure": {"carried": "it", "count": 1}},
    "earn": lambda experience: {"experience": int(experience)},
    "break-weapon": lambda even="": {"break-weapon": "in-use", "even_magic": True} if even else "break-weapon",
    "become": lambda profile: {"transform": profile},
}


def affect(
    old: OldReaction,
    whom: str,
    then: Sequence[str],
    radius: float | None = None,
    only: Sequence[str] = (),
    test: str = "",
    chance: Sequence[int] = (),
) -> list[Written]:
    role = {"piece": "actor", "spot": "place"}.get(whom, whom)
    steps = _tested(test, [_consequence(old, phrase, role if radius is not None else "bearer") for phrase in then])
    that = old.rules.tests(only)
    if radius is None:
        steps = on(old, role, *([when(that, steps)] if that else steps))
    else:
        figures = "all" if role == "place" else "others"
        steps = [each(around(radius, figures, of=role if role != "bearer" else None, that=that), *steps)]
    return _gated(chance, steps)


def _consequence(old: OldReaction, phrase: str, origin: str) -> Written:
    name, *words = phrase.split()
    written = _CONSEQUENCES[name](*words) if name in _CONSEQUENCES else name
    if isinstance(written, dict) and name in ("attack", "push", "pull") and origin != "bearer":
        written |= {"from": origin}
    if isinstance(written, dict) and name == "attack" and old.clause["on"] not in ("invoked", "downed"):
        written |= {"by": {"several": "bearer", "that": ["on-board"]}}
    return written


def _tested(roll: str, steps: list[Written]) -> list[Written]:
    if roll == "resist":
        return [{"resist": steps}]
    return [test(roll.split()[0], int(roll.split()[1]), *steps)] if roll else steps


def _gated(faces: Sequence[int], steps: list[Written]) -> list[Written]:
    return [chance(faces[0], faces[1], *steps)] if faces else steps
