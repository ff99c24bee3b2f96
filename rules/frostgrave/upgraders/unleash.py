"""The reaction `unleash` of content's format 1, in which mutations were written, in the rule language."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.core.content.old_rules import OldReaction, Written
from rules.core.model.formats import Document
from rules.frostgrave.upgraders.writing import around, chance, each, on, step, test, timing, when

_CLOUD_CLEARS, _CLOUD_HEIGHT, _USUAL_ROLL = 5, 3, 14
_CONTACT = 0.1


class _Part(NamedTuple):
    old: OldReaction
    who: str


def unleash(
    old: OldReaction, parts: Sequence[Document], faces: Sequence[int] = (), ask: bool = False, later: bool = False
) -> list[Written]:
    steps = [written for part in parts for written in _part(old, **part)]
    steps = [chance(faces[0], faces[1], *steps)] if faces and steps else steps
    if later:
        return [{"later": steps}] if steps else []
    return [{"may": steps}] if ask and steps else steps


def _part(
    old: OldReaction,
    steps: Sequence[Document],
    who: str = "bearer",
    radius: float | None = None,
    count: int | None = None,
    inclusive: bool = False,
    only: Sequence[str] = (),
    save: Sequence[Any] = (),
) -> list[Written]:
    done = [written for each_step in steps for written in _step(_Part(old, who), **each_step)]
    done = [test(save[0], save[1], *done)] if save else done
    that = old.rules.tests(only)
    if not done:
        return []
    if who in ("bearer", "piece", "other"):
        return on(old, who.replace("piece", "actor"), *([when(that, done)] if that else done))
    figures = "all" if inclusive else "others"
    selections: Mapping[str, Written] = {
        "combatants": step("combat", "actor", that=that, count=count),
        "opponents": step("opponents", "bearer", order="weakest", that=that, count=count),
        "everyone": around(radius, figures, order="nearest", that=that, count=count),
        "seen": around(radius or 24, figures, unsheltered=True, order="nearest", that=that, count=count),
        "huddle": around(_CONTACT, of="place", that=that, count=count),
        "blast": around(radius or 0, of="place", unsheltered=True, that=that, count=count),
    }
    return [each(selections[who], *done)]


def _step(part: _Part, do: str, **args: Any) -> list[Written]:  # noqa: ANN401
    written = _STEPS[do](part, **args)
    return written if isinstance(written, list) else [written]


def _attack(
    part: _Part, bonus: int | None = None, damage: int = 0, conducted: int = 0, tags: Sequence[str] = ()
) -> Written:
    chosen = part.old.clause["on"] == "invoked" and part.who != "bearer"
    amount: object = {"stat": "shoot", "of": "bearer"} if bonus is None else bonus
    if conducted:
        amount = {"if": {"bears": "heavy-armour"}, "then": (bonus or 0) + conducted, "else": amount}
    origin = "place" if "area" in tags else "bearer" if chosen and "shot" not in tags else None
    unowned = part.old.clause["on"] == "invoked" and not chosen
    return step("attack", amount, tags=tags, damage=damage, armed=chosen, by=unowned and "nobody", from_=origin)


def _baulk(part: _Part, costs: str = "") -> list[Written]:
    stopped: list[Written] = ["cancel"]
    if "spurned" in str(part.old.entry.get("permit")):
        stopped.append({"mark": "spurned", "lasts": "round"})
    if costs == "activation":
        return [*stopped, "forfeit"]
    # A creature's routine spends the action whatever happens.
    return [*stopped, when([{"among": "commanded"}], ["spend-action"])] if costs else stopped


def _throw(part: _Part, distance: float | None = None, toward: bool = False, past_figures: bool = False) -> Written:
    pushed = {"push": distance or "shortfall", **({"way": "toward"} if toward else {})}
    return pushed if past_figures else pushed | {"past_figures": False}


def _gain(
    part: _Part,
    until: str = "",
    count: int = 1,
    timed_by_bearer: bool = False,
    stacks: bool = False,
    toggles: bool = False,
    wild: bool = False,
    **clauses: object,
) -> Written:
    given = {key: each for key, each in part.old.rules.clauses(clauses, part.old.entry).items() if each}
    return step(
        "lasting",
        given | {key: each for key, each in clauses.items() if key not in ("modify", "permit", "react")},
        **timing(until, count),
        timed_by=timed_by_bearer and "bearer",
        again="stacks" if stacks else "toggles" if toggles else None,
        joins=wild and "wild",
    )


def _cloud(
    part: _Part, width: float, beside: bool = False, fumes: Sequence[Any] = (), lingering: bool = False
) -> list[Written]:
    radius = width / 2
    react: list[Written] = [{"on": "round-end", "do": [chance(1, _CLOUD_CLEARS, "expire")]}]
    choking = ("after-move", "activation-start")[: 1 + lingering] if fumes else ()
    react += [{"on": moment, "do": choke(moment, fumes, radius)} for moment in choking]
    place: Written = {"ahead": radius} if beside else "bearer"
    cloud = {"patch": "fog", "radius": radius, "height": _CLOUD_HEIGHT, "tags": "opaque", "name": "Cloud"}
    if not fumes:
        return [cloud | {"at": place, "lasting": {"react": react}}]
    return [{"remember": "spot", "place": place}, cloud | {"at": _SPOT, "lasting": {"react": react}}]


_SPOT = {"remembered": "spot"}


def choke(moment: str, save: Sequence[Any], radius: float) -> list[Written]:
    inside: Written = {"within": radius, "from": _SPOT}
    inside = {"any": [inside, {"passed": radius, "near": _SPOT}]} if moment == "after-move" else inside
    return [when([{"not": {"is": "source"}}, inside], [test(save[0], save[1], "poison")])]


def _spawn(part: _Part, creature: str, where: str = "here") -> Written:
    places: Mapping[str, Written] = {
        "here": "bearer",
        "edge": "any-edge",
        "nearby": {"scatter": "3d6", "from": "bearer"},
    }
    return {"summon": creature, "at": places[where]}


def part_company(parting: str) -> list[Written]:
    parted: Mapping[str, Written] = {
        "vanish": {"vanish": "bearer"},
        "stray": {"lasting": {}, "to": "bearer", "joins": "wild"},
    }
    return [when([{"is": "source"}], [parted[parting]])] if parting in parted else []


def _recruit(part: _Part, creature: str, parting: str = "stay", replacing: bool = False) -> list[Written]:
    earlier: Written = {"figures": "all", "that": [{"bears": "lasting", "from": "bearer"}]}
    react = [{"on": "downed", "whose": "others", "do": steps}] if (steps := part_company(parting)) else []
    bond = step("lasting", {"react": react} if react else {}, quiet=True)
    summon = step("summon", creature, at=part.old.clause["on"] == "slain" and "place", loyal=True, do=[bond])
    if replacing:
        return [{"vanish": earlier}, summon]
    return [when([{"on-board": "bearer"}, {"not": {"exists": earlier}}], [summon])]


def _cast(spell: str, roll: int, **fields: object) -> Written:
    return step("cast", spell, roll=roll != _USUAL_ROLL and roll, **fields)


def _attempt(part: _Part, spell: str, number: int, empowering: int | None = None) -> Written:
    return {"cast": spell, "needs": number, **({} if empowering is None else {"empower": empowering})}


_STEPS: Mapping[str, Callable[..., Written | list[Written]]] = {
    "damage": lambda part, amount=None, tags=(): step("damage", amount or "shortfall", tags=tags),
    "drain": lambda part, amount=None, leaving=0: step("lose", amount or "all", leaving=leaving),
    "recover": lambda part, amount=None: {"heal": amount or "all", "innate": True},
    "envenom": lambda part: "poison",
    "disarm": lambda part: "break-weapon",
    "attack": _attack,
    "engage": lambda part: {"fight": "it"},
    "repel": lambda part, bonus: {
        "attack": bonus,
        "tags": ["shot", "area"],
        "by": "nobody",
        "from": "bearer",
        "harmless": True,
        "hit": [{"push": "damage"}],
    },
    "boost": lambda part, bonus: {"add-to-roll": bonus},
    "baulk": _baulk,
    "throw": _throw,
    "scatter": lambda part, distance=0, die=0: {"teleport": {"scatter": f"d{die}" if die else distance}},
    "alight": lambda part, distance: {"teleport": {"scatter": distance, "from": "place", "apart": True}},
    "teleport": lambda part: {"teleport": "place"},
    "drop": lambda part: "drop",
    "gain": _gain,
    "cure": lambda part: {"end": "poisoned"},
    "cleanse": lambda part: "dispel",
    "cloud": _cloud,
    "cast": lambda part, spell, roll=_USUAL_ROLL, natural=False: _cast(spell, roll, natural=natural),
    "attempt": _attempt,
    "bespell": lambda part, spell, roll=_USUAL_ROLL, natural=False: _cast(spell, roll, at="it", natural=natural),
    "enthral": lambda part, roll: {"as-spell": roll, "do": [{"give": "mind-control", "joins": "bearer"}]},
    "reveal": lambda part: {"reveal-secret": "bearer"},
    "transform": lambda part, creature: when(["on-board"], ["vanish", {"summon": creature, "at": "bearer"}]),
    "spawn": _spawn,
    "call-encounter": lambda part: {"encounter": "rolled", "at": "any-edge"},
    "recruit": _recruit,
}
