-- Interactions that have stored something, until they are known to have been answered. `id` is
-- Discord's, `player` and `asks` are checksums, and `subjects` lists the ids of what it acted on.
CREATE TABLE unanswered (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    asks INTEGER NOT NULL,
    subjects TEXT NOT NULL,
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;

-- The ids of the counter `name`, from `first` up, were given out after the moment `since`, which
-- is written as one of Discord's ids. A message from before then cannot have meant them.
CREATE TABLE id_dates (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    since INTEGER NOT NULL,
    first INTEGER NOT NULL,
    PRIMARY KEY (guild_id, name, since)
) WITHOUT ROWID;
