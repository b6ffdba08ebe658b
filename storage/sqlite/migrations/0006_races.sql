-- Rifts races that a referee saved. `options` holds the ruleset options that the race stands for.
CREATE TABLE races (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    options TEXT NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, name_key)
) WITHOUT ROWID;
