-- An action's record is now kept here, compressed, and its `record` is empty. A note's stays readable to SQL.
ALTER TABLE steps ADD COLUMN packed_record BLOB;
