"""Giving a finished character another table of modifiers."""

from dataclasses import dataclass, replace

from bot.game.characters.changes import Changed, changeable, commit
from bot.game.scene import Scene
from dice.character.pasted.modifiers import with_table
from dice.character.sheet import Sheet
from dice.errors import Refusal
from dice.options import ModifierChoice
from dice.rulesets import ruleset_of
from storage.records import campaigns
from storage.records.characters import Character


@dataclass(frozen=True)
class OfferedTable:
    """A table, and the sheet as it would be with it."""

    id: str
    name: str
    sheet: Sheet
    in_use: bool


def tables_for(scene: Scene, character_id: int) -> tuple[Character, list[OfferedTable]]:
    """The character and the tables that fit it. If no other does, the reason is refused."""
    character = changeable(scene, character_id)
    choice, tables, reasons = _choice(character), [], []
    for table, name in choice.names.items():
        if table == choice.of(character.sheet.rules.options):
            tables.append(OfferedTable(table, name, character.sheet, in_use=True))
            continue
        try:
            tables.append(OfferedTable(table, name, _with_table(scene, character, table), False))
        except Refusal as refusal:
            reasons.append(refusal)
    if len(tables) == 1:
        raise reasons[0]
    return character, tables


def adopt(scene: Scene, character_id: int, table: str) -> Changed:
    """Change the table, and log it. No score changes, so the character is not marked as edited."""
    character = changeable(scene, character_id)
    choice = _choice(character)
    before, table = choice.of(character.sheet.rules.options), choice.option.read(table)
    if table == before:
        raise Refusal(f"That is the choice for {character.called} already. Nothing was changed.")
    changed = replace(character, sheet=_with_table(scene, character, table))
    words = f"Modifiers changed from {choice.names[before]} to {choice.names[table]}."
    return commit(scene, changed, "modifiers", words)


def _choice(character: Character) -> ModifierChoice:
    ruleset = ruleset_of(character.sheet.rules)
    if ruleset.play.modifier_choice is None:
        raise Refusal(f"{ruleset.name} has no tables of modifiers to choose from.")
    return ruleset.play.modifier_choice


def _with_table(scene: Scene, character: Character, table: str) -> Sheet:
    rules, choice = character.sheet.rules, _choice(character)
    house = campaigns.house_rules(scene.ledger, character.campaign_id)
    if house and house.locked and not scene.referees(character.campaign_id):
        theirs = house.rules.ruleset == rules.ruleset and choice.of(house.rules.options) == table
        if not theirs:
            raise Refusal(
                "The house rules here are locked, so only a referee can change the modifiers. Ask "
                "one to do it for you."
            )
    return with_table(ruleset_of(rules), character.sheet, table)
