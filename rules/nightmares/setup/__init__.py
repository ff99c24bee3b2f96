"""Setting up an Incident: the board, the Narrative Scene and deployment."""
