-- Options that a referee saved under a name, for any ruleset. Until now these were Rifts' races.
CREATE TABLE presets (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    options TEXT NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, ruleset, name_key)
) WITHOUT ROWID;

INSERT INTO presets SELECT guild_id, campaign_id, 'rifts', name_key, name, options FROM races;
DROP TABLE races;
