-- The tables of format 24. The scripts in storage/migrations explain their columns.
--
-- Text is collated by its bytes, as in SQLite, so that order and prefix ranges are the same.
-- SQLite ends every index with its table's key. Where a query leans on that, it is spelled out.

CREATE TABLE host_notes (
    key TEXT COLLATE "C" PRIMARY KEY,
    value TEXT COLLATE "C" NOT NULL
);

CREATE TABLE counters (
    guild_id BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    last BIGINT NOT NULL,
    PRIMARY KEY (guild_id, name)
);

CREATE TABLE lost_ids (
    guild_id BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    first BIGINT NOT NULL,
    last BIGINT NOT NULL,
    PRIMARY KEY (guild_id, name, first)
);

CREATE TABLE departures (
    guild_id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);

CREATE TABLE players (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, id)
);
CREATE INDEX servers_by_player ON players (id);

CREATE TABLE campaigns (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    archived BOOLEAN NOT NULL,
    referee_role_id BIGINT,
    attempt_limit BIGINT,
    PRIMARY KEY (guild_id, id)
);

CREATE TABLE characters (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    owner_id BIGINT NOT NULL,
    rolled_by BIGINT NOT NULL,
    board_id BIGINT,
    npc BOOLEAN NOT NULL,
    hidden BOOLEAN NOT NULL,
    retired BOOLEAN NOT NULL,
    edited BOOLEAN NOT NULL,
    origin TEXT COLLATE "C" NOT NULL,
    attempt BIGINT,
    name TEXT COLLATE "C",
    name_key TEXT COLLATE "C",
    ruleset TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    options TEXT COLLATE "C" NOT NULL,
    scores TEXT COLLATE "C" NOT NULL,
    first_scores TEXT COLLATE "C" NOT NULL,
    facts TEXT COLLATE "C" NOT NULL,
    notes TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    log TEXT COLLATE "C" NOT NULL,
    lost TEXT COLLATE "C" NOT NULL DEFAULT '{}',
    follower BOOLEAN NOT NULL DEFAULT FALSE,
    dead BOOLEAN NOT NULL DEFAULT FALSE,
    share TEXT COLLATE "C",
    set_by BIGINT,
    replaces BIGINT,
    UNIQUE (guild_id, id)
);
CREATE INDEX characters_by_owner ON characters (guild_id, owner_id, id);
CREATE INDEX characters_by_name ON characters (guild_id, name_key, id) WHERE name_key IS NOT NULL;
CREATE INDEX open_characters ON characters (guild_id, id) WHERE NOT hidden;
CREATE INDEX open_characters_by_owner ON characters (guild_id, owner_id, id) WHERE NOT hidden;
CREATE INDEX characters_in_play
    ON characters (guild_id, campaign_id, owner_id, follower, id) WHERE NOT npc AND NOT retired;
CREATE INDEX dead_characters ON characters (guild_id, campaign_id) WHERE dead AND NOT npc;
CREATE INDEX retired_characters ON characters (guild_id, id) WHERE retired;

CREATE TABLE drafts (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    rolled_by BIGINT NOT NULL,
    board_id BIGINT,
    npc BOOLEAN NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    options TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C",
    attempt BIGINT,
    state TEXT COLLATE "C" NOT NULL,
    log TEXT COLLATE "C" NOT NULL,
    pending TEXT COLLATE "C" NOT NULL,
    moves TEXT COLLATE "C" NOT NULL,
    revision BIGINT NOT NULL,
    character_id BIGINT,
    started_at BIGINT NOT NULL,
    share TEXT COLLATE "C",
    set_by BIGINT,
    batch_id BIGINT,
    batch_number BIGINT,
    batch_size BIGINT,
    replaces BIGINT,
    UNIQUE (guild_id, id)
);
CREATE INDEX drafts_by_player ON drafts (guild_id, player_id, campaign_id, ruleset);
CREATE UNIQUE INDEX one_open_draft
    ON drafts (guild_id, player_id, campaign_id, ruleset, npc)
    WHERE state = 'open' AND board_id IS NULL;
CREATE INDEX open_at_boards ON drafts (guild_id, player_id, campaign_id, ruleset)
    WHERE state = 'open' AND board_id IS NOT NULL;
CREATE INDEX drafts_by_batch ON drafts (guild_id, batch_id, id) WHERE batch_id IS NOT NULL;

CREATE TABLE boards (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    referee_id BIGINT NOT NULL,
    closed BOOLEAN NOT NULL,
    revision BIGINT NOT NULL,
    painted BIGINT NOT NULL,
    lost TEXT COLLATE "C",
    created_at BIGINT NOT NULL,
    last_notice TEXT COLLATE "C",
    nudged_at BIGINT,
    PRIMARY KEY (guild_id, id)
);
CREATE INDEX unpainted_boards ON boards (guild_id)
    WHERE painted < revision AND lost IS NULL AND message_id IS NOT NULL;

CREATE TABLE active_characters (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, character_id),
    UNIQUE (guild_id, campaign_id, player_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE attempt_grants (
    guild_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    spare BIGINT NOT NULL,
    used_early BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, player_id, campaign_id, ruleset)
);
CREATE INDEX attempt_grants_by_player ON attempt_grants (player_id);

CREATE TABLE attendees (
    guild_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, player_id)
);

CREATE TABLE campaign_channels (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);

CREATE TABLE check_turns (
    guild_id BIGINT NOT NULL,
    board_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    place BIGINT NOT NULL DEFAULT 0,
    character_id BIGINT,
    npc_name TEXT COLLATE "C",
    hidden BOOLEAN NOT NULL DEFAULT FALSE,
    by_referee BOOLEAN NOT NULL,
    total BIGINT,
    passed BOOLEAN,
    working TEXT COLLATE "C" NOT NULL,
    excuse TEXT COLLATE "C" NOT NULL,
    id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
    UNIQUE (guild_id, board_id, player_id, place),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE checks (
    guild_id BIGINT NOT NULL,
    board_id BIGINT NOT NULL,
    expression TEXT COLLATE "C" NOT NULL,
    label TEXT COLLATE "C" NOT NULL,
    reading TEXT COLLATE "C" NOT NULL,
    secret BOOLEAN NOT NULL,
    open_to TEXT COLLATE "C" NOT NULL DEFAULT 'all',
    role_id BIGINT,
    PRIMARY KEY (guild_id, board_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE erasure_keys (
    guild_id BIGINT PRIMARY KEY,
    key BYTEA NOT NULL
);

CREATE TABLE events (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    actor_id BIGINT NOT NULL,
    giver_id BIGINT,
    receiver_id BIGINT,
    imported BOOLEAN NOT NULL DEFAULT FALSE,
    kind TEXT COLLATE "C" NOT NULL,
    words TEXT COLLATE "C" NOT NULL,
    log TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX events_by_character ON events (guild_id, character_id, id);

CREATE TABLE fighters (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    fights BOOLEAN NOT NULL,
    PRIMARY KEY (guild_id, character_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX fighters_by_campaign ON fighters (guild_id, campaign_id);

CREATE TABLE group_rolls (
    guild_id BIGINT NOT NULL,
    board_id BIGINT NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    options TEXT COLLATE "C" NOT NULL,
    role_id BIGINT,
    listed BOOLEAN NOT NULL,
    share TEXT COLLATE "C",
    characters_each BIGINT NOT NULL DEFAULT 1,
    rolling_closed BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (guild_id, board_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE house_rules (
    guild_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    options TEXT COLLATE "C" NOT NULL,
    chosen TEXT COLLATE "C" NOT NULL,
    locked BOOLEAN NOT NULL,
    PRIMARY KEY (guild_id, campaign_id)
);

CREATE TABLE imported_names (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    player_name TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, character_id, player_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX imported_names_by_player ON imported_names (player_id);

CREATE TABLE name_tails (
    guild_id BIGINT NOT NULL,
    tail TEXT COLLATE "C" NOT NULL,
    character_id BIGINT NOT NULL,
    owner_id BIGINT NOT NULL DEFAULT 0,
    hidden BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (guild_id, tail, character_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX name_tails_by_character ON name_tails (guild_id, character_id, tail);
CREATE INDEX name_tails_by_owner ON name_tails (guild_id, owner_id, tail, character_id);
CREATE INDEX open_name_tails ON name_tails (guild_id, tail, character_id) WHERE NOT hidden;
CREATE INDEX open_name_tails_by_owner ON name_tails (guild_id, owner_id, tail, character_id) WHERE NOT hidden;

CREATE TABLE notice_settings (
    guild_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    pings BOOLEAN NOT NULL,
    set_by BIGINT NOT NULL,
    blind_channel_id BIGINT,
    known_readers TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, campaign_id)
);

CREATE TABLE presets (
    guild_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    options TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, ruleset, name_key)
);

CREATE TABLE quiet_players (
    guild_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, player_id)
);

CREATE TABLE referees (
    guild_id BIGINT NOT NULL,
    referee_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, referee_id, campaign_id)
);

CREATE TABLE replacements (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    owed BOOLEAN NOT NULL,
    PRIMARY KEY (guild_id, character_id)
);
CREATE INDEX replacements_by_player ON replacements (guild_id, player_id);

CREATE TABLE rolls (
    guild_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    visibility TEXT COLLATE "C" NOT NULL,
    request TEXT COLLATE "C" NOT NULL,
    words TEXT COLLATE "C" NOT NULL,
    dice TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
    typed TEXT COLLATE "C" NOT NULL DEFAULT '',
    label TEXT COLLATE "C" NOT NULL DEFAULT '',
    character_id BIGINT,
    chosen BOOLEAN NOT NULL DEFAULT FALSE,
    unsent BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX rolls_by_channel ON rolls (guild_id, channel_id, id);
CREATE INDEX unsent_rolls ON rolls (guild_id, campaign_id, id) WHERE unsent = 1;

CREATE TABLE seats (
    guild_id BIGINT NOT NULL,
    board_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    draft_id BIGINT,
    tries BIGINT NOT NULL DEFAULT 1,
    late BOOLEAN NOT NULL DEFAULT FALSE,
    id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
    UNIQUE (guild_id, board_id, player_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE shared_sets (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    board_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    by_referee BOOLEAN NOT NULL,
    scores TEXT COLLATE "C" NOT NULL,
    total BIGINT NOT NULL,
    log TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, board_id, id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE traces (
    guild_id BIGINT NOT NULL,
    hash BYTEA NOT NULL,
    count BIGINT NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (guild_id, hash)
);

CREATE TABLE traits (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    value TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, character_id, name_key),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE transfers (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    giver_id BIGINT NOT NULL,
    receiver_id BIGINT NOT NULL,
    state TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX transfers_by_character ON transfers (guild_id, character_id);

CREATE TABLE undos (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    rolled BOOLEAN NOT NULL,
    earlier TEXT COLLATE "C" NOT NULL,
    later TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, character_id, id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX undos_by_id ON undos (guild_id, id);

CREATE TABLE unmatched_names (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, character_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);

CREATE TABLE waiting_changes (
    guild_id BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    typed TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, character_id, player_id),
    FOREIGN KEY (guild_id, character_id) REFERENCES characters (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX waiting_changes_by_id ON waiting_changes (guild_id, id);

CREATE TABLE waiting_imports (
    guild_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    owner_id BIGINT,
    ruleset TEXT COLLATE "C",
    options TEXT COLLATE "C" NOT NULL,
    hidden BOOLEAN NOT NULL,
    PRIMARY KEY (guild_id, player_id)
);
