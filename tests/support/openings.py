"""Scripts that several tests begin with."""

FREEFORM = "gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\ngm: /game start"
"""It is waiting on player1."""

LEGIONS = """
gm: /campaign new name:Winter game:Ghost Legions
gm: /game new game:ghost-legions campaign:Winter options:tutorial, pace=live
player1: /game join
player2: /game join
gm: /game start
player1: /done
player2: /done
"""
