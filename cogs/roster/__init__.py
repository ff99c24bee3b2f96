"""`/roster`: squads, warbands, crews and armies."""
