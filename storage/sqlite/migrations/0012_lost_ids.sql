-- Ids, from `first` to `last`, that may have been given out after the backup that was restored.
-- They are never given out again. `name` is that of their counter.
CREATE TABLE lost_ids (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (guild_id, name, first)
) WITHOUT ROWID;
