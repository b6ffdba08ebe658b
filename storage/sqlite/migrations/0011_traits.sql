-- What has been taken from each attribute and from each of the ruleset's trackers, by name.
ALTER TABLE characters ADD COLUMN lost TEXT NOT NULL DEFAULT '{}';

-- `value` is JSON, as an export writes it.
CREATE TABLE traits (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (guild_id, character_id, name_key),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
