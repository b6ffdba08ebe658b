"""The part of `rollwright doctor` that asks Discord. It never joins the gateway."""

import asyncio
from urllib.parse import parse_qs, urlsplit

import discord

from bot.host import connection
from bot.host.settings import HostMistake, TokenRefused, load_settings
from bot.host.settings.tokens import PORTAL

_SECONDS = 20


def ask_discord() -> str:
    token = load_settings(offline=True).required_token()
    try:
        application = asyncio.run(_application(token))
    except discord.LoginFailure:
        raise TokenRefused(connection.TOKEN_REFUSED) from None
    except connection.FAULTS as error:
        raise HostMistake(connection.trouble(error).replace(token, "[token]")) from None
    installs = f"{_install_link(application)}; {_user_install(application)}"
    return f"the token works, for application {application.id}; {installs}"


async def _application(token: str) -> discord.AppInfo:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.Client(intents=discord.Intents(guilds=True), connector=connection.connector())
    async with client, asyncio.timeout(_SECONDS):
        await client.login(token)
        assert client.application
        return client.application


def _user_install(application: discord.AppInfo) -> str:
    if not application.user_integration_config:
        return "User Install is off, so there is no Add to My Apps"
    link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
    return f"a user can add /roll, /odds and /help to their apps at {link}&integration_type=1"


def _install_link(application: discord.AppInfo) -> str:
    if application.custom_install_url:
        query = parse_qs(urlsplit(application.custom_install_url).query)
        if "scope" not in query:
            return "its install link is a custom one, which cannot be checked"
        scopes = query["scope"][0].split()
    else:
        config = application.guild_integration_config
        settings = (config and config.oauth2_install_params) or application.install_params
        if not settings:
            return "it has no install link, so use the one from `rollwright invite`"
        scopes = settings.scopes
    if "bot" not in scopes:
        raise HostMistake(
            "The token works, but the application's install link adds the commands without the "
            f"bot. At {PORTAL} choose Installation and add the scope `bot` under Guild Install, "
            "or hand out the link from `rollwright invite`."
        )
    return "its install link includes the bot"
