-- What a roll was asked with, to suggest it and to roll it again. A check's rolls have no `typed`.
-- `chosen` is 1 where the roller chose the character, and 0 where it was their active one.
ALTER TABLE rolls ADD COLUMN typed TEXT NOT NULL DEFAULT '';
ALTER TABLE rolls ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE rolls ADD COLUMN character_id INTEGER;
ALTER TABLE rolls ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;
