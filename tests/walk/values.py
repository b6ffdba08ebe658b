"""What a walk types and picks: mostly plausible, sometimes hostile.

An option is filled by its type, and text by its name too. One that is not named here gets a word.
"""

import re

from simcord.enums import ComponentType, OptionType

from tests.harness.cast import LANTERN_WATCH, SCORES

_MARK = re.compile(r"Zq\d+z|(?<![\d.])\b[1-9]\d\d,?\d\d[1-6]\b")

HOSTILE = (
    *("@everyone", "<@&1234567890123456789>", "<#1>", "[x](https://a.b)", "```", "||**_~~", "\\"),
    *("# big", "=1+1", "'; DROP TABLE characters; --", "%", "_", '"', "a,b;c\td", "{", "{0}", "%s"),
    *(":", "a:b:c", "#0", "#" + "9" * 30, "-1", "1e999", "NaN", "٣", "²", "d0", "1/0", "9" * 5000),
    *(" ", "\u200b", "\u202eabc", "a\0b", "e" + "\u0301" * 40, "İß", "ﷺ" * 50, "🎲" * 50, "*" * 50),
    *("*_" * 500, "🎲" * 1000, "x" * 6000, "(" * 200, "1000d1000!>=2", "99999d99999"),
)
_EXTREMES = (0, -1, 100, 2**31, 2**53 - 1, 1 - 2**53)
_ROLLS = ("2d6+1 8+", "4d6 drop lowest", "d20+5 adv", "2D+{Dex.mod}", "d20+{Str}", "3#d6!", "4dF")
_TEXT = {
    "abilities": ("Body,Mind,Soul", "A,B"),
    "add": ("*", "Zq*", "#1, #2", "NPC 1-3"),
    "npcs": ("*", "Zq*", "#1, #2", "NPC 1-3"),
    "amount": ("10", "1d4x10", "2d6+2", "-3"),
    "attempts": ("0", "1", "3"),
    "attributes": ("PS:4d6+2,PB:2d6", "IQ:1d4"),
    "changes": (
        *("HP=8/8, Gold=1,200", "HP-1d6", "Gold+5", "Gold=", "Pilot-2", "Class=Cleric", "HP.max+4"),
        *("Dex-2d6", "Dex+1", "HPS-12", "HPS.max+3", "SDC=9/9, SDC-20", "ISP-3", "PE-4"),
        *("Bow=d20+7", "Glod+5", "Gold-10%", "Temp HP=3, Hit Points - 4", "MDC=5/5, MDC-9"),
        *("Rest", "Long rest", "Level up", "Warden", "AC=4", "AC=", "Prowl=[25+5*{Dex|1}]"),
        *("Gold+100 split", "Gear+Rope, Oil", "Gear-Rope", "HP 1d8, AC 6, Axe 1d6", "Goblin"),
        *("+prone", "-prone", "+poisoned 2 rounds", "+dazed 1", "Armour=2, Init=1"),
    ),
    "expression": (*_ROLLS, "Str", "Dex adv", "Pilot+Dex", "Keepsake", "3#Keepsake", "Wits+1"),
    "post": (*_ROLLS, "Sword", "Sword", "1d8+2", "d20+5; 2d6 MD", "Initiative", "Keepsake"),
    "dice": ("1d6", "2d6+{Dex|0}"),
    "template": ("Goblin", "Goblin", "Ghoul", "Wizard"),
    "game": ("OSE", "5e", "DCC", "Cairn", "CoC", "Mörk Borg", "Mothership", "LW", "LW", "rifts"),
    "options": ("abilities=Body,Mind,Soul", "modifiers=5e"),
    "over": ("2:14",),
    "score": ("9", "12", "B", "+1", "=-1"),
    "roll": ("4d6k3", "2d6+6"),
    "scores": tuple(SCORES.values()),
    "show": ("HP, Gold", "Dex Str.mod", "HPS", "Class"),
    "target": ("45", "<40"),
    "under": ("1:9",),
    "value": ("3", "-1", "+2", "12/20", "1d8+2"),
    "versus": ("3d6",),
}
_NAMES = {
    "name": ("party", "Party sheet", "#1, #2", "Keepsake", "Occupation"),
    "character": ("Party sheet",),
    "save": ("Goblin",),
}
_FILES = (b"", b"{}", b"[[" * 5000, b"\xff\xfe\0", b"Name,UPP\n=1+1,777777\n@everyone,ZZZZZZ\n")
_MENUS = {
    ComponentType.USER_SELECT: OptionType.USER,
    ComponentType.ROLE_SELECT: OptionType.ROLE,
    ComponentType.CHANNEL_SELECT: OptionType.CHANNEL,
    ComponentType.MENTIONABLE_SELECT: OptionType.MENTIONABLE,
}


def marks_in(text):
    """The words and totals of a walk that stand in the text."""
    return {mark.replace(",", "") for mark in _MARK.findall(text)}


class Values:
    """Makes up values. Each word and marked roll is new, so `homes` can tell whose it is."""

    def __init__(self, random):
        self.random = random
        self.homes = {}

    def word(self, place):
        word = f"Zq{len(self.homes)}z"
        self.homes[word] = place
        place.words.append(word)
        return word

    def marked_roll(self, place):
        """A roll whose totals no other roll has, and which its own text does not give away."""
        base = 300_000 + 10 * len(self.homes)
        self.homes |= {str(base + face): place for face in range(1, 7)}
        return f"1d6+{base}"

    def marked_number(self, place):
        return int(self.marked_roll(place).partition("+")[2]) + 6

    def chance(self, odds):
        return self.random.random() < odds

    def wanted(self, options):
        """Of a command's options, the required ones and a few others."""
        odds = min(0.3, 1.2 / max(len(options), 1))
        return [
            option
            for option in options
            if option.get("required") or self.chance(0.7 if option["name"] == "name" else odds)
        ]

    def option(self, place, option, given):
        """A value that Discord would let through, or None if the place has none."""
        pick = self.random.choice
        if choices := option.get("choices"):
            return pick(choices)["value"]
        match option["type"]:
            case OptionType.STRING if option["name"] == "scores" and self.chance(0.7):
                return SCORES.get(given.get("ruleset"), "777777")
            case OptionType.STRING:
                return self.text(place, option)
            case OptionType.INTEGER | OptionType.NUMBER:
                number = pick(_EXTREMES) if self.chance(0.15) else self.random.randint(1, 12)
                return min(
                    max(number, option.get("min_value", number)), option.get("max_value", 2**53)
                )
            case OptionType.BOOLEAN:
                return self.chance(0.5)
            case OptionType.ATTACHMENT if "rows" in option["description"].split(",")[0]:
                rows = self.text(place, {"name": "rows"}).encode(errors="replace")
                return "Keepsake.txt", pick([rows, rows, rows, *_FILES])
            case OptionType.ATTACHMENT:
                return self.file(place)
        found = self._entities(place, option["type"], option.get("channel_types"))
        return pick(found) if found else None

    def text(self, place, option):
        pick, name = self.random.choice, option.get("name")
        if self.chance(0.15):
            text = pick(HOSTILE)
        elif name == "expression" and self.chance(0.5):
            text = self.marked_roll(place)
        elif name == "rows":
            inner = pick(["", "[[1d4]]", "[[Keepsake]]", "=> Gear+Rope, Dex.max+1", "=> Goblin"])
            text = f"1-5 Row {self.word(place)} {inner}\n6 {self.word(place)} => Gold+5"
        elif name in _NAMES and (name == "save" or option.get("autocomplete")) and self.chance(0.3):
            text = pick(_NAMES[name])
        elif name in _TEXT:
            text = pick(_TEXT[name])
        elif option.get("autocomplete") and self.chance(0.8):
            # In lower case, so that an answer which only quotes it is no leak.
            text = pick(
                [f"#{self.random.randint(1, 12)}", "zq", pick(place.words or ["a"]).lower()]
            )
        else:
            text = self.word(place) + (f" {pick(HOSTILE)}" if self.chance(0.2) else "")
        return text[: option.get("max_length") or 6000].ljust(option.get("min_length") or 0, "x")

    def file(self, place):
        """A file that the bot gave out here, whole or cut short, a new one, or a bad one."""
        if place.files and self.chance(0.6):
            name, data = self.random.choice(place.files)
            return name, data[: self.random.randrange(len(data))] if self.chance(0.2) else data
        if self.chance(0.25):
            return "game.toml", LANTERN_WATCH.replace(
                "10+", f"{self.random.randint(9, 11)}+"
            ).encode()
        if self.chance(0.3):
            return "odd.json", self.random.choice(_FILES)
        owner = self.random.choice(place.members + place.away)
        rows = f"Name,UPP,Player ID\n{self.word(place)},789A6B,<@{owner.id}>\n"
        return "crew.csv", rows.encode()

    def picks(self, place, menu):
        """What is picked in a menu: its own values, or members, roles or channels."""
        if menu["type"] in _MENUS:
            found = self._entities(place, _MENUS[menu["type"]], menu.get("channel_types"))
        else:
            found = [option["value"] for option in menu["options"]]
        count = self.random.randint(menu.get("min_values", 1), menu.get("max_values", 1))
        return self.random.sample(found, min(count, len(found)))

    def field(self, place, field):
        """What is put into one field of a form."""
        match field["type"]:
            case ComponentType.TEXT_INPUT:
                if not field.get("required", True) and self.chance(0.2):
                    return ""
                limit = field.get("max_length") or 4000
                text = self.text(place, field | {"name": field["custom_id"], "max_length": limit})
                if shown := field.get("value"):
                    longer = f"{shown}{' ' if field['style'] == 1 else chr(10)}{text}"
                    return self.random.choice([shown, longer[:limit], text])
                return text
            case ComponentType.CHECKBOX:
                return self.chance(0.5)
            case ComponentType.RADIO_GROUP:
                return self.random.choice(field["options"])["value"]
            case ComponentType.FILE_UPLOAD:
                return [self.file(place)]
        return self.picks(place, field | {"min_values": max(field.get("min_values", 1), 1)})

    def _entities(self, place, kind, channel_types):
        if kind == OptionType.CHANNEL:
            backend = place.server.club.env.backend if place.server else None
            return [
                channel
                for channel in (place.channels if backend else ())
                if not channel_types or backend.get_channel(channel.id).type in channel_types
            ]
        users = [*place.members, *place.bots, *(member.user for member in place.away)]
        by_kind = {OptionType.USER: users, OptionType.ROLE: place.roles}
        return by_kind.get(kind, users + place.roles)
