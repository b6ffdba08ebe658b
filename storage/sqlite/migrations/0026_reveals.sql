-- So that a character's reveal is found without reading its log.
CREATE INDEX reveals ON events (guild_id, character_id, id) WHERE kind = 'reveal';

-- Neither an Undo nor a question may cross a reveal, and these do not say when they were made.
DELETE FROM undos WHERE (guild_id, id) IN (
    SELECT guild_id, id FROM undos
    WHERE (guild_id, character_id) IN (SELECT guild_id, character_id FROM events WHERE kind = 'reveal')
);
DELETE FROM waiting_changes WHERE (guild_id, id) IN (
    SELECT guild_id, id FROM waiting_changes
    WHERE (guild_id, character_id) IN (SELECT guild_id, character_id FROM events WHERE kind = 'reveal')
);

-- Rows expired one character at a time, so an Undo may be partial if it is older than all that is
-- left of a character with over 20 changes.
DELETE FROM undos WHERE (guild_id, id) IN (
    SELECT guild_id, id FROM undos JOIN (
        SELECT guild_id, max(oldest) AS whole_from FROM (
            SELECT guild_id, character_id, min(id) AS oldest FROM undos GROUP BY guild_id, character_id
        ) AS u
        WHERE 20 < (
            SELECT count(*) FROM events e
            WHERE e.guild_id = u.guild_id AND e.character_id = u.character_id
                AND kind IN ('set', 'edit') AND NOT imported
        )
        GROUP BY guild_id
    ) AS servers USING (guild_id)
    WHERE id < whole_from
);
