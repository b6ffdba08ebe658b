-- `pings` says that the bot may mention people. `set_by` is the referee who said so.
-- `known_readers` is a JSON list of the roles that could read the blind channel when it was named.
CREATE TABLE notice_settings (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    pings INTEGER NOT NULL,
    set_by INTEGER NOT NULL,
    blind_channel_id INTEGER,
    known_readers TEXT NOT NULL,
    PRIMARY KEY (guild_id, campaign_id)
) WITHOUT ROWID;

-- Players who have turned pings off.
CREATE TABLE quiet_players (
    guild_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, player_id)
) WITHOUT ROWID;

-- `last_notice` is the one that everyone has rolled: NULL, 'owed' or 'sent'.
ALTER TABLE boards ADD COLUMN last_notice TEXT;
ALTER TABLE boards ADD COLUMN nudged_at INTEGER;

-- Set on a blind roll until its result has reached the campaign's blind channel.
ALTER TABLE rolls ADD COLUMN unsent INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unsent_rolls ON rolls (guild_id, campaign_id) WHERE unsent = 1;
