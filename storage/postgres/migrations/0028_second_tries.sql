CREATE TABLE unanswered (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    player BIGINT NOT NULL,
    asks BIGINT NOT NULL,
    subjects TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, id)
);

CREATE TABLE id_dates (
    guild_id BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    since BIGINT NOT NULL,
    first BIGINT NOT NULL,
    PRIMARY KEY (guild_id, name, since)
);
