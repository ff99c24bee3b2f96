"""Users' files and pastes as plain text, whatever saved them."""

import re
import unicodedata

import chardet

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "koi8-r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"),
)
"""Those that editors and spreadsheets save in. A short file with one accent fits dozens of others as well."""
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff\ufffe\uffff]")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_FILE_MARK = re.compile(r"^[ \t]*(?:```|~~~)[\w-]*[ \t]*$|^\"?sep=.\"?[,;\t]*$", re.IGNORECASE | re.MULTILINE)
_CURLY_QUOTES = str.maketrans("‘’“”", "''\"\"")
_ODD_SPACE = re.compile(r"[\x0b\x0c\xa0\u2000-\u200a\u202f]")


class NotText(ValueError):
    """A file is not text. Each reader says so in its own words."""


def decode(content: bytes) -> str:
    r"""A file's bytes as tidy text with `\n` line ends."""
    if not (encoding := chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]):
        raise NotText
    return tidy(content.decode(encoding, "replace"))


def unfenced(text: str) -> str:
    """Text without the code fence that text picks up in a chat. Its lines keep their numbers."""
    return _FENCE.sub("", text)


def without_file_marks(text: str) -> str:
    """Text without any code fence, or the `sep=;` that tells Excel its separator. Its lines keep their numbers."""
    return _FILE_MARK.sub("", text)


def straight_quotes(text: str) -> str:
    return text.translate(_CURLY_QUOTES)


def tidy(text: str) -> str:
    """Text without the differences that nobody can see."""
    visible = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", _without_piled_accents(_ODD_SPACE.sub(" ", visible)))


def _without_piled_accents(text: str) -> str:
    """Text with no more than 30 accents on a letter.

    Normalising takes time by the square of the accents on a letter. No language puts 30 on one.
    """
    if text.isascii():
        return text
    accents = "".join(each for each in set(text) if unicodedata.combining(unicodedata.normalize("NFD", each)[0]))
    return re.sub(f"([{accents}]{{30}})[{accents}]+", r"\1", text) if accents else text
