-- An imported log that was too long for one file, and the key of the file that goes on with it.
CREATE TABLE continued_logs (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    next_key TEXT NOT NULL,
    PRIMARY KEY (guild_id, character_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
