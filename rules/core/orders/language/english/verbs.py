"""The verbs that every game understands, by what they mean. Each is in its dictionary form."""

from enum import Enum, auto

from rules.core.model.base import Syntax


class Sense(Enum):
    MOVE = auto()
    HEAD = auto()
    """To make for a place, however many moves it takes."""
    RUN = auto()
    DOUBLE = auto()
    ADVANCE = auto()
    APPROACH = auto()
    RETREAT = auto()
    FLEE = auto()
    CLIMB = auto()
    DESCEND = auto()
    COVER = auto()
    HIDE = auto()
    LEAVE = auto()
    CARRY = auto()
    CHARGE = auto()
    ATTACK = auto()
    """To shoot if it can, and else to charge."""
    SHOOT = auto()
    CAST = auto()
    ZAP = auto()
    HEAL = auto()
    FETCH = auto()
    GUARD = auto()
    HELP = auto()
    STAY = auto()
    GROUP = auto()
    AUTO = auto()
    SAME = auto()
    GESTURE = auto()
    """Colour, such as raising a staff, which orders nothing."""
    OWN = auto()
    """A verb of the game's own, which says just what it means."""


MOVING = frozenset(sense for sense in Sense if sense.value <= Sense.CARRY.value)
FIGHTING = frozenset({Sense.CHARGE, Sense.ATTACK, Sense.SHOOT, Sense.ZAP})
FOCUSING: tuple[Syntax, ...] = ("target", "focus")
"""Said to nobody, these name the target of the attacks that follow."""

_HIS = r"( (his|her|its|their|my|our|your))"
_A = r"( (a|an|the|some|another|one|his|her|its|their|my|our|your))?"
_MISSILE = r"(arrow|bolt|shot|quarrel|shaft|round|volley|bullet|burst|salvo|potshot|shell|barrel|ball|slug)"
_GAIT = (
    r"move|go|walk|step|shift|sidestep|slide|sneak|creep|crawl|slip|edge|shuffle|stroll|stride|wander|jog|come|travel"
    r"|relocate|reposition|position|steal|slink|tiptoe|scoot|limp|hobble|trot|lumber|pad|prowl|drift|saunter|amble"
    r"|ride|wheel|swing (round|around|wide|out)|circle|flank|hop|skirt|wade|trudge|inch|cut across|cross|enter|return"
    r"|regroup|drive|roll(?= (forward|up|to|toward|back|into|on))|shamble|stagger|jump(?= in| to| over| behind)"
    r"|go (round|around)|tuck|melt|shrink|scramble|scuttle|slither|stumble|lope|clamber over|line up(?= behind| by)"
    r"|come (run|pound|lumber|sprint|barrel|stagger)|be (send|sent)"
)
SENSES: dict[Sense, Syntax] = {
    Sense.MOVE: (
        rf"{_GAIT}|send|bring|put|place|plant|park|get(?! (the|that|a|it|\S*\d|treasure|loot)( |$))"
        rf"|(make|take|do){_A}( single| normal| full)? (move|step)|(make|pick|work|find){_HIS} way"
        r"|take( up)?( a)? position|form up|meet( up)?( with)?"
        r"|take( over)?(?= (his|her|their|\S+ 's) (place|spot|position)( |$))"
    ),
    Sense.HEAD: r"head|make(?= for| toward)|set (off|out)|beeline|make a beeline|proceed|reach",
    Sense.RUN: (
        r"run|sprint|dash|hurry|race|scurry|scamper|hustle|gallop|leg it|book it|bound|hasten"
        r"|thunder|barrel|hurtle|speed|march|zoom|peg it"
        r"|(dart|bolt)(?= (to|toward|for|forward|off|behind|into|across|north|south|east|west|left|right|back|up|out))"
        r"|make a (run|dash|break)|take off(?= toward| for| after)"
    ),
    Sense.DOUBLE: (
        rf"double( time| move| march)?|(make|take|do){_A} (double move|2 move)|2 x move|2 move|full move"
        rf"|(use|spend) (both|all|2)( of)?{_HIS}? (action|move)( to| on)?( move| run| go| get| head)?"
    ),
    Sense.ADVANCE: (
        r"advance|(push|press|forge|surge)(?= (up|forward|ahead|toward|to|into|north|south|east|west|left|right|\d))"
        r"|(press|carry) on|push on(?! the| _| their| [a-z]+$)|keep (go|move|advance)|continue|move out(?! of)"
    ),
    Sense.APPROACH: (
        r"approach|block|close (in|up|the (gap|distance))( on| with| to)?|close(?= on|$)|chase( after| down)?|pursue"
        r"|hunt( down)?|(run|head|move) after|stalk|(move in|advance( in)?|march) on(?! to| top)"
        r"|(get|move|edge|creep|go) (closer|nearer)"
    ),
    Sense.RETREAT: (
        r"(fall|pull|drop|draw|step|hang) back|fallback|retreat|withdraw|retire|back (up|off)|give ground|backpedal"
        r"|reverse"
    ),
    Sense.FLEE: (
        r"flee|(run|back|get|keep|stay|move|pull|break|step|walk|edge|slip) away|scarper|pull out|break off|disengage"
        rf"|get( the hell)? out( of (there|here|dodge|danger|range|reach|combat|melee))?(?! of)|keep{_HIS} distance"
        r"|avoid|gtfo|kite"
    ),
    Sense.CLIMB: r"climb|scale|clamber|scramble(?= up| onto| on)|ascend|mount|shin",
    Sense.DESCEND: r"(climb|get|come|clamber|scramble) (back )?down|descend",
    Sense.COVER: (
        r"(take|find|seek|get|grab|hug|use)( some| the| better| hard)? (cover|shelter)"
        r"|cover versus|cover(?= from| against| behind|$)|shelter|duck( down)?|dive"
        r"|crouch( down)?|hunker( down)?|tuck( in)?"
        r"|go to ground|hit the dirt"
        r"|(throw|hurl|fling) (him|her|it|my|them)(self|selves)(?= into cover| behind)"
    ),
    Sense.HIDE: (
        r"hide|lurk|cower|skulk|(lie|lay) low|break( line of)? sight( to| with)?"
        r"|(keep|stay) (hide|hidden|out of sight)"
    ),
    Sense.LEAVE: (
        r"leave|exit|escape|evacuate|make off|run off(?! to| toward)|get off(?= the (board|table|map)|$)|bug out"
    ),
    Sense.CARRY: r"(carry|haul|drag|lug)(?! .*up$)",
    Sense.CHARGE: (
        r"charge( in| into| down)?|rush|engage|assault|storm|tackle|bayonet|maul|bite|savage|pounce|lunge|melee|brawl"
        r"|stab|slash|smash|bash|punch|whack|thump|clobber|hack|club|chop|batter|pummel|skewer|cleave|wallop|smack"
        r"|deck|gang up|(double|team) up on"
        r"|(double|team|gang) up with .+ on|pile (in|into|on|onto)|wade (in|into)|lay into|set (upon|about)"
        r"|fall (upon|on)|swarm|mob|dogpile|beat( up)?|cut down|cut(?= .+ down( |$))|ride down|get stuck (in|into)"
        r"|jump(?= him| her| them| the| _)|run (at|down|through)|have at|jump on|take on|close with|intercept"
        rf"|tie (up|down)|slam into|(swing|take a swing)({_HIS} \S+)?(?= at| for|$)"
        r"|(throw|hurl|fling) (him|her|it|my|them)(self|selves)"
        r"(?! (into cover|behind|flat|down))"
        r"|((move|go|get|run|step|walk|advance) )?(in|into|to) (base )?"
        r"(combat|melee|contact|base to base|b2b|hand to hand)( with| against)?|(make|do)( a)? charge|pile in on"
        r"|(bear|sweep|thunder|crash|swoop) down on|tarpit"
        r"|(go|move|get) in (on|against|at)|base|bonk|clout|thwack|clock|shank"
        r"|(drive|sink|bury|plunge|thrust|ram) (his|her|my) \S+ home|in (on|against)(?= \S)"
        r"|trade blow( with)?|go (toe to toe|head to head)( with)?"
        r"|go in with the bayonet|(lead|press)( (a|the|his|her|my))? (charge|attack)"
        r"|keep(?= .+ (busy|occupied)( |$))|spring(?= at| on)|leap(?= at)|run \S+ through"
    ),
    Sense.ATTACK: (
        r"attack|hit( back)?|fight( back| on)?|strike( down| back)?|kill|finish( off)?|slay|take (out|down)"
        r"|take(?= .+ (down|out)$)|go (after|at)|target|destroy|deal with|smite|versus|murder"
        r"|(keep|continue|carry on)( the| to)? (fight|attack|hit|swing|engage)|focus( fire)?"
        rf"|(make|take|do|launch){_A}( melee| \S+)? attack|bring down|put down(?= the| that)|hammer|pound|wreck"
        r"|drop(?= (the|that|their|those|nearest|_) ?)|delete|waste|eliminate|dispatch|neutralise|neutralize"
        r"|slaughter|butcher|obliterate|annihilate|execute"
        r"|lets?(?= .+ have it$)|go (to town|ham) on|put(?= .+ (in \S+ grave|out of \S+ misery|to the sword)$)"
        rf"|(has|have) a (go|crack|pop) at|keep at|bring{_HIS} \S+ down on"
    ),
    Sense.SHOOT: (
        rf"(shoot|fire|loose|launch|pour|send|put|take|line up|squeeze off|get|snap){_A}( \S+)? {_MISSILE}( off)?"
        r"( into| in| through)?|shoot( back)?|fire( away| back| upon)?|snipe"
        r"|(open|return|keep|concentrate|give) fire|loose"
        r"|lets? (fly|loose|rip)|pick off|volley|pepper|plink|shell|bombard|barrage|strafe|plug|riddle"
        r"|give(?= .+ (both barrel|a (volley|burst|taste of|faceful of))( |$))|roundshot|canister|grapeshot|play on"
        r"|open up|light up|gun down|unload|keep shoot|pour fire( into)?|rake|make fire|(pull|squeeze) the trigger"
        rf"|put (one|2|a couple) (in|into|through)|headshot|dome|(hurl|throw){_A} (javelin|spear)"
        r"|(an? )?(arrow|quarrel|bullet)(?= into | at )"
        r"|(turn|train|empty)(?= (the|his|her|my) .+ (on|at|into) )|empty it"
    ),
    Sense.CAST: (
        r"cast|conjure( up)?|invoke|summon|unleash|recite|channel|weave|read|call (up|forth|down|upon)|create"
        r"|throw up"
    ),
    Sense.ZAP: (
        r"zap|blast|nuke|fry|hex|fireball|magic"
        rf"|(hurl|fling|sling|throw|cast){_A}( attack)? (spell|magic|lightning)"
    ),
    Sense.HEAL: (
        r"heal( up)?|patch( up)?|mend|cure|bandage|treat|tend( to)?|see to|(fix|top)( up|(?= .+ up( |$)))"
        r"|(give )?first aid|restore|(bind|dress|stitch|staunch|sew)( up)?(?= .*wound( |$))|stitch up"
    ),
    Sense.FETCH: (
        r"fetch|grab|take( care of)?|pick( up|(?= \S))|collect|loot|snatch( up)?"
        r"|nab|seize|secure|claim|capture|cap|retrieve|scoop( up)?"
        r"|snag|swipe|nick|pinch|pocket|lift|yoink|gather( up)?|(go|try|reach) for|acquire|occupy|contest|bag|hoist"
        r"|recover(?= the (treasure|loot|chest|package|token))|heave|haul(?= .*up$)"
        r"|help (him|her|my|them)(self|selves)( to)?"
        r"|(get|steal)(?= (the|that|a|it|\S*\d|treasure|loot)( |$))"
    ),
    Sense.GUARD: (
        r"following|(is|are) with|(stay|stick|keep) at(?= (his|her) (shoulder|heel))"
        r"|follow( after| behind)?|guard|protect|escort|bodyguard|defend|shadow|accompany|tail|screen|shield|babysit"
        r"|trail|cover|look after|watch over|tag along( with| behind)?|keep (up|pace) with"
        r"|(go|move|come|run|walk)( along)? with(?! \d| d\d| the rest)"
        r"|(stay|stick|keep|remain|stand) "
        r"(with|by|near( to)?|beside|next to|close( to| by| behind)?|to|alongside|glued to)"
        r"|stand guard( over| by| on| at)?"
    ),
    Sense.HELP: r"help( out)?|support|assist|aid|reinforce|join( in)?|back up(?= the (?!hill|stair)| my| _)|rescue",
    Sense.STAY: (
        r"hold|stay|wait|pass|stand( by| down)?|remain|sit|rest|idle|skip|halt|stop|keep still|chill|camp|dig in|hang"
        r"|(do|does) nothing|(dont|doesnt)( want to)? do anything|nothing|no (action|order|move|change)|take no action"
        r"|done|end|bide|freeze$|keep"
        r"|stationary|make nothing|leave(?= .+ (where \S+ (is|are)|be|alone|in place)$)"
    ),
    Sense.GROUP: r"group( up| activate| activation)?|activate (as a group|together)|(activate|act)(?= with)",
    Sense.AUTO: (
        r"auto(matic|pilot)?|(do|does|act|play) (whatever|what|as)( \S+){1,5}|act automatically"
        rf"|(you|bot)( can)? (decide|choose|pick)|(use{_HIS}( own| best)? (judgement|judgment|initiative|discretion))"
        r"|improvise|up to you|your (call|choice)|(on|go) auto(pilot)?"
        r"|whatever( (you|he|she|they|it|is|'s|seem|look|work)( \S+){0,3})?$"
        rf"|(do|does){_HIS}( own)? (thing|best)|surprise me|dealer 's choice"
        r"|go on auto(pilot)?|(be )?automated|(choose|pick|decide)(?= for)"
    ),
    Sense.SAME: (
        r"((do|does) )?(the )?same( thing)?(?! target)|((do|does) )?likewise|ditto|follow suit"
        r"|(has|have|take) another (go|swing|crack|try)|(do|does) (it|that) again"
    ),
    Sense.GESTURE: (
        r"raise|draw|brandish|nock|notch|mutter|whisper|shout|yell|scream|roar|cry|laugh|cackle|grin|smile|sneer|sigh"
        r"|growl|snarl|bellow|swear|spit|nod|wave|point|glare|turn|spin|look|peer|squint|grit|heft|level|steady|brace"
        r"|chant|pray|say|call( out)?|crack|kneel|lean|ready|grip|(take( \S+)? )?aim"
        r"|take a( deep)? breath|pull|unsheathe"
        r"|bark|rack|line up|shoulder|sight|drop to|see|howl"
        r"|ignore|clutch|hug(?! the wall)|eye|stare|fix(?= .+ with a| my| his| her)|settle|breathe|swallow$"
        r"|shrug|wince|gasp|grunt|curse|murmur|hiss|mumble|gulp(?=$)|flex|tighten|wipe|glance|salute|shiver|tremble"
        r"|lower|pump|(take|draw) (his|her|my) time|lay (a|his|her|my) (hand|palm)|close (his|her|my) eye"
        r"|(lift|grab|seize|hoist|hold) (his|her|my) (staff|sword|axe|shield|blade|bow|rifle)"
        r"|duck under|reach out|spur|lines up|exhale|inhale|plant (his|her|my|their) feet"
    ),
}
