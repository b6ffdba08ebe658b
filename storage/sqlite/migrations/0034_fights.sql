-- A fight's order of turns, which its board shows. `places` is JSON, as are `earlier`, the orders
-- to go back to, and `most`, the highest that each hidden NPC's plain hit points have been.
CREATE TABLE fights (
    guild_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    running INTEGER NOT NULL,
    by_sides INTEGER NOT NULL,
    called TEXT NOT NULL,
    reroll INTEGER NOT NULL,
    lowest INTEGER NOT NULL,
    round INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    places TEXT NOT NULL,
    earlier TEXT NOT NULL,
    most TEXT NOT NULL,
    PRIMARY KEY (guild_id, board_id),
    FOREIGN KEY (guild_id, board_id) REFERENCES boards (guild_id, id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX running_fights ON fights (guild_id, campaign_id) WHERE running;

-- JSON: the damage in a roll that was made in a fight, and whom it has been applied to.
ALTER TABLE rolls ADD COLUMN damage TEXT NOT NULL DEFAULT '';
-- The message whose dice it is.
ALTER TABLE rolls ADD COLUMN post_id INTEGER;
CREATE INDEX rolls_of_posts ON rolls (guild_id, post_id) WHERE post_id IS NOT NULL;
