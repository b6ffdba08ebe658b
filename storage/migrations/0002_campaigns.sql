CREATE TABLE campaign_channels (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
) WITHOUT ROWID;

-- A holder is a role or a member: Discord's ids never clash.
CREATE TABLE referees (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    holder_id INTEGER NOT NULL,
    is_role INTEGER NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, holder_id)
) WITHOUT ROWID;
