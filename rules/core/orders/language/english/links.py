"""The words that join clauses and lists, and those that come before a verb."""

from rules.core.orders.language.words import phrase

JOINTS = {
    "else": phrase(
        r"(or )?(else|otherwise)|failing that|or(?= if)"
        r"|if not(?= ,| then| \S)(?! so| possible| in | within | [.;]| , else)"
        r"|if (that 's |that is |it is |its |is )?not possible|if( he| she| it| they| i| you)? cant(?=( ,)? then)"
        r"|plan b|(backup|fallback)(?= :)"
    ),
    "unless": phrase(r"unless|except if|until(?! the| \S*\d| _| \S+ (reach|get to) )"),
    "if": phrase(
        r"(only )?(if|when|whenever|once(?! at | on )|"
        r"provided( that)?|providing|assuming|as long as|so long as|as soon as)"
    ),
    "then": phrase(
        r"then|after (that|which|this)|afterward|afterwards|followed by|so(?! that)(?!( \S+){1,4} "
        r"(can|cant|could|wont|dont|doesnt|is(?! go)|are(?! go)|isnt|has)( |$))(?! (as|nobody|no))"
        r"|so(?= you can (decide|choose|pick|play|do|auto))"
    ),
    "why": phrase(
        r"so( that)?|because|cause|cos|coz|cuz|bc|since|in case|hoping|in the hope"
        r"|as(?= (he|she|it|they|i|we) (can|is|are|has|have|'s|cant))"
        r"|ready (to|for)(?!( fire| shoot)?( on| at)? (anything|anyone|whatever|the first))|saving"
        r"|save(?= the)|rather than"
        r"|instead of|even (if|though)|though|although|hope|while(?= (he|she|it|they) (can|is))"
    ),
    "after": phrase(r"after|(but )?not before"),
    "before": phrase(r"before"),
    "or": phrase(r"or"),
    "and": phrase(r"and|as(?= (he|she|they|i) )|while|whilst|plus|but"),
}
"""By what each does. The first that fits is taken."""
EXCEPT = phrase(r"except( for)?|apart from|other than|but( not)?|besides|bar")
AND = phrase(r"(, )?(and|plus|\+|n|or)|,|/")
OPENERS = phrase(
    r"(i|we)( would| will| am| are)?( go to)? (want|like|love|need|prefer|have|get|order|tell|command|ask|use|let)"
    r"( for)?"
    r"|(can|could|would|will) (you|we|i)( have| get| make| let| tell)?|let 's( have| get)?|lets( have| get)?|let us"
    r"|(can|could|would|will|may|might)(?= \S)|may i have|have|let|get|make|tell|order|command|use|send|want|need"
    r"|(as )?for|with|as to|time for|send word to|activate|start with|as(?= .* i )"
)
"""What may come before the subject, as in `I want Wat to run`."""
LEFT_TO_THE_BOT = phrase(
    r"(let )?(you|the)( can| may)? (decide|choose|play|do|handle|run|sort out|take care of)( for)?|auto"
    r"|(play|autopilot|automate)(?= everyone| the rest| the others)"
)
AUXILIARIES = phrase(
    r"will|shall|should|must|can|could|would|may|might|is|are|am|'s|be|all|both|each|to(?= \S)|then|do(?= \S)(?! not)"
    r"|go to(?= \S)|go and"
    r"|go(?= (grab|get|fetch|take|attack|hit|pick|help|stand|hide|loot|kill|scan|search|heal)( |$))"
    r"|(want|need|has|have|like|love|prefer|wish|try|attempt|decide|be (able|allowed|permitted)|mean|proceed|plan"
    r"|ought|get|start|begin|continue|about|free|time|must|should|can) to|(has|have) a (go|crack) at"
    r"|try( and)?|attempt|start|begin"
    r"|keep(?= (move|run|head|walk|climb|go|follow|cast|carry) )|(had )?better|off to|you|let 's|lets"
    r"|follow up with( an?)?|(make|do|perform) an?(?= \S)"
)
NOT = phrase(
    r"dont|doesnt|wont|wouldnt|shouldnt|mustnt|neednt|(do|does) not|not( to)?|never( ever)?|without|isnt|arent"
    r"|refuse to|refrain from|neither|nor"
    r"|no (need|reason) to|(no( more)?|avoid|stop)(?= (shoot|fire|move|attack|cast|swing|fight|charge)( |$))"
)
STATEMENT = phrase(
    r"is|are|am|'s|was|were|has|have|seem|look|feel|know|see|spot|notice|hate|isnt|arent|cant|think|havent|hasnt|didnt"
    r"|need|wasnt|reckon|worry|doubt|forgot|realise|realize|suspect|expect|scare|(only|still|already|never) (has|have)"
)
