-- Every row belongs to one server. Ids count from 1 in each server and are never used twice,
-- so an old button cannot come to mean another thing. Times are Unix seconds.
-- Campaign 0 is the server's own, and needs no row until something is set on it.

CREATE TABLE counters (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

-- The name a player last rolled under: it outlasts their leaving the server.
CREATE TABLE players (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;

CREATE TABLE drafts (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    rolled_by INTEGER NOT NULL,
    board_id INTEGER,
    npc INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    method TEXT NOT NULL,
    options TEXT NOT NULL,
    name TEXT,
    attempt INTEGER,
    state TEXT NOT NULL,
    log TEXT NOT NULL,
    pending TEXT NOT NULL,
    moves TEXT NOT NULL,
    revision INTEGER NOT NULL,
    character_id INTEGER,
    started_at INTEGER NOT NULL,
    UNIQUE (guild_id, id)
);
CREATE INDEX drafts_by_player ON drafts (guild_id, player_id, campaign_id, ruleset);
CREATE UNIQUE INDEX one_open_draft
    ON drafts (guild_id, player_id, campaign_id, ruleset, npc)
    WHERE state = 'open' AND board_id IS NULL;
CREATE INDEX open_at_boards ON drafts (guild_id, player_id, campaign_id, ruleset)
    WHERE state = 'open' AND board_id IS NOT NULL;

CREATE TABLE characters (
    guild_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    rolled_by INTEGER NOT NULL,
    board_id INTEGER,
    npc INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    edited INTEGER NOT NULL,
    origin TEXT NOT NULL,
    attempt INTEGER,
    name TEXT,
    name_key TEXT,
    ruleset TEXT NOT NULL,
    method TEXT NOT NULL,
    options TEXT NOT NULL,
    scores TEXT NOT NULL,
    first_scores TEXT NOT NULL,
    facts TEXT NOT NULL,
    notes TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    log TEXT NOT NULL,
    UNIQUE (guild_id, id)
);
CREATE INDEX characters_by_owner ON characters (guild_id, owner_id, id);
CREATE INDEX characters_in_play
    ON characters (guild_id, campaign_id, owner_id, id) WHERE NOT npc AND NOT retired;
CREATE INDEX characters_by_name ON characters (guild_id, name_key) WHERE name_key IS NOT NULL;

-- A name from each of its words on, so that "smi" finds Jackson Smith without a scan.
CREATE TABLE name_tails (
    guild_id INTEGER NOT NULL,
    tail TEXT NOT NULL,
    character_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, tail, character_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX name_tails_by_character ON name_tails (guild_id, character_id);

CREATE TABLE active_characters (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, character_id),
    UNIQUE (guild_id, campaign_id, player_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;

-- The giver and the receiver are those of a transfer. No player is named in `words` or `log`.
CREATE TABLE events (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    actor_id INTEGER NOT NULL,
    giver_id INTEGER,
    receiver_id INTEGER,
    imported INTEGER NOT NULL DEFAULT 0,
    kind TEXT NOT NULL,
    words TEXT NOT NULL,
    log TEXT NOT NULL,
    at INTEGER NOT NULL,
    id INTEGER PRIMARY KEY,
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX events_by_character ON events (guild_id, character_id);

-- What a file called the players in one character's imported events. It is kept apart from
-- `players`, since anybody can write a file.
CREATE TABLE imported_names (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    player_name TEXT NOT NULL,
    PRIMARY KEY (guild_id, character_id, player_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
) WITHOUT ROWID;

-- What the bot itself remembers; the one table that belongs to no server.
CREATE TABLE host_notes (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
