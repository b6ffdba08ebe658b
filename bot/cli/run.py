"""`rollwright run`"""

from bot.settings import HOW_TO_GET_A_TOKEN, HostMistake, load_settings


def run() -> None:
    """Run the live bot."""
    settings = load_settings()
    if not settings.token:
        raise HostMistake(f"No DISCORD_TOKEN is set. {HOW_TO_GET_A_TOKEN}")
    from bot.client import create_bot

    create_bot(settings.database, shard_count=None).run(settings.token, root_logger=True)
