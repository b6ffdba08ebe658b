"""Reading what stands before the first term: another bot's command, repeats, a sign."""

from dice.notation.advice.doubtful_arithmetic import repeated_or_multiplied
from dice.notation.limits import MAX_REPEATS
from dice.notation.reading.tokens import Cursor
from dice.notation.reading.vocabulary import DIE_LETTERS


def skip_command(cursor: Cursor) -> None:
    """Skip another bot's command, typed out of habit: /r, !roll, roll."""
    if cursor.next.text in ("/", "!") and cursor.peek().text in ("r", "roll"):
        cursor.take()
    elif cursor.next.text in ("/", "!") and cursor.peek().text.isalpha():
        raise cursor.refusal(
            "That looks like another bot's command. Write only the dice, as in 2d6+3.", 0
        )
    cursor.skip("r", "roll")


def take_repeats(cursor: Cursor) -> int:
    token = cursor.next
    if token.number is None:
        return 1
    after = cursor.peek()
    if after.text in ("x", "(") and any(t.text in DIE_LETTERS for t in cursor.tokens):
        offers = repeated_or_multiplied(cursor, token, after)
        # A stat block prints the average before the dice: 7 (2d6).
        if after.text == "(" and after.spaced:
            offers = {cursor.offer(token, after, "("): "if the number is its average"} | offers
        raise cursor.unclear(
            "This could repeat the roll or multiply it.",
            after,
            offers,
            "Repeat as in 3#2d6, or multiply as in 3*2d6.",
        )
    dice_follow = after.number is not None and cursor.peek(2).text in DIE_LETTERS
    if after.text != "#" and not (dice_follow and after.spaced):
        return 1
    if not 1 <= token.number <= MAX_REPEATS:
        raise cursor.refusal(f"Repeat a roll from 1 to {MAX_REPEATS} times.", token)
    cursor.take()
    cursor.skip("#")
    return token.number


def check_is_no_advantage(cursor: Cursor) -> None:
    sign = cursor.next
    if sign.text in ("+", "-") and cursor.peek().text == "d":
        die = cursor.peek(2)
        if die.text in ("100", "00"):
            offers = {
                cursor.offer(sign, die, "2d100kl1"): "for the lower of two",
                cursor.offer(sign, die, "2d100kh1"): "for the higher of two",
                cursor.offer(sign, die, f"{sign.text}1d100"): "for one die",
            }
            cursor.doubt("A sign before a die rolls it twice in Dice Maiden.", sign, offers)
        elif die.text in ("20", "%"):
            word = "advantage" if sign.text == "+" else "disadvantage"
            twice, purpose = f"d20 {word[:3]} ", f"for {word}"
            if die.text == "%":
                # Dice Maiden takes a d% to be rolled under.
                end = "low" if sign.text == "+" else "high"
                twice, purpose = f"2d%k{end[0]}1", f"for the {end}er of two"
            raise cursor.unclear(
                f"A sign before d{die.text} means {word} in Dice Maiden.",
                sign,
                {
                    cursor.offer(sign, die, twice): purpose,
                    cursor.offer(sign, die, f"{sign.text}1d{die.text}"): "for one die",
                },
                f"Put {word[:3]} after the die for that, or a 1 before it for one die.",
            )
