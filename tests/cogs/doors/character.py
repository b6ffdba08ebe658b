"""Who may look at and change characters."""

from bot.game.fingerprints import fingerprint
from storage.records.campaigns import HOME
from tests.cogs.doors import (
    ANYONE,
    MEMBERS,
    NOBODY,
    OWNER_OR_REFEREE,
    REFEREES,
    RIVALS,
    MemberMenu,
    control,
    pressing,
    slash,
)


def doors(at):
    yield from _looking(at)
    yield from _changing(at)


def _looking(at):
    for command in ("character show", "character log"):
        yield slash(command, MEMBERS, name="kell")
        yield slash(command, MEMBERS, name=f"#{at.kell}")
        yield slash(command, REFEREES, name="zarquon")
        yield slash(command, REFEREES, name=f"#{at.zarquon}")
        yield slash(command, RIVALS, name="quillon")
        # The refusal offers her retired import, and none of her hidden NPCs.
        yield slash(command, ANYONE, player=at.referee, says="no character in play")
    yield slash("character show", REFEREES, name="zar")
    yield slash("character log", NOBODY, name="zar")
    for character, admits in ((at.kell, MEMBERS), (at.zarquon, REFEREES)):
        yield control("open", admits, picks=[character])
        yield control("show", admits, character, 0)
        yield control("log", admits, character)
        yield control("log-page", admits, character, 0)
    yield slash("character list", ANYONE)
    yield slash("character list", ANYONE, name="zar", says="No characters")
    yield slash("character list", ANYONE, player=at.referee, says="No characters")
    yield MemberMenu("Characters", ANYONE, {"target": at.referee}, says="No characters")
    yield control("list", ANYONE, 0, 1, "")
    yield control("list", ANYONE, at.referee.id, 0, "zar", says="No characters")
    yield slash("party", ANYONE)
    yield control("party", ANYONE, HOME, 0)
    yield slash("party", ANYONE, show="Str")
    yield control("party-show", ANYONE, HOME, 0, "Str")


def _changing(at):
    for character, admits in ((at.kell, OWNER_OR_REFEREE), (at.zarquon, REFEREES)):
        name = f"#{character}"
        yield slash("character delete", admits, name=name)
        yield control("name", admits, character, 0)
        yield control("named", admits, character, 1, types="Anon")
        yield control("noted", admits, character, types="Owes Cr500")
        yield control("delete", admits, character)
        yield control("delete-at", admits, character, 1)
        yield control("noted-at", admits, character, fingerprint(""), types="Owes Cr500")
    yield control("named-at", OWNER_OR_REFEREE, at.kell, 1, fingerprint("Kell"), types="Anon")
    yield control("named-at", REFEREES, at.zarquon, 1, fingerprint("Zarquon"), types="Anon")
    yield control("transfer-approve", REFEREES, 1, on=at.transfer)
    yield pressing(at.transfer, "Approve", REFEREES)
    yield pressing(at.transfer, "Decline", OWNER_OR_REFEREE)
    yield control("unchanged", ANYONE, says="Cancelled")
    yield slash("character reveal", REFEREES, name="zarquon")
    yield slash("character reveal", NOBODY, name="zar")
    yield control("reveal", REFEREES, at.decoy)
    yield control("reveal-at", REFEREES, at.decoy, 0)
    yield control("reveal-page", REFEREES, at.zarquon, 0, 1)
    yield control("reveal-shown", REFEREES, at.decoy, 0)
    yield control("reveal-shown", REFEREES, at.zarquon, 0)
