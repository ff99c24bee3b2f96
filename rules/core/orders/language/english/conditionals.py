"""What may follow `if` or `unless`."""

from rules.core.model.base import Syntax
from rules.core.orders.language.english.grammar import HIS, NUMBER, PRONOUN
from rules.core.orders.language.words import phrase

_IS = r"(is|'s|are|am|get|be|end up|become)"
_STILL = r"( still)?"
POSSIBLE = phrase(
    rf"the (roll|dice|ap) allow|((that|it|its|thats) )?({_IS} )?(still )?"
    r"(sight|can|possible|able|allowed|legal|needed|necessary|poss|need be|in (range|reach|sight)|visible|loaded"
    rf"|clear)|(?P<who>.+? )?(still )?(can|could|{_IS} (able|allowed)( to)?)( do (it|so|that)( in that order)?)?"
    rf"|(?P<one>.+? )(need( to)?|(has|have) to|get there|arrive|make it|{_IS}{_STILL} (close|near) enough)"
    rf"|(.+? )?(has|have|get|there {_IS}|theres){_STILL} (an? |the |any |enough )?(clear |clean |good |spare )?"
    r"(shot|sight|line of (sight|fire)|line|range|chance|target|action|move|movement|time|room|ap|point|dice|die"
    r"|anything)"
    r"( left( over)?| to spare)?( (on|to|at) .+)?"
    rf"|.+ {_IS}{_STILL} (in (range|sight|view|line of sight|reach)|within (range|reach)|visible|reachable"
    r"|a (legal|valid) target)|.+ (can|could) (see|reach|get to|hit|shoot|get|make|target|cast)"
    r"( (him|her|it|them|there|anyone|anything|someone|one|a shot|that far))?"
    rf"|.+ see (him|her|it|them|anyone|anything|someone)|.+ (has|have) (him|her|it|them) in( {HIS})? (sight|range)"
)
"""Ways to say only that the order can be carried out."""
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
        rf"(?P<who>.+?)( 's| has| have)? ((health|hp) )?(({_IS}|drop|fall) )?(below|under|less than) "
        rf"(?P<number>{NUMBER})( (health|hp))?"
    ),
    "hurt": phrase(rf"(?P<who>.+?) ({_IS} )?(still )?(hurt|wounded|injured|damaged)"),
    "standing": phrase(
        rf"(?P<who>.+?) (({_IS} )?(still )?(stand|alive|there|up|free|available|around|on the board)|survive|live)"
    ),
    "fallen": phrase(
        rf"(?P<who>.+?) (({_IS} )?(already )?(dead|die|down|gone|kill|take|taken|out)|die|drop|fall|go down)"
    ),
    "kills": phrase(r".+? (kill|drop|finish) (?P<who>.+?)( off)?"),
    "carrying": phrase(rf"(?P<who>.+?) (({_IS} )?carry( .+)?|(has|have|get) (it|(the|a) (treasure|loot|token)))"),
}
"""What can be asked of the board. The first that fits is taken."""
NEGATION = phrase(r"not|no(?! one)|isnt|arent|cant|couldnt|doesnt|dont|hasnt|wont")
WITHOUT_NOT: dict[Syntax, Syntax] = {"isnt": "is", "arent": "are", "cant": "can", "couldnt": "can", "hasnt": "has"}
FAILING = phrase(
    r"no (shot|sight|line of sight|target|range)|(cant|doesnt) (reach|see)( (him|her|it|them))?|out of (range|reach)"
    r"|(on )?a fail (charge|roll)|fail (an? )?(clear )?(shot|target)|too far"
)
"""These need no `if` before them."""
IMPOSSIBLE = phrase(
    rf"{FAILING.pattern}|"
    rf"(.+ )?({_IS} )?(out of (range|sight|reach)|beyond \S+ reach|too far( away)?|blocked|impossible|hidden)"
    r"|(that|it) (doesnt|wont) work|.+ (has|have) no (shot|sight|target)|there (is|'s) no (shot|sight|target)"
    r"|.+ (has|have) (lost|lose) sight( of .+)?"
    r"|the (roll|dice) (wont|doesnt|dont) .+|(the|that) charge (isnt on|fail)|the distance (is|be) too (much|great|far)"
    rf"|(there {_IS} |theres )?(nobody|no one|nothing|none)( {_IS})?"
    rf"( (in (range|sight|view|reach)|visible|to (shoot|hit)))?|{PRONOUN} (arent|isnt|hasnt|(is|are|be) not)"
    r"|no( (shot|sight|line of sight|target|range))?|(.+ )?(fall |is )?short"
)
"""Ways to say that the order before could not be carried out."""
