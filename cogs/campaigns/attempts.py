"""A player's allowance of attempts, in words."""

from bot.game.scene import Player
from bot.interactions.cards import Card
from bot.interactions.text import plain
from dice.rulesets import RULESETS
from dice.wording import counted
from storage.records.attempts import AttemptAllowance


def allowance_line(allowance: AttemptAllowance, aside: str = "") -> str:
    left = "" if allowance.left is None else f", {allowance.left or 'none'}\N{NO-BREAK SPACE}left"
    if allowance.replaced:
        left += f", {counted(allowance.replaced, 'replacement')} for the dead"
    if allowance.owed:
        left += f", {counted(allowance.owed, 'replacement')} owed"
    if allowance.locked_out:
        left += ", locked\N{NO-BREAK SPACE}out"
    return f"{RULESETS[allowance.ruleset].name}: {allowance.used} made{aside}{left}"


def grant_card(player: Player, allowance: AttemptAllowance, *, withdrawn: bool) -> Card:
    news = "An unused grant is withdrawn from" if withdrawn else "One more attempt for"
    lines = [f"{news} **{plain(player.name)}**.", allowance_line(allowance)]
    if allowance.locked_out and not withdrawn:
        lines.append(
            f"⚠️ The house rules are locked to another ruleset, so `/{allowance.ruleset} roll` is "
            "refused until `/campaign rules unlock`."
        )
    return Card("\n".join(lines))
