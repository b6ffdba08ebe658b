-- So that housekeeping finds what has expired without reading every server's rows.
CREATE INDEX rolls_by_age ON rolls (at, guild_id);
CREATE INDEX traces_by_expiry ON traces (until);
