"""A `.warbands` file from Frostgrave Warband Keeper, of any schema from 0 to 5."""

import re
from collections import Counter
from typing import Any

from data.roster_formats import BadRosterFile
from data.text import tidy
from rules.core.model.names import fold
from rules.frostgrave.profiles import STATS
from rules.frostgrave.rosters.reading.description import Description, FigureMention, Mention, SpellMention

_LARGEST = 10**6
_LONGEST_TEXT = 400
_NUMBER = re.compile(r"[+-]?\d{1,7}(?:[.,]00?)?")
_BOOKKEEPING = frozenset(
    """id schema_version created updated history homerules custom_soldier_types portrait portrait_source_name gender
    level_history levelup_counts health_current cost cost_paid origin bonus_extra_stat bonus_choice category
    fight_levelup_count shoot_levelup_count""".split()  # noqa: SIM905
)
"""The program's own records, which say nothing that the rest of the file does not."""
_SILENT_TEXT = ("", "none")
_TYPE_PREFIX = re.compile(r"^(?:companion|summoned|raised)_")


def is_keeper_file(document: object) -> bool:
    return isinstance(document, dict) and isinstance(document.get("wizard"), dict)


class _Fields:
    """An object whose keys are taken as they are read, so that whatever is left can be listed."""

    def __init__(self, value: object, path: str, description: Description) -> None:
        if not isinstance(value, dict):
            raise BadRosterFile("field", path)
        self.left: dict[str, Any] = dict(value)
        self._path = path
        self._description = description

    def text(self, key: str) -> str:
        value = self.left.pop(key, None)
        if isinstance(value, dict | list):
            raise BadRosterFile("field", self._within(key))
        return "" if value is None else _tidied(value)

    def number(self, key: str) -> int | None:
        """A field's number, or None if it is empty or is no number, which is then listed."""
        if (value := self.left.pop(key, None)) is None or not (text := _tidied(value)):
            return None
        if not _NUMBER.fullmatch(text) or abs(number := int(re.split("[.,]", text)[0])) > _LARGEST:
            self._description.leave_out(text, why="no-number", detail=self._within(key))
            return None
        return number

    def object(self, key: str) -> "_Fields | None":
        value = self.left.pop(key, None)
        return _Fields(value, self._within(key), self._description) if value else None

    def objects(self, key: str) -> list["_Fields"]:
        """A field's list of objects.

        Older files have lines of text, or a list of names, where newer ones have objects.
        """
        value = self.left.pop(key, None) or []
        value = value.splitlines() if isinstance(value, str) else value
        if not isinstance(value, list):
            raise BadRosterFile("field", self._within(key))
        named = ({"name": each} if isinstance(each, str) else each for each in value if each)
        return [_Fields(each, self._within(key), self._description) for each in named]

    def _within(self, key: str) -> str:
        return f"{self._path}.{key}".lstrip(".")


def describe_keeper(document: object) -> Description:
    description = Description()
    top = _Fields(document, "", description)
    description.title = top.text("name")
    custom = top.object("custom_soldier_types")
    wizard = top.object("wizard") or _Fields({}, "wizard", description)
    if school := wizard.text("school"):
        description.school = Mention(school)
    numbers = {"gold": top.number("gold"), "level": wizard.number("level"), "earned": wizard.number("xp")}
    description.numbers = {key: number for key, number in numbers.items() if number is not None}
    description.spells = [_spell(each) for each in wizard.objects("spells")]
    _add_figure(description, "Wizard", wizard)
    if apprentice := top.object("apprentice"):
        for derived in ("level", "stats"):
            apprentice.left.pop(derived, None)
        _add_figure(description, "Apprentice", apprentice)
    if captain := top.object("captain"):
        captain.left.pop("type_key", None)
        _add_figure(description, "Captain", captain)
    for soldier in top.objects("soldiers"):
        key = soldier.text("type_key")
        own = custom and custom.left.get(key)
        kind = (
            _tidied(own.get("name", key))
            if isinstance(own, dict)
            else _TYPE_PREFIX.sub("", key).replace("_", " ").title()
        )
        _add_figure(description, kind, soldier)
    old_vault = top.objects("vault")
    description.vault = _mentions(top.objects("vault_items") or old_vault, description)
    if base := top.object("base"):
        _add_base(description, base)
    _list_the_rest(description, top, "")
    return description


def _spell(fields: _Fields) -> SpellMention:
    """Reads a spell. Its Casting Number may follow house rules, so the count of improvements is preferred."""
    name, improved = fields.text("name") or fields.text("id").rpartition(":")[2], fields.number("cn_improve")
    casting, is_counted = fields.number("cn"), improved is not None or "base_cn" in fields.left
    return SpellMention(name, numbers=[casting] if casting else [], improved=(improved or 0) if is_counted else None)


def _add_figure(description: Description, kind: str, fields: _Fields) -> None:
    name, status = fields.text("name"), fold(fields.text("status"))
    figure = FigureMention(kind, names=[name] * bool(name), dead=status == "dead")
    figure.absent = status in ("injured", "wounded", "badly wounded", "recovering")
    if not (figure.dead or figure.absent or status in ("", "active")):
        fields.left["status"] = status
    old_items = fields.objects("items")
    figure.items = _mentions(fields.objects("item_slots") or old_items, description)
    if fold(fields.text("has_dagger")) == "true" and not any(fold(item.text) == "dagger" for item in figure.items):
        figure.items.append(Mention("Dagger"))
    scars = [*fields.objects("permanent_injuries"), *fields.objects("mutations")]
    for effect in (*scars, *fields.objects("known_tricks")):
        figure.effects.append(Mention(effect.text("name") or effect.text("id")))
    stats = fields.object("stats") or fields
    stated = {stat: value for stat in STATS if (value := stats.number(stat)) is not None}
    if scars:
        # The file's stats count these, and ours are worked out from them, so its levels give the advances.
        choices = Counter(each.text("choice") for each in fields.objects("level_history"))
        figure.advances = {stat: choices[stat] for stat in STATS if choices[stat]}
    else:
        figure.stats = stated
    progress = {"level": fields.number("level"), "experience": fields.number("xp")}
    figure.numbers = {key: number for key, number in progress.items() if number}
    description.figures.append(figure)
    if not figure.dead:
        _list_the_rest(description, fields, name or kind)


def _mentions(items: list[_Fields], description: Description) -> list[Mention]:
    mentions = []
    for item in items:
        if name := item.text("name"):
            mentions.append(Mention(name))
            if (notes := item.text("notes")) not in ("", "migrated"):
                description.leave_out(notes, why="unheld", detail=name)
    return mentions


def _add_base(description: Description, base: _Fields) -> None:
    location, resources = base.text("location"), [each.text("name") for each in base.objects("resources")]
    unplayed = not (resources or description.vault or any(description.numbers.get(key) for key in ("level", "earned")))
    if location == "laboratory" and unplayed:
        description.leave_out("Laboratory", why="early-base")
    else:
        description.base = [Mention(each) for each in (location, *resources) if each not in _SILENT_TEXT]
    _list_the_rest(description, base, "base")


def _list_the_rest(description: Description, fields: _Fields, owner: str) -> None:
    for key, value in fields.left.items():
        if key not in _BOOKKEEPING and _says_anything(value, 0):
            inner = value.get("kind") if isinstance(value, dict) else value
            shown = f": {_tidied(inner)}" if isinstance(inner, str | int) and not isinstance(inner, bool) else ""
            description.leave_out(f"{_tidied(key).replace('_', ' ')}{shown}", why="unheld", detail=owner[:64])


def _says_anything(value: object, depth: int) -> bool:
    """Whether a field holds anything. Every file has the fields of every supplement, most of them empty."""
    if isinstance(value, dict) and (value.get("kind") == "none" or value.get("owned") is False):
        return False
    if isinstance(value, dict | list) and depth < 3:
        return any(_says_anything(each, depth + 1) for each in (value.values() if isinstance(value, dict) else value))
    return bool(value) and value not in _SILENT_TEXT


def _tidied(value: object) -> str:
    return tidy(str(value)[:_LONGEST_TEXT]).strip()
