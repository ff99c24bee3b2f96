"""The registered reactions of items, traits, injuries, bases and captains. Those of spells are in `magic`."""
