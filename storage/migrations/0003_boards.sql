-- The message is behind the record while painted < revision, which outlasts a crash.
CREATE TABLE boards (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    referee_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    method TEXT NOT NULL,
    options TEXT NOT NULL,
    closed INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    painted INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;
CREATE INDEX unpainted_boards ON boards (guild_id) WHERE painted < revision;

CREATE TABLE seats (
    guild_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    draft_id INTEGER,
    id INTEGER PRIMARY KEY,
    UNIQUE (guild_id, board_id, player_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);
