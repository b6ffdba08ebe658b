"""Who may use a sheet's controls and its Manage panel."""

from bot.game.fingerprints import fingerprint
from tests.cogs.doors import MEMBERS, NOBODY, OWNER_OR_REFEREE, REFEREES, control, slash


def doors(at):
    for character, name, readers, admits in (
        (at.kell, "Kell", MEMBERS, OWNER_OR_REFEREE),
        (at.zarquon, "Zarquon", REFEREES, REFEREES),
    ):
        yield slash("character show", readers, name=f"#{character}", private=True)
        yield control("sheet", readers, character, "dice")
        yield control("traits", readers, character, 0)
        yield control("export-as", admits, character, "json")
        yield control("sheet-roll", admits, character, picks=["rules:Dex task"])
        yield control("change", admits, character, "front", 0)
        yield control("changed", admits, character, "front", 0, types="Gunnery=2")
        yield control("renamed", admits, character, fingerprint(name), types="Anon")
        for action in ("manage", "manage-back", "rename", "notes", "export", "transfer"):
            yield control(action, admits, character)
        yield control("retire", admits, character)
        yield control("delete-asked", admits, character)
    yield control("sheet-roll", OWNER_OR_REFEREE, at.kell, picks=[24])
    yield control("transfer-to", OWNER_OR_REFEREE, at.kell, picks=[at.bram])
    yield control("restore", OWNER_OR_REFEREE, at.oldie)
    yield control("use", OWNER_OR_REFEREE, at.kell)
    yield control("use-new", OWNER_OR_REFEREE, at.kell)
    yield control("reveal-asked", REFEREES, at.zarquon)
    yield control("reveal-asked", NOBODY, at.kell)
