CREATE TABLE campaign_content (
    guild_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    open BOOLEAN NOT NULL,
    size BIGINT NOT NULL,
    value TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, kind, name_key)
);

ALTER TABLE rolls ADD COLUMN unapplied TEXT COLLATE "C" NOT NULL DEFAULT '';
