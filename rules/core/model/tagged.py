"""Values of many classes that are stored side by side, such as events and actions."""

from typing import Any, ClassVar, Self

from rules.core.model.base import Frozen, kind_of
from rules.core.model.text_keys import InvalidValue, text_key


class Tagged(Frozen):
    """A value that is stored with its class's tag, and read back as that class.

    Write `class Moved(Event, tag="core.moved")`. The tag is stored for good, whatever the class is later called, and
    its second half is the `kind`. A base class that is never stored has `tag=None`.
    """

    _classes: ClassVar[dict[str, type["Tagged"]]] = {}
    kind: ClassVar[str]
    tag: ClassVar[str]

    def __init_subclass__(cls, *, tag: str | None) -> None:
        super().__init_subclass__()
        if tag is not None:
            cls.tag, cls.kind = tag, tag.partition(".")[2]
            known = Tagged._classes.setdefault(tag, cls)
            if (known.__module__, known.__name__) != (cls.__module__, cls.__name__):
                raise TypeError(f"{tag} is already the tag of {known.__module__}.{known.__name__}")

    def stored(self) -> dict[str, Any]:
        return {"tag": self.tag, **self.model_dump(mode="json")}

    @classmethod
    def restored(cls, value: object) -> Self:
        if isinstance(value, cls):
            return value
        fields = dict(value) if isinstance(value, dict) else {}
        found = Tagged._classes.get(str(fields.pop("tag", None)))
        if found is None or not issubclass(found, cls):
            raise InvalidValue(text_key("core.unknown-tag", kind=kind_of(cls)))
        return found.model_validate(fields)
