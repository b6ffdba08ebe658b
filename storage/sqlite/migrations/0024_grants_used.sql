-- The grants that a player used at a board while under the limit. Each raises their limit by one.
ALTER TABLE attempt_grants ADD COLUMN used_early INTEGER NOT NULL DEFAULT 0;
