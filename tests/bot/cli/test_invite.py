from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from tests.harness.hosting import APPLICATION, TOKEN


def test_the_link_asks_for_the_least(rollwright, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    least = discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
    )
    done = rollwright("invite")
    assert done.code == 0 and done.out.startswith("https://discord.com/oauth2/authorize?")
    assert parse_qs(urlsplit(done.out.strip()).query) == {
        "client_id": [str(APPLICATION)],
        "scope": ["bot applications.commands"],
        "permissions": [str(least.value)],
    }


@pytest.mark.parametrize(("token", "cause"), [("", "No DISCORD_TOKEN"), (TOKEN[1:], "its start")])
def test_no_link_is_guessed(rollwright, monkeypatch, token, cause):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    done = rollwright("invite")
    assert (done.code, done.out) == (2, "") and cause in done.err
