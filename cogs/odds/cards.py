"""Odds as a message."""

import io

import discord

from bot.interactions.cards import DONE, Card
from bot.interactions.text import clip, code_block, plain
from bot.odds.report import Report

_CHART = "odds.png"
_ROOM = 4000
"""What an embed's description holds, less the marks of a code block."""


def odds_card(report: Report, *, private: bool) -> Card:
    key = plain(clip("\n".join(report.key), 1000))
    notes = plain(clip("\n".join(clip(note, 300) for note in report.notes), 700))
    lines = [key, code_block(clip(report.figures, _ROOM - len(key) - len(notes))), notes]
    embed = discord.Embed(
        title=plain(clip(report.title, 120)), description="\n".join(lines).strip(), colour=DONE
    )
    # Beside the embed, not inside it: there it would be narrower and lose its alt text.
    chart = discord.File(io.BytesIO(report.png), _CHART, description=clip(report.alt, 1024))
    return Card(embeds=[embed], files=[chart], private=private)
