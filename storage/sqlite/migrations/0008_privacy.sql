-- Servers that the bot is no longer in, and since when.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);

-- Made at a server's first erasure.
CREATE TABLE erasure_keys (
    guild_id INTEGER PRIMARY KEY,
    key BLOB NOT NULL
);

-- All that outlasts an erasure: a count of attempts, or a seat, under a keyed hash.
CREATE TABLE traces (
    guild_id INTEGER NOT NULL,
    hash BLOB NOT NULL,
    count INTEGER NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (guild_id, hash)
) WITHOUT ROWID;
