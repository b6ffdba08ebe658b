-- So that one query finds every server that knows a player. A server that stores a player's id
-- anywhere has it in one of these three tables too.
CREATE INDEX servers_by_player ON players (id);
CREATE INDEX imported_names_by_player ON imported_names (player_id);
CREATE INDEX attempt_grants_by_player ON attempt_grants (player_id);

-- Owners whom a file gave by their id alone had no row.
INSERT INTO players (guild_id, id, name)
SELECT guild_id, id, 'a former player' FROM (
    SELECT guild_id, owner_id AS id FROM characters
    UNION SELECT guild_id, giver_id FROM events WHERE imported = 0
    UNION SELECT guild_id, player_id FROM check_turns
) AS named WHERE id <> 0
ON CONFLICT (guild_id, id) DO NOTHING;
