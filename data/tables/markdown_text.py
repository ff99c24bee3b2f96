"""The text of a Markdown cell or line, with Obsidian's links and Dice Roller's formulas, in our own markup."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from data.tables.html_pages import TAG
from data.tables.naming import pending_link, words_of
from data.text import tidy
from rules.core.model.names import fold
from rules.core.tables.markup import inline_dice

MARKUP = re.compile(r"[*_`\[<&\\]")
DICE_LINK = re.compile(
    r"(?P<times>[\dd]{0,9}) ?(?:\[\[(?P<wiki>[^\[\]\n]{1,200})\]\]|\[[^\[\]\n]{0,200}\]\((?P<path>[^()\n]{1,200})\))"
    r"(?P<flags>(?:\\?\|[^|`\n]{1,100}){0,5})"
)

_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,200})\]\]")
# Our own escapes, and the stars of `2d6*10 or 1d4*5` and `{1d6 * 10}`, which Markdown would take for its own.
_VERBATIM = re.compile(r"\\\[\[|\\\{|(?<=[\d)])\*(?=[\d(]|d\d)|\{[^{}`\n]{1,200}\}|_{3,}")
_FORMULA = re.compile(r"\s*dice(?:-mod|[-+])?:\s*(.*?)\s*", re.DOTALL)
_FLAGS = re.compile(r"nodice|(?:no)?form|(?:no)?render|(?:no)?round|floor|ceil|avg|none|signed|(?:no)?paren|text\(.*")
_VAGUE_ANCHOR = re.compile(r"(?:roll-?)?table-?\d*|main|oracle")


def _kept_whole(state: StateInline, silent: bool) -> bool:
    wiki = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not (found := wiki or _VERBATIM.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wiki_link" if wiki else "text", "", 0).content = found[0]
    state.pos = found.end()
    return True


_INLINE = MarkdownIt("commonmark")
_INLINE.inline.ruler.before("escape", "kept_whole", _kept_whole)


@dataclass(frozen=True)
class MarkdownText:
    """Turns Markdown into our own markup.

    `tables` is None unless the page is Obsidian's, where `[[Name]]` leads to a note unless it is one of them.
    """

    stem: str = ""
    tables: Collection[str] | None = None

    def __call__(self, source: str) -> str:
        if not MARKUP.search(source):
            return source.strip()
        [line] = _INLINE.parseInline(source)
        return "".join(self._pieces(line)).strip()

    def _pieces(self, parent: Token) -> Iterator[str]:
        for token in parent.children or ():
            match token.type:
                case "code_inline":
                    formula = _FORMULA.fullmatch(token.content)
                    yield self._formula(formula[1]) if formula else token.content
                case "wiki_link":
                    yield self._wiki_link(token.content)
                case "html_inline" if TAG.match(token.content):
                    yield "\n" if re.match(r"<(?:br|li|/p)\b", token.content, re.IGNORECASE) else ""
                case "softbreak" | "hardbreak":
                    yield "\n"
                case "image":
                    yield from self._pieces(token)
                case _:
                    yield tidy(token.content)

    def _wiki_link(self, written: str) -> str:
        target, bar, alias = written.lstrip("!")[2:-2].replace("\\|", "|").partition("|")
        name = re.sub(r" [x×] ?[\d{d].*", "", target)
        is_ours = self.tables is None or fold(name) in (*self.tables, "again") or inline_dice(target)
        if is_ours and not bar and not written.startswith("!"):
            return written
        note, _, heading = target.partition("#")
        return alias or ("" if heading.startswith("^") else heading) or _note_name(note.partition("^")[0])

    def _formula(self, formula: str) -> str:
        if link := DICE_LINK.fullmatch(formula):
            note, anchor, column = linked_block(link)
            note = _note_name(note)
            is_vague = not anchor or bool(_VAGUE_ANCHOR.fullmatch(anchor.lower()))
            elsewhere = is_vague and fold(note) not in ("", fold(self.stem))
            name = column or ("" if is_vague else words_of(anchor)) or note or anchor
            return pending_link("" if elsewhere else column_anchor(anchor, column), name, link["times"] or "1")
        dice = re.split(r"\\?\|", formula)[0]
        return inline_dice(dice) or dice


def linked_block(link: re.Match[str]) -> tuple[str, str, str]:
    """The note, block id and column that a `DICE_LINK` names. Any may be empty."""
    target = re.split(r"\\?\|", link["wiki"] or link["path"].replace("%20", " "))[0]
    note, _, anchor = target.partition("^")
    flags = [flag.strip() for flag in re.split(r"\\?\|", link["flags"])[1:]]
    return note.partition("#")[0], anchor.strip(), next((flag for flag in flags if not _FLAGS.fullmatch(flag)), "")


def column_anchor(anchor: str, column: str) -> str:
    return f"{anchor}|{fold(column)}" if column else anchor


def _note_name(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".md").strip()
