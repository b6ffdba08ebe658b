"""Named changes, a game's and a campaign's: finding one, and writing it out."""

import re
from collections.abc import Iterator
from itertools import islice

from dice.character.changes import split
from dice.character.sheet_names import SheetNames
from dice.character.traits import trait_key
from dice.errors import Refusal
from dice.games.campaign_content import NO_CONTENT, CampaignContent, Kind
from dice.games.game import DEPTH, Content

MOST_PARTS = 100
NO_NAME = re.compile(r"[+=:]|- ?\d")
"""What only a change holds. Names match whatever their hyphens, and Level-2 is not Level 2."""


def change_names(names: SheetNames) -> list[str]:
    """Those that may be typed: the campaign's, then the game's."""
    both = [*names.campaign.names(Kind.CHANGE).values(), *names.content.changes]
    return list(dict.fromkeys(both))


def typed_change(names: SheetNames, typed: str) -> tuple[str, list[str]] | None:
    """The name and the parts of the change that was typed. The campaign's comes first."""
    content, key = names.content, trait_key(typed)
    if not NO_NAME.search(typed) and (name := names.campaign.names(Kind.CHANGE).get(key)):
        return name, written_out(content, name, names.campaign)
    name = content.named(content.changes, typed)
    return (name, written_out(content, name, NO_CONTENT)) if name else None


def written_out(content: Content, line: str, campaign: CampaignContent) -> list[str]:
    parts = list(islice(parts_of(content, line, campaign), MOST_PARTS + 1))
    require_few(len(parts))
    return parts


def require_few(count: int) -> None:
    """Refuse more changes than one character takes at once."""
    if count > MOST_PARTS:
        raise Refusal(f"That comes to over {MOST_PARTS} changes. Make them in parts.")


def own_parts(line: str) -> list[str]:
    """The entries of a list, without those of the changes that it names."""
    return (
        [one.text for one in split(line, any_length=True, most=MOST_PARTS)] if line.strip() else []
    )


def parts_of(
    content: Content,
    line: str,
    campaign: CampaignContent = NO_CONTENT,
    within: tuple[str, ...] = (),
) -> Iterator[str]:
    """Each change in a list, with those of any that it names.

    Inside a campaign's Fighter, that name is the game's, so none goes round in a circle.
    """
    if len(within) > DEPTH + 1:
        raise Refusal(f"{within[0]} holds named changes over {DEPTH} deep. Write some out.")
    for part in own_parts(line):
        saved = None if NO_NAME.search(part) else campaign.get(Kind.CHANGE, part)
        if saved and saved.name not in within:
            yield from parts_of(content, str(saved.value), campaign, (*within, saved.name))
        elif name := content.named(content.changes, part):
            yield from parts_of(content, content.changes[name])
        else:
            yield part
