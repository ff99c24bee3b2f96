-- Games that had ended by this time set no further deadline for the roster's sitting.
ALTER TABLE rosters ADD COLUMN deadline_spent_at REAL NOT NULL DEFAULT 0;
