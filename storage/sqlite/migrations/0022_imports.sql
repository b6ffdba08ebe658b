-- An import that waits for leave to skip its bad rows. Its file stays in Discord.
CREATE TABLE waiting_imports (
    guild_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    owner_id INTEGER,
    ruleset TEXT,
    options TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    PRIMARY KEY (guild_id, player_id)
) WITHOUT ROWID;

-- The name that a file gave a character's player, until a referee says which member that is.
CREATE TABLE unmatched_names (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, character_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;

-- Erasure leaves no row here, so these are members whom a file gave by id alone.
UPDATE players SET name = 'member …' || substr(CAST(id AS TEXT), length(CAST(id AS TEXT)) - 3)
WHERE name = 'a former player' AND id <> 0;
