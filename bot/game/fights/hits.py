"""A hit, typed as a number or a roll. It is made as /set makes a change, with the same Undo."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.game.characters import fighters, lookup, party
from bot.game.characters.fighters import Fighter
from bot.game.characters.traits import names_of
from bot.game.games.finding import game_for
from bot.game.scene import Scene
from bot.game.set import changes, questions
from bot.game.set.changes import Applied, CharacterApplier
from bot.game.set.questions import UNCHANGED, Answer, Question
from dice.character.changes import TypedChange, is_formula, split, two_amounts, without_thousands
from dice.character.setting.amounts import HEALING, MOST_DICE, amount_of, parse_amount
from dice.character.setting.applying import Meant
from dice.character.setting.conditions import is_condition
from dice.character.traits import NAME_LIMIT, TEMP_HP
from dice.errors import Refusal
from dice.fights.hits import TEMPORARY, Left, deal, landing, left_of
from dice.notation.advice.offers import RefusalWithOffers
from dice.notation.reading.tokens import INVISIBLE, plain_text
from dice.notation.spelling import spell
from dice.ruleset_parts import Landing
from dice.rulesets import ruleset_of
from dice.wording import quote
from storage.records.characters import Character

_NUMBER = re.compile(r"(\d{1,9})\.?")
_WORD_FIRST = re.compile(r"([^\W\d](?:[^\W\d]|[ .])*) (\d+|\d*d\d[^\s=,;]*)", re.IGNORECASE)
# Where words may begin after an amount. One letter against a number is notation, as in 2D.
_WORDS_START = re.compile(r"(?<=[\w)%!]) +(?=[^\W\d])|(?<=[\d)])(?=[^\W\d][^\d\s])")


def aim(scene: Scene, character_id: int) -> Fighter:
    """A referee's target, and what a hit on it lands on."""
    character = lookup.by_id(scene, character_id)
    scene.require_referee(character.campaign_id, "run a fight")
    if character.retired:
        raise party.out_of_play(character)
    return fighters.of_each(scene.ledger, [character])[0]


def hit(scene: Scene, character_id: int, typed: str) -> list[Applied]:
    """Deal damage, or with a + first, heal. What names its target, as ISP-4 does, is for /set.

    Conditions may follow it, after a comma.
    """
    character = aim(scene, character_id).character
    text = " ".join(_plain(typed).split())
    if is_condition(text):
        return changes.set_by_id(scene, character_id, typed)
    cut = next((it for it in re.finditer("[,;] ?", text) if is_condition(text[it.end() :])), None)
    text, after = (text[: cut.start()], text[cut.end() :]) if cut else (text, "")
    try:
        return _hit(scene, character, typed, text, after)
    except Question as question:
        # Those of /set hold all that was typed.
        question.answers = [
            replace(one, typed=f"{one.typed}, {after}") if after and Meant.HIT in one.meant else one
            for one in question.answers
        ]
        raise


def _hit(scene: Scene, character: Character, typed: str, text: str, after: str) -> list[Applied]:
    if text[:1].isalpha() and not is_formula(text):
        if not (found := _WORD_FIRST.fullmatch(text)):
            return changes.set_by_id(scene, character.id, typed)
        text = _with_word_last(scene, character, *found.groups())
    sign, value = "+" if text.startswith("+") else "-", re.sub(r"^[-+] ?", "", text)
    value, word = _apart(scene, character, sign, value)
    where = _landing(scene, character, sign, word)
    assert where
    if not (left := _left_of(scene, character, where.names)):
        name = where.names[-1]
        raise Refusal(
            f"{character.called} has no {name} yet. Pick them again, and type {name}=8/8.",
            advice=f"For a whole batch, use /set with {name}.max=1d8 and a name like Guard*.",
        )
    change = TypedChange(next(iter(left)), "", "+", _amount(scene, character, sign, value, word))
    applier = CharacterApplier(scene, character, Meant.HIT)
    amount = amount_of(applier.names(), change, applier.tray, MOST_DICE)
    try:
        deal(applier, where, amount.number, heals=sign == "+")
        for item in split(after) if after else ():
            if doubt := applier.apply(item.text):
                raise Refusal(f"{doubt.question} Nothing was changed. Send that apart.")
    except Refusal as refusal:
        raise changes.after_dice(refusal, [applier]) from None
    applier.lines[0] = replace(applier.lines[0], log=amount.log)
    return [changes.store(scene, [applier])]


def answer(scene: Scene, waiting_id: int, number: int) -> list[Applied]:
    """Make the hit that waited, as the button with this number reads it."""
    character_ids, typed = questions.take(scene, waiting_id, number)
    return hit(scene, character_ids[0], typed)


def usual_landing(character: Character) -> str:
    """The name to give a character that has nothing for a hit to land on."""
    return ruleset_of(character.sheet.rules).play.hit_lands_on(character.sheet)[-1]


def _plain(typed: str) -> str:
    """The text with plain signs and digits. Letters stay, since a Cyrillic х may be in a name."""
    pairs = zip(typed, plain_text(typed), strict=True)
    kept = (c if c.isalpha() and like == "x" else like for c, like in pairs)
    return "".join(kept).replace(INVISIBLE, "")


def _landing(scene: Scene, character: Character, sign: str, words: str) -> Landing | None:
    return landing(names_of(scene, character), game_for(scene, character), sign == "+", words)


def _left_of(scene: Scene, character: Character, names: Iterable[str]) -> Left:
    return left_of(names_of(scene, character), names)


def _apart(scene: Scene, character: Character, sign: str, text: str) -> tuple[str, str]:
    """The amount, and the words after it if they say where it lands."""
    for gap in _WORDS_START.finditer(text, max(len(text) - 2 * NAME_LIMIT, 0)):
        if _landing(scene, character, sign, text[gap.end() :]):
            return text[: gap.start()], text[gap.end() :]
    return text, ""


def _with_word_last(scene: Scene, character: Character, word: str, amount: str) -> str:
    """A hit such as "damage 3" in the usual order. "HP 3" could set HP, and is asked about."""
    text, pool = f"{amount} {word}", _left_of(scene, character, [word])
    known = HEALING.match(word) or TEMPORARY.fullmatch(word)
    if not pool and (known or _landing(scene, character, "-", word)):
        return text
    dealing = _answer("-", text if pool else amount)
    setting = Answer(f"Set {word} to {amount}", f"{word}={amount}", Meant.HIT)
    message = f"Is {quote(f'{word} {amount}')} damage, or a value to set? {UNCHANGED}"
    raise Question(message, [dealing, setting], [character.id])


def _amount(scene: Scene, character: Character, sign: str, value: str, word: str) -> str:
    """The number or dice of a hit. Anything else is refused, or asked about."""
    # A name would be read from the target, not the attacker.
    if "{" in value or not value or value[0] in "+-":
        raise Refusal("A hit is a number or dice, like 7 or 1d8+2. Write each bonus as a number.")
    if number := _NUMBER.fullmatch(without_thousands(value)):
        if not int(number[1]):
            raise Refusal("A hit takes 1 or more. To heal, put a + first, like +3.")
        return number[1]
    if found := two_amounts(value):
        *sides, words = found
        question, answers = f"Is {quote(value)} {sides[0]}, or {sides[1]}?", []
        for side in (side for side in sides if side.strip("0")):
            further, meant = _readings(scene, character, sign, side + words, word)
            question += f" {further}" * (further not in question)
            answers += meant
    else:
        question, answers = _readings(scene, character, sign, value, word)
    if question:
        raise Question(f"{question} {UNCHANGED}", answers, [character.id])
    return value


def _readings(
    scene: Scene, character: Character, sign: str, value: str, word: str
) -> tuple[str, list[Answer]]:
    """The question about an amount, which is empty if it is clear, and each reading of it."""
    try:
        rolls = parse_amount(without_thousands(value))
    except RefusalWithOffers as offering:
        question, meant = str(offering), [*filter(_is_one_total, offering.rolls)]
        if not meant:
            raise
    else:
        label, question, meant = rolls[0].label, "", [spell(rolls[0].tree)]
        if not label or not _is_one_total(rolls[0].text) or len(rolls) > 1:
            meant = [value]
        elif TEMPORARY.fullmatch(label):
            setting = Answer(f"Set {TEMP_HP} to {meant[0]}", f"{TEMP_HP}={meant[0]}", Meant.HIT)
            held = _left_of(scene, character, [TEMP_HP])
            moving = (_answer(sign, f"{meant[0]} {name}") for name in held)
            return f"Is {quote(label)} for {TEMP_HP}?", [setting, *moving]
        elif sign == "-" and HEALING.match(label):
            question, sign = "To heal, put a + first.", "+"
        else:
            question = (
                f"{character.called} has no {quote(label)}. A word after the amount says what "
                f"takes the hit, like {usual_landing(character)}."
            )
    return question, [_answer(sign, f"{roll} {word}".strip()) for roll in meant]


def _is_one_total(text: str) -> bool:
    roll, *others = parse_amount(text)
    return not (others or roll.repeats > 1 or roll.target or roll.label)


def _answer(sign: str, text: str) -> Answer:
    return Answer(f"{'Heal' if sign == '+' else 'Deal'} {text}", sign + text, Meant.HIT)
