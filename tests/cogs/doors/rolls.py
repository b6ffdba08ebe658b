"""Who may roll dice and read past rolls."""

from tests.cogs.doors import (
    ANYONE,
    NOBODY,
    OWNER,
    OWNER_OR_REFEREE,
    REFEREES,
    control,
    pressing,
    slash,
)


def doors(at):
    yield slash("roll", ANYONE, expression="2d6")
    yield slash("roll", ANYONE, expression="1d37+70000", visibility="blind")
    # Only the player has an active character.
    yield slash("roll", OWNER, expression="1d41+50000+{Dex}*0", visibility="private")
    yield slash("roll", OWNER_OR_REFEREE, expression="2d6+{Dex}", character="kell")
    yield slash("roll", REFEREES, expression="2d6+{MSTR}", character="zarbeast")
    yield slash("roll", NOBODY, expression="2d6+{Luck}", character="zarbeast")
    yield slash("roll", OWNER, expression="2d6+Dex", save="Dodge")
    yield slash("roll", OWNER_OR_REFEREE, expression="2d6", save="Dodge", character="kell")
    yield slash("roll", REFEREES, expression="d6", save="Bite", character="zarbeast")
    yield pressing(at.blind_roll, "Roll again", OWNER)
    yield pressing(at.private_roll, "Roll again", OWNER)
    yield pressing(at.npc_roll, "Roll again", REFEREES)
    yield control("roll-text", ANYONE, 0, 0, "2d6")
    yield control("roll-offer", ANYONE, "public", 0, 0, 0, "4d6ro1k3")
    yield control("roll-offer", OWNER_OR_REFEREE, "public", at.kell, 0, 0, "2d6+Dex")
    yield control("roll-offer", OWNER_OR_REFEREE, "private+save", at.kell, 0, 5, "Dodge2d6")
    # It reads its roll from the refusal that it is on, and needs an active character.
    yield control("roll-listed", OWNER, "public", 0, "Roll 1", on=at.long_offer)
    yield slash("rolls", ANYONE)
    yield slash("rolls", ANYONE, player=at.ada)
    yield slash("rolls", ANYONE, view="faces")
    yield slash("rolls", ANYONE, die=37)
    yield control("rolls", ANYONE, 0, 0)
    yield control("faces", ANYONE, at.ada.id)
    yield control("die", ANYONE, 0, picks=[37])
