-- Who is playing tonight. The rows of one campaign share their `ends_at`.
CREATE TABLE attendees (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    ends_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, player_id)
) WITHOUT ROWID;

-- Who may roll a check besides those whom it lists.
ALTER TABLE checks ADD COLUMN open_to TEXT NOT NULL DEFAULT 'all';
ALTER TABLE checks ADD COLUMN role_id INTEGER;

-- One character's part in a check. `total` is NULL until it has rolled, and `passed` also where
-- there is no target. `excuse` says why it could not roll. `place` parts one player's turns.
-- An NPC's turn has player 0, and holds `npc_name` and `hidden` since it outlasts the NPC.
CREATE TABLE character_turns (
    guild_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    place INTEGER NOT NULL DEFAULT 0,
    character_id INTEGER,
    npc_name TEXT,
    hidden INTEGER NOT NULL DEFAULT 0,
    by_referee INTEGER NOT NULL,
    total INTEGER,
    passed INTEGER,
    working TEXT NOT NULL,
    excuse TEXT NOT NULL,
    id INTEGER PRIMARY KEY,
    UNIQUE (guild_id, board_id, player_id, place),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);
INSERT INTO character_turns
    (guild_id, board_id, player_id, character_id, by_referee, total, passed, working, excuse, id)
SELECT guild_id, board_id, player_id, character_id, by_referee, total, passed, working, excuse, id
FROM check_turns;
DROP TABLE check_turns;
ALTER TABLE character_turns RENAME TO check_turns;

-- The rolls of checks that were never posted were stored as blind ones, with no link to their
-- check. They were made in its second, or else by Roll for the rest, later and under its text.
UPDATE rolls SET visibility = 'secret' WHERE id IN (
    SELECT r.id FROM boards b
    JOIN checks c ON c.guild_id = b.guild_id AND c.board_id = b.id
    JOIN check_turns t ON t.guild_id = b.guild_id AND t.board_id = b.id
    JOIN rolls r ON r.guild_id = b.guild_id AND r.channel_id = b.channel_id
        AND r.player_id = t.player_id
    WHERE b.message_id IS NULL AND c.secret = 1 AND t.total IS NOT NULL
        AND r.visibility = 'blind' AND r.typed = ''
        AND (r.at = b.created_at OR r.at > b.created_at
            AND r.request IN (c.expression, c.label || ': ' || c.expression)
            AND NOT EXISTS (
                SELECT 1 FROM rolls s WHERE s.guild_id = b.guild_id AND s.channel_id = b.channel_id
                AND s.player_id = t.player_id AND s.at = b.created_at AND s.visibility = 'blind'
            ))
);
