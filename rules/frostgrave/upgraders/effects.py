"""Converting what a running game's effects remembered under content's format 1."""

from rules.core.content.old_rules import OldReaction
from rules.core.model.formats import Document
from rules.frostgrave.upgraders.reactions import OLD_RULES
from rules.frostgrave.upgraders.unleash import unleash


def with_marks(state: Document) -> Document:
    pieces = {key: piece | {"effects": _effects(piece, state)} for key, piece in state["pieces"].items()}
    return state | {"effects": _effects(state, state), "pieces": pieces}


def _effects(holder: Document, state: Document) -> list[Document]:
    effects = holder.get("effects", ())
    put_off = [_put_off(effect, due) for effect in effects for due in _due(effect)]
    return [*(effect | {"memory": _memory(effect, state)} for effect in effects), *put_off]


def _memory(effect: Document, state: Document) -> Document:
    """Figures were noted under their ids: as True once unnerved, or with the turn and result of their roll."""
    old = effect.get("memory", {})
    memory = {key: value for key, value in old.items() if key not in state["pieces"] and not _is_put_off(key, value)}
    for key, noted in ((key, old[key]) for key in old if key in state["pieces"]):
        turn, passed = noted if isinstance(noted, list) else (-1, True)
        for name in ("once:beguiled" if isinstance(noted, list) else "once:unnerved", *["spurned"] * (not passed)):
            memory[name] = memory.get(name, {}) | {key: turn + 1}
    for clause in (effect.get("inline") or {}).get("react", ()):
        if clause["do"] == "choke":
            (x, y), floor = clause["args"]["centre"], clause["args"].get("floor", 0)
            memory["spot"] = {"x": x, "y": y, "z": floor}
    return memory


def _due(effect: Document) -> list[Document]:
    due = effect.get("memory", {}).get("due")
    return due if isinstance(due, list) else []


def _is_put_off(key: str, value: object) -> bool:
    return key == "due" and isinstance(value, list)


def _put_off(effect: Document, due: Document) -> Document:
    """A mutation that was waiting for the end of the next action."""
    name, clause = effect["definition"], {"on": "step-end", "whose": "others"}
    steps = unleash(OldReaction(OLD_RULES, {}, clause), due["parts"], due["faces"] or ())
    entry = {
        "id": name,
        "kind": "put-off",
        "name": name,
        "book": "",
        "react": [{"on": "step-end", "do": [{"resume": steps}]}],
    }
    return {"definition": f"{name}-later", "inline": entry, "seen_by": [], "memory": {"put-off-for": due["piece"]}}
