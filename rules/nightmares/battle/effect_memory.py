"""Typed readers of an effect's `memory`."""

from rules.core.state.effect import Effect


def recalled_numbers(effect: Effect, key: str) -> list[float]:
    value = effect.memory.get(key)
    return [each for each in value if isinstance(each, int | float)] if isinstance(value, list) else []


def recalled_dice(effect: Effect, key: str) -> list[int]:
    return [int(each) for each in recalled_numbers(effect, key)]


def recalled_count(effect: Effect, key: str) -> int:
    value = effect.memory.get(key)
    return value if isinstance(value, int) else 0
