import random

import pytest

from bot.text_files import UNICODE, readings

LATIN = ["Søren", "Zoë", "O’Hara", "René", "Kell", "Åsa", "Þórr", "Šárka", "“Doc”", "Weiß", "Á"]
OTHER = ["Łucja", "Иван", "美咲", "🔥Ash", "SÃ¸ren", "deâaMaM", "©à咲"]
OPENINGS = [
    "Name;Str;Dex;End;Int;Edu;Soc\r\n",
    '"Name","I.Q.","M.E."\r\n',
    "Character\tPlayer\tClass\r\n",
    "sep=;\r\nName;UPP\r\n",
    ",,,,,,,,,,,,,,,,,,\r\n",
    "#,NAME,STR,DEX\n",
    "?'s crew, 1105\n",
    "?\t789A6B\tAge 34\n",
    '{"format":"rollwright",',
    "# Settings of ?\n",
    "DISCORD_TOKEN=MTIz.x_Y\n",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]


def reads_back(text, encoding):
    name = "cp1252" if encoding == "cp1252" and not text.isascii() else UNICODE
    return readings(text.encode(encoding), ["cp1252"]) == {name: text}


def small_files(names):
    rng = random.Random(1)
    for name in names:
        yield f"DATABASE_PATH={name}.db"
        for count in (0, 2, 40):
            crew = [name, *rng.choices(names, k=count)]
            rows = [f"{one},{''.join(rng.choices('23456789ABC', k=6))}" for one in crew]
            yield rng.choice(["\n", "\r\n"]).join(["Name,UPP", *rows, ""])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_small_files_read_as_they_were_written(encoding):
    for text in ("", *small_files(LATIN if encoding == "cp1252" else LATIN + OTHER)):
        assert reads_back(text, encoding)


def test_another_code_page_is_read_where_it_is_named():
    text = "DATABASE_PATH=C:\\Users\\Иван\\table.db\r\n"
    assert readings(text.encode("cp1251"), ["cp1251"]) == {"cp1251": text}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_may_open_with_anything(encoding):
    rng, names = random.Random(2), LATIN if encoding == "cp1252" else LATIN + OTHER
    for opening in OPENINGS:
        for name in names:
            rows = (f"{one};7;8;9;10;6;11\r\n" for one in rng.choices(names, k=rng.choice([1, 6])))
            text = opening.replace("?", name) + "".join(rows)
            assert reads_back(text, encoding)
