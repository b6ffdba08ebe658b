-- A board is a message that follows a record: a group roll, or a check.
-- The message is behind the record while painted < revision, which outlasts a crash.
-- `lost` says why the message can no longer be edited.
CREATE TABLE boards (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    referee_id INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    painted INTEGER NOT NULL,
    lost TEXT,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;
CREATE INDEX unpainted_boards ON boards (guild_id)
    WHERE painted < revision AND lost IS NULL AND message_id IS NOT NULL;

-- Where `listed` is set, only those whom the referee has seated may roll.
CREATE TABLE group_rolls (
    guild_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    method TEXT NOT NULL,
    options TEXT NOT NULL,
    role_id INTEGER,
    listed INTEGER NOT NULL,
    PRIMARY KEY (guild_id, board_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;

-- A seat with a draft_id has had its roll, whether or not that draft is still kept.
-- `late` lets it roll although the board is closed.
CREATE TABLE seats (
    guild_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    draft_id INTEGER,
    tries INTEGER NOT NULL DEFAULT 1,
    late INTEGER NOT NULL DEFAULT 0,
    id INTEGER PRIMARY KEY,
    UNIQUE (guild_id, board_id, player_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);
