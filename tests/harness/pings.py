"""Which pings are allowed, worked out from the records and not by the bot's own rules."""

import json
import re
from dataclasses import dataclass

import discord

from tests.harness.records import records_at

_NOTICE = re.compile(
    r"(?P<mentions><@&?\d+>(?: <@\d+>)*), (?P<news>[a-z ]+): "
    r"https://discord\.com/channels/(?P<guild>\d+)/(?P<channel>\d+)/(?P<message>\d+)"
    r"(?:\n-# Not pinged, by their own choice: \d+ more\.)?"
)

_BOARD = (
    "SELECT b.* FROM boards b JOIN notice_settings USING (guild_id, campaign_id) "
    "WHERE pings AND guild_id = :guild AND message_id = :message"
)
_STILL_TO_ROLL = f"""
    SELECT player_id FROM check_turns t JOIN ({_BOARD}) b
    ON b.guild_id = t.guild_id AND b.id = t.board_id
    WHERE total IS NULL AND NOT unable AND player_id <> 0
    UNION SELECT s.player_id FROM seats s JOIN ({_BOARD}) b
    ON b.guild_id = s.guild_id AND b.id = s.board_id
    LEFT JOIN drafts d ON d.guild_id = s.guild_id AND d.id = s.draft_id
    JOIN group_rolls g ON g.guild_id = s.guild_id AND g.board_id = s.board_id
    WHERE (s.draft_id IS NULL OR d.state = 'open') AND (g.rolling_closed OR b.closed
        OR coalesce(g.share, '') <> 'any-set' OR NOT EXISTS (SELECT 1 FROM shared_sets x
        WHERE x.guild_id = s.guild_id AND x.board_id = s.board_id AND x.player_id = s.player_id))"""
_ITS_ROLE = f"""
    SELECT role_id FROM (SELECT guild_id, board_id, role_id FROM group_rolls
    UNION SELECT guild_id, board_id, role_id FROM checks) g JOIN ({_BOARD}) b
    ON b.guild_id = g.guild_id AND b.id = g.board_id"""
_ASKED_IN = """
    SELECT c.campaign_id FROM transfers t JOIN characters c
    ON c.guild_id = t.guild_id AND c.id = t.character_id
    JOIN notice_settings n ON n.guild_id = c.guild_id AND n.campaign_id = c.campaign_id
    WHERE pings AND t.guild_id = :guild AND state = 'asked'"""
_FIGHT = f"""
    SELECT places, referee_id FROM fights f JOIN ({_BOARD}) b
    ON b.guild_id = f.guild_id AND b.id = f.board_id"""
_LISTS = {
    "the referee has called a roll": f"{_STILL_TO_ROLL} UNION {_ITS_ROLE}",
    "the table is waiting for your roll": _STILL_TO_ROLL,
    "everyone has rolled": f"""
        SELECT referee_id FROM ({_BOARD}) b WHERE NOT EXISTS ({_STILL_TO_ROLL})""",
    "a transfer waits for a referee": f"""
        SELECT holder FROM (SELECT guild_id, campaign_id, referee_id AS holder FROM referees
        UNION SELECT guild_id, id, referee_role_id FROM campaigns
        UNION SELECT guild_id, campaign_id, set_by FROM notice_settings) holders
        WHERE guild_id = :guild AND campaign_id IN ({_ASKED_IN})""",
}
"""All that a notice may say, and whom it may then ping. A fight's is `_whose_turn`."""


def _whose_turn(records, at):
    for places, referee_id in records.query(_FIGHT, **at):
        acting = {place[0] for place in json.loads(places) if place[-1] == 1}
        sql = "SELECT id, npc, owner_id FROM characters WHERE guild_id = :guild"
        for one, npc, owner_id in records.query(sql, **at):
            if one in acting:
                yield (referee_id if npc else owner_id,)


@dataclass(frozen=True)
class Ping:
    news: str
    users: set
    roles: set


class Pings:
    """The pings that a test has taken. `Club.check` fails on any other."""

    def __init__(self, club):
        self._club, self._taken = club, {}

    def is_taken(self, request):
        return id(request) in self._taken

    def take(self):
        """The pings since the last call. Each must be one that the records call for, as of now."""
        found = []
        for request in self._club.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            allowed = body.get("allowed_mentions") or {}
            if (allowed.get("users") or allowed.get("roles")) and not self.is_taken(request):
                found.append(self._judge(request, body, allowed))
                # Held, so that its id is not used again.
                self._taken[id(request)] = request
        return found

    def _judge(self, request, body, allowed):
        notice = _NOTICE.fullmatch(body["content"])
        assert notice and not body.get("embeds"), f"Not a notice's fixed words: {request}"
        assert request.method == "POST" and allowed["parse"] == [], request
        assert not allowed.get("replied_user") and "rw1:pings:0" in str(body["components"]), request
        users, roles = ({int(one) for one in allowed.get(key, ())} for key in ("users", "roles"))
        assert users | roles == set(map(int, re.findall(r"\d+", notice["mentions"]))), request
        at = {key: int(notice[key]) for key in ("guild", "message")}
        with records_at(self._club.location) as records:
            is_turn = notice["news"] == "it is your turn"
            rows = (
                _whose_turn(records, at) if is_turn else records.query(_LISTS[notice["news"]], **at)
            )
            listed = {one for (one,) in rows}
            quiet = records.query(
                "SELECT player_id FROM quiet_players WHERE guild_id = :guild", **at
            )
            listed -= {at["guild"], *(one for (one,) in quiet)}
        assert users | roles <= listed, f"Not on the bot's own list: {request}"
        for role_id in roles:
            assert self._caller_may_ping(request, role_id), f"Not the caller's to ping: {request}"
        return Ping(notice["news"], users, roles)

    def _caller_may_ping(self, request, role_id):
        backend, token = self._club.env.backend, request.path.split("/")[3]
        [asked] = [one for one in backend.interactions.values() if one.token == token]
        granted = backend.compute_permissions(asked.guild_id, asked.user_id, asked.channel_id)
        role = backend.get_guild(asked.guild_id).roles[role_id]
        return role.mentionable or discord.Permissions(granted).mention_everyone
