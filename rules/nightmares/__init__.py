"""When Nightmares Come: five Hunters against the Dark Spawn, one Incident at a time."""
