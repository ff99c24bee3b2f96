"""Converting what older releases stored."""

from rules.core.content.old_rules import OldRules

OLD_RULES = OldRules(
    reactions={
        "mark": lambda old, **args: [{"afflict": args}],
        "cancel": lambda old, **args: [{"prevent": args} if args else "prevent"],
    }
)
