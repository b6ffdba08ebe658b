"""Who may export, import and enter characters."""

from tests.cogs.doors import (
    ANYONE,
    OUTSIDER,
    OWNER,
    OWNER_OR_REFEREE,
    REFEREES,
    REFEREES_THERE,
    RIVALS,
    control,
    locked,
    no_attempts,
    slash,
)


def doors(at):
    for form in ("json", "csv", "markdown"):
        yield slash("character export", OWNER_OR_REFEREE, format=form, name="kell")
        yield slash("character export", REFEREES, format=form, name="zarquon")
        yield slash("character export", ANYONE, format=form, what="party")
        yield slash("character export", REFEREES_THERE, format=form, what="campaign")
        yield slash("character export", REFEREES_THERE | RIVALS, format=form, what="server")
    yield slash("character export", OWNER_OR_REFEREE | {OUTSIDER}, what="player", player=at.ada)
    yield slash("character export", REFEREES, what="player", player=at.referee)

    crew = ("crew.csv", b"Name,UPP\nNewt,777777\n")
    yield slash("character import", ANYONE, file=crew)
    yield slash("character import", REFEREES_THERE, file=crew, player=at.bram)
    for column, cell in (("NPC", "yes"), ("Hidden", "yes"), ("Player ID", f"<@{at.bram.id}>")):
        sheet = f"Name,UPP,{column}\nNewt,777777,{cell}\n".encode()
        yield slash("character import", REFEREES_THERE, file=("crew.csv", sheet))
    yield slash("character import", REFEREES)
    at_home, none_left = REFEREES | {OUTSIDER}, "left to match"
    yield control("match", at_home, 0, at.unmatched, 0, picks=[at.bram], says=none_left)
    yield control("matches", at_home, 0, 0, says=none_left)
    rest = at.bad_rows.id_of("Import the other 1").rpartition(":")[2]
    yield control("import-rest", OWNER, rest, on=at.bad_rows)
    for action in ("import-as", "import-rest-as"):
        yield control(action, OWNER, rest, "cp1252", on=at.bad_rows)
    entry = {"ruleset": "traveller", "scores": "777777"}
    yield slash("character enter", ANYONE, **entry)
    yield slash("character enter", REFEREES_THERE, **entry, player=at.bram)
    yield slash("character enter", REFEREES_THERE, ruleset="traveller", hidden=True)
    for admits, hidden, player_id in (
        (ANYONE, 0, 0),
        (REFEREES_THERE, 1, 0),
        (REFEREES_THERE, 0, at.bram.id),
    ):
        yield control("pasted", admits, "traveller", hidden, player_id, "Bram", types="Newt 777777")
    for rule in (no_attempts, locked):
        yield slash("character import", REFEREES_THERE, file=crew, after=rule)
        yield slash("character enter", REFEREES_THERE, **entry, after=rule)
