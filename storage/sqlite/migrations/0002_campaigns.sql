CREATE TABLE campaigns (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    archived INTEGER NOT NULL,
    referee_role_id INTEGER,
    attempt_limit INTEGER,
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;

CREATE TABLE campaign_channels (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
) WITHOUT ROWID;

-- Members who referee by name, whatever their roles.
CREATE TABLE referees (
    guild_id INTEGER NOT NULL,
    referee_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, referee_id, campaign_id)
) WITHOUT ROWID;

-- `options` spells out every default; `chosen` lists the keys that the referee typed.
CREATE TABLE house_rules (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    method TEXT NOT NULL,
    options TEXT NOT NULL,
    chosen TEXT NOT NULL,
    locked INTEGER NOT NULL,
    PRIMARY KEY (guild_id, campaign_id)
) WITHOUT ROWID;

-- Attempts beyond the limit that a referee has granted and the player has not yet used.
CREATE TABLE attempt_grants (
    guild_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    spare INTEGER NOT NULL,
    PRIMARY KEY (guild_id, player_id, campaign_id, ruleset)
) WITHOUT ROWID;
