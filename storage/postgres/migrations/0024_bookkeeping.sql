-- One row. Every transaction reads it first, and an upgrade locks it.
-- `home` is where the database was when it was last opened, which a restore changes.
CREATE TABLE rollwright_format (version BIGINT NOT NULL, home TEXT);
INSERT INTO rollwright_format VALUES (0);

-- Each connection's last write, to look up whether one whose answer was lost was committed.
CREATE TABLE receipts (
    writer TEXT PRIMARY KEY,
    serial BIGINT NOT NULL,
    at TIMESTAMPTZ NOT NULL DEFAULT now()
);
