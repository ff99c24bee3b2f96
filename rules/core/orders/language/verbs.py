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

_HIS = r"( (his|her|its|their|my|our|your))"
_A = r"( (a|an|the|some|another|one|his|her|its|their|my|our|your))?"
_MISSILE = r"(arrow|bolt|shot|quarrel|shaft|round|volley|bullet|burst|salvo|potshot|shell|barrel)"
_GAIT = (
    r"move|go|walk|step|shift|sidestep|slide|sneak|creep|crawl|slip|edge|shuffle|stroll|stride|wander|jog|come|travel"
    r"|relocate|reposition|position|steal|slink|tiptoe|scoot|limp|hobble|trot|lumber|pad|prowl|drift|saunter|amble|ride"
    r"|wheel|swing (round|around|wide|out)|circle|flank|hop|skirt|wade|trudge|inch|cut across|cross|enter|return|regroup|drive|roll(?= (forward|up|to|toward|back|into|on))"
    r"|shamble|stagger|jump(?= in| to| over| behind)|go (round|around)|tuck"
)
SENSES: dict[Sense, Syntax] = {
    Sense.MOVE: (
        rf"{_GAIT}|send|bring|put|place|park|get(?! (the|that|a|it|\S*\d|treasure|loot)( |$))|(make|take|do){_A}( single| normal| full)? (move|step)"
        rf"|(make|pick|work|find){_HIS} way|take( up)?( a)? position|form up"
    ),
    Sense.HEAD: r"head|make(?= for| toward)|set (off|out)|beeline|make a beeline|proceed|reach",
    Sense.RUN: (
        r"run|sprint|dash|hurry|race|scurry|scamper|hustle|gallop|leg it|book it|bound|hasten|speed|march|zoom|peg it"
        r"|(dart|bolt)(?= (to|toward|for|forward|off|behind|into|across|north|south|east|west|left|right|back|up))"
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
        r"approach|block|close (in|up|the (gap|distance))( on| with| to)?|close(?= on|$)|chase( after| down)?|pursue|hunt( down)?"
        r"|(run|head|move) after|stalk|(move in|advance( in)?|march) on(?! to| top)|(get|move|edge|creep|go) (closer|nearer)"
    ),
    Sense.RETREAT: r"(fall|pull|drop|draw|step|hang) back|fallback|retreat|withdraw|retire|back (up|off)|give ground|backpedal|reverse",
    Sense.FLEE: (
        r"flee|(run|back|get|keep|stay|move|pull|break|step|walk|edge|slip) away|scarper|pull out|break off|disengage"
        rf"|get( the hell)? out( of (there|here|dodge|danger|range|reach|combat|melee))?(?! of)|keep{_HIS} distance|avoid"
    ),
    Sense.CLIMB: r"climb|scale|clamber|scramble(?= up| onto| on)|ascend|mount|shin",
    Sense.DESCEND: r"(climb|get|come|clamber|scramble) (back )?down|descend",
    Sense.COVER: (
        r"(take|find|seek|get|grab|hug|use)( some| the| better| hard)? (cover|shelter)|cover(?= from| against| behind|$)"
        r"|shelter|duck( down)?|dive|crouch( down)?|hunker( down)?|tuck( in)?|go to ground|hit the dirt"
    ),
    Sense.HIDE: r"hide|lurk|cower|skulk|(lie|lay) low|break( line of)? sight|(keep|stay) (hide|hidden|out of sight)",
    Sense.LEAVE: r"leave|exit|escape|evacuate|make off|run off(?! to| toward)|get off(?= the (board|table|map)|$)|bug out",
    Sense.CARRY: r"(carry|haul|drag|lug)(?! .*up$)",
    Sense.CHARGE: (
        r"charge( in| into| down)?|rush|engage|assault|storm|tackle|bayonet|maul|bite|savage|pounce|lunge|melee|brawl"
        r"|stab|slash|smash|bash|punch|whack|thump|clobber|hack|club|chop|batter|pummel|skewer|cleave|wallop|smack|deck"
        r"|gang up|(double|team) up on|pile (in|into|on|onto)|wade (in|into)|lay into|set (upon|about)|fall (upon|on)|swarm|mob|dogpile"
        r"|beat( up)?|cut down|cut(?= .+ down$)|ride down|get stuck (in|into)|jump(?= him| her| them| the| _)|run (at|down|through)|have at|jump on|take on|close with|intercept|tie (up|down)|slam into"
        rf"|(swing|take a swing)({_HIS} \S+)?(?= at| for|$)|(throw|hurl|fling) (him|her|it|my|them)(self|selves)"
        r"|((move|go|get|run|step|walk|advance) )?(in|into|to) (base )?(combat|melee|contact|base to base|b2b|hand to hand)"
        r"( with| against)?|(make|do)( a)? charge|pile in on|(bear|sweep) down on|tarpit|spring(?= at| on)|leap(?= at)|run \S+ through"
    ),
    Sense.ATTACK: (
        r"attack|hit( back)?|fight( back| on)?|strike( down| back)?|kill|finish( off)?|slay|take (out|down)|take(?= .+ (down|out)$)|go (after|at)"
        r"|target|destroy|deal with|smite|versus|murder|(keep|continue|carry on)( the| to)? (fight|attack|hit|swing|engage)|focus( fire)?"
        rf"|(make|take|do|launch){_A}( melee| \S+)? attack|bring down|put down(?= the| that)|hammer|pound|wreck"
    ),
    Sense.SHOOT: (
        rf"(shoot|fire|loose|launch|send|put|take|line up|squeeze off|get|snap){_A}( \S+)? {_MISSILE}( off)?( into| in)?"
        r"|shoot( back)?|fire( away| back| upon)?|snipe|(open|return|keep|concentrate) fire|loose|lets? (fly|loose|rip)"
        r"|give(?= (the|those|them|that) .* a volley)|pick off|volley|pepper|plink|shell|bombard|open up|light up|gun down|unload|keep shoot|pour fire( into)?|rake|make fire"
    ),
    Sense.CAST: r"cast|conjure( up)?|invoke|summon|unleash|recite|channel|weave|read|call (up|forth|down|upon)|create",
    Sense.ZAP: rf"zap|blast|nuke|fry|hex|fireball|magic|(hurl|fling|sling|throw|cast){_A}( attack)? (spell|magic)",
    Sense.HEAL: r"heal( up)?|patch( up)?|mend|cure|bandage|treat|tend( to)?|see to|fix up|top up|(give )?first aid|restore",
    Sense.FETCH: (
        r"fetch|grab|take|pick( up)?|collect|loot|snatch( up)?|nab|seize|secure|claim|capture|cap|retrieve|scoop( up)?"
        r"|snag|swipe|nick|pinch|pocket|lift|yoink|gather( up)?|(go|try|reach) for|acquire|occupy|contest|bag|hoist|heave|haul(?= .*up$)"
        r"|(get|steal)(?= (the|that|a|it|\S*\d|treasure|loot)( |$))"
    ),
    Sense.GUARD: (
        r"follow( after| behind)?|guard|protect|escort|bodyguard|defend|shadow|accompany|tail|screen|shield|babysit|trail"
        r"|cover|look after|watch over|tag along( with| behind)?|keep (up|pace) with|(go|move|come|run|walk)( along)? with"
        r"(?! \d| d\d| the rest)|(stay|stick|keep|remain|stand) (with|by|near( to)?|beside|next to|close( to| by| behind)?"
        r"|to|alongside|glued to)|stand guard( over| by| on| at)?"
    ),
    Sense.HELP: r"help( out)?|support|assist|aid|reinforce|join( in)?|back up(?= the (?!hill|stair)| my| _)|rescue",
    Sense.STAY: (
        r"hold|stay|wait|pass|stand( by| down)?|remain|sit|rest|idle|skip|halt|stop|keep still|chill|camp|dig in|hang"
        r"|(do|does) nothing|(dont|doesnt)( want to)? do anything|nothing|no (action|order|move|change)|take no action|done|end|bide|freeze|keep"
    ),
    Sense.GROUP: r"group( up| activate| activation)?|activate (as a group|together)|(activate|act)(?= with)",
    Sense.AUTO: (
        r"auto(matic|pilot)?|(do|does|act|play) (whatever|what|as)( \S+){1,5}|act automatically|(you|bot)( can)? (decide|choose|pick)"
        rf"|(use{_HIS}( own| best)? (judgement|judgment|initiative|discretion))|improvise|up to you|your (call|choice)"
        rf"|(on|go) auto(pilot)?|whatever( \S+){{0,4}}|(do|does){_HIS}( own)? (thing|best)|surprise me|dealer 's choice"
    ),
    Sense.SAME: r"((do|does) )?(the )?same( thing)?(?! target)|((do|does) )?likewise|ditto|follow suit",
    Sense.GESTURE: (
        r"raise|draw|brandish|nock|notch|mutter|whisper|shout|yell|scream|roar|cry|laugh|cackle|grin|smile|sneer|sigh"
        r"|growl|snarl|bellow|swear|spit|nod|wave|point|glare|turn|spin|look|peer|squint|grit|heft|level|steady|brace"
        r"|chant|pray|say|call( out)?|crack|kneel|lean|ready|grip|(take )?aim|take a( deep)? breath|pull|unsheathe|bark|rack|line up|shoulder|sight|drop to|see|howl"
    ),
}
