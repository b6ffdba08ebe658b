"""Who may run a fight and take part in it, roll a post, and press a remedy."""

from storage.records.campaigns import HOME
from tests.cogs.doors import (
    ANYONE,
    OUTSIDER,
    OWNER,
    OWNER_OR_REFEREE,
    REFEREES,
    REFEREES_THERE,
    MessageMenu,
    control,
    pressing,
    slash,
)

# The other server has a campaign of the same number.
_OWN_FIGHT = REFEREES | {OUTSIDER}


async def ended(referee, where):
    view = await referee.slash("fight", where=where)
    await referee.press(view, "Add or remove", "End the fight", "End it")
    return await referee.slash("party", where=where)


def doors(at):
    yield slash("fight", ANYONE)
    yield slash("fight", REFEREES_THERE, after=ended)
    yield slash("fight", REFEREES, add="zar*", after=ended)
    yield slash("fight", REFEREES, add="decoy")
    for action in ("fight", "fight-again"):
        yield control(action, ANYONE, HOME)
    yield control("fight-ways", _OWN_FIGHT, HOME)
    yield control("fight-start", _OWN_FIGHT, HOME, "usual", after=ended)
    _, action, board_id = at.initiative.id_of("Start fight").split(":")
    yield control(action, REFEREES, board_id, on=at.initiative, after=ended)
    yield pressing(at.order, "End turn", OWNER_OR_REFEREE)
    yield pressing(at.order, "Sheet", OWNER_OR_REFEREE)
    yield pressing(at.running, "End turn", OWNER_OR_REFEREE)
    yield pressing(at.running, "Go back", REFEREES)
    yield control("fight-reroll", REFEREES, at.fight_id, 1)
    yield control("fight-nudge", REFEREES, at.fight_id)
    yield control("fight-move", _OWN_FIGHT, HOME, picks=[at.kell])
    yield control("fight-moved", REFEREES, at.fight_id, at.kell, "NPCs")
    yield pressing(at.damage, "Apply", OWNER_OR_REFEREE)
    _, action, *given = at.targets.id_of(at.targets.buttons[0]).split(":")
    yield control(action, OWNER_OR_REFEREE, *given, on=at.targets)
    yield control("hit-whom", OWNER_OR_REFEREE, *given[:3], 0, picks=[at.kell])
    yield pressing(at.dealt, "Undo", REFEREES)
    yield MessageMenu("Roll this", OWNER, {"target": at.post})
    for action in ("fight-page", "fight-roster", "fight-ask", "fight-end", "fight-order"):
        yield control(action, _OWN_FIGHT, HOME, 0)
    yield control("fight-ended", _OWN_FIGHT, HOME, says="The fight is over", after=ended)
    yield control("fight-over", REFEREES, HOME, at.fight_id, says="The fight is over")
    for character in (at.kell, at.zarquon):
        yield control("fight-aim", REFEREES, 0, picks=[character])
        yield control("fight-hit", REFEREES, HOME, 0, character, types="1d6")
    yield control("fight-add", REFEREES, HOME, 0, picks=[at.zarquon], after=ended)
    yield control("fight-batch", REFEREES, HOME, 0, picks=[at.zarquon], after=ended)
    yield control("fight-named", REFEREES, HOME, 0, types="zar*", after=ended)
    yield control("fight-out", _OWN_FIGHT, HOME, 0, picks=[at.kell])
    yield control("fight-dead", REFEREES, HOME, 0, picks=[at.bleeder])
    yield control("fight-wait", REFEREES, HOME, 0, "wait-1")
    yield control("fight-undo", REFEREES, HOME, 0, at.set_on_npc.id_of("Undo").split(":")[-1])
    yield pressing(at.fight, "Treat Bleeder", REFEREES)
    yield pressing(at.fight, "Recover Zarbeast", REFEREES)
    yield pressing(at.bleeding, "Treat", OWNER_OR_REFEREE)
    yield pressing(at.npc_stunned, "Recover", REFEREES)
