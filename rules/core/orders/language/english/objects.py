"""The words between a verb and its object, and those that may follow it."""

from rules.core.orders.language.english.grammar import HIS, PRONOUN
from rules.core.orders.language.words import phrase

IN_PLACE = phrase(
    r"as|from me|pat|move|put|still|tight|firm|fast|steady|there|here|back|around|about|ready|alert|it|one|out|up|on"
    rf"|{HIS}|the|a|for|is|are|am|'s|{PRONOUN}|where|in|at|position|place|ground|line|turn|go|activation|post|spot"
    r"|time|and|watch|cover|stand|fort|lock|head down|down|low|quiet|safe|order|reserve|station|breath|combat|melee"
    r"|fight|an eye out|guard|formation|eye|action"
)
"""All that may follow `stay` or `hold` without giving anywhere to go."""
HOLDING_FIRE = phrase(rf"({HIS} )?fire")
WITH = phrase(r"with|w(?= \D)|use|wield")
AT = phrase(r"at|on|against|into|onto|for|->|to|toward|in(?! front| between)|over|versus")
SECOND_AIM = phrase(
    r"home|land|landing|to|toward|->|with|and|onto|into|forward|back|north|south|east|west|left|right|up|off|away"
    r"|closer"
)
"""What may follow a spell's target, as in `Leap Wat to the roof`."""
POSSESSIVE = phrase(rf"{HIS}|the|a|an|some|another|one|that|trusty|good old|own|spell")
PARTICLE = phrase(
    r"(up|off|down|out|dead|busy|occupied"
    r"|in the (back|face|head)|from behind|from (there|here|cover|range)|in (melee|combat)"
    rf"|where {PRONOUN} (stand|is|are)|on(to)? {HIS} (back|shoulder)|into {HIS} (arm|sack|bag|pack|pocket)"
    rf"|over the head|in one|with {HIS} \S+ (drawn|raised))$"
)
"""An ending that adds nothing, as in `finish him off`."""
ANY_WEAPON = phrase(
    r"(\S+ )?(sword|axe|blade|club|mace|hammer|spear|knife|dagger|fist|teeth|claw|gun|rifle|bow|crossbow|xbow|arrow"
    r"|bolt|weapon|greatsword|cudgel|musket|everything|fury|might|staff|steel|halberd|jaws|fang|shot|lance|sabre|saber"
    r"|bayonet|beam|cannon)"
)
