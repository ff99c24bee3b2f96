"""Shorthand for the steps that conversions write."""

from collections.abc import Sequence

from rules.core.content.old_rules import OldReaction, Written, one_or_more

QUIETLY_EXPIRE: Written = {"expire": {"quiet": True}}
FIERY = ["magic", "elemental"]

_TAKES_TO = (
    *("damage", "lose", "heal", "attack", "push", "teleport", "walk", "give", "lasting", "end", "test", "resist"),
    *("transform", "experience", "gold", "dispel", "break-weapon", "mark"),
)
_HOLDS_TO = ("poison", "forfeit", "drop", "leave", "vanish", "reveal-secret", "spend-action", "hasten", "desert")


def step(word: str, value: object, **fields: object) -> Written:
    """A step, without the fields that are empty. A trailing underscore lets a field be a Python keyword."""
    given = {key.rstrip("_"): each for key, each in fields.items() if each}
    return {word: value, **{key: one_or_more(each) if key == "tags" else each for key, each in given.items()}}


def when(tests: Sequence[Written], then: Sequence[Written], otherwise: Sequence[Written] = ()) -> Written:
    return step("if", one_or_more(tests), then=list(then), else_=list(otherwise))


def chance(lowest: int, highest: int, *then: Written) -> Written:
    return step("chance", lowest if lowest == highest else [lowest, highest], then=list(then))


def test(stat: str, needed: object, *failed: Written, **fields: object) -> Written:
    return {
        "test": stat,
        "against": needed,
        **{key: each for key, each in (fields | {"failed": list(failed)}).items() if each},
    }


def each(who: Written | list[Written], *steps: Written) -> Written:
    """Steps for a selection, in the shortest way of writing them."""
    if len(steps) == 1 and steps[0] in _HOLDS_TO:
        return {str(steps[0]): who}
    if len(steps) == 1 and isinstance(only := steps[0], dict) and "to" not in only and next(iter(only)) in _TAKES_TO:
        (word, value), *rest = only.items()
        return {word: value, "to": who, **dict(rest)}
    return {"each": who, "do": list(steps)}


def on(old: OldReaction, role: str, *steps: Written) -> list[Written]:
    """Steps for a role, which need not be named if it is `it` already."""
    return list(steps) if role in _roles_of_it(old) else [each(role, *steps)]


def _roles_of_it(old: OldReaction) -> tuple[str, ...]:
    if old.clause["on"] != "invoked":
        return ("actor", "bearer") if old.clause.get("whose", "own") == "own" else ("actor",)
    profile = old.entry.get("profile", {})
    if profile.get("target", "nothing") == profile.get("to", "nothing") == "nothing":
        return "target", "actor", "bearer"
    return ("target", "other") if profile.get("target") in ("figure", "other", "friend", "enemy") else ("target",)


def around(radius: float | None, figures: str = "all", **fields: object) -> Written:
    return (
        step("figures", figures, **fields)
        if radius is None
        else {"figures": figures, "within": radius, **_given(fields)}
    )


def _given(fields: dict[str, object]) -> dict[str, object]:
    return {key: each for key, each in fields.items() if each}


def timing(until: str, count: int | str = 1) -> dict[str, object]:
    return {"until": until, "count": int(count) if int(count) > 1 else None}
