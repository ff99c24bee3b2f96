"""Crews as the roster commands see them."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from rules.core.content.entries import Content
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key
from rules.core.rosters.roster import EXPERIENCE_WORDS, RosterRules
from rules.nightmares.rosters.legality import crew_faults
from rules.nightmares.rosters.recruits import (
    as_beginner,
    first_names,
    random_hunter,
    read_hunter,
    ready_hunters,
    write_hunter,
)
from rules.nightmares.state import CREW_SIZE, Crew


class CrewRules(RosterRules[Crew]):
    roster_type = Crew
    purses = MappingProxyType({"experience": "experience", "arcana": "arcana", "clues": "clues"})
    currency_words = MappingProxyType(
        {"experience": EXPERIENCE_WORDS, "arcana": ("arcanum", "arcana points"), "clues": ("spare clue", "spare clues")}
    )

    def ready(self, content: Content) -> Sequence[Crew]:
        return [Crew(name=content.word("nightmares.ready-crew"), hunters=ready_hunters(content)[-CREW_SIZE:])]

    def random(self, content: Content, rng: Random) -> Crew:
        names = rng.sample(first_names(content), CREW_SIZE)
        return Crew(
            name=content.word("nightmares.random-crew"), hunters=[random_hunter(content, rng, name) for name in names]
        )

    def problems(self, roster: Crew, content: Content) -> Sequence[Refusal]:
        return list(crew_faults(roster, content))

    def members(self, roster: Crew) -> Sequence[str]:
        return [hunter.name for hunter in roster.hunters]

    def types(self, roster: Crew, content: Content) -> Sequence[str]:
        return [content[hunter.calling].name for hunter in roster.hunters]

    def spells(self, roster: Crew, content: Content) -> Sequence[str]:
        return list(dict.fromkeys(content[spell].name for hunter in roster.hunters for spell in hunter.spells))

    def rename(self, roster: Crew, member: str, name: str) -> None:
        next(hunter for hunter in roster.hunters if hunter.name == member).name = name
        roster.move_portrait(member, name)

    def write(self, roster: Crew, content: Content) -> str:
        return "\n".join(write_hunter(content, hunter) for hunter in roster.hunters)

    def read(self, text: str, content: Content, name: str) -> Crew:
        lines = [(number, line.lstrip(" -*•\t\ufeff")) for number, line in enumerate(text.splitlines(), 1)]
        written = [(number, line) for number, line in lines if line.strip() and not line.startswith("#")]
        if len(written) > CREW_SIZE:
            raise OverLimit(text_key("nightmares.hunters-in-a-crew"), CREW_SIZE)
        return Crew(name=name, hunters=[read_hunter(content, line, number) for number, line in written])

    def as_new(self, roster: Crew, content: Content) -> Crew:
        return Crew(name=roster.name, hunters=[as_beginner(content, hunter) for hunter in roster.hunters])

    def has_history(self, roster: Crew) -> bool:
        return roster.incidents > 0


CREWS = CrewRules()
