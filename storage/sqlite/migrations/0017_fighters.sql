-- How a campaign's fight differs from its party: those who were added (`fights` is 1), and
-- members of the party who were taken out (0).
CREATE TABLE fighters (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    fights INTEGER NOT NULL,
    PRIMARY KEY (guild_id, character_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX fighters_by_campaign ON fighters (guild_id, campaign_id);
