"""Games that nobody keeps, played by the bot to test a game, a pack or a scenario."""
