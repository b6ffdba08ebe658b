"""Who may set traits, answer a question about them, and undo."""

from tests.cogs.doors import (
    OWNER,
    OWNER_OR_REFEREE,
    REFEREES,
    RIVAL_AT_HOME,
    pressing,
    slash,
)


def doors(at):
    yield slash("set", OWNER_OR_REFEREE, changes="Gold=5", name=f"#{at.kell}")
    yield slash("set", OWNER_OR_REFEREE, changes="Edu+1", name=f"#{at.kell}")
    yield slash("set", REFEREES, changes="End-1d6", name="zarquon")
    yield slash("set", REFEREES, changes="Gold=5", name="zar*")
    yield slash("set", REFEREES | {RIVAL_AT_HOME}, changes="Gold=5", name="*on")
    yield pressing(at.set_by_player, "Undo", OWNER_OR_REFEREE)
    yield pressing(at.set_by_dice, "Undo", REFEREES)
    yield pressing(at.set_on_npc, "Undo", REFEREES)
    yield pressing(at.set_question, "Change it for good", OWNER)
