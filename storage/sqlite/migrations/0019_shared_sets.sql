-- `share` is one-set or any-set.
-- `characters_each` is how many characters a seat makes, as one attempt.
ALTER TABLE group_rolls ADD COLUMN share TEXT;
ALTER TABLE group_rolls ADD COLUMN characters_each INTEGER NOT NULL DEFAULT 1;
ALTER TABLE group_rolls ADD COLUMN rolling_closed INTEGER NOT NULL DEFAULT 0;

-- Dice that any player at a board may build on. A set outlasts its player's erasure, nameless.
CREATE TABLE shared_sets (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    by_referee INTEGER NOT NULL,
    scores TEXT NOT NULL,
    total INTEGER NOT NULL,
    log TEXT NOT NULL,
    PRIMARY KEY (guild_id, board_id, id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;

-- `set_by` is the player whose set was copied into the log.
ALTER TABLE characters ADD COLUMN share TEXT;
ALTER TABLE characters ADD COLUMN set_by INTEGER;
ALTER TABLE drafts ADD COLUMN share TEXT;
ALTER TABLE drafts ADD COLUMN set_by INTEGER;

-- The drafts of one attempt at several characters. A batch has the id of its first draft.
ALTER TABLE drafts ADD COLUMN batch_id INTEGER;
ALTER TABLE drafts ADD COLUMN batch_number INTEGER;
ALTER TABLE drafts ADD COLUMN batch_size INTEGER;
CREATE INDEX drafts_by_batch ON drafts (guild_id, batch_id, id) WHERE batch_id IS NOT NULL;
