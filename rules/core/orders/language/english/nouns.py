"""The words of a noun phrase: pronouns, determiners, ranks, nouns, and what may follow them."""

from rules.core.model.base import Syntax
from rules.core.orders.language.english.grammar import PRONOUN
from rules.core.orders.language.words import phrase

EVERYONE = phrase(
    r"everyone|everything|all|(the|my) (whole |entire )?(warband|squad|team|crew|army|party|gang)|all stations"
)
WHOLE_SIDE = phrase(
    rf"({EVERYONE.pattern})( (of )?(my |our |the )?(figures|units|hunters|models|guys|men|troop|us|you))?"
    r"|(my |the )?whole \S+|every (figure|unit|hunter|model|one)|(we|you) all"
    r"|my (guys|men|troop)"
)
EVERYONE_ELSE = phrase(
    r"(everyone|everything|anyone|all|nobody) else"
    r"|(all )?(of )?(the |my )?(rest|others|remainder)( of( the| my)? \S+)?"
    r"|(all|every) (the |my )?(other|remaining)( (figure|unit|hunter|model|guy|one|men)s?)?"
    r"|(the|my) (other|remaining) (figures|units|hunters|models|guys|men|people|\d+)"
    r"|(anyone|everyone|all) (not|i havent|i didnt) (list|mention|name|order)"
)
THEMSELVES = phrase(r"(him|her|it|my|them|your|our)(self|selves)|self")
THIRD_PERSON = phrase(
    r"(his|her|its|their) (head|throat|heart|face|skull|leg|feet|neck|wound|back|rib|gut|shoulder|heel)"
    r"|him|her|it|them|that( one)?"
    r"|this( one)?|he|she|they"
)
DETERMINER = phrase(
    r"the|that|this|those|these|of|good old|poor|said|young|old|sir|brave|little|(whichever|whatever)(?= \S)(?! is| 's)"
)
ANY_ONE = phrase(r"a|an|any|one of|some|either")
EVERY = phrase(r"all|each|every|both")
OWN = phrase(r"(my|our|his|her)( own)|my|our|own|friendly|allied|your")
THEIRS = phrase(r"(their|there|enemy|opposing|hostile|rival|opponent|foe|other (side|team|player))( 's| ')?(?= \S)")
WHOSEVER = phrase(r"his|her|its|(?!who|what|which)\S+ 's(?= \S)")
WHOEVER = phrase(r"who|whoever|whichever|anyone|someone")
SMALL_WORD = phrase(r"of|the|and|at|to|in|on|a|or|my|their|his|her")
OF_THE_ENEMY = phrase(r"of (the )?(enemy|opponent|other (player|side))|of theirs")
WEAKENED = phrase(r"(with|on|has|at)( only| the least| the lowest)( \d+)? (health|hp|wound|life)( left)?")
ORDINALS: tuple[Syntax, ...] = ("first", "second", "third", "fourth", "fifth", "sixth")
RANKS = {
    "nearest": phrase(r"(most|more) (near|close)|nearest|near|nearby|nearer|closer|close|adjacent|next"),
    "furthest": phrase(r"furthest|farthest|far(?! left| right)|further|distant"),
    "northwest": phrase(r"north ?west(ern)?|nw|(top|upper) left"),
    "northeast": phrase(r"north ?east(ern)?|ne|(top|upper) right"),
    "southwest": phrase(r"south ?west(ern)?|sw|(bottom|lower) left"),
    "southeast": phrase(r"south ?east(ern)?|se|(bottom|lower) right"),
    "west": phrase(r"(far )?left( hand| most)?|leftmost|west|western|westernmost"),
    "east": phrase(r"(far )?right( hand| most)?|rightmost|east|eastern|easternmost"),
    "north": phrase(r"north|northern|northernmost|top|topmost|upper"),
    "south": phrase(r"south|southern|southernmost|bottom|lower"),
    "middle": phrase(r"middle|central"),
    "weakest": phrase(r"weakest|most (wounded|hurt|injured|damaged)|lowest (health|hp)|dying"),
    "hurt": phrase(r"(has )?lost men|wounded|hurt|injured|damaged|bleeding"),
    "other": phrase(r"other|another|remaining"),
    "same": phrase(r"same"),
}
"""The adjectives that pick some things out of several. The first that fits is taken."""
FIGURE = phrase(
    r"one|girl|lady|woman|figures?|models?|guys?|man|men|units?|mini|lad|boy|fellow|dude|troop|person|people|bloke"
    r"|chap|thing"
)
ENEMY = phrase(
    r"enemy|foe|opponent|hostile|baddie|bad guy|target|attacker|threat|anyone|anything|whoever|whatever|someone"
    r"|something|whichever|who(?= is| 's)|bastard|villain|wretch|fiend|brute|scum|coward|fool|rival|tango"
)
COLLECTIVE = phrase(r"(infantry|inf|foot|cavalry|cav|horse|artillery)(?= ,$|$)")
"""Singular in form, but said of all that fit."""
FRIEND = phrase(r"friend|ally|comrade|teammate|buddy")
MONSTER = phrase(r"monster|creature|beast|critter")
CARRIER = phrase(r"carrier|bearer|holder")
TOKEN = phrase(r"token|marker|objective|obj|prize|goal")
WHO_IS = phrase(
    r"((who|that|which)( is| 's| are)?|is|'s|thats|whos|stand|sit|lie|lurk|skulk|cower|hide|right"
    r"|already|over(?= at| by| on| in| near))(?= \S)|over there|there"
)
IN_SIGHT = phrase(
    rf"{PRONOUN} (can|could) (see|hit|reach|get( to)?|shoot|target)|{PRONOUN} see"
    r"|in (sight|range|reach|view|line of sight)|visible|available|within (range|reach)|in the open"
)
ON_THE = phrase(r"(on|to|in|at|from) (the|my|our|his|her)|in|on|to|up|down")
SIDE_WORD = phrase(r"side|flank|corner|hand side|of the (board|table|map)|edge")
LADEN = phrase(
    r"(with|carry|hold|has|have|has get|get|take|grab|steal)( the| a| my| our| that)? (treasure|loot|chest|token|gold)"
)
"""Said of a figure that carries a token."""
FIGHTING_IT = phrase(
    rf"{PRONOUN}( is| 's| am| are)? (fight|engage( with)?|in (combat|melee|contact) with|touch|next to|face|lock with)"
    r"|(nearest|next|close|near) to (him|her|them|me|it)|in (base )?(contact|combat|melee)(?! with)|in front(?! of)"
    r"|at (his|her|my) feet|ahead"
)
"""Ways to say the one that is nearest the actor."""
CLOSE_TO = phrase(
    r"(nearest|near|next|close|adjacent)( to| of)?|by|beside|behind|in front of|in|inside|on( top of)?|atop"
    r"|at(?= (the )?\S*\d| the)(?! the _)|under|outside|fight|attack|engage( with)?|in (combat|melee|contact) with"
    r"|threaten|guard|menace|face|touch|chase|up"
)
"""What comes before a landmark, as in `the thug by the wall`."""
TERRAIN_NICKNAMES: dict[Syntax, tuple[Syntax, ...]] = {
    **dict.fromkeys(("building", "house", "hut"), ("house", "building", "ruin")),
    **dict.fromkeys(("tree", "forest", "wood", "copse"), ("wood", "woods")),
    **dict.fromkeys(("pond", "lake", "river", "stream"), ("water",)),
    **dict.fromkeys(("boulder", "stone"), ("rock",)),
    **dict.fromkeys(("box", "crate"), ("crates",)),
    **dict.fromkeys(("car", "truck", "vehicle", "wreckage"), ("wreck",)),
    **dict.fromkeys(("bush", "hedgerow"), ("hedge",)),
    **dict.fromkeys(("roof", "rooftop"), ("floor", "building")),
    "ruin": ("ruin", "house"),
}
