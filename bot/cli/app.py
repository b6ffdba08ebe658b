"""The subcommands of `rollwright`, put together."""

import gc
from importlib import import_module

import typer

# Each is a function in the module of its name, and has these settings.
COMMANDS: dict[str, dict[str, bool]] = {
    "run": {},
    "demo": {},
    "make": {},
    "odds": {},
    "games": {},
    "doctor": {},
    "invite": {},
    "backup": {},
    "restore": {},
    "start-anew": {},
    "use-again": {},
    # In `roll 1d20 -5` and `roll 4d6 -L`, what looks like an option is part of the dice.
    "roll": {"ignore_unknown_options": True},
    # Typer would quote an extra argument, which may be a URL or part of its password.
    "copy": {"allow_extra_args": True, "ignore_unknown_options": True},
}


def start(context: typer.Context) -> None:
    """Roll tabletop characters in Discord. Starts the bot, or the demo where no token is set."""
    # All that is loaded stays to the end. Searching it for garbage then is a tenth of a `roll`.
    gc.freeze()
    if not context.invoked_subcommand:
        from bot.cli.run import bot_or_demo

        bot_or_demo()


def build_app(first_word: str = "") -> typer.Typer:
    """The app with only the subcommand that the word names, or else with all of them."""
    # Typer's own tracebacks can show local variables, and so the token.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(start)
    for command in [first_word] if first_word in COMMANDS else COMMANDS:
        name = command.replace("-", "_")
        function = getattr(import_module(f"bot.cli.{name}"), name)
        app.command(context_settings=COMMANDS[command])(function)
    return app
