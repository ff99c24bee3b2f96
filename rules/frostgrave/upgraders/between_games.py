"""Converting the profile fields in which format 1 said what an entry does between games."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rules.core.content.old_rules import Written, one_or_more
from rules.core.content.script import listed, tables_in
from rules.core.model.formats import Document
from rules.core.model.names import slug

_WIZARD, _DEAD = {"kind": "wizard"}, {"result": "dead"}
_LIVING, _FALLEN = "members", {"members": "fallen"}
_RETIRING = {"status": "retiring"}
_HARDER = 4
_ADDED = {
    "income": "income",
    "lodgers": "lodgers",
    "specialists": "specialists",
    "safe_items": "safe-items",
}
_PERKS = (
    *(*_ADDED, "experience", "capped", "school", "table", "stand_ins", "kennels", "binds", "as_standard"),
    *("hiring_discount", "ingredients_discount", "upkeep_discount", "heals_wizard", "sale_bonus", "sale_schools"),
)
_RULES = ("perks", "after_game", "after_amount", "rerolls_any", "toll", "toll_levels", "broken_by")
_TABLES = {"temple": "temple-gift", "library": "library-find", "treasury": "treasury-vault"}
_RELEASED: Mapping[str, Document] = {
    "absorb-knowledge": {"after_game": "study", "after_amount": 40},
    "potion-of-preservation": {"after_game": "preserve", "after_amount": 5},
    "potion-of-restoration": {"after_game": "restore"},
    "brew-potion": {"after_game": "brew"},
    "malcor-imbue-instrument": {"after_game": "imbue"},
    "brewery": {"income": 20},
    "other-enchanted-clock": {"experience": 10, "capped": True, "school": "chronomancer"},
    "other-talking-head": {"experience": 10, "capped": True},
    "thaw-crystal-rose": {"rerolls_any": True},
    "thaw-magic-spectacles": {"broken_by": "lost-eye"},
    "mutation-931": {"toll": "toll-of-the-curse", "toll_levels": 6},
    "mutation-972": {"toll": "toll-of-near-immortality", "toll_levels": 5},
    "mutation-990": {"toll": "toll-of-immortality", "toll_levels": 2},
}
"""What a pack's entry inherited, where it could change only a part of that, or the clauses beside it."""
_APOTHECARY = [
    {"value": "treatment", "add": -100},
    {"value": "upkeep", "add": -10, "whose": "anyone", "stacks": True},
]


def between_games(fields: Document) -> Document:
    """The entry with clauses in place of those fields. Each takes the place of any that it had about the same."""
    if not isinstance(profile := fields.get("profile", {}), dict):
        return fields
    is_base = fields.get("kind") in ("base", "base-resource")
    old = {key: profile[key] for key in (*_RULES, *_PERKS * is_base) if key in profile}
    try:
        clauses = list(_clauses(fields, _RELEASED.get(fields.get("id", ""), {}) | old))
    except (KeyError, TypeError, ValueError, AttributeError):
        return fields  # What cannot be converted is kept, for the checks to refuse by name.
    kept = {key: value for key, value in profile.items() if key not in old}
    if old.get("perks") and fields.get("kind") == "item" and not kept.get("sort"):
        kept["from_vault"] = kept.get("from_vault") or "warband"
    converted = fields | ({"profile": kept} if old else {})
    for key, about in (("modify", "value"), ("permit", "grants"), ("react", "on")):
        if new := [clause for clause in clauses if about in clause]:
            replaced = [listed(clause[about]) for clause in new]
            had = listed(fields.get(key, []))
            converted[key] = [e for e in had if not isinstance(e, dict) or listed(e.get(about)) not in replaced] + new
    return converted


def _clauses(fields: Document, old: Document) -> Iterator[Document]:
    modify = [each for each in listed(fields.get("modify", [])) if isinstance(each, dict)]
    perks = old.get("perks") or old
    for clause in _perks(perks):
        if not old.get("perks") or clause.get("on") == "after-game":
            yield clause
        elif clause.get("value") == "income":  # On an item or a soldier, that value is its bearer's own.
            yield {"on": "after-game", "do": [{"gold": clause["add"]}]}
        else:
            yield clause | {"whose": "anyone"}
    if rite := old.get("after_game"):
        yield {"on": "aftercare", **_RITES[rite](old.get("after_amount", 0))}
    if toll := old.get("toll"):
        levels = old.get("toll_levels", 0)
        price = [{"for-good": toll, "stacks": True}, *[{"if": _WIZARD, "then": [{"levels": -levels}]}] * bool(levels)]
        yield {"on": "befalling", "when": _DEAD, "order": levels, "do": [{"roll-again": price}]}
    if injury := old.get("broken_by"):
        yield {"on": "injury", "when": {"suffering": injury}, "order": 100, "do": [{"give-up": "this"}]}
    for clause in (each for each in modify if each.get("value") == "survival-rerolls" and fields["kind"] == "item"):
        if not any("result" in table for table in tables_in(clause.get("when"))):
            bad = ["dead", "permanent-injury", "badly-wounded", "close-call"]
            yield clause | {
                "when": [*listed(clause.get("when", [])), {"result": bad} if old.get("rerolls_any") else _DEAD]
            }
    if fields.get("id") == "apothecary" and not any(each.get("value") in ("treatment", "upkeep") for each in modify):
        yield from _APOTHECARY
    if fields.get("id") == "homunculus-in-the-vault" and not fields.get("react"):
        waking = ["cancel", {"give-up": "this"}, {"levels": -2}, {"for-good": "reborn", "stacks": True}]
        yield {"on": "befalling", "when": [_WIZARD, _DEAD], "order": 100, "do": [*waking, "forgo-experience"]}


def _perks(perks: Document) -> Iterator[Document]:
    yield from ({"value": value, "add": perks[key]} for key, value in _ADDED.items() if key in perks)
    if "experience" in perks:
        when = {"when": {"was-cast": perks["school"]}} if perks.get("school") else {}
        yield {"value": "experience" if perks.get("capped") else "extra-experience", "add": perks["experience"], **when}
    if table := perks.get("table"):
        yield {"on": "after-game", "do": [{"treasure": f"table-{_TABLES.get(slug(table), slug(table))}"}]}
    if "stand_ins" in perks:
        yield {"value": "stand-ins", "add": perks["stand_ins"], "when": {"warband-has": "apothecary"}}
    for key, flag, test in (
        ("kennels", "placeless", "counts-as"),
        ("as_standard", "standard", "counts-as"),
        ("binds", "bound", "casting"),
    ):
        if perks.get(key):
            yield {"grants": flag, "when": {test: one_or_more(perks[key])}}
    if "hiring_discount" in perks:
        yield {"value": "hiring-cost", "add": -perks["hiring_discount"], "when": {"not": {"kind": "apprentice"}}}
    if "ingredients_discount" in perks:
        yield {"value": "ingredients", "add": -perks["ingredients_discount"]}
    if "upkeep_discount" in perks:
        yield {"value": "upkeep", "add": -perks["upkeep_discount"], "when": _WIZARD}
    if perks.get("heals_wizard"):
        when_wounded = [_WIZARD, {"result": "badly-wounded"}]
        yield {"on": "survival-result", "when": when_wounded, "do": [{"set-result": "full-recovery"}]}
    for item, gold in perks.get("sale_bonus", {}).items():
        naming = {"naming": perks["sale_schools"]} if perks.get("sale_schools") else {}
        yield {"value": "sale-price", "add": gold, "when": {"goods": item, **naming}}


def _purpose(*steps: Written, sensible: object = (), **fields: object) -> Written:
    wise = {} if sensible is None else {"sensible": sensible or []}
    return {"purpose": one_or_more(steps), **fields, **wise, "quiet": True}


def _among(members: str, that: object) -> Written:
    return {"members": members, "that": that}


def _by_the_wizard(*steps: Written, when: Written | None = None) -> Document:
    return {"when": [_WIZARD, when] if when else _WIZARD, "do": list(steps)}


_MORTAL = [
    {"not": {"kind": "apprentice"}},
    {"not": {"status": "preserved"}},
    {"any": [{"not": {"has": ["undead", "construct", "demon"]}}, {"bears": "revenant"}]},
]
_RITES: Mapping[str, Callable[[Any], Document]] = {
    "study": lambda amount: _by_the_wizard(_purpose({"experience": amount}), when={"not": {"status": "downed"}}),
    "scribe": lambda _: {"do": [_purpose({"gain-item": "scroll", "spell": "chosen"}, choosing="known-spell")]},
    "embed": lambda _: {"do": [_purpose({"gain-item": "chosen"}, choosing="enchantment")]},
    "brew": lambda _: _by_the_wizard(
        _purpose({"gain-item": "chosen"}, choosing="greater-potion", penalty=_HARDER, fee="ingredients", sensible=None)
    ),
    "cure": lambda _: _by_the_wizard(
        _purpose("cure", to=_among("living", _RETIRING)),
        _purpose("revive", to=_FALLEN, penalty=_HARDER),
        _purpose("cure", to=_among("living", {"not": _RETIRING})),
        _purpose({"cure": "wounds"}, to=_LIVING),
    ),
    "restore": lambda _: {"do": [_purpose("cure", to=_LIVING, sensible=_RETIRING)]},
    "revive": lambda _: {
        "do": [_purpose("revive", to={"members": "dead"}, sensible={"counts-as": ["wizard", "apprentice", "captain"]})]
    },
    "preserve": lambda games: {"do": [_purpose({"preserve": games}, to=_FALLEN, sensible=None)]},
    "oil": lambda _: {"do": [_purpose({"for-good": "this"}, to=_among("living", {"has": "construct"}))]},
    "enthral": lambda _: {
        "do": [_purpose({"recruit": "chosen", "bearing": "thrall"}, choosing="free-soldier", sensible=None)]
    },
    "reanimate": lambda _: {
        "do": [
            _purpose("revive", {"for-good": "revenant"}, to=_among("fallen", _MORTAL)),
            _purpose({"cure": "wounds"}, to=_among("living", {"bears": "revenant"})),
        ]
    },
    "clone": lambda _: _by_the_wizard(
        _purpose({"gain-item": "homunculus-in-the-vault"}, key="homunculus", fee=50, sensible=None),
        when={"not": {"warband-has": "homunculus-in-the-vault"}},
    ),
    "assay": lambda _: {"do": [_purpose("test-treasure")]},
    "imbue": lambda _: {"when": "enchanting", "do": [_purpose({"gain-item": "imbued-instrument"}, key="instrument")]},
}
