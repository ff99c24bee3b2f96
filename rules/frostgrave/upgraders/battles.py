"""Converting a battle that was stored in an older format."""

from rules.core.model.base import Syntax
from rules.core.model.formats import Document


def upgraded(state: Document) -> Document:
    pieces = {key: _on_its_wall(piece, state.get("footholds", {}).get(key)) for key, piece in state["pieces"].items()}
    board = state["board"] and state["board"] | {"terrain": list(map(_retagged, state["board"]["terrain"]))}
    summoners = {key: seat for key, piece in pieces.items() if (seat := _summoner(piece, pieces))}
    kept = {name: value for name, value in state.items() if name != "footholds"}
    return {"brought": _brought(state)} | kept | {"pieces": pieces, "board": board, "summoners": summoners}


def with_awaited_seats(state: Document) -> Document:
    """Up to format 4, the seats that had yet to send orders each held a slot."""
    return state | {"awaited": list(state["slots"]), "slots": {}} if state["phase"] == "orders" else state


def _brought(state: Document) -> Document:
    """A warband for each seat that is still setting up without a stored one, made from its figures."""
    if state["phase"] not in ("setup", "orders") or state["round"] > 1:
        return {}
    return {seat: _warband_of_figures(state, seat) for seat in state["slots"] if seat not in state["warbands"]}


def _warband_of_figures(state: Document, seat: str) -> Document:
    soldiers = [
        {
            "name": state["members"][key],
            "profile": piece["profile"],
            "effects": ["companion"] * any(effect["definition"] == "companion" for effect in piece["effects"]),
        }
        for key, piece in state["pieces"].items()
        if key in state["members"]
        and piece["owner"] == seat
        and piece["kind"] not in ("wizard", "apprentice")
        and piece["position"]
        and piece["out"] is None
    ]
    wizard: dict[str, Syntax] = {"name": "Wizard", "profile": "wizard"}
    return {"name": seat, "school": "", "wizard": wizard, "soldiers": soldiers, "games": 1}


def _on_its_wall(piece: Document, foothold: Document | None) -> Document:
    """The piece at its height on the wall. A climber used to wait at the foot, with its headway noted apart."""
    if foothold is None or foothold["spot"] != piece["position"]:
        return piece
    return piece | {
        "position": foothold["spot"] | {"z": round(foothold["spot"]["z"] + foothold["height"], 2), "surface": None}
    }


def _retagged(terrain: Document) -> Document:
    """The terrain with today's tags. Low walls were not marked as solid cover, nor magic bridges as quick to cross."""
    tags = terrain["tags"]
    if terrain["look"] == "wall" and "cover" in tags and "heavy" not in tags:
        return terrain | {"tags": [*tags, "heavy"]}
    return terrain | {"tags": [*tags, "ramp"]} if terrain["id"].startswith("magic-bridge") else terrain


def _summoner(piece: Document, pieces: Document) -> str | None:
    """The seat that summoned a piece, told by the spell that it bears."""
    makers = [pieces[effect["source"]] for effect in piece["effects"] if effect.get("source") in pieces]
    seats = (each["owner"] for each in (piece, *makers) if each["owner"])
    return next(seats, None) if "summoned" in piece["statuses"] else None
