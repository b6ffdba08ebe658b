-- A campaign's tables and named changes. `value` is JSON: a table's dice and rows, or a line.
CREATE TABLE campaign_content (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    open INTEGER NOT NULL,
    size INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, kind, name_key)
);

-- The changes of the rows that a roll drew, until they are applied.
ALTER TABLE rolls ADD COLUMN unapplied TEXT NOT NULL DEFAULT '';
