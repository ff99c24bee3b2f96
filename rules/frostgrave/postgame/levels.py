"""Experience, and the levels that it buys."""

from collections.abc import Sequence
from typing import ClassVar

from rules.core.content.entries import Content
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.frostgrave.home.prices import level_cost
from rules.frostgrave.magic.purposes import purpose_of
from rules.frostgrave.postgame.events import ExperienceEarned
from rules.frostgrave.rosters.catalogue import known
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.vault import GRIMOIRE, grimoires
from rules.frostgrave.rosters.warband import EASIEST_CASTING, STAT_CAPS, Member, Warband
from rules.frostgrave.sitting.change import Change, pay
from rules.frostgrave.sitting.state import HIRING, LEVELS, SittingPlay, SittingView, household


def award_experience(play: SittingPlay) -> None:
    warband = play.state.warband
    home = household(play)
    sources = warband.interlude.report.earnings(home.shares("experience")) + home.shares("extra-experience")
    for reason, points in sources:
        pay(play, "experience", points, text_key("frostgrave.ledger-game", number=warband.games, reason=reason))
    play.emit(ExperienceEarned(sources=tuple(sources)))


def true_stat(member: Member, stat: str, content: Content) -> int:
    printed = content[member.profile].profile[stat]
    return (printed if isinstance(printed, int) else 0) + member.boosts.get(stat, 0)


def improvable(view: SittingView, member: Member) -> list[str]:
    """The stats of a wizard or captain that are below their limits."""
    home, caps = household(view), STAT_CAPS[member.profile]
    return [s for s, cap in caps.items() if true_stat(member, s, view.content) < home.value(f"{s}-limit", cap, member)]


class Advance(Change):
    phases: ClassVar[tuple[str, ...]] = (LEVELS, HIRING)
    seasoned = True

    def check(self) -> None:
        super().check()
        if self.warband.experience < (cost := level_cost(household(self.world))):
            raise WarbandFault("experience", found=self.warband.experience, limit=cost)

    def _level_up(self, warband: Warband) -> None:
        warband.experience -= level_cost(household(self.world))
        warband.level += 1


class Improve(Advance):
    verb = "improve"

    def check(self) -> None:
        super().check()
        if not self.warband.interlude.stat_rises:
            raise WarbandFault("once-a-game", "stat")

    def parameters(self) -> Sequence[Parameter]:
        wizard = self.warband.wizard
        now = {stat: true_stat(wizard, stat, self.world.content) for stat in improvable(self.world, wizard)}
        choices = {
            stat: self.world.content.word("frostgrave.improved-to", name=stat.capitalize(), number=now[stat] + 1)
            for stat in now
        }
        return [ChoiceParameter("stat", choices)]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        stat, boosts = arguments.word("stat"), warband.wizard.boosts
        self._level_up(warband)
        warband.interlude.stat_rises -= 1
        boosts[stat] = boosts.get(stat, 0) + 1
        return text_key(
            "frostgrave.improved-to", name=stat.capitalize(), number=true_stat(warband.wizard, stat, self.world.content)
        )


class Hone(Advance):
    verb = "hone"

    def check(self) -> None:
        super().check()
        if not self.warband.interlude.spell_rises:
            raise WarbandFault("once-a-game", "spell")

    def parameters(self) -> Sequence[Parameter]:
        """The spell to improve, with the most useful first."""
        warband, content = self.warband, self.world.content
        spells = sorted(warband.spells, key=lambda spell: -purpose_of(content, spell).worth)
        numbers = {s: warband.casting_number(s, content) for s in spells if s not in warband.interlude.learnt}
        choices = {
            s: content.word("frostgrave.improved-to", name=content[s].name, number=number - 1)
            for s, number in numbers.items()
            if number > EASIEST_CASTING
        }
        return [ChoiceParameter("spell", choices)]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        spell, content = arguments.word("spell"), self.world.content
        self._level_up(warband)
        warband.interlude.spell_rises -= 1
        warband.spells[spell] += 1
        return text_key(
            "frostgrave.improved-to", name=content[spell].name, number=warband.casting_number(spell, content)
        )


class Study(Advance):
    """Learning a spell from a grimoire: only before the treasure is counted, so a new grimoire waits a game.

    The grimoire is used up.
    """

    verb = "study"
    phases = (LEVELS,)

    def parameters(self) -> Sequence[Parameter]:
        warband, content = self.warband, self.world.content
        spells = [s for s in known(content, "spell") if s.id in grimoires(warband) and s.id not in warband.spells]
        return [ChoiceParameter("spell", {s.id: f"{s.name} ({warband.casting_number(s.id, content)})" for s in spells})]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        spell = arguments.word("spell")
        self._level_up(warband)
        warband.spells[spell] = 0
        warband.vault.remove(next(item for item in warband.vault if (item.id, item.spell) == (GRIMOIRE, spell)))
        warband.interlude.learnt.append(spell)
        return self.world.content[spell].name
