"""Words that order nothing: politeness, labels, asides and changes of mind."""

from rules.core.orders.language.english.grammar import HIS
from rules.core.orders.language.words import phrase

_ACTION = r"(action|activation|move)"
FILLERS = phrase(
    rf"(with|for|as|on|use|spend) ({HIS}|the|a|an)( (first|second|last|other|remaining|spare|next|free|only)) "
    rf"{_ACTION}( to(?! the| _))?|(?:^|(?<=[,.:;] ))(first|1st|second|2nd|last) action( :)?|action \d :"
    r"|(for )?(this|the) (turn|round|time|phase)|for (now|the moment|the time being|me|us)|right (now|away)|at once"
    r"|(in|during) the \S+ phase|i (guess|think|suppose|reckon|hope|said)"
    r"|if (that 's|that is|its|it 's|thats) (ok|okay|fine|alright|allowed)|if you (please|would|dont mind)|thank you"
    r"|thanks( a lot)?|cheers|sorry (for|if|to|about)( [^,.; ]+)+|good (luck|morning|evening)"
    r"|as (well|usual|before|planned|always)|of course|go ahead and|kind of|sort of|by the way|after all"
    r"|as (hard|best|well)( as)? (he|she|it|they|i|we|you) can"
    r"|by then|on arrival|any more|for some reason|or thereabouts|if that make sense"
    r"|if (that 's|that is|thats) (how it work|a thing)"
    r"|(is|are) fine( too)?(?= [.,]|$)|if i have understood( [^,.; ]+)*"
    r"|no matter what|at all cost|once (more|again)|like (hell|mad|crazy)|first (of all|off|up)"
    r"|to (start|begin)( with)?|in the meantime|please|kindly|just|now|also|too(?! far| close| much| great)"
    r"|ok|okay|alright|(?<!the )middle(?= on )|and thank you|(will|would) do(?= [.,]|$)"
    r"|so( that)? (he|she|it|they|i) (is|are|am|'s|end up)( stand)?(?= between| behind| next to| in front| beside)"
    r"|before anything( else)?|cast(?= by )|(that 's|thats) (me done|the lot)"
    r"|(while|whilst|as) (he|she|they|it|that|this)( is| 's| are)? ((do|does) (that|this|so)|happen|go on)(?! to)"
    r"|(?<!do it )(?<!does it )(?<!do that )(?<!does that )"
    r"again(?! (?!(with|use|and|at|then|if|on|to|but|or|else|so) )[a-z_#])"
    r"|hi|hello|hey|yeah|yep|um+|uh+|er|hm+|oh|ah|lol|haha|lmao|btw|tbh|imo|asap|anyway|meanwhile|maybe|perhaps"
    r"|instead(?! of)|still(?= \S)(?! there| alive| stand| up)|straight|together(?<!activate together)|quick"
    r"|hard(?! cover)|gm|bot(?! decide| choose| pick)|veilpost|mate|folks|very|way(?= too)|pretty|ooh|ooo+h?|eek|ugh"
    r"|argh|wow|eww+|oof|(?<=\S )yet|headlong|so far|dead(?= ahead)|(fingers )?crossed|hi (all|everyone|there)"
    r"|(that 's|that is|thats) (it|all)( from me)?|there(?= (he|she|they|i) )"
    r"|in which case|in that case|nothing else|not sure (if|whether) (this|that|it) (is|'s) \S+( but)?"
    r"|(would|is) it( be)? (ok|okay|alright|all right|fine|possible) (if|for|to)|i (wonder|would be grateful) if"
    r"|if it 's not too much trouble|when you get a (moment|chance)|, right(?= \.)|best speed|how copy|acknowledge"
    r"|(?<=\. )(over|out)(?= \.|$)|for effect|only(?= then| :)|as (he|she|it|they) go|for good|else(?<=nothing else)"
    r"|right(?= (up|at|into|next|behind|beside|in|on|onto|through|over|where|there|here) )(?<!the right)(?<!far right)"
    r"|over(?= (to|toward|by|next|near|behind|into|there|and)( |$))(?<!watch over)|all the way(?= (to|up|back|over) )"
    r"|(?:^|(?<=[,.:;] ))(well|so|(?<!, )right(?= ,| then| so)|yes(?= ,)|next(?= \S)(?! to| turn| round)"
    r"|first(?= [,:]| i | we | the | my )|last(?= [,:]))|first(?= [,.;]| then| and|$)"
    r"|(?!(^|(?<=[,.;:] )|(?<=no )|(?<=wait ))actually)"
    r"(?!(respectively|only|friendly|ally|rally|fly|slightly|automatically|early)( |$))[a-z]{3,}ly"
)
"""Dropped wherever they stand, before a line is cut up."""
LABEL = phrase(
    r"((here (is|are|'s)|these are) )?((my|our|the) )?((turn|round) \d+ )?(order|plan|move|action|turn|round)( for)?"
    r"(( turn| round)? \d+)?|\S+ phase|phase \d|step \d|summary|tldr|note|ps|(left|right|middle) (flank|side|wing)"
    r"|plan a|primary|in (this )?order"
    r"|middle|activation( order)?|special( action)?|movement"
)
"""A title such as `my orders` or `turn 3`."""
FIELDS = {
    "cast": phrase(r"spell( to cast)?|magic"),
    "use": phrase(r"item|potion"),
    "target": phrase(r"(primary|main|first|priority|preferred) (target|choice)|victim"),
    "else": phrase(r"(backup|back up|fallback|secondary|second|alternate|alternative) (target|choice)|secondary"),
    "move": phrase(r"destination|where( to)?"),
}
"""The labels of a form, by the word that each stands for."""
AGAIN = phrase(r"again|another|once more|a second time")
UNDECIDED = phrase(r"(havent|cant|not|didnt) (decide|make up my mind)|undecided|(not sure|dont know) (which|who)")
GROUPING = phrase(r"group( activation| activate| move)?|as a group|in a group")
NEXT_TURN = phrase(r"((on|in|for) )?(the )?(next|following) (turn|round)")
INTRODUCTION = phrase(
    r"(i am|i(?= _)|as|this is|play|it 's|(my )?name ('s|is)|they call me|(speak|write|post) as)( play)?( as)? "
    r"(?P<who>.+?)( the \S+)?|(?P<speaker>.+) (here|speaking|speak|report( in)?)"
)
MILD_CORRECTION = phrase(r"actually|sorry|oops|whoops|edit")
"""These may only add something, and take nothing back."""
CORRECTION = phrase(
    r"((wait|no|nah|sorry|hang on|hold on|actually|oops|whoops|edit) )*"
    r"(make (that|it)(?! weight| quick| count)|(scratch|scrap|strike|belay|ignore|forget|cancel) that|never ?mind|nvm"
    r"|change of plan|on second thought|correction|wait no|no wait|i (mean|meant)|(hang|hold) on no"
    r"|actually (no|wait|nah)(?! (shoot|move|attack|cast))|(no|wait) actually|i( have)? change my mind(?! about)"
    rf"|{MILD_CORRECTION.pattern})"
)
INSTEAD = phrase(r"instead(?! of)")
QUESTION = phrase(r"(does|is|are|how|what|why|where|which|who|did|was|do (i|we|you)|am i)(?= \S)")
TOO = phrase(r"too|as well|also")
PURPOSE = phrase(
    r"to (block|keep|stop|make|give|draw|distract|slow|lure|bait|buy|see|be|stay|avoid|deny|prevent|threaten|cut|pin"
    r"|hold|set|line|get(?! the| it| _)|screen|shield|protect|cover(?= \S)(?! from)|guard|support|help|soften|finish"
    r"|try|break|save|have|hide)|for (a (better|clear|good) \S+|safety|protection|support|good measure|luck)"
    r"|in order to|out of (spite|harm)"
)
"""How a reason begins, as in `to block the door`."""
