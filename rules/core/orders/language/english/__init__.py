"""The English that every game shares, as patterns over words in their dictionary form."""
