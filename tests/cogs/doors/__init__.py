"""Who may pass each command, button, menu and form, and who may see each secret.

Each module here is one feature, whose `doors(at)` yields its rows; a new module is found by itself.
The rows follow the docs. A new command or action needs one, or the walk fails.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import iter_modules

from tests.harness import taps

STRANGER = "a stranger"
PLAYER = "the player"
RIVAL = "another campaign's referee"
RIVAL_AT_HOME = "another campaign's referee, in their own channel"
OUTSIDER = "another server's manager"
REFEREE = "the referee"
MANAGER = "the server's manager"
"""Knocks only where it takes Manage Server, which the referee lacks."""

NOBODY = frozenset()
OWNER = frozenset({PLAYER})
REFEREES = frozenset({REFEREE})
RIVALS = frozenset({RIVAL, RIVAL_AT_HOME})
OWNER_OR_REFEREE = OWNER | REFEREES
MEMBERS = OWNER_OR_REFEREE | RIVALS | {STRANGER}
ANYONE = MEMBERS | {OUTSIDER}
# These doors lead to the campaign or server in which one stands, so others get into their own.
REFEREES_THERE = REFEREES | {RIVAL_AT_HOME, OUTSIDER}
MANAGERS_THERE = frozenset({MANAGER, OUTSIDER})

SECRETS = {
    "a hidden NPC's name": ("Zar(quon|beast|mage|draft)", REFEREES),
    "a hidden NPC's scores": (r"C2B3A4|\b1,?987\b", REFEREES),
    "a hidden NPC's notes": ("Poisoner", REFEREES),
    "a secret table or named change": ("Zar(table|row|goblin)", REFEREES),
    "the other campaign's NPC": ("Quillon", RIVALS),
    "a blind roll": (r"\b70,?0(?!00)\d\d\b", REFEREES),
    "a blind roll's faces": (r"The d37|d37 \(", REFEREES),
    "a secret check": (r"\b60,?00[1-6]\b", REFEREES),
    "a private roll": (r"Diary|\b50,?0\d\d\b|d41\b", OWNER),
    "the record of attempts": ("2C3B4A", REFEREES),
    "this server's data": (
        "Kell|Ecks|Vex|Oldie|789A6B|Spinward|Reft|Ogre|Listen|Nightwatch|Sleet|Fog",
        MEMBERS,
    ),
    "the other server's data": ("Xanthe|Gnoll", {OUTSIDER}),
}
"""A pattern, and who may be sent it. Visitors type names in lower case, so an echo is no match."""


async def no_attempts(referee, where):
    return await taps.set_limit(referee, 0, where)


async def locked(referee, where):
    return await taps.panel(referee, "Rules", "Lock", where=where)


async def archived(referee, where):
    return await taps.panel(referee, "More", "Archive", where=where)


@dataclass(frozen=True)
class Door:
    """One use of a command or control. All but those whom it `admits` are refused.

    `says` is for a door whose answer can be a private line of text, as a refusal is. `after` is a
    change that each campaign's referee makes first.
    """

    name: str
    admits: frozenset
    given: dict = field(default_factory=dict)
    says: str | None = None
    after: Callable | None = None

    def __str__(self):
        given = {key: getattr(value, "name", value) for key, value in self.given.items() if value}
        given.pop("on", None)
        return f"{self.name} {given}" + (f" after {self.after.__name__}" if self.after else "")


class Slash(Door):
    pass


class MemberMenu(Door):
    pass


class MessageMenu(MemberMenu):
    pass


class Control(Door):
    """A button, menu or form, by its action."""


def slash(command, admits, /, says=None, after=None, **options):
    return Slash(command, admits, options, says, after)


def control(action, admits, *arguments, on=None, picks=(), types=None, says=None, after=None):
    """A control's door, pressed `on` a public message or else the visitor's own private one.

    `types` is the text of a form, or what each of its fields holds.
    """
    given = {"arguments": arguments, "on": on, "picks": picks, "types": types}
    return Control(action, admits, given, says, after)


def pressing(message, label, admits):
    _, action, *arguments = message.id_of(label).split(":")
    return control(action, admits, *arguments, on=None if message.private else message)


def every_door(at):
    """The rows of every feature. `at` is the evening that the walk sets up."""
    for feature in iter_modules(__path__):
        yield from import_module(f"{__name__}.{feature.name}").doors(at)
