"""A figure's record, as its card words it."""

_TIMES = {1: "once", 2: "twice"}


def counted(count: int, one: str, many: str = "") -> str:
    """Such as `2 foes felled`. Nothing for none."""
    return f"{count} {one if count == 1 else many or one + 's'}" if count else ""


def times(what: str, count: int) -> str:
    """Such as `down twice`. Nothing for never."""
    return f"{what} {_TIMES.get(count, f'{count} times')}" if count else ""


def record_line(*parts: str) -> str:
    return " · ".join(filter(None, parts))
