"""The small words that every game's orders share: fillers, links between clauses, and ways to point at things."""

from rules.core.model.base import Syntax
from rules.core.orders.language.words import phrase

SPELLINGS: dict[Syntax, Syntax] = {
    **{"ran": "run", "went": "go", "goes": "go", "fell": "fall", "held": "hold", "took": "take", "fled": "flee"},
    **{"hid": "hide", "threw": "throw", "drank": "drink", "stood": "stand", "crept": "creep", "got": "get"},
    **{"mv": "move", "atk": "attack", "att": "attack", "fwd": "forward", "fwds": "forward", "forwards": "forward"},
    **{"onward": "forward", "onwards": "forward", "backward": "back", "backwards": "back", "towards": "toward"},
    **{"twd": "toward", "twds": "toward", "dbl": "double", "nrst": "nearest", "closest": "nearest", "los": "sight"},
    **{"pls": "please", "plz": "please", "thx": "thanks", "ty": "thanks", "u": "you", "ur": "your", "em": "them"},
    **{"w/": "with", "b4": "before", "thru": "through", "vs": "versus", "v": "versus", "@": "at", "&": "and"},
    **{"gonna": "will", "wanna": "will", "gotta": "must", "cannot": "cant", "btwn": "between", "nxt": "next"},
    **{"centre": "middle", "center": "middle", "mid": "middle", "everybody": "everyone", "every1": "everyone"},
    **{"anybody": "anyone", "somebody": "someone", "teh": "the", "hte": "the", "da": "the", "adn": "and"},
    **{"thier": "their", "bk": "back", "im": "i", "ill": "i", "id": "i", "thn": "then", "rn": "now", "upon": "on"},
    **{"→": "->", "=>": "->", "-->": "->", ">": "->", "➡": "->", "—": "-", "–": "-", "--": "-", "…": ",", "...": ","},
    **{"(": ",", ")": ",", "[": ",", "]": ",", "!": ".", "?": ".", "：": ":", "”": '"', "“": '"', "''": '"', "×": "x"},
    **{
        "vs.": "versus",
        "rite": "right",
        "chg": "charge",
        "rld": "reload",
        "pickup": "pick",
        "nil": "nothing",
        "frm": "from",
        "emp": "empower",
        "chrg": "charge",
        "evry1": "everyone",
        "cn": "can",
        "ow": "overwatch",
    },
    **{"≤": "max", "max": "max", "maximum": "max", "centimetres": "cm", "centimeters": "cm", "fightin": "fight"},
    **{"'ll": "will", "'d": "would", "'re": "are", "'m": "am", "'ve": "have"},
    **{word: str(number) for number, word in enumerate(("two", "three", "four", "five", "six", "seven"), 2)},
    **{word: str(number) for number, word in enumerate(("eight", "nine", "ten", "eleven", "twelve"), 8)},
}
OFTEN_MISSPELT: tuple[Syntax, ...] = (
    *("shoot", "attack", "charge", "grab", "hold", "stay", "cover", "follow", "guard", "hide", "retreat", "advance"),
    *("climb", "heal", "fetch", "protect", "sprint", "double", "whatever", "whoever", "engage", "withdraw", "escort"),
    *("north", "south", "east", "west", "forward", "toward", "behind", "between", "nearest", "closest", "enemy"),
    *(
        "their",
        "otherwise",
        "himself",
        "herself",
        "myself",
        "everyone",
        "middle",
        "right",
        "left",
        "inches",
        "front",
        "then",
        "with",
        "back",
        "from",
    ),
)

PRONOUN = r"(he|she|it|they|i|we|you)"
HIS = r"(his|her|its|their|my|our|your)"
NUMBER = r"(\d+(\.\d+)?|\.\d+|one)"
_ACTION = r"(action|activation|move)"

FILLERS = phrase(
    rf"(with|for|as|on|use|spend) ({HIS}|the|a|an)( (first|second|last|other|remaining|spare|next|free|only)) {_ACTION}"
    r"( to(?! the| _))?|(?:^|(?<=[,.:;] ))(first|1st|second|2nd|last) action( :)?|action \d :"
    r"|(for )?(this|the) (turn|round|time|phase)|for (now|the moment|the time being|me|us)|right (now|away)|at once"
    r"|(in|during) the \S+ phase|i (guess|think|suppose|reckon|hope|said)|if (that 's|that is|its|it 's|thats) (ok|okay|fine|alright|allowed)"
    r"|if you (please|would|dont mind)|thank you|thanks( a lot)?|cheers|sorry for the (delay|wait)|(?:^|(?<=\. ))sorry|good (luck|morning|evening)"
    r"|as (well|usual|before|planned|always)|of course|go ahead and|kind of|sort of|by the way|after all|no matter what"
    r"|at all cost|once (more|again)|like (hell|mad|crazy)|first (of all|off|up)|to (start|begin)( with)?|in the meantime"
    r"|please|kindly|just|now|also|too(?! far| close)|again|ok|okay|alright|hi|hello|hey|yeah|yep|um+|uh+|er|hm+|oh|ah|lol"
    r"|haha|lmao|btw|tbh|imo|asap|anyway|meanwhile|maybe|perhaps|instead(?! of)|still(?= \S)(?! there| alive| stand| up)"
    r"|straight|together(?<!activate together)|quick|hard(?! cover)|gm|bot(?! decide| choose| pick)|veilpost|mate|folks|very|way(?= too)|pretty|ooh|ooo+h?|eek|ugh|argh|wow|eww+|oof"
    r"|(?<=\S )yet|headlong|so far|dead(?= ahead)|(fingers )?crossed|hi (all|everyone|there)|(that 's|that is|thats) (it|all)( from me)?"
    r"|without( to)? (move|moving)|there(?= (he|she|they|i) )|in which case|in that case|nothing else|"
    r"not sure (if|whether) (this|that|it) (is|'s) \S+( but)?|(would|is) it( be)? (ok|okay|alright|all right|fine|possible) (if|for|to)"
    r"|i (wonder|would be grateful) if|if it 's not too much trouble|when you get a (moment|chance)|, right(?= \.)|best speed"
    r"|how copy|acknowledge|(?<=\. )(over|out)(?= \.|$)|for effect|only(?= then| :)|as (he|she|it|they) go|for good|else(?<=nothing else)"
    r"|right(?= (up|at|into|next|behind|beside|in|on|onto|through|over|where|there|here) )(?<!the right)(?<!far right)"
    r"|over(?= (to|toward|by|next|near|behind|into|there|and)( |$))(?<!watch over)|all the way(?= (to|up|back|over) )"
    r"|(?:^|(?<=[,.:;] ))(well|so|(?<!, )right(?= ,| then| so)|yes(?= ,)|next(?! to| turn| round)|first(?= [,:]| i | we | the | my )|last(?= [,:]))"
    r"|first(?= [,.;]| then| and|$)|(?!(only|friendly|ally|rally|fly|slightly|automatically|early)( |$))[a-z]{3,}ly"
)
LABEL = phrase(
    r"((here (is|are|'s)|these are) )?((my|our|the) )?((turn|round) \d+ )?(order|plan|move|action|turn|round)( for)?"
    r"(( turn| round)? \d+)?|\S+ phase|phase \d|step \d|summary|tldr|note|ps|edit|(left|right|middle) (flank|side|wing)"
    r"|middle|activation( order)?|special( action)?|movement"
)
GROUPING = phrase(r"group( activation| activate| move)?|as a group|in a group")
NEXT_TURN = phrase(r"((on|in|for) )?(the )?(next|following) (turn|round)")
INTRODUCTION = phrase(r"(i am|i(?= _)|as|this is|play|it 's)( play)? (?P<who>.+)|(?P<speaker>.+) (here|speaking)")
CORRECTION = phrase(
    r"((wait|no|nah|hang on|hold on) )*(make (that|it)|scratch that|never ?mind|nvm|change of plan|on second thought|correction"
    r"|forget that|wait no|no wait|cancel that|sorry|i mean|(hang|hold) on no)"
)
QUESTION = phrase(r"(does|is|are|how|what|why|where|which|who|did|was|do (i|we|you)|am i)(?= \S)")
TOO = phrase(r"too|as well|also")

JOINTS = {
    "else": phrase(
        r"(or )?(else|otherwise)|failing that|or(?= if)|if not(?= ,| then| \S)(?! so| possible| in | within | [.;]| , else)"
        r"|if (that 's |that is |it is |its )?not possible"
    ),
    "unless": phrase(r"unless|except if|until(?! the| \S*\d| _)"),
    "if": phrase(
        r"(only )?(if|when|whenever|once|provided( that)?|providing|assuming|as long as|so long as|as soon as)"
    ),
    "then": phrase(
        r"then|after (that|which|this)|afterward|afterwards|followed by|so(?! that)(?!( \S+){1,4} "
        r"(can|cant|could|wont|dont|doesnt|is(?! go)|are(?! go)|isnt|has)( |$))(?! (as|nobody|no))"
    ),
    "why": phrase(
        r"so( that)?|because|cause|cos|coz|cuz|bc|since|in case|hoping|in the hope|as(?= (he|she|it|they|i|we) (can|is|are|has|have|'s|cant))"
        r"|ready (to|for)|saving|save(?= the)|rather than|instead of|even (if|though)|though|although|hope|while(?= (he|she|it|they) (can|is))"
    ),
    "after": phrase(r"after|(but )?not before"),
    "before": phrase(r"before"),
    "or": phrase(r"or"),
    "and": phrase(r"and|as(?= (he|she|they|i) )|while|whilst|plus|but"),
}
EVERYONE = phrase(r"everyone|all|the (whole |entire )?(warband|squad|team|crew|army|party|gang)|all stations")
EVERYONE_ELSE = phrase(
    r"(everyone|everything|anyone|all) else|(all )?(of )?(the |my )?(rest|others|remainder)( of( the| my)? \S+)?"
    r"|(all|every) (the |my )?(other|remaining)( (figure|unit|hunter|model|guy|one|men)s?)?"
    r"|(the|my) (other|remaining) (figures|units|hunters|models|guys|men)"
)
EXCEPT = phrase(r"except( for)?|apart from|other than|but( not)?|besides|bar")
AND = phrase(r"(, )?(and|plus|\+|n|or)|,|/")

OPENERS = phrase(
    r"(i|we)( would| will| am| are)?( go to)? (want|like|need|prefer|have|get|order|tell|command|ask|use|let)( for)?"
    r"|(can|could|would|will) (you|we|i)( have| get| make| let| tell)?|let 's( have| get)?|lets( have| get)?|let us"
    r"|(can|could|would|will|may|might)(?= \S)|may i have|have|let|get|make|tell|order|command|use|send|want|need|(as )?for|with|as to|time for|activate|start with|as(?= .* i )"
)
LEFT_TO_THE_BOT = phrase(
    r"(let )?(you|the)( can| may)? (decide|choose|play|do|handle|run|sort out|take care of)( for)?|auto"
)
AUXILIARIES = phrase(
    r"will|shall|should|must|can|could|would|may|might|is|are|am|'s|be|all|both|each|to(?= \S)|then|do(?= \S)(?! not)"
    r"|go to(?= \S)|go and|go(?= (grab|get|fetch|take|attack|hit|pick|help|stand|hide|loot|kill|scan|search|heal)( |$))"
    r"|(want|need|has|have|like|try|attempt|decide|be able|mean|proceed|plan|ought|get|start|begin|continue|about|free|time|must|should|can) to"
    r"|have a go at|try( and)?|attempt|start|begin|keep(?= (move|run|head|walk|climb|go|follow|cast|carry) )|better|you|let 's|lets"
)
NOT = phrase(
    r"dont|doesnt|wont|shouldnt|mustnt|(do|does) not|not( to)?|never|without|no(?= (shoot|move|attack|cast))|isnt"
)
STATEMENT = phrase(r"is|are|am|'s|was|were|has|have|seem|look|feel|know|see|spot|notice|hate|isnt|arent|cant|think")
THEMSELVES = phrase(r"(him|her|it|my|them|your|our)(self|selves)|self")
THIRD_PERSON = phrase(
    r"(his|her|its|their) (head|throat|heart|face|skull|leg|feet|neck|wound|back|rib|gut)|him|her|it|them|that( one)?"
    r"|this( one)?|he|she|they"
)

DETERMINER = phrase(
    r"the|that|this|those|these|of|good old|poor|said|young|old|sir|brave|little|(whichever|whatever)(?= \S)(?! is| 's)"
)
ANY_ONE = phrase(r"a|an|any|one of|some|either")
EVERY = phrase(r"all|each|every|both")
OWN = phrase(r"(my|our|his|her)( own)|my|our|own|friendly|allied|your")
THEIRS = phrase(r"(their|there|enemy|opposing|hostile|rival|opponent|foe|other (side|team|player))( 's| ')?(?= \S)")
WHOSEVER = phrase(r"his|her|its|\S+ 's(?= \S)")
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
FIGURE = phrase(
    r"one|girl|lady|woman|figures?|models?|guys?|man|men|units?|mini|lad|boy|fellow|dude|troop|person|people|bloke|chap|thing"
)
ENEMY = phrase(
    r"enemy|foe|opponent|hostile|baddie|bad guy|target|attacker|threat|anyone|anything|whoever|whatever|someone"
    r"|something|whichever|who(?= is| 's)|bastard|villain|wretch|fiend|brute|scum|coward|fool"
)
FRIEND = phrase(r"friend|ally|comrade|teammate|buddy")
MONSTER = phrase(r"monster|creature|beast|critter")
CARRIER = phrase(r"carrier|bearer|holder")
TOKEN = phrase(r"token|marker|objective|obj|prize|goal")
WHO_IS = phrase(
    r"((who|that|which)( is| 's| are)?|is|'s|thats|whos|stand|sit|lie|lurk|skulk|cower|hide|right)(?= \S)|over there|there"
)
IN_SIGHT = phrase(
    rf"{PRONOUN} (can|could) (see|hit|reach|get( to)?|shoot|target)|{PRONOUN} see|in (sight|range|reach|view|line of sight)"
    r"|visible|available|within (range|reach)|in the open"
)
ON_THE = phrase(r"(on|to|in|at|from) (the|my|our|his|her)|in|on|to|up|down")
SIDE_WORD = phrase(r"side|flank|corner|hand side|of the (board|table|map)|edge")
LADEN = phrase(
    r"(with|carry|hold|has|have|has get|get|take|grab|steal)( the| a| my| our| that)? (treasure|loot|chest|token|gold)"
)
FIGHTING_IT = phrase(
    rf"{PRONOUN}( is| 's| am| are)? (fight|engage( with)?|in (combat|melee|contact) with|touch|next to|face|lock with)"
    r"|(nearest|next|close|near) to (him|her|them|me|it)|in (base )?(contact|combat|melee)(?! with)|in front(?! of)|at (his|her|my) feet|ahead"
)
CLOSE_TO = phrase(
    r"(nearest|near|next|close|adjacent)( to| of)?|by|beside|behind|in front of|in|inside|on( top of)?|atop|at(?= (the )?\S*\d| the)(?! the _)|under|outside"
    r"|fight|attack|engage( with)?|in (combat|melee|contact) with|threaten|guard|menace|face|touch|chase|up"
)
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

LENGTH = phrase(
    rf"(by |of |for |like |about  |around |roughly |up to |another |a full |the full |(his|her|their|my) full )*"
    rf"(?P<number>{NUMBER}|an(?= inch)|a couple( of)?|a few)"
    r"""( ?(?P<unit>"|inches|inch|ins|in(?! \S)|in(?= (north|south|east|west|forward|back|left|right|up|down|to|toward|[nsew]{1,2})( |$))|cm|square|space))?"""
)
A_LITTLE = phrase(r"a (little |tiny )?(bit|little|touch|tad|step)|slightly")
HALF = phrase(rf"half( an?| {HIS})?( (move|speed|distance))?")
WHOLE_WAY = phrase(
    rf"as (far|close|near|much) as (possible|{PRONOUN} can( get| go)?)|(at )?((a|the|{HIS}) )?(full|max|maximum|whole)"
    r"( (move|movement|distance))?|once|further|along|across( the (board|table|map|field|street|square))?|out|over"
)
TWICE = phrase(
    rf"twice|x ?2|2 ?x|2 time|(with|use|for) (both|2)( of)?( {HIS})? (action|move)|(both|2) (action|move)|at the double"
    rf"|(at )?(full|top|max) (speed|pelt|tilt)|flat out|as (fast|quick) as (possible|{PRONOUN} can)|fast|all the way|double move"
)
HEADING = phrase(
    r"((to|toward|on|at|up|down|in (the )?direction of) (the|his|her|my|their) |to |due |toward )?"
    r"(?P<way>(north|south) ?(east|west)|north|south|east|west|[ns][ew]|[nsew]|left|right|forward|ahead|back|up|down)"
    r"(ward|wards)?( (side|flank|the (board|table|map|field)|field))?(?! of | edge| (board|table) edge)"
)
EDGE = phrase(
    rf"((?P<off>off|out)( of)? )?((to|toward|for|by|at|via|on|from|over|through) )?(the )?"
    rf"((?P<whose>{HIS}( own)?|own|home|enemy( 's)?|opponent 's|far|opposite|nearest|north|south|east|west|left|right|top|bottom)(ern)? )?"
    r"((board|table|map) )?(edge|side of the (board|table|map)|(?<=our )side|(?<=their )side|deployment( zone)?|lines)"
)
OFF_BOARD = phrase(
    r"(off|out)(( of)?( the)? (board|table|map|field|battlefield))?(?! of)|the (board|table|map|field)|to safety|((for|to|toward) )?home"
)
INTO_COVER = phrase(
    r"((in|into|to|for|toward|behind|under) )?((the|some|any) )?((nearest|best|good|hard|better) )?(cover|shelter)"
)
OUT_OF_SIGHT = phrase(
    r"(somewhere )?out of (the |enemy |their |(?P<whose>his|her|its|.+(?= 's))( 's)? )?(line of )?(sight|view|fire)|into hide|somewhere (safe|hidden)"
    r"|(somewhere( that| where)?|where) (?P<who>.+?) (cant|can not|can|wont) (see|shoot|get)( \S+){1,5}"
)
INTO_RANGE = phrase(r"(in|into|to|within) (\S+ )?(range|sight|line of sight|view)( of| on| to)?")
RELATIONS = {
    "between": phrase(r"(in )?between"),
    "in front of": phrase(r"(to )?(in )?(the )?front of|ahead of|infront of"),
    "behind": phrase(r"(to |in )?behind|(round|around|to|at) the (back|far side|rear) of|back of"),
    "beside": phrase(
        r"(to|at|by)(?= (my|his|her|\S+ 's) side)|(up |to )?(next to|(at|to) the side of|beside|alongside|against|adjacent to|by|near( to)?|close to|with)"
    ),
    "on": phrase(r"(up )?(on top of|(on |up )?to the (top|roof) of|onto|on to|on|atop)|up(?! to| toward)"),
    "away from": phrase(r"away( from)?|far from|from|out of (reach|range) of|clear of|out of"),
    "toward": phrase(
        r"(up |on )?(toward|(in )?(the )?direction (of|to)|after|(closer|nearer|more near|more close) to)"
    ),
    "via": phrase(r"via|through|by way of|past|around|round"),
    "to": phrase(r"(up |down |on )?(to|into|in to|inside( of)?|in|at|for|until|->|2(?= (the|_|\D+\d+)( |$)))"),
}
SIDE_OF = phrase(r"((to|on) )?(the )?(?P<way>left|right|north|south|east|west)( side)? of")
WITHIN = phrase(r"(to )?within|to(?= \d+ (\S+ )?of )")
MIDDLE = phrase(r"(the )?middle( of the (board|table|map|field|battlefield))?")
TOP_OF = phrase(r"(the )?(top|roof|upper floor|first floor|floor) of")
TO_THE_TOP = phrase(r"(up )?(to |on )?(the )?(very )?top|upstairs|higher")
STOREY = phrase(r"(level|lvl|floor|height) \d+(\.\d+)?|ground")
WITH_THE_TOKEN = phrase(r"(with|carry) (it|(the|his|her|my|that) (treasure|loot|chest|token|gold|prize))")

IN_PLACE = phrase(
    rf"as|from me|pat|move|put|still|tight|firm|fast|steady|there|here|back|around|about|ready|alert|it|one|out|up|on|{HIS}|the|a|for|is|are|am"
    rf"|'s|{PRONOUN}|where|in|at|position|place|ground|line|turn|go|activation|post|spot|time|and|watch|cover|stand|fort"
    r"|lock|head down|down|low|quiet|safe|order|reserve|station|breath|combat|melee|fight|an eye out|guard|formation|eye"
)
HOLDING_FIRE = phrase(rf"({HIS} )?fire")
WITH = phrase(r"with|w(?= \D)|use|wield")
AT = phrase(r"at|on|against|into|onto|for|->|to|toward|in(?! front| between)|over|versus")
SECOND_AIM = phrase(
    r"home|land|landing|to|toward|->|with|and|onto|into|forward|back|north|south|east|west|left|right|up|off|away|closer"
)
POSSESSIVE = phrase(rf"{HIS}|the|a|an|some|another|one|that|trusty|good old|own|spell")
PARTICLE = phrase(
    r"(up|off|down|out|dead|in the (back|face|head)|from behind|from (there|here|cover|range)|in (melee|combat))$"
)
ANY_WEAPON = phrase(
    r"(\S+ )?(sword|axe|blade|club|mace|hammer|spear|knife|dagger|fist|teeth|claw|gun|rifle|bow|crossbow|xbow|arrow|bolt"
    r"|weapon|greatsword|cudgel|musket|everything|fury|might|staff|steel|halberd|jaws|fang|shot|lance|sabre|saber|bayonet|beam|cannon)"
)
PURPOSE = phrase(
    r"to (block|keep|stop|make|give|draw|distract|slow|lure|bait|buy|see|be|stay|avoid|deny|prevent|threaten|cut|pin|hold"
    r"|set|line|get(?! the| it| _)|screen|shield|protect|cover(?= \S)(?! from)|guard|support|help|soften|finish|try|break|save|have|hide)"
    r"|for (a (better|clear|good) \S+|safety|protection|support|good measure|luck)|in order to|out of (spite|harm)"
)

_IS = r"(is|'s|are|am|get|be|end up|become)"
_STILL = r"( still)?"
POSSIBLE = phrase(
    rf"the (roll|dice|ap) allow|((that|it|its|thats) )?({_IS} )?(still )?(sight|can|possible|able|allowed|legal|needed|necessary|poss|need be|in (range|reach|sight)|visible|loaded|clear)"
    rf"|(?P<who>.+? )?(still )?(can|could|{_IS} (able|allowed)( to)?)( do (it|so|that)( in that order)?)?"
    rf"|(?P<one>.+? )(need( to)?|(has|have) to|get there|arrive|make it|{_IS}{_STILL} (close|near) enough)"
    rf"|(.+? )?(has|have|get|there {_IS}|theres){_STILL} (an? |the |any |enough )?(clear |clean |good |spare )?"
    r"(shot|sight|line of (sight|fire)|line|range|chance|target|action|move|movement|time|room|ap|dice|die|anything)( left( over)?| to spare)?( (on|to|at) .+)?"
    rf"|.+ {_IS}{_STILL} (in (range|sight|view|line of sight|reach)|within (range|reach)|visible|reachable|a (legal|valid) target)"
    r"|.+ (can|could) (see|reach|get to|hit|shoot|get|make|target|cast)( (him|her|it|them|there|anyone|anything|someone|one|a shot|that far))?"
    r"|.+ see (him|her|it|them|anyone|anything|someone)"
)
TESTS = {
    "sees": phrase(r"(?P<who>.+?) (can |could )?see (?P<other>.+)"),
    "reaches": phrase(r"(?P<who>.+?) (can |could )?(reach|get to|charge) (?P<other>.+)"),
    "within": phrase(
        rf"(?P<who>.+?) ({_IS} |come |move )?(still )?(within|closer than|less than) (?P<number>{NUMBER})"
        r"""( ?(?P<unit>"|inch|inches|in|cm))?( away)?( (of|from) (?P<other>.+))?"""
    ),
    "fighting": phrase(
        rf"(?P<who>.+?) ({_IS} )?(still )?(fight|engage|(in|lock in|stuck in) (combat|melee|a fight|contact))"
    ),
    "below": phrase(
        rf"(?P<who>.+?)( 's)? ((health|hp) )?(({_IS}|has|have|drop|fall) )?(below|under|less than) (?P<number>{NUMBER})( (health|hp))?"
    ),
    "hurt": phrase(rf"(?P<who>.+?) ({_IS} )?(still )?(hurt|wounded|injured|damaged)"),
    "standing": phrase(
        rf"(?P<who>.+?) (({_IS} )?(still )?(stand|alive|there|up|free|available|around|on the board)|survive|live)"
    ),
    "fallen": phrase(rf"(?P<who>.+?) (({_IS} )?(already )?(dead|down|gone|kill|take|taken|out)|die|drop|fall|go down)"),
    "kills": phrase(r".+? (kill|drop|finish) (?P<who>.+?)( off)?"),
    "carrying": phrase(rf"(?P<who>.+?) (({_IS} )?carry( .+)?|(has|have|get) (it|(the|a) (treasure|loot|token)))"),
}
NEGATION = phrase(r"not|no(?! one)|isnt|arent|cant|couldnt|doesnt|dont|hasnt|wont")
WITHOUT_NOT: dict[Syntax, Syntax] = {"isnt": "is", "arent": "are", "cant": "can", "couldnt": "can", "hasnt": "has"}
IMPOSSIBLE = phrase(
    rf"(.+ )?({_IS} )?(out of (range|sight|reach)|too far( away)?|blocked|impossible|hidden)|(that|it) (doesnt|wont) work"
    rf"|(there {_IS} |theres )?(nobody|no one|nothing|none)( {_IS})?( (in (range|sight|view|reach)|visible|to (shoot|hit)))?"
    rf"|{PRONOUN} (arent|isnt|hasnt|is not|are not)"
    r"|no( (shot|sight|line of sight|target|range))?|(.+ )?(fall |is )?short"
)
