"""Words for where to go and how far."""

from rules.core.orders.language.english.grammar import HIS, NUMBER, PRONOUN
from rules.core.orders.language.words import phrase

LENGTH = phrase(
    r"(by |of |for |like |about |around |roughly |up to |another |no (more|further|farther) than |"
    r"only |at most |a full |the full |(his|her|their|my) full )*"
    rf"(?P<number>{NUMBER}|an(?= inch)|a couple( of)?|a few)"
    r"""( ?(?P<unit>"|inches|inch|ins|in(?! \S)"""
    r"|in(?= (north|south|east|west|forward|back|left|right|up|down|to|toward|[nsew]{1,2})( |$))|cm|square|space))?"
)
A_LITTLE = phrase(r"a (little |tiny )?(bit|little|touch|tad|step)|slightly")
HALF = phrase(rf"half( an?| {HIS})?( (move|speed|distance))?")
WHOLE_WAY = phrase(
    rf"as (far|close|near|much) as (possible|{PRONOUN} can( get| go)?)|(at )?((a|the|{HIS}) )?(full|max|maximum|whole)"
    r"( (move|movement|distance))?|once|further|along|across( the (board|table|map|field|street|square))?|out|over"
    r"|(in|with) (one|a single|a) (move|action)"
)
TWICE = phrase(
    rf"twice|x ?2|2 ?x|2 time|(with|use|for) (both|2)( of)?( {HIS})? (action|move)|(both|2) (action|move)"
    rf"|at the double|(at )?(full|top|max) (speed|pelt|tilt)|flat out|as (fast|quick) as (possible|{PRONOUN} can)|fast"
    rf"|as fast as {HIS} (\S+ )?leg (will|can) (carry|take|go)( him| her| them| me)?|at (a|the) (gallop|sprint)"
    r"|at a run|all the way|double move"
)
HEADING = phrase(
    r"((to|toward|on|at|up|down|in (the )?direction of) (the|his|her|my|their) |to |due |toward )?"
    r"(?P<way>(north|south) ?(east|west)|north|south|east|west|[ns][ew]|[nsew]|left|right|forward|ahead|back|up|down"
    r"|(?<=to the )(front|rear))"
    r"(ward|wards)?( (side|flank|the (board|table|map|field)|field))?(?! of | edge| (board|table) edge)"
)
EDGE = phrase(
    r"((?P<off>off|out)( of)? )?((to|toward|for|by|at|via|on|from|over|through) )?(the )?"
    rf"((?P<whose>{HIS}( own)?|own|home|enemy( 's)?|opponent 's|far|opposite|nearest|north|south|east|west|left|right"
    r"|top|bottom)(ern)? )?((board|table|map) )?"
    r"((edge|(side|end) of the (board|table|map)|(?<=our )side|(?<=their )side|deployment( zone)?|lines)( of the \S+)?"
    r"|(?:(?<=top )|(?<=bottom ))of the (board|table|map))"
)
OFF_BOARD = phrase(
    r"(off|out)(( of)?( the)? (board|table|map|field|battlefield))?(?! of)|the (board|table|map|field)|to safety"
    r"|((for|to|toward) )?home"
)
INTO_COVER = phrase(
    r"((in|into|to|for|toward|behind|under) )?((the|some|any) )?((nearest|best|good|hard|better) )?(cover|shelter)"
)
OUT_OF_SIGHT = phrase(
    r"(somewhere )?out of (the |enemy |their |(?P<whose>his|her|its|.+(?= 's))( 's)? )?(line of )?(sight|view|fire)"
    r"|into hide|somewhere (safe|hidden)"
    r"|(somewhere( that| where)?|where) (?P<who>.+?) (cant|can not|can|wont) (see|shoot|get)( \S+){1,5}"
)
INTO_RANGE = phrase(r"(in|into|to|within) (\S+ )?(range|sight|line of sight|view)( of| on| to)?")
RELATIONS = {
    "between": phrase(r"(halfway |midway )?(in )?between"),
    "in front of": phrase(r"(to )?(in )?(the )?front of|ahead of|infront of|in the (way|path) of"),
    "behind": phrase(r"(to |in )?behind|(round|around|to|at) the (back|far side|rear) of|back of"),
    "beside": phrase(
        r"(to|at|by)(?= (my|his|her|\S+ 's) side)"
        r"|(up |to )?(next to|(at|to) the side of|beside|alongside|against|adjacent to|by|near( to)?|close to|with)"
    ),
    "on": phrase(r"(up )?(on top of|(on |up )?to the (top|roof) of|onto|on to|on|atop)|up(?! to| toward)"),
    "away from": phrase(r"away( from)?|far from|from|out of (reach|range) of|clear of|out of"),
    "toward": phrase(
        r"(up |on )?(toward|(in )?(the )?direction (of|to)|after|(closer|nearer|more near|more close) to)"
    ),
    "via": phrase(r"via|through|by way of|past|around|round"),
    "to": phrase(
        r"(up |down |on )?(to|into|in to|inside( of)?|in|at|for|until( \S+ (reach|get to))?|->"
        r"|2(?= (the|_|\D+\d+)( |$)))"
    ),
}
"""By the place grammar's word for each. The first that fits is taken."""
SIDE_OF = phrase(r"((to|on) )?(the )?(?P<way>left|right|north|south|east|west)( side)? of")
WITHIN = phrase(r"(to )?within|to(?= \d+ (\S+ )?of )")
MIDDLE = phrase(r"(the )?middle( of the (board|table|map|field|battlefield))?")
TOP_OF = phrase(r"(the )?(top|roof|upper floor|first floor|floor) of")
TO_THE_TOP = phrase(r"(up )?(to |on )?(the )?(very )?top|upstairs|higher")
STOREY = phrase(r"(level|lvl|floor|height) \d+(\.\d+)?|ground")
SCENERY = phrase(
    r"(across|through|down|along|over|up|among|amid) the (\S+ )?(snow|mud|ice|street|alley|lane|road|cobble|ground"
    r"|open|gap|grass|dark|darkness|smoke|mist|lot|tarmac|asphalt|drift|courtyard|yard|debris|slush|path|rain|shadow)"
    r"|from the (side|flank|rear|shadow)|(round|around) the (side|flank)"
    r"|(through|across|over) the (rubble|ruin)(?= to | toward )"
)
"""Ground that is in the story, and not on the board."""
FROM_A_SIDE = phrase(r"(from|on) the (left|right|north|south|east|west|side|flank|rear)( flank)?")
THE_TOKEN = phrase(r"it|(the|his|her|my|that) (treasure|loot|chest|token|gold|prize)")
WITH_THE_TOKEN = phrase(rf"(with|carry) ({THE_TOKEN.pattern})")
