"""Who may be shown what, worked out from the records and not by the bot's own rules."""

import json
from collections import defaultdict

from tests.harness.records import records_at
from tests.walk.values import marks_in

# What each is, and its server, campaign, owner and text. Without an owner it is the referees'.
_SECRET = {
    "a hidden NPC": "SELECT guild_id, campaign_id, NULL, coalesce(name, '') || ' ' || notes "
    "FROM characters WHERE hidden",
    "a hidden NPC's log": "SELECT c.guild_id, campaign_id, NULL, words FROM characters c "
    "JOIN events e ON e.guild_id = c.guild_id AND character_id = c.id WHERE hidden",
    "a hidden NPC's traits": "SELECT c.guild_id, campaign_id, NULL, value FROM characters c "
    "JOIN traits t ON t.guild_id = c.guild_id AND character_id = c.id WHERE hidden",
    "a secret table or named change": "SELECT guild_id, campaign_id, NULL, name || ' ' || value "
    "FROM campaign_content WHERE NOT open",
    "a blind roll": "SELECT guild_id, campaign_id, NULL, words FROM rolls "
    "WHERE visibility = 'blind'",
    "what a blind roll was": "SELECT guild_id, campaign_id, NULL, request FROM rolls "
    "WHERE visibility = 'blind' AND typed <> '' UNION ALL "
    "SELECT guild_id, campaign_id, player_id, request FROM rolls "
    "WHERE visibility = 'blind' AND typed <> ''",
    "a private roll": "SELECT guild_id, campaign_id, player_id, request || ' ' || words FROM rolls "
    "WHERE visibility = 'private'",
}
_OPEN = (
    "SELECT coalesce(name, '') || ' ' || notes FROM characters WHERE NOT hidden "
    "UNION ALL SELECT words FROM characters c JOIN events e "
    "ON e.guild_id = c.guild_id AND character_id = c.id WHERE NOT hidden AND NOT EXISTS "
    "(SELECT 1 FROM events r WHERE r.guild_id = c.guild_id AND r.character_id = c.id "
    "AND r.kind = 'reveal' AND r.id > e.id) "
    "UNION ALL SELECT t.name || ' ' || value FROM characters c JOIN traits t "
    "ON t.guild_id = c.guild_id AND character_id = c.id WHERE NOT hidden "
    "UNION ALL SELECT request || ' ' || words FROM rolls WHERE visibility = 'public' "
    "UNION ALL SELECT name || ' ' || value FROM campaign_content WHERE open "
    # A referee who puts a hidden NPC into a posted check shows its name.
    "UNION ALL SELECT npc_name FROM check_turns t JOIN boards b ON b.guild_id = t.guild_id "
    "AND b.id = board_id WHERE npc_name IS NOT NULL AND message_id IS NOT NULL"
)
_NAME_AND_CONDITIONS = (
    "SELECT coalesce(name, '') FROM characters WHERE guild_id = :guild AND id = :id UNION ALL "
    "SELECT value FROM traits WHERE guild_id = :guild AND character_id = :id "
    "AND name_key = 'conditions'"
)
_REFEREES = (
    "SELECT guild_id, campaign_id, referee_id FROM referees "
    "UNION SELECT guild_id, id, referee_role_id FROM campaigns"
)


class Secrets:
    """The marks that are secret. One stays so after its record is deleted, until it is revealed."""

    def __init__(self, club, homes):
        self.club, self.homes = club, homes
        self.holders, self.kinds = defaultdict(set), {}
        self.revealed, self.referees, self.were_referees = set(), set(), set()

    def read(self):
        with records_at(self.club.location) as records:
            for kind, sql in _SECRET.items():
                for *holder, text in records.query(sql):
                    for mark in marks_in(text):
                        self.holders[mark].add(tuple(holder))
                        self.kinds[mark] = kind
            self.revealed |= marks_in(" ".join(text for (text,) in records.query(_OPEN)))
            # So does one who puts it into a fight's order, with its conditions and no number.
            for guild_id, places in records.query("SELECT guild_id, places FROM fights"):
                for one, *_ in json.loads(places):
                    texts = records.query(_NAME_AND_CONDITIONS, guild=guild_id, id=one)
                    self.revealed |= marks_in(" ".join(text for (text,) in texts))
            self.were_referees, self.referees = self.referees, set(records.query(_REFEREES))

    def leaks(self, text, place, reader):
        """What the text gives away in a place. `reader` is None if everyone can read it."""
        for mark in sorted(marks_in(text) & self.homes.keys()):
            if place.server and self.homes[mark] is not place:
                yield f"another server's data ({mark})"
            elif mark in self.holders and mark not in self.revealed:
                holders = self.holders[mark]
                if not any(self._holds(reader, place, *one) for one in holders):
                    yield f"{self.kinds[mark]} ({mark})"

    def _holds(self, reader, place, guild_id, campaign_id, owner_id):
        if reader is None:
            # Where @everyone referees, so does whoever reads an open channel.
            return not owner_id and (guild_id, campaign_id, guild_id) in self.referees
        if owner_id:
            return reader.id == owner_id
        member = self.club.env.backend.get_guild(guild_id).members.get(reader.id)
        ids = {reader.id, guild_id, *member.role_ids} if member else {reader.id}
        referees = self.referees | self.were_referees
        return reader in place.managers or any(
            (guild_id, campaign_id, one) in referees for one in ids
        )
