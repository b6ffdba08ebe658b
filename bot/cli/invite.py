"""`rollwright invite`: print the link that adds the bot to a server."""

from urllib.parse import urlencode

from bot.host.settings import HostMistake, load_settings
from bot.host.settings.tokens import PORTAL, application_id

# A board outlives its interaction, so it is edited through its channel or thread. Discord
# withholds Embed Links and Attach Files from whoever may not send messages there.
PERMISSIONS = {
    "View Channels": 1 << 10,
    "Send Messages": 1 << 11,
    "Embed Links": 1 << 14,
    "Attach Files": 1 << 15,
    "Send Messages in Threads": 1 << 38,
}


def invite() -> None:
    """Print the link that adds the bot to a server, with the least permissions."""
    application = application_id(load_settings(offline=True).required_token())
    if application is None:
        raise HostMistake(
            "DISCORD_TOKEN does not begin with an application's id, so its start may be missing. "
            f"Copy it again from Bot, Reset Token at {PORTAL}"
        )
    query = {
        "client_id": application,
        "scope": "bot applications.commands",
        "permissions": sum(PERMISSIONS.values()),
    }
    print(f"https://discord.com/oauth2/authorize?{urlencode(query)}")
