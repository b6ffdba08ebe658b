-- A death that a referee has confirmed, and whether its replacement is still `owed`. The row
-- outlasts the character, so that deleting the dead costs their player nothing.
CREATE TABLE replacements (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    owed INTEGER NOT NULL,
    PRIMARY KEY (guild_id, character_id)
) WITHOUT ROWID;
CREATE INDEX replacements_by_player ON replacements (guild_id, player_id);

-- The dead character that this one replaces. A replacement has no attempt number.
ALTER TABLE drafts ADD COLUMN replaces INTEGER;
ALTER TABLE characters ADD COLUMN replaces INTEGER;
