"""The shipped typefaces, unmodified. Each is under the SIL Open Font License, whose text lies beside it."""

from pathlib import Path


def font_path(file_name: str) -> Path:
    return Path(__file__).with_name(file_name)
