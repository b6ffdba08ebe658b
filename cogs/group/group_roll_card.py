"""A group roll as a message. It shows scores as they were rolled, whatever came after."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from discord import ButtonStyle

from bot.descriptions import rules_in_full
from bot.game.group.state import GroupRollBoard
from bot.interactions.cards import OPEN, OVER, Card, button
from bot.interactions.controls import Row
from bot.interactions.roster import Detail, roster_embeds, short_name
from bot.interactions.routes import custom_id
from bot.interactions.text import clip, plain, size
from cogs.group.sets import set_line, set_words
from dice.character.sheet import Sheet
from dice.creation.sharing import Share
from dice.describing import rules_title
from dice.rulesets import ruleset_of
from dice.wording import counted
from storage.records.characters import Character
from storage.records.drafts import State
from storage.records.seats import Seat, Terms

_BEST_LIMIT = 500
# Longer scores would wrap on a phone, so they get a line of their own.
_BESIDE_NAME = 12
_MOST_COLUMNS = 6

# The marks of a crowded board, and the words that they stand for.
_RETRIED, _BY_REFEREE, _CHANGED, _GIVEN = "↻", "†", "✎", "→"
_REPEAT, _FINISHED, _REPLACES = "⊕", "‡", "↳"
_MEANINGS = {
    _RETRIED: "a new try",
    _REPLACES: "a replacement",
    _REPEAT: "has rolled before",
    _BY_REFEREE: "rolled by the referee",
    _FINISHED: "finished by the referee",
    _CHANGED: "changed since",
    _GIVEN: "transferred",
}


def group_roll_card(board_state: GroupRollBoard) -> Card:
    board = board_state.board

    def lines(detail: Detail) -> list[str]:
        shown, used = _lines(board_state, detail)
        if not shown:
            joining = f"Tap **{_join_label(board_state)}** to join."
            return ["Nobody rolled." if board.closed else joining]
        key = (f"{m} {words}" for m, words in _MEANINGS.items() if m in used)
        return [*shown, " · ".join(key) if detail < Detail.FULL else ""]

    embeds = roster_embeds(
        "Group roll, closed" if board.closed else "Group roll",
        [*_terms_lines(board_state.terms), _sharing_line(board_state)],
        lines,
        _summary(board_state) if board.closed else [],
        f"{progress_line(board_state)} · called by {board.referee_name}",
        OVER if board.closed else OPEN,
    )
    return Card(embeds=embeds, rows=[_buttons(board_state)])


def progress_line(board_state: GroupRollBoard) -> str:
    seats, each = board_state.seats, board_state.terms.each
    if board_state.rolling:
        return f"{counted(len(board_state.sets), 'set')} rolled"
    if not seats:
        return "One character each" if each == 1 else f"{each} characters each"
    return f"{sum(seat.finished for seat in seats)} of {len(seats)} finished"


def seat_line(seat: Seat, detail: Detail, *, closed: bool, terms: Terms) -> str:
    who, marks, made = short_name(seat.player_name, detail), _marks(seat), seat.characters
    icon, words = _state(seat, detail, closed, terms)
    if detail is not Detail.FULL:
        return f"{icon} {who} · {words} {''.join(marks)}".rstrip()
    meanings = _MEANINGS | {_RETRIED: f"try {seat.tries - seat.deaths}"}
    if made and made[0].replaced_name:
        meanings[_REPLACES] = f"replaces {short_name(made[0].replaced_name, Detail.BRIEF)}"
    if _attempts_elsewhere(seat):
        meanings[_REPEAT] = f"attempt {seat.attempt}"
    said = [*_taken(seat), *(meanings[mark] for mark in marks)]
    notes = f" · *{', '.join(said)}*" if said else ""
    if not seat.finished:
        return f"{icon} {who} · {words}{notes}"
    called = _called(made[0])
    if seat.batch:
        lines = [f"{icon} **{who}**{notes}", *map(_one_of_several, made)]
    elif len(words) <= _BESIDE_NAME:
        lines = [f"{icon} {who}{called} · **{words}**{notes}"]
    else:
        lines = [f"{icon} **{who}**{called}{notes}", words]
    for successor in filter(None, map(seat.successors.get, seat.dead_ids)):
        scores = _scores([successor], Detail.BRIEF)
        lines.append(f"{_REPLACES} {scores}{_called(successor)} · *{_MEANINGS[_REPLACES]}*")
    return "\n".join(lines)


def _lines(board_state: GroupRollBoard, detail: Detail) -> tuple[list[str], set[str]]:
    """The lines under the rules, and the marks that they use."""
    terms, closed = board_state.terms, board_state.board.closed
    seats = board_state.not_begun if board_state.rolling else board_state.seats
    lines = [seat_line(seat, detail, closed=closed, terms=terms) for seat in seats]
    marks = {mark for seat in seats for mark in _marks(seat)}
    if detail is Detail.FULL and any(seat.batch and seat.finished for seat in seats):
        names = ruleset_of(terms.rules).attributes(terms.rules.options)
        heads = _columns(name[:3].replace("`", "'") for name in names)
        lines.insert(0, heads if len(names) <= _MOST_COLUMNS else plain(" ".join(names)))
    # A crowded board has no room for both lists, and Take a set still shows the sets.
    if terms.share is Share.ANY_SET and (board_state.rolling or detail >= Detail.BRIEF):
        sets = [set_line(one, detail) for one in board_state.sets]
        marks |= {_BY_REFEREE for one in board_state.sets if one.by_referee}
        if sets and lines and not board_state.rolling:
            sets[-1] += "\n"
        lines = [*sets, *lines]
    return lines, marks


def _scores(made: Sequence[Character], detail: Detail) -> str:
    sheets = list(map(_as_rolled, made))
    ruleset = ruleset_of(sheets[0].rules)
    if len(sheets) > 1 and detail is Detail.LEAST:
        return f"{len(sheets)} made"
    if detail < Detail.BRIEF:
        totals = ", ".join(str(ruleset.total(sheet)) for sheet in sheets)
        return f"{'totals' if len(sheets) > 1 else 'total'} {totals}"
    return plain(
        " · ".join(
            map(ruleset.words.line if detail is Detail.FULL else ruleset.words.brief, sheets)
        )
    )


def _one_of_several(character: Character) -> str:
    sheet, called = _as_rolled(character), _called(character)
    if len(sheet.scores) > _MOST_COLUMNS:
        return plain(ruleset_of(sheet.rules).words.brief(sheet)) + called
    return _columns(map(str, sheet.scores.values())) + called


def _called(character: Character) -> str:
    return "".join(f" · {part}" for part in (plain(character.name or ""), character.fate) if part)


def _columns(cells: Iterable[str]) -> str:
    return f"`{' '.join(cell.ljust(3) for cell in cells)}`"


def _taken(seat: Seat) -> list[str]:
    """Whose set the player took, where they had a choice."""
    if seat.source is None or seat.source.share is Share.ONE_SET:
        return []
    if seat.source.player_id == seat.player_id:
        return ["own set"]
    return [f"{short_name(seat.source.player_name, Detail.BRIEF)}'s set"]


def _state(seat: Seat, detail: Detail, closed: bool, terms: Terms) -> tuple[str, str]:
    if seat.finished:
        all_dead = all(one.dead for one in seat.characters)
        return "💀" if all_dead else "✅", _scores(seat.characters, detail)
    if not seat.has_rolled:
        if terms.share is Share.ANY_SET and (terms.rolling_closed or closed):
            return "⬜", "has taken no set" if closed else "to take a set"
        return "⬜", "did not roll" if closed and not seat.late else "to roll"
    if seat.state is State.OPEN:
        return "🎲", f"choosing, {len(seat.batch)} made" if seat.batch else "choosing"
    return "✖️", "abandoned" if seat.state is State.ABANDONED else "deleted"


def _marks(seat: Seat) -> list[str]:
    made = seat.characters
    marks = {
        _RETRIED: seat.tries - seat.deaths > 1,
        _REPLACES: seat.replaces or (seat.deaths and not seat.has_rolled),
        _REPEAT: seat.rolled_before or _attempts_elsewhere(seat),
        _BY_REFEREE: made and made[0].rolled_by != seat.player_id,
        _FINISHED: seat.by_referee and made and made[0].rolled_by == seat.player_id,
        _CHANGED: any(one.sheet.scores != one.unedited_scores for one in made),
        _GIVEN: any(one.owner_id != seat.player_id for one in made),
    }
    return [mark for mark, applies in marks.items() if applies]


def _attempts_elsewhere(seat: Seat) -> bool:
    return (seat.attempt or 0) > seat.tries


def _as_rolled(character: Character) -> Sheet:
    return replace(character.sheet, scores=character.unedited_scores)


def _terms_lines(terms: Terms) -> list[str]:
    ruleset = ruleset_of(terms.rules)
    summary, variants = rules_in_full(terms.rules)
    return [
        f"**{plain(rules_title(ruleset, terms.rules))}**",
        plain(summary),
        plain(clip(" · ".join(variants), 250)),
        f"For <@&{terms.role_id}>" if terms.role_id else "",
    ]


def _sharing_line(board_state: GroupRollBoard) -> str:
    terms = board_state.terms
    if terms.share is Share.ONE_SET:
        return f"\n**One set for everyone**\n{set_words(board_state.sets[0], Detail.FULL)}"
    if board_state.rolling:
        return "\n**Everyone rolls a set.** Once the referee closes the rolling, take any of them."
    if terms.share is Share.ANY_SET:
        return "\n**Take any set.** Several may take the same."
    return f"**{terms.each} characters each**" if terms.each > 1 else ""


def _summary(board_state: GroupRollBoard) -> list[str]:
    """The size of the party, and figures for those of it whose players sat here."""
    if not board_state.party:
        return []
    heading = f"**The party:** {counted(len(board_state.party), 'character')}"
    seated = {seat.player_id for seat in board_state.seats}
    ruleset = board_state.terms.rules.ruleset
    party = [
        (one.owner_name, _as_rolled(one))
        for one in board_state.party
        if one.owner_id in seated and one.sheet.rules.ruleset == ruleset
    ]
    if not party:
        return [heading]
    if len(party) < len(board_state.party):
        heading += f", {len(party)} of them at this board"
    totals = [ruleset_of(sheet.rules).total(sheet) for _, sheet in party]
    if len(party) == 1:
        return [f"{heading}, total {totals[0]}"]
    spread = f"Totals {min(totals)} to {max(totals)}, average {fmean(totals):.1f}"
    best = []
    for attribute in party[0][1].scores:
        scores = [
            (sheet.scores[attribute], who) for who, sheet in party if attribute in sheet.scores
        ]
        top = max(score for score, _ in scores)
        holders = dict.fromkeys(who for score, who in scores if score == top)
        first, *others = (short_name(who, Detail.BRIEF) for who in holders)
        tied = f" and {others[0] if len(others) == 1 else f'{len(others)} more'}" if others else ""
        best.append(f"Best {plain(attribute)}: **{top}**, {first}{tied}")
    return [heading, spread, *(best if size("".join(best)) <= _BEST_LIMIT else [])]


def _join_label(board_state: GroupRollBoard) -> str:
    if board_state.terms.share is None or board_state.rolling:
        return "Roll"
    return "Take the set" if board_state.terms.share is Share.ONE_SET else "Take a set"


def _buttons(board_state: GroupRollBoard) -> Row:
    board, seats = board_state.board, board_state.seats
    roll_id = custom_id("seat", board.id)
    row = []
    any_set = board_state.terms.share is Share.ANY_SET
    begun = {one.player_id for one in board_state.sets} if any_set else set()
    if not board.closed or any(s.late or s.player_id in begun for s in board_state.not_begun):
        row.append(button(_join_label(board_state), roll_id, ButtonStyle.primary))
    elif any(seat.state is State.OPEN for seat in seats):
        row.append(button("Finish my character", roll_id))
    if board_state.rolling:
        row.append(button("Close rolling", custom_id("close-rolling", board.id)))
    # Not in the place of Close rolling, under a second tap. The panel has it meanwhile.
    elif not board.closed and (board_state.any_taken or not any_set):
        row.append(button("Close", custom_id("close", board.id)))
    return [*row, button("Referee", custom_id("panel", board.id))]
