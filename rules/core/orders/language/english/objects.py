"""The words between a verb and its object, and those that may follow it."""

from rules.core.orders.language.english.grammar import HIS, PRONOUN
from rules.core.orders.language.words import phrase

IN_PLACE = phrase(
    r"as|from me|pat|move|put|still|tight|firm|fast|steady|there|here|back|around|about|ready|alert|it|one|out|up|on"
    rf"|{HIS}|the|a|for|is|are|am|'s|{PRONOUN}|where|in|at|position|place|ground|line|turn|go|activation|post|spot"
    r"|time|and|watch|cover|stand|fort|lock|head down|down|low|quiet|safe|order|reserve|station|breath|combat|melee"
    r"|fight|an eye out|guard|formation|eye|action|of(?= it$| the fight$| trouble$)"
)
"""All that may follow `stay` or `hold` without giving anywhere to go."""
HOLDING_FIRE = phrase(rf"({HIS} )?fire")
WITH = phrase(r"with|w(?= \D)|use|wield")
AT = phrase(r"at|on|against|into|onto|for|->|to|toward|in(?! front| between)|over|versus")
SECOND_AIM = phrase(
    r"home|land|landing|to|toward|->|with|and|onto|into|forward|back|north|south|east|west|left|right|up|off|away"
    r"|closer|behind|beside|next|near|by|in|between|[a-z]{1,2}\d+"
)
"""What may follow a spell's target, as in `Leap Wat to the roof`."""
_PUTS = (
    r"(get|put|fling|bring|drag|pull|land|move|send|carry|drop|throw|hurl|take|set|place|lift|yank|slide|float|jump"
    r"|launch|toss|plonk|whisk)"
)
TO_MOVE = phrase(rf"(spell )?to {_PUTS}(?! (him|her|it|them|to) )")
"""What may stand between the name of a spell that moves its target, and that target."""
LANDING = phrase(
    r"([,.-] )?((and|to|so( that)?) )?(i (would )?(want|like) (him|her|it) to |(he|she|it) (can |should |will )?)?"
    rf"({_PUTS} (him|her|it|them)|land|end up|(?<=to )get)( (over|down|up|right|straight|across))*"
    r"(?= (to|toward|at|on|onto|in|into|by|beside|near|next|behind|away|closer|back|north|south|east|west|\d\S*) )"
    r"|(, )?(destination|dest)( :)?|(?<=to )reach"
)
"""What may stand between the target of a spell that moves it, and where it is to go."""
ENDS_AN_AIM = phrase(r"[,.;:]|and|then|to|toward|onto")
POSSESSIVE = phrase(rf"{HIS}|the|a|an|some|another|one|that|trusty|good old|own|spell")
PARTICLE = phrase(
    r"(up|off|down|out|dead|busy|occupied"
    r"|in the (back|face|head)|from behind|from (there|here|cover|range)|in (melee|combat)"
    rf"|where {PRONOUN} (stand|is|are)|on(to)? {HIS} (back|shoulder)|into {HIS} (arm|sack|bag|pack|pocket)"
    r"|both barrel|a (volley|burst)|a (taste|faceful) of .+|have it|for the fences|to the last( man| drop)?"
    r"|(back )?in \S+ grave|out of \S+ misery|to the sword"
    rf"|over the head|in one|with {HIS} \S+ (drawn|raised))$"
)
"""An ending that adds nothing, as in `finish him off`."""
THAT_ONE = phrase(r"((him|her|it|them|that|anything|anyone|the (treasure|token|loot|chest))( up)?)?")
MY_WEAPON = phrase(r"my (\S+ )?(?P<weapon>sword|greatsword|blade|axe|mace|hammer|spear|club|dagger|knife|bow|crossbow)")
ANY_WEAPON = phrase(
    r"(\S+ )?(sword|axe|blade|club|mace|hammer|spear|knife|dagger|fist|teeth|claw|gun|rifle|bow|crossbow|xbow|arrow"
    r"|bolt|weapon|greatsword|cudgel|musket|everything|fury|might|staff|steel|halberd|jaws|fang|shot|lance|sabre|saber"
    r"|bayonet|beam|cannon)"
)
BODY_PART = phrase(r"((left|right|free|whole) )?(hand|eye|finger|lip|voice|face|heart|brow|arm|leg|feet|boot|knuckle)")
AT_THE_READY = phrase(
    rf"(with )?({HIS} )?({ANY_WEAPON.pattern})"
    r" (raised|drawn|high|aloft|level|lower|swing|flash|gleam|fix|blazing|in hand|at the ready|held high)"
)
"""How a figure looks, as in `charges, sword raised`."""
READYING = phrase(
    rf"(raise|level|rack|pump|shoulder|heft|steady|settle|grip|lift|ready|fix|brandish|draw|unsheathe) (the|{HIS})"
)
"""What comes before a weapon that is about to be used."""
