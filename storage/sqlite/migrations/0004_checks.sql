CREATE TABLE checks (
    guild_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    expression TEXT NOT NULL,
    label TEXT NOT NULL,
    reading TEXT NOT NULL,
    secret INTEGER NOT NULL,
    PRIMARY KEY (guild_id, board_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;

-- One player's part in a check. `total` is NULL until they have rolled, and `passed` also
-- where there is no target. `excuse` says why the referee could not roll for them.
CREATE TABLE check_turns (
    guild_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    character_id INTEGER,
    by_referee INTEGER NOT NULL,
    total INTEGER,
    passed INTEGER,
    working TEXT NOT NULL,
    excuse TEXT NOT NULL,
    id INTEGER PRIMARY KEY,
    UNIQUE (guild_id, board_id, player_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);
