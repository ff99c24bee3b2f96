"""Finding English in the source of rules, and the keys that they use in its place.

A literal is English if it has a capital or a space, or if it is given where a `Text` is declared. It is let off if it
is read rather than shown: a pattern, a place, a clause's index, something searched for, a type, a programmer's error,
a simulation's statistic, or anything declared to be `Syntax`.
"""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from rules.core.geometry.place_grammar import PLACE_WORDS

_BLANK = "\0"
_READS_ENGLISH = ("rules/core/orders/language/", "rules/frostgrave/upgraders/")
"""It turns plain words into the short syntax, and so is all syntax."""
_KEYED = ("text_key", "word", "word_list")
_FOR_PROGRAMMERS = ("LookupError", "TypeError", "Stuck", "TypeVar", "cast", "normalize", "ord")
_SEARCHES = ("startswith", "endswith", "removeprefix", "removesuffix", "partition", "split", "isdisjoint", "replace")
_INHERITED = (
    "aliases",
    "keywords",
    "currency_words",
    "presets",
    "verbs",
    "nicknames",
    "answers",
    "healing",
    "details",
    "using",
    "slang",
    "requirements",
    "triggers",
    "written",
)
"""Fields that a base class declares as `Syntax`."""
_PLACE_WORDS = {*PLACE_WORDS, "of", "from", "edge", "enemy", "height"}
_CLAUSE = re.compile(r"(value|grants|forbids|on|amends) [a-z:\0-]*|entry or kind|private memory|way of moving")
_COMPASS_OR_SQUARE = re.compile(r"[NS]?[EW]?|[A-Z]\d+")


class Source:
    """Some modules, read together since one declares the parameters that another fills."""

    def __init__(self, texts):
        self._lines = {name: text.split("\n") for name, text in texts.items()}
        self._trees = {name: ast.parse(text) for name, text in texts.items()}
        self._parents = {}
        self._parameters = defaultdict(list)
        for node in (node for tree in self._trees.values() for node in ast.walk(tree)):
            self._parents |= dict.fromkeys(ast.iter_child_nodes(node), node)
            if isinstance(node, ast.FunctionDef):
                named = [each for each in (*node.args.posonlyargs, *node.args.args) if each.arg not in ("self", "cls")]
                self._declare(node.name, named, node.args.kwonlyargs)
                self._parameters[node.name, None] += [node.args.kwarg.annotation] if node.args.kwarg else []
            elif isinstance(node, ast.ClassDef):
                for method in (each for each in node.body if getattr(each, "name", None) == "__init__"):
                    self._declare(node.name, method.args.args[1:], method.args.kwonlyargs)
                fields = [ast.arg(each.target.id, each.annotation) for each in node.body if type(each) is ast.AnnAssign]
                self._declare(node.name, fields)

    def english(self):
        """Each offending literal, as `file:line: literal`."""
        return [
            f"{name}:{node.lineno}: {ast.unparse(node)}"
            for name, tree in self._trees.items()
            if not name.startswith(_READS_ENGLISH)
            for node in ast.walk(tree)
            if (text := self._literal(node)) and self._is_english(node, text) and not self._is_exempt(name, node, text)
        ]

    def key_uses(self):
        """Each use of a word list: the file, the key, the blanks that it fills, and whether it may be stored."""
        for name, tree in self._trees.items():
            for call in (node for node in ast.walk(tree) if type(node) is ast.Call and _callee(node) in _KEYED):
                key = getattr(call.args[0], "value", None)
                if isinstance(key, str) and "." in key:
                    yield name, key, {each.arg for each in call.keywords}, _callee(call) == "text_key"

    def computed_keys(self):
        """A key that is pieced together could be checked against no list."""
        return [
            f"{name}:{node.lineno}"
            for name, tree in self._trees.items()
            for node in ast.walk(tree)
            if type(node) is ast.Call and _callee(node) in _KEYED and type(node.args[0]) in (ast.JoinedStr, ast.BinOp)
        ]

    def _declare(self, name, positional, others=()):
        for place, each in [*enumerate(positional), *((each.arg, each) for each in (*positional, *others))]:
            self._parameters[name, place].append(each.annotation)

    def _literal(self, node):
        if isinstance(node, ast.JoinedStr) and type(self._parents[node]) is not ast.FormattedValue:
            return "".join(each.value if type(each) is ast.Constant else _BLANK for each in node.values)
        whole = type(node) is ast.Constant and type(self._parents[node]) not in (ast.JoinedStr, ast.Expr)
        return node.value if whole and isinstance(node.value, str) else None

    def _is_english(self, node, text):
        return re.search("[A-Za-z]", text) and (re.search(r"[A-Z\s]", text) or self._is_given_as_text(node))

    def _is_given_as_text(self, node):
        while type(parent := self._parents[node]) in (ast.IfExp, ast.BoolOp):
            node = parent
        return any(ast.unparse(each) == "Text" for each in self._annotations_for(node) if each)

    def _annotations_for(self, argument):
        """Those of every parameter that it could be filling, going by the name of what is called."""
        parent = self._parents[argument]
        if isinstance(parent, ast.keyword) and isinstance(call := self._parents[parent], ast.Call):
            return self._parameters[_callee(call), parent.arg] or self._parameters[_callee(call), None]
        if isinstance(parent, ast.Call) and argument in parent.args and _receiver(parent) not in ("given", "arguments"):
            return self._parameters[_callee(parent), parent.args.index(argument)]
        return []

    def _is_exempt(self, name, node, text):
        line = self._lines[name][node.lineno - 1].encode()
        is_pattern = re.match(rb"r|fr", line[node.col_offset :])
        is_place = set(text.replace(_BLANK, " ").split()) - {"1", "2", "1.5"} <= _PLACE_WORDS and text.islower()
        if is_pattern or is_place or _CLAUSE.fullmatch(text) or _COMPASS_OR_SQUARE.fullmatch(text):
            return True
        while parent := self._parents.get(node):
            if self._reads_only(node, parent):
                return True
            node = parent
        return False

    def _reads_only(self, node, parent):
        """Whether everything in `node` is a type, is searched for in some text, or is declared to be `Syntax`."""
        if any(_mentions(each, "Syntax", "Literal") for each in self._annotations_for(node)):
            return True
        match parent:
            case ast.Compare():
                return True
            case ast.Call() if node is parent.func:
                return _callee(parent) == "isdisjoint"
            case ast.Call():
                return _callee(parent) in _SEARCHES or _callee(parent) in _FOR_PROGRAMMERS or _receiver(parent) == "re"
            case ast.keyword():
                return parent.arg in _INHERITED
            case ast.Subscript():
                return node is parent.slice and type(parent.value) is ast.Name and parent.value.id[0].isupper()
            case ast.arg() | ast.AnnAssign() if node is parent.annotation:
                return True
            case ast.AnnAssign():
                return _mentions(parent.annotation, "Syntax")
            case ast.Assign():
                in_class = type(self._parents[parent]) is ast.ClassDef
                target = ast.unparse(parent.targets[0])
                return target == "__all__" or (in_class and target in _INHERITED)
            case ast.FunctionDef():
                returned = node is parent.returns or _mentions(parent.returns, "Syntax", "OptionValues")
                return returned or parent.name == "statistic"
            case ast.ClassDef():
                return any(_mentions(base, "StrEnum") for base in parent.bases)
        return False


@cache
def rules_source():
    root = Path(__file__).parents[2]
    paths = sorted((root / "rules").rglob("*.py"))
    return Source({path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in paths})


def _callee(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", None)


def _receiver(call):
    return ast.unparse(call.func.value) if isinstance(call.func, ast.Attribute) else None


def _mentions(annotation, *names):
    return annotation is not None and any(getattr(each, "id", None) in names for each in ast.walk(annotation))
