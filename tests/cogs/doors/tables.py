"""Who may keep, read and use a campaign's tables and named changes, and its party sheet."""

from bot.game.fingerprints import fingerprint
from storage.records.campaigns import HOME
from storage.records.characters import party_sheet_id
from tests.cogs.doors import (
    ANYONE,
    MEMBERS,
    OUTSIDER,
    OWNER_OR_REFEREE,
    REFEREES,
    REFEREES_THERE,
    RIVAL_AT_HOME,
    control,
    pressing,
    slash,
)

# Another server's manager is in its own main campaign.
KEEPERS = REFEREES | {OUTSIDER}
NEW = fingerprint(repr(None))


def doors(at):
    yield slash("table", ANYONE, says=" ")
    yield slash("table", REFEREES_THERE, name="zartable")
    yield slash("table", ANYONE, name="weather")
    yield slash("table", REFEREES_THERE, file=("new.txt", b"A\nB"))
    yield control("tables", ANYONE, HOME, 0, says=" ")
    for kind, name in (("table", "zartable"), ("change", "zargoblin")):
        yield control("table", REFEREES, HOME, kind, 0, name)
        yield control("table-picked", REFEREES, HOME, picks=[f"{kind}:{name}"])
        yield control("table-edit", KEEPERS, HOME, kind, name)
        yield control("table-open", REFEREES, HOME, kind, 1, name)
        yield control("table-remove", REFEREES, HOME, kind, name)
    yield control("table", MEMBERS, HOME, "table", 0, "weather")
    yield control("table-remove", REFEREES, HOME, "table", "weather")
    yield control("table-gains", REFEREES, HOME, "zartable")
    rows = {"rows": "A\nB", "more": "", "dice": ""}
    yield control("table-rows", KEEPERS, HOME, NEW, "New", types=rows)
    yield control("table-line", KEEPERS, HOME, NEW, "New", types="Gold=1")
    yield control(
        "table-file", KEEPERS, HOME, "New", "cp1252", on=at.table_question, says="no longer"
    )

    yield slash(
        "roll", REFEREES, expression="3#zartable", visibility="private", character="zarquon"
    )
    yield slash("roll", MEMBERS - {RIVAL_AT_HOME}, expression="weather")
    yield slash("set", REFEREES_THERE, changes="Gold=1", save="Kit")
    yield pressing(at.saving_question, "Raise Str for good", REFEREES)
    yield slash("set", REFEREES, changes="zargoblin", name="zarquon")
    yield slash("game npc", REFEREES, template="zargoblin")

    yield slash("set", REFEREES, changes="Gold+100 split")
    yield slash("set", REFEREES_THERE, changes="Gold=1", name="party")
    yield slash("set", OWNER_OR_REFEREE | REFEREES_THERE, changes="Oil=1", name="party sheet")
    sheet = party_sheet_id(HOME)
    yield control("show", ANYONE, sheet, 0)
    yield control("changed", OWNER_OR_REFEREE | KEEPERS, sheet, "front", 0, types="Oil=1")
