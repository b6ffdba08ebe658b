-- A player's request to give a character away. A settled one stays, for its buttons to show.
CREATE TABLE transfers (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    giver_id INTEGER NOT NULL,
    receiver_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (guild_id, id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX transfers_by_character ON transfers (guild_id, character_id);
