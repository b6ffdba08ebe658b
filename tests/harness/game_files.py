"""Games' files for tests: as referees write them, at the limits, and random. And playing one."""

import json
import random
import re
from dataclasses import replace

from dice import notation, replay
from dice.character.figures import Figures
from dice.character.setting.applying import Applier
from dice.character.setting.named_changes import own_parts, written_out
from dice.character.sheet_names import SheetNames
from dice.character.traits import Traits
from dice.creation.log import Remark
from dice.creation.prompts import Choose
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.drawing import draw_on
from dice.games.steps import PASSED_OVER
from dice.rulesets import own_game

SOUND = {
    "only a name": 'name = "Bare"',
    "no abilities": """
name = "Skills Only"
[check]
roll = "d100<={X}"
unskilled = 10
[[steps]]
choose = "Skills"
count = 2
from = ["Lock", "First Aid", "Jack-of-Trades"]
grant = "{X}=40+2d10"
[[steps]]
table = "Occupation"
""",
    "one ability": """
name = "Lasers"
abilities = ["Number"]
[methods.Rolled]
roll = "1d4+1"
[methods.Fixed]
roll = [3]
[check]
roll = "d6"
[check.bands]
"Yes, and more!" = "={X}"
Lasers = "<{X}"
Feelings = ""
""",
    "abilities with spaces": """
name = "Wide"
abilities = ["Social Standing", "Sixth Sense", "Luck"]
modifiers = { "8 or less" = -1, "9-12" = 0, "13+" = 1 }
[check]
roll = "d20+{X}"
[figures]
Guard = "10+Sixth Sense"
Purse = "Social Standing*10"
[rolls]
Luck = "d20<={X}"
"Sixth Sense" = "2d6+{Sixth Sense.mod}"
[[steps]]
when = "Social Standing >= 12"
set = "Social Standing.max+1, Gold={Purse}, Lock=1"
""",
    "another script": """
name = "Сказание"
abilities = ["Сила", "Дух", "力", "बुद्धि"]
modifiers = "({X}-10)/2"
hit = ["Здоровье"]
[check]
roll = "d20+{X}"
[check.bands]
"Успех" = "12+"
"विफलता" = ""
[figures]
"Защита" = "10+Дух+{力.mod}"
[changes]
"Воин" = "Здоровье.max=1d8+{Сила.mod}, Меч=[d20+Сила; 1d8]"
[tables."Слухи"]
rows = "Мельница\\nПаром"
[[steps]]
choose = "Класс"
from = ["Воин", "Волхв"]
[[steps]]
when = "Класс=Волхв"
table = "Слухи"
""",
    "bare names": """
name = "Plain"
abilities = ["Str", "Dex", "Siz"]
[figures]
Dodge = "Dex/2"
Bulk = "Str + Siz"
Parry = "Dodge+Level"
Blow = { by = "Str+Siz", rows = { "2-20" = 0, "21-36" = "1d4" } }
Title = { by = "Class", rows = { Squire = 1, Knight = 2, Lord = 3 } }
[rolls]
Punch = "1d3+Blow"
[[steps]]
set = "Level=1"
[[steps]]
choose = "Class"
from = ["Squire", "Knight", "10 ft giant"]
needs = { Knight = "Str+Siz>=20", "10 ft giant" = "Siz 12+" }
[[steps]]
when = "Level=1"
set = "HP.max={Bulk}"
[[steps]]
when = "{Class} = 10 ft giant"
set = "HP.max+5"
[[steps]]
when = "Dodge>Level"
set = "Nimble=1"
""",
    "dice counted by a name": """
name = "Pools"
abilities = ["Prowl", "Skirmish"]
[methods.Dots]
roll = "1d3"
[check]
roll = "{X}d6kh1"
[check.bands]
Full = "6+"
Partial = "4+"
Bad = ""
[rolls]
Resist = "{Stress}d6"
[changes]
Vice = "Stress+{Prowl}d2, Heat-1, Rep={Tier}"
[[steps]]
set = "Stress=2, Coin={Skirmish}d6"
""",
    "a trait of two kinds": """
name = "Knacks"
abilities = ["Might", "Wits"]
[figures]
Power = "2*{Knack}"
Mail = "{AC}+{Gold}/100"
[rolls]
Initiative = "d6+{Initiative}"
[changes]
Fighter = "Knack=2, Blade=[1d8]"
Wizard = "Knack=Fire, Blade=3/3"
Priest = "Knack=4/4, Blade=1"
Train = "Knack+1"
Rest = "Knack=max, Blade=max, Mana=max"
[[steps]]
choose = "Class"
from = ["Fighter", "Wizard", "Priest"]
[[steps]]
when = "Class=Fighter"
set = "Train"
[[steps]]
when = "Class=Wizard"
set = "Blade.max+1"
""",
    "several with no grant": """
name = "Kits"
abilities = ["Body", "Mind"]
[changes]
Rope = "Climb=1"
[tables.Omen]
roll = "2d6+{Mind}"
rows = "1-15 Dark\\n16-30 Bright => Mind.max+1"
[[steps]]
choose = "Gear"
count = 2
from = ["Rope", "Lamp", "Chalk"]
[[steps]]
when = "Gear=Rope"
set = "Climb+1"
[[steps]]
table = "Omen"
[[steps]]
when = "Omen=Dark"
set = "Dread=1"
""",
}
"""Files as a referee might write them, by what is unusual in each."""


def toml(value):
    """The keys of a file, with each value written inline."""

    def inline(one):
        if isinstance(one, dict):
            return "{" + ",".join(f"{inline(key)}={inline(it)}" for key, it in one.items()) + "}"
        if isinstance(one, list):
            return "[\n" + ",\n".join(map(inline, one)) + "]"
        return json.dumps(one, ensure_ascii=False)

    return "".join(
        "".join(f"{inline(key)}.{inline(name)}={inline(it)}\n" for name, it in one.items())
        if isinstance(one, dict)
        else f"{inline(key)}={inline(one)}\n"
        for key, one in value.items()
    )


def names(count, start, length=0):
    """Names that are no slips for one another, made as long as asked with marks of Markdown."""
    return [f"{start} {at} ".ljust(length - 1, "_") + "z" for at in range(count)]


def _sums(count, term):
    return "+".join([term] * count)


def _sets(count, start, value):
    return ", ".join(f"{name}={value}" for name in names(count, start))


_TWO = {"abilities": ["A", "B"], "modifiers": "score"}
_TWELVE = [f"{letter}bilityofsixteen" for letter in "ABCDEFGHIJKL"]
_MARKS = ("@everyone <@1> [a](https://e.example) *_`~|" * 8)[:295]
AT_LIMITS = {
    about: toml({"name": about.ljust(49, "*") + "z"} | keys)
    for about, keys in {
        "Names": {
            "also": names(20, "Also", 50),
            "credit": _MARKS,
            "abilities": _TWELVE,
            "modifiers": {str(at): -at for at in range(100)},
            "each": 6,
            "methods": {one: {"roll": "3d6", "arrange": False} for one in names(25, "Way", 50)},
            "check": {
                "roll": "d20+{X}",
                "bands": {f"{at}".ljust(30, "!"): f"={at}" for at in range(10)},
            },
            "figures": {f"{a} {word}": 999_999_999 for a in _TWELVE for word in ("save", "w" * 13)}
            | dict.fromkeys(names(76, "Figure", 30), -999_999_999),
            "front": names(20, "Figure", 30),
            "rolls": dict.fromkeys(names(50, "Roll", 30), "d6 " + "long " * 30),
            "hit": names(6, "Ward", 30),
            "changes": dict.fromkeys(names(200, "Change", 30), "Gold=1"),
            "tables": {one: {"rows": _MARKS} for one in names(50, "Table", 30)},
            "steps": [{"set": ", ".join(f"{one}=9/9" for one in names(6, "Ward", 30))}]
            + [{"table": one} for one in names(20, "Table", 30) + names(19, "Lacking", 30)],
        },
        "Choices": _TWO
        | {
            "steps": [
                {
                    "choose": "C" * 30,
                    "from": names(60, "Option", 50),
                    "needs": dict.fromkeys(names(30, "Option", 50), "A>99"),
                },
                {"choose": "Picks", "count": 19, "from": names(20, "Pick", 50)},
                *({"choose": one, "from": names(60, "O")} for one in names(10, "Choice")),
            ]
        },
        "Steps": _TWO
        | {
            "methods": {"Slow": {"roll": "20d6", "sets": 25, "min-total": 140}},
            "steps": [{"set": _sets(25, one, _sums(4, "d6+{A}"))} for one in "PQRS"],
        },
        "Figures": _TWO
        | {
            "figures": dict.fromkeys(names(99, "F"), _sums(3, "A") + "+1" * 7)
            | {"Z": _sums(30, "d6")}
        },
        "Rolls": _TWO
        | {
            "check": {
                "roll": "d20+{X}",
                "bands": {one: "=" + _sums(4, "{X}") for one in names(10, "Band")},
            },
            "rolls": dict.fromkeys(names(50, "Roll"), _sums(40, "{A}") + "+d6"),
        },
        "Tables": _TWO
        | {
            "changes": {"Kit": _sets(40, "K", _sums(2, "d6+{A}")), "All": "Kit"},
            "tables": {
                "Top": {"rows": "[[Long]]" * 24 + " => Kit"},
                "Long": {"rows": "\n".join(f"{at} {_MARKS[:40]}" for at in range(1, 1001))},
                "Sums": {"rows": "[[Sum]]" * 12},
                "Sum": {"rows": f"[[{_sums(15, 'd6+{A}+{B}')}]]"},
            },
            "steps": [{"table": "Top"}, {"table": "Sums"}],
        },
    }.items()
}
"""Files that are accepted, each at the limits of one kind."""


def sound_file(rng):
    """A random file with no mistake."""
    abilities = rng.sample(["Str", "Wits", "Sixth Sense", "Дух", "Luck", "力"], rng.randint(0, 6))
    modifiers = rng.choice([None, "score", "({X}-10)/2", {"3-8": -1, "9-12": 0, "13-18": 1}])
    numbers = ["2", *(f"{{{one}{'.mod' * bool(modifiers)}}}" for one in abilities)]

    def number():
        return rng.choice(["{}+{}", "max({}, {})", "({}*{})/3"]).format(*rng.choices(numbers, k=2))

    def dice():
        return rng.choice(["1d6", "2d6kh1", "d6!", "3d6*10", "d66"]) + f"+{rng.choice(numbers)}"

    def line(owner):
        forms = [f"{owner} kit=Rope", f"{owner} pool=3/3", f"{owner} coin=roll {dice()}", "HP-1"]
        forms += [f"{owner} blow=[{dice()}]", "HP.max+1d4", "HP=max"]
        forms += [f"{one}{rng.choice(['.max+1', '-1', '=max'])}" for one in abilities]
        return ", ".join(rng.sample(forms, rng.randint(1, 4)))

    figures, tables = {}, {}
    for name in rng.sample(["Guard", "Carry", "Move", "Will save"], rng.randint(0, 4)):
        by = {"by": number(), "rows": {"-5 to 2": number(), "3+": 7}}
        figures[name] = rng.choice([number(), by])
        numbers.append(f"{{{name}}}")
    for name in rng.sample(["Loot", "Omen", "Wandering monster"], rng.randint(0, 3)):
        insets = [f"[[{one}]]" for one in (dice(), *tables)]
        rows = [
            f"Row {rng.choice(insets)}" + f" => {line(name)}" * rng.randint(0, 1) for _ in "abc"
        ]
        starts = rng.choice(
            [("", "", ""), ("1. ", "2. ", "3. "), ("01-15\t", "16–95\t", "96-00\t")]
        )
        tables[name] = {"rows": "\n".join(map(str.__add__, starts, rows))}
    classes = rng.sample(["Warden", "Scout", "Magic-User", "Воин"], rng.randint(1, 4))
    needs = {one: f"{number()}>=3" for one in classes[1:] if rng.random() < 0.4}
    skills = {"choose": "Skills", "count": 2, "from": ["Climb", "Sneak", "Track"]}
    later = [skills | rng.choice([{}, {"grant": "{X}=1d4"}]), {"set": line("Own")}]
    later += [{"table": one} for one in (*tables, "Occupation")]
    whens = [{}, {"when": f"Class={classes[0]}"}, {"when": f"{number()}<9"}]
    methods = [{"roll": "3d6"}, {"roll": "2d6", "arrange": False, "mulligan": 1}, {"sets": 2}]
    check = rng.choice(["d20<={X}", "2d6+{X} 8+" if modifiers else "d100<={X}*5"])
    keys = {
        "name": f"Game {rng.randrange(10**6)}",
        "abilities": abilities,
        "modifiers": modifiers,
        "methods": abilities and {"Rolled": rng.choice(methods)},
        "check": {"roll": check, "bands": rng.choice([{}, {"Great": "<={X}/2", "Poor": ""}])},
        "figures": figures,
        "rolls": {name: dice() for name in rng.sample(["Initiative", "Strike", *abilities], 2)},
        "changes": {one: line(one) for one in classes} | {"Rest": f"HP=max, {classes[0]}"},
        "tables": tables,
        "steps": [
            {"set": "HP.max=1d8+1"},
            {"choose": "Class", "from": classes, "needs": needs},
            *(one | rng.choice(whens) for one in rng.sample(later, rng.randint(0, len(later)))),
        ],
    }
    return toml({key: value for key, value in keys.items() if value})


_TOKEN = re.compile(r"\w+|[^\w\s]")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_VALUES = ["0", "-1", "1.5", "true", "[]", "{}", '""', '" "', "[[1]]", "{a={}}", "1979-05-27"]
_WORDS = [
    "{X}",
    "0",
    "999d999",
    "@everyone",
    "[[",
    "]]",
    "=>",
    ",",
    "{",
    "-",
    "=",
    "max",
    "/0",
    "|",
]


def mutated(text, rng):
    """A file with one to three slips, most of which leave it TOML."""
    for _ in range(rng.randint(1, 3)):
        strings = list(_STRING.finditer(text))
        if not strings:
            break
        string = rng.choice(strings)
        tokens = list(_TOKEN.finditer(text, string.start() + 1, string.end() - 1))
        if tokens and rng.random() < 0.75:
            found, others = rng.choice(tokens), re.findall(r"\w+", text)
            new = rng.choice([*rng.sample(_WORDS, 2), *rng.choices(others, k=2), "", found[0][1:]])
        else:
            is_key = text[string.end() :].lstrip()[:1] in "=."
            found, new = string, rng.choice([one[0] for one in strings] if is_key else _VALUES)
        text = text[: found.start()] + new + text[found.end() :]
    return text


def play(text, seed):
    """Make a character, replaying at each step, and use all that its game has by name.

    Returns what its steps passed over, and the refusals in play but for a name that it lacks.
    """
    rng, game = random.Random(seed), own_game(text)
    rule = game.rule(game.rules(rng.choice(game.methods).id))

    def source(sides):
        return rng.randint(1, sides)

    step = replay.advance(rule, source)
    while isinstance(step, replay.Waiting):
        prompt = step.prompt
        assert replay.resume(rule, step.log, prompt.signature).log == step.log
        is_picked = isinstance(prompt, Choose) and prompt.at_random and rng.random() < 0.7
        answer = (rng.randrange(len(prompt.options)),) if is_picked else prompt.advice()
        step = replay.answer(rule, source, step, answer)
    sheet, again = step.sheet, replay.finished(rule, step.log)
    assert (again, again.granted) == (sheet, sheet.granted)
    refused = []
    passed = [one.words for one in step.log if isinstance(one, Remark) and PASSED_OVER in one.words]
    figures = Figures(game, sheet, sheet.granted)
    assert figures.layout().grid[1:] or not sheet.scores
    json.dumps(figures.derived())

    def use(act, name):
        own = SheetNames(game, replace(sheet), Traits(sheet.granted))
        try:
            act(own, name)
        except Refusal as refusal:
            refused.extend([f"{name}: {refusal}"] * (not own.lacked))

    def roll(own, name):
        notation.roll_all(notation.parse_all(f"{{{name}.check}}", own), source)

    def draw(own, table):
        row = draw_on(own, DiceTray(source), own.content.tables[table], None)
        parts = written_out(own.content, row.changes, own.campaign)
        Applier(own, DiceTray(source)).grant_all(table, parts, own_parts(row.changes))

    content = game.play.content
    for name in (*content.rolls, *(sheet.scores if game.game.check.roll else ())):
        use(roll, name)
    for name in content.tables:
        use(draw, name)
    for name in content.changes:
        use(lambda own, name: Applier(own, DiceTray(source)).apply(name), name)
    return passed, refused
