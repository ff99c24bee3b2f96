"""Entering the result of a game that was played in person."""

from collections.abc import Sequence
from typing import ClassVar

from rules.core.content.entries import Content
from rules.core.effects.nodes import Step, within_nodes
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, NumberParameter, Parameter
from rules.frostgrave.battle.treasure import CENTRAL
from rules.frostgrave.effects.purposes import Purpose
from rules.frostgrave.home.legality import problems
from rules.frostgrave.home.moments import Aftercare
from rules.frostgrave.home.ranks import may_bond
from rules.frostgrave.moments import VOCABULARY, Prepared
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.catalogue import playable
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.naming import named_recruit
from rules.frostgrave.rosters.vault import enchanted_form, hand_over, keyed, labelled, take_from, valuables
from rules.frostgrave.rosters.warband import EASY_CASTING, LEVEL, Item, Report, Warband
from rules.frostgrave.setup.preparing_steps import Brew, Enlist
from rules.frostgrave.sitting.change import Change
from rules.frostgrave.sitting.state import HIRING, RECORDING

COUNTS = {
    "casts": (text_key("frostgrave.spells-cast"), range(31)),
    "failures": (text_key("frostgrave.failed-casts-that-hurt"), range(31)),
    "treasure": (text_key("frostgrave.ordinary-tokens"), range(9)),
    "central": (text_key("frostgrave.central-token"), range(2)),
    "kills": (text_key("frostgrave.creatures-killed"), range(31)),
    "secrets": (text_key("frostgrave.reveal-secret-casts"), range(3)),
    "bonus": (text_key("frostgrave.scenario-xp"), range(301)),
    "bounty": (text_key("frostgrave.bounty-and-scenario-gold"), range(1001)),
    "feats": (text_key("frostgrave.captains-xp-for-kills"), range(201)),
}
"""What can be counted, with its name and the numbers that it can come to."""

_ROUND = 5


class Record(Change):
    verb = "record"
    phases = (HIRING,)

    def check(self) -> None:
        super().check()
        if not self.state.options.real_table:
            raise WarbandFault("option-off", "real-table")
        for fault in problems(self.warband, self.world.content):
            raise fault

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        warband.interlude.step, warband.interlude.report = RECORDING, Report(typed=True)
        return text_key("frostgrave.numbered-game", number=warband.games + 1)


class ResultDetail(Change):
    phases: ClassVar[tuple[str, ...]] = (RECORDING,)


class Count(ResultDetail):
    verb = "count"

    def parameters(self) -> Sequence[Parameter]:
        return [
            ChoiceParameter("tally", {key: self.world.content.worded(name) for key, (name, _) in COUNTS.items()}),
            NumberParameter("number", self._numbers, keywords=("to", "as")),
        ]

    def _numbers(self, given: Arguments) -> Sequence[int]:
        """The numbers on offer. Of gold and experience, the round figures come first."""
        numbers = COUNTS[given.word("tally")][1]
        return sorted(numbers, key=lambda number: len(numbers) > LEVEL and number % _ROUND > 0)

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        report, what, number = warband.interlude.report, arguments.word("tally"), arguments.number("number")
        match what:
            case "casts":
                report.casts = [("", EASY_CASTING + 1)] * number
            case "failures":
                report.painful_failures = number
            case "kills":
                report.kills = [""] * number
            case "secrets":
                report.secrets_revealed = number
            case "bonus":
                report.scenario_experience = number
            case "bounty":
                report.bounty = number
            case "feats":
                report.captains_feats = number
            case _:
                token = CENTRAL if what == CENTRAL else "ordinary"
                report.treasure = [each for each in report.treasure if each != token] + [token] * number
        return text_key("frostgrave.counted", what=COUNTS[what][0], number=number)


class Down(ResultDetail):
    """Entering that a figure went down. Said again, it is taken back."""

    verb = "down"

    def parameters(self) -> Sequence[Parameter]:
        return [self._member(member.name for member in self.warband.members if not member.absent)]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        report, name = warband.interlude.report, arguments.word("member")
        report.down = sorted({*report.down} ^ {name})
        return ", ".join(report.down) or text_key("frostgrave.nobody")


class Spent(ResultDetail):
    verb = "spent"

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        return [
            self._member(),
            ChoiceParameter(
                "item",
                lambda given: labelled(valuables(self.warband.named(given.word("member")), content), content),
                keywords=("of",),
            ),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        member, content = warband.named(arguments.word("member")), self.world.content
        name = labelled(member.items, content)[arguments.word("item")]
        item = keyed(member.items)[arguments.word("item")]
        take_from(member, item, content)
        warband.interlude.report.used_up.append((member.name, item))
        return name


class Made(ResultDetail):
    """Entering a creature or potion from a spell that was cast before the game.

    It takes up one spellcaster's attempt.
    """

    verb = "made"

    def parameters(self) -> Sequence[Parameter]:
        names = {key: self.world.content[key].name for key in self._products(self.warband)}
        return [ChoiceParameter("thing", names, require=lambda key, given: self._try(given.plus("thing", key)))]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        entry = self.world.content[arguments.word("thing")]
        attempt, step = self._products(warband)[entry.id]
        warband.interlude.tried.append(attempt)
        if entry.kind == "potion":
            warband.vault.append(Item(id=entry.id))
            warband.interlude.report.made.append((entry.id, ""))
        else:
            newcomer = named_recruit(entry, warband, self.world.content)
            if isinstance(step, Enlist) and step.bond:
                newcomer.effects, newcomer.master = [step.bond], attempt[0]
            warband.add(newcomer)
            warband.interlude.report.made.append((entry.id, newcomer.name))
        return entry.name

    def _products(self, warband: Warband) -> dict[str, tuple[tuple[str, str], Step]]:
        """Each thing that could have been made, with the attempt and the spell's step that would make it."""
        content = self.world.content
        attempts = [(caster.profile, spell) for caster in warband.casters[::-1] for spell in warband.spells]
        return {
            product: (attempt, step)
            for attempt in attempts
            if attempt not in warband.interlude.tried
            for step in VOCABULARY.steps_on(content[attempt[1]], Prepared.name)
            if not (isinstance(step, Enlist) and step.bond) or may_bond(warband, attempt[0], step.bond)
            for product in _made_by(step, content)
        }


def _made_by(step: Step, content: Content) -> list[str]:
    if isinstance(step, Brew):
        return [entry.id for entry in playable(content, "potion") if not entry.profile.get("greater")]
    return list(step.penalties) if isinstance(step, Enlist) else []


class Enchanted(ResultDetail):
    """Entering what was still enchanted when the game ended, for Embed Enchantment."""

    verb = "enchanted"

    def parameters(self) -> Sequence[Parameter]:
        steps = [VOCABULARY.steps_on(self.world.content[spell], Aftercare.name) for spell in self.warband.spells]
        embeds = any(isinstance(node, Purpose) and "enchantment" in node.choosing for node in within_nodes(steps))
        return [
            self._member(None if embeds else ()),
            ChoiceParameter("item", self._gear, keywords=("with",)),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        name, gear = arguments.word("member"), arguments.word("item")
        warband.interlude.report.enchanted.append((name, gear))
        return text_key("frostgrave.members-gear", name=name, gear=self.world.content[gear].name)

    def _gear(self, given: Arguments) -> dict[str, str]:
        content, member = self.world.content, self.warband.named(given.word("member"))
        gear = (*content.profile(member.profile, FigureProfile).gear, *(item.id for item in member.items))
        noted = self.warband.interlude.report.enchanted
        fresh = [each for each in gear if (member.name, each) not in noted]
        return {each: content[each].name for each in fresh if enchanted_form(each, content)}


class Discard(ResultDetail):
    """Discarding the entry, which puts the warband back as it was."""

    verb = "discard"

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        interlude = warband.interlude
        for name, item in interlude.report.used_up:
            hand_over(warband.named(name), item, self.world.content)
        for entry, name in interlude.report.made:
            interlude.tried.pop()
            if name:
                warband.remove(warband.named(name))
            else:
                warband.vault.remove(Item(id=entry))
        warband.interlude.step, warband.interlude.report = None, Report()
        return text_key("frostgrave.numbered-game", number=warband.games + 1)
