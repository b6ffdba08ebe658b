-- So that housekeeping finds what has expired without reading every server's rows.
CREATE INDEX rolls_by_age ON rolls (at, guild_id);
CREATE INDEX traces_by_expiry ON traces (until);

-- So that the first few characters of one name are found in the order of their ids, unsorted.
DROP INDEX characters_by_name;
CREATE INDEX characters_by_name ON characters (guild_id, name_key, id) WHERE name_key IS NOT NULL;
