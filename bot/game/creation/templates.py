"""Finding the named change that NPCs are made from, and the rules that it takes."""

from bot.game.campaigns.house_rules import RulesRequest
from bot.game.games import finding
from bot.game.scene import Scene
from dice.character.name_lookup import nearest
from dice.character.setting.named_changes import change_names, typed_change
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.games.templates import Template
from dice.rulesets import ANY_GAME, GameRuleset, ruleset_of, without_steps
from dice.wording import fold, listed, quote


def find(
    scene: Scene, request: RulesRequest, rolled: Rules, favour: str | None
) -> tuple[Template, Rules]:
    """The request's template, and a monster's rules or else those by which scores are `rolled`."""
    names, typed = finding.names_here(scene, request.ruleset), request.template or ""
    if not (named := typed_change(names, typed)):
        near = nearest(typed, change_names(names))
        raise Refusal(
            f"There is no named change {quote(typed)}."
            + f" Did you mean {listed(near, 'or')}?" * bool(near),
            advice="Save one with /set: its stat line as the changes, and its name under save.",
        )
    template = Template(*named)
    games = () if request.wants_scores or favour else (names.ruleset, ANY_GAME)
    for rules in map(template.monster_rules, games):
        if template.gives_hit_points(ruleset_of(rules), rules):
            return template, rules
    rules = without_steps(rolled) if isinstance(request.ruleset, GameRuleset) else rolled
    if not (
        request.ruleset.play.trackers.names or template.gives_hit_points(request.ruleset, rules)
    ):
        raise Refusal(
            f"{template.name} gives no hit points, so nobody was made.",
            advice="Add some, like HP=1d8, with Edit in /table.",
        )
    return template, rules


def suggested(scene: Scene, typed: str, game: str | None) -> list[str]:
    """For a referee, the named changes that hold what was typed."""
    if not scene.referees(scene.campaign_id):
        return []
    names = finding.names_here(scene, finding.named(scene, game, ANY_GAME).ruleset)
    return [one for one in change_names(names) if fold(typed) in fold(one)]
