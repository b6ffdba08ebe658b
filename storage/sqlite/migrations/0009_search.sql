-- So that a search steps over neither hidden NPCs nor other players' characters, however many.
-- A tail's `owner_id` and `hidden` are copies of its character's.
ALTER TABLE name_tails ADD COLUMN owner_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE name_tails ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
UPDATE name_tails SET (owner_id, hidden) = (
    SELECT owner_id, hidden FROM characters
    WHERE guild_id = name_tails.guild_id AND id = character_id
);
CREATE INDEX name_tails_by_owner ON name_tails (guild_id, owner_id, tail);
CREATE INDEX open_name_tails ON name_tails (guild_id, tail) WHERE NOT hidden;
CREATE INDEX open_name_tails_by_owner ON name_tails (guild_id, owner_id, tail) WHERE NOT hidden;

CREATE INDEX open_characters ON characters (guild_id, id) WHERE NOT hidden;
CREATE INDEX open_characters_by_owner ON characters (guild_id, owner_id, id) WHERE NOT hidden;
