"""What all games share: dice, tables, geometry, effects and the engine."""
