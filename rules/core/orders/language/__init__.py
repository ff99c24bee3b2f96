"""Orders in plain words: from what a player wrote, to the same orders in the short syntax.

Each stage is a package, which imports only those before it:

    english     the tables of words and phrases that every game shares
    lexing      a line becomes words, in their dictionary form and with slips put right
    things      some words become the piece, terrain or place that they describe
    parsing     a line's words become clauses: who, what verb, the rest, and on what condition
    steps       a clause becomes orders in the short syntax, tried out on the board
    composing   a post's clauses go to their figures, and each figure's steps join up
"""
