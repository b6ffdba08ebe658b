-- The history of /roll. `dice` is a JSON list of [sides, face]; `words` is the result as told.
CREATE TABLE rolls (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    visibility TEXT NOT NULL,
    request TEXT NOT NULL,
    words TEXT NOT NULL,
    dice TEXT NOT NULL,
    at INTEGER NOT NULL,
    id INTEGER PRIMARY KEY
);
CREATE INDEX rolls_by_channel ON rolls (guild_id, channel_id);
