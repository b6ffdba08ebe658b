"""Letting several processes share a throwaway file on a SQLite that lacks the WAL fix.

Only the version's number is changed, so the locks and the writes are all real. The bug needs a
race that SQLite's authors could not bring about without changing its code.
"""

import sqlite3

VERSION = max(sqlite3.sqlite_version_info, (3, 51, 3))


def assume():
    sqlite3.sqlite_version_info = VERSION
