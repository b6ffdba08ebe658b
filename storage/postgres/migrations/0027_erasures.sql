CREATE TABLE removals (
    guild_id BIGINT PRIMARY KEY,
    at BIGINT
);

DROP TABLE departures;

CREATE TABLE erasures (
    guild_id BIGINT NOT NULL,
    salt TEXT COLLATE "C" NOT NULL,
    hash TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    done BOOLEAN NOT NULL,
    PRIMARY KEY (guild_id, salt)
);
