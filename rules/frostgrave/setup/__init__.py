"""Setting up a battle: the city, the treasure, the warbands, the scenarios and the spells cast beforehand."""
