"""Spreading lines over several messages."""

from collections.abc import Iterable

from renderers.markdown import Markdown, clip


def pages(lines: Iterable[str], room: int) -> list[Markdown]:
    """All the lines, in as few messages as will hold them."""
    filled: list[str] = []
    for line in (clip(line, room) for line in lines):
        if filled and len(filled[-1]) + len(line) < room:
            filled[-1] += f"\n{line}"
        else:
            filled.append(line)
    return [Markdown(page) for page in filled]
