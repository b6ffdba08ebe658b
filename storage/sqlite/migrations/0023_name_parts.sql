-- So that "luc" finds Jean-Luc and "obrien" O'Brien: a name with punctuation gets the tails of
-- three more spellings, as `name_tails` in storage/characters.py writes them. Others are not touched.
WITH RECURSIVE marked (guild_id, id, owner_id, hidden, name_key) AS (
    SELECT guild_id, id, owner_id, hidden,
        replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(
        replace(replace(replace(replace(replace(replace(name_key,
        '(', '-'), ')', '-'), '[', '-'), ']', '-'), '"', '-'), '«', '-'), '»', '-'), '„', '-'),
        ',', '-'), '.', '-'), '/', '-'), '_', '-'), ':', '-'), '!', '-'), '?', '-'), '‐', '-')
    FROM characters WHERE name_key GLOB '*[]()["«»„,./_:!?‐''-]*'
),
gaps (mark, apostrophe) AS (VALUES (' ', ' '), (' ', ''), ('', '')),
tails (guild_id, id, owner_id, hidden, tail, word) AS (
    -- No name holds a control character, so one can stand in while runs of spaces are closed up.
    SELECT guild_id, id, owner_id, hidden,
        trim(replace(replace(replace(replace(replace(name_key, '-', mark), '''', apostrophe),
        ' ', ' ' || char(1)), char(1) || ' ', ''), char(1), '')), 1
    FROM marked CROSS JOIN gaps
    UNION ALL
    SELECT guild_id, id, owner_id, hidden, substr(tail, instr(tail, ' ') + 1), word + 1
    FROM tails WHERE instr(tail, ' ') > 0 AND word < 8
)
INSERT INTO name_tails (guild_id, tail, character_id, owner_id, hidden)
SELECT guild_id, tail, id, owner_id, hidden FROM tails WHERE tail <> ''
ON CONFLICT DO NOTHING;

-- So that suggesting whom to restore steps over nobody who is in play.
CREATE INDEX retired_characters ON characters (guild_id, id) WHERE retired;
