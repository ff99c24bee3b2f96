"""Pictures in plain words, for screen readers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from renderers.pictures.picture import MAX_ALT
from renderers.pictures.scene import Card, Meter, Scene, Token
from rules.core.geometry.board import Board


def describe_board(scene: Scene, shown: Sequence[Token]) -> str:
    """A board's alt text: each token with its square and marks; with its health too, if they all fit.

    Ranks are counted, not listed.
    """
    spots = (f"Spot {spot.number} at {scene.board.square_name(spot.point)}" for spot in scene.spots)
    heading = _phrases([scene.title, scene.subtitle, *spots])
    ranks: defaultdict[str, list[Token]] = defaultdict(list)
    for token in shown:
        if not (token.label or token.fallen):
            ranks[token.name].append(token)
    units = [_rank(name, tokens, scene.board) for name, tokens in ranks.items()]
    figures = [token for token in shown if token.label or token.fallen]
    full = _phrases([heading, *(_figure(token, scene.board) for token in figures), *units])
    if len(full) <= MAX_ALT:
        return full
    # Whatever does not fit is only counted, so the news comes first.
    figures.sort(key=lambda token: (not token.fallen, not token.marks))
    return _as_many_as_fit(heading, [*(_marked(token, scene.board) for token in figures), *units])


def describe_card(card: Card) -> str:
    stats = ", ".join(f"{name} {value}" for name, value in card.stats)
    sections = [
        _phrases([section.heading, *(": ".join(filter(None, row)) for row in section.rows)])
        for section in card.sections
    ]
    state = [*map(_meter, card.meters), *card.marks, card.record and f"Record: {card.record}"]
    return _phrases([card.title, card.subtitle, card.fate, stats, *state, *sections, card.footer])


def describe_sheet(title: str, subtitle: str, cards: Sequence[Card]) -> str:
    entries = [", ".join(filter(None, [c.title, c.subtitle, c.fate, *map(_meter, c.meters)])) for c in cards]
    return _as_many_as_fit(_phrases([title, subtitle]), entries)


def _whereabouts(token: Token, board: Board) -> str:
    return f"{token.name} ({token.label}) {'out of action ' * token.fallen}at {board.square_name(token.position.point)}"


def _marked(token: Token, board: Board) -> str:
    return ", ".join([_whereabouts(token, board), *(mark.name for mark in token.marks)])


def _figure(token: Token, board: Board) -> str:
    details = [
        _whereabouts(token, board),
        f"{round(token.position.z, 1):g} {board.unit} up" if token.position.z else "",
        _meter(token.health) if token.health else "",
        *(mark.name for mark in token.marks),
        "has acted" if token.spent else "",
        "hidden" if token.hidden else "",
    ]
    return ", ".join(filter(None, details))


def _rank(name: str, tokens: list[Token], board: Board) -> str:
    xs, ys = zip(*(token.position.point for token in tokens), strict=True)
    square = board.square_name((sum(xs) / len(xs), sum(ys) / len(ys)))
    return f"{name} at {square}" if len(tokens) == 1 else f"{len(tokens)} × {name} around {square}"


def _meter(meter: Meter) -> str:
    return f"{meter.name} {meter.value}/{meter.maximum}"


def _phrases(parts: Iterable[str]) -> str:
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts if part)


def _as_many_as_fit(heading: str, entries: list[str]) -> str:
    text = heading
    for index, entry in enumerate(entries):
        longer = _phrases([text, entry])
        if len(longer) > MAX_ALT - len(" And 999 more."):
            return f"{text} And {len(entries) - index} more."
        text = longer
    return text
