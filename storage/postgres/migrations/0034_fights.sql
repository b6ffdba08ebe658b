CREATE TABLE fights (
    guild_id BIGINT NOT NULL,
    board_id BIGINT NOT NULL,
    campaign_id BIGINT NOT NULL,
    running BOOLEAN NOT NULL,
    by_sides BOOLEAN NOT NULL,
    called TEXT COLLATE "C" NOT NULL,
    reroll BOOLEAN NOT NULL,
    lowest BOOLEAN NOT NULL,
    round BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    places TEXT COLLATE "C" NOT NULL,
    earlier TEXT COLLATE "C" NOT NULL,
    most TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (guild_id, board_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX running_fights ON fights (guild_id, campaign_id) WHERE running;

ALTER TABLE rolls ADD COLUMN damage TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE rolls ADD COLUMN post_id BIGINT;
CREATE INDEX rolls_of_posts ON rolls (guild_id, post_id) WHERE post_id IS NOT NULL;
