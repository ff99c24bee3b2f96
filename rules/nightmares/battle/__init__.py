"""The rules of an Incident: the turn, moving, attacks, fear, the Dark Spawn and the mission."""
