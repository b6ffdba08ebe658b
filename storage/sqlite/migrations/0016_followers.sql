-- A follower is in play beside its player's active character. The dead are retired as well.
ALTER TABLE characters ADD COLUMN follower INTEGER NOT NULL DEFAULT 0;
ALTER TABLE characters ADD COLUMN dead INTEGER NOT NULL DEFAULT 0;

DROP INDEX characters_in_play;
CREATE INDEX characters_in_play
    ON characters (guild_id, campaign_id, owner_id, follower, id) WHERE NOT npc AND NOT retired;
CREATE INDEX dead_characters ON characters (guild_id, campaign_id) WHERE dead AND NOT npc;
