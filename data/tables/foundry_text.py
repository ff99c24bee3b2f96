"""The text of a Foundry VTT result, with its inline rolls and links, in our own markup."""

import re

from data.tables.html_pages import html_text
from data.tables.naming import pending_link
from rules.core.model.refusals import OverLimit
from rules.core.tables.markup import as_users_text, inline_dice

MAX_HTML = 50_000

_BRACKETED = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){0,300}"
_LABEL = r"(?:\{(?P<label>[^{}\n]{0,200})\})?"
_ROLL = re.compile(rf"\[\[(?P<command>/[a-z]+\b)?(?P<formula>{_BRACKETED})\]\]{_LABEL}", re.IGNORECASE)
_REFERENCE = re.compile(rf"[@&](?P<kind>[A-Z][A-Za-z]{{1,20}})\[(?P<target>{_BRACKETED})\]{_LABEL}")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]|#.*")
_ROLL_COMMANDS = {"", "/r", "/roll", "/gmr", "/gmroll", "/br", "/broll", "/blindroll", "/sr", "/selfroll", "/pr"}
_MADE_UP_ID = re.compile(r"[A-Za-z0-9]{16}")


def foundry_text(html: str, own_id: str = "") -> str:
    if len(html) > MAX_HTML:
        raise OverLimit("characters of HTML in a result", MAX_HTML)
    text = _ROLL.sub(_roll, html_text(html))
    return _REFERENCE.sub(lambda match: _reference(match, own_id), text).strip()


def _roll(match: re.Match[str]) -> str:
    command, label = (match["command"] or "").lower(), match["label"] or ""
    formula = _FLAVOUR.sub("", match["formula"]).strip()
    if command in _ROLL_COMMANDS and (dice := inline_dice(formula)):
        # A label that shows the dice stands in their place, as in {2d4 wolves}. Any other says what they count.
        if not label:
            return dice
        return label if re.search(r"d\d", label) else f"{label} ({dice})"
    # A game system's own commands, such as /save dex 14, are for the players to carry out.
    return label or " ".join([formula, "" if command in _ROLL_COMMANDS else command[1:]]).strip()


def _reference(match: re.Match[str], own_id: str) -> str:
    path = match["target"].partition(" ")[0] if match["kind"] == "Embed" else match["target"]
    parts = path.partition("#")[0].split(".")
    if match["kind"] in ("Check", "Damage", "Template", "Reference"):
        return match["label"] or " ".join(re.findall(r"[^\[\]|,]+", path))
    name = match["label"] or ("" if _MADE_UP_ID.fullmatch(parts[-1]) else parts[-1])
    if "RollTable" in (match["kind"], *parts[-2:-1]) and parts[-1] != own_id:
        return pending_link(parts[-1], name or parts[-1])
    # A link's label is not rolled there, and often repeats dice that the text has given.
    return as_users_text(name, lambda _: "") or f"({parts[-2] if parts[1:] else match['kind']})"
