-- The servers that removed the bot, and when. A row with no time is dated by the next sweep.
CREATE TABLE removals (
    guild_id INTEGER PRIMARY KEY,
    at INTEGER
);

-- A row here could also mean a server that had only the commands, so none is carried over.
DROP TABLE departures;

-- Every erasure, so that it can be made again after a restore. `hash` is a player's id under
-- `salt`, or empty for the whole server. One that is not `done` has yet to be made here.
CREATE TABLE erasures (
    guild_id INTEGER NOT NULL,
    salt TEXT NOT NULL,
    hash TEXT NOT NULL,
    at INTEGER NOT NULL,
    done INTEGER NOT NULL,
    PRIMARY KEY (guild_id, salt)
) WITHOUT ROWID;
