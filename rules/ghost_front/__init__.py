"""Ghost Front: squads of hunters scan for spirits, hold them in weapon Locks and trap them."""
