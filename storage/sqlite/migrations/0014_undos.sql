-- What Undo needs. One command's changes share an id, with a row for each character.
CREATE TABLE undos (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    rolled INTEGER NOT NULL,
    earlier TEXT NOT NULL,
    later TEXT NOT NULL,
    PRIMARY KEY (guild_id, character_id, id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX undos_by_id ON undos (guild_id, id);

-- Changes that wait for their player to say what was meant. They are too long for a button's id.
CREATE TABLE waiting_changes (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    typed TEXT NOT NULL,
    PRIMARY KEY (guild_id, character_id, player_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX waiting_changes_by_id ON waiting_changes (guild_id, id);
