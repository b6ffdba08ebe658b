"""What a release offers to programs and habits, as JSON, and what has broken since."""

import dataclasses
import enum
import inspect
import json
from importlib import import_module
from pathlib import Path

import typer

from bot.cli.app import build_app
from bot.client import create_bot

_GATHERING = ("VAR_POSITIONAL", "VAR_KEYWORD")


async def describe(names):
    """`names` lists the offered names of each module."""
    # Never logged in, so it opens neither the database nor a connection.
    async with create_bot(Path("unused.db")) as bot:
        await bot.load_cogs()
        tree = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
        actions = bot.router.actions
    return {
        "python": {
            f"{module}:{name}": describe_value(getattr(import_module(module), name))
            for module, offered in names.items()
            for name in offered
        },
        "commands": dict(sorted(leaf for command in tree for leaf in _commands(command))),
        "actions": {name: [kind.__name__ for kind in actions[name][1]] for name in sorted(actions)},
        "flags": _flags(),
    }


def describe_value(value):
    if inspect.isfunction(value):
        return {"async": inspect.iscoroutinefunction(value), "takes": _parameters(value)}
    if not (inspect.isclass(value) and _is_ours(value)):
        return {}
    if issubclass(value, enum.Enum):
        return {"values": {member.name: member.value for member in value}}
    ours = [base for base in value.__mro__ if _is_ours(base)]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    if dataclasses.is_dataclass(value):
        names |= {field.name for field in dataclasses.fields(value)}
    members = {name: describe_value(getattr(value, name, None)) for name in sorted(names)}
    made = dataclasses.is_dataclass(value) or any("__init__" in vars(base) for base in ours)
    if issubclass(value, tuple) or (made and not getattr(value, "_is_protocol", False)):
        return {"takes": _parameters(value), "members": members}
    return {"members": members}


def python_faults(name, then, now):
    """How a call or a look-up that fitted the description `then` would fail on `now`."""
    if then.get("async") != now.get("async"):
        yield f"{name} is no longer called in the same way"
    if not then.get("values", {}).items() <= now.get("values", {}).items():
        yield f"{name} has lost a value"
    if "takes" in then and not _accepts(now.get("takes", []), then["takes"]):
        yield f"{name} took {then['takes']} and now takes {now.get('takes')}"
    for member, described in then.get("members", {}).items():
        if member not in now.get("members", {}):
            yield f"{name}.{member} is gone"
        else:
            yield from python_faults(f"{name}.{member}", described, now["members"][member])


def command_faults(name, then, now):
    """How a command that was typed as `then` describes it would fail on `now`."""
    if not set(then["contexts"]) <= set(now["contexts"]):
        yield f"/{name} works in fewer places"
    for key in now["options"].keys() - then["options"].keys():
        if now["options"][key].get("required"):
            yield f"/{name} now requires {key}"
    for key, old in then["options"].items():
        new = now["options"].get(key)
        if (
            new is None
            or new["type"] != old["type"]
            or new.get("required", False) > old.get("required", False)
            or any(
                part in new and not (part in old and set(old[part]) <= set(new[part]))
                for part in ("choices", "channel_types")
            )
            or new.get("min_value", -(2**53)) > old.get("min_value", -(2**53))
            or new.get("max_value", 2**53) < old.get("max_value", 2**53)
        ):
            yield f"/{name} {key} was {old} and is {new}"


def _is_ours(kind):
    return kind.__module__.partition(".")[0] in ("bot", "cogs", "dice", "storage")


def _parameters(function):
    return [
        [one.name, one.kind.name, one.default is not one.empty]
        for one in inspect.signature(function).parameters.values()
    ]


def _accepts(now, then):
    current = {name: (at, kind, optional) for at, (name, kind, optional) in enumerate(now)}
    for at, (name, kind, optional) in enumerate(then):
        if kind in _GATHERING:
            if kind not in (kind for _, kind, _ in now):
                return False
            continue
        if name not in current:
            return False
        new_at, new_kind, new_optional = current.pop(name)
        in_place = kind == "KEYWORD_ONLY" or new_at == at
        if optional > new_optional or not in_place:
            return False
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            return False
    return all(optional or kind in _GATHERING for _, kind, optional in current.values())


def _commands(node, path="", contexts=None):
    path, contexts = f"{path} {node['name']}".strip(), contexts or node["contexts"]
    options = node.get("options", [])
    children = [one for one in options if one["type"] in (1, 2)]
    for child in children:
        yield from _commands(child, path, contexts)
    if not children:
        yield path, {"contexts": contexts, "options": {o["name"]: _option(o) for o in options}}


def _option(option):
    parts = ("type", "required", "min_value", "max_value", "channel_types")
    described = {part: option[part] for part in parts if option.get(part, False) is not False}
    if choices := option.get("choices"):
        described["choices"] = [choice["value"] for choice in choices]
    return described


def _flags():
    return {
        name: {
            spelling: {"flag": getattr(one, "is_flag", False), "required": one.required}
            for one in command.params
            for spelling in (*one.opts, *one.secondary_opts)
        }
        for name, command in sorted(typer.main.get_command(build_app()).commands.items())
    }


def dump(surface):
    """JSON with one entry a line, which a reader can search."""

    def section(entries):
        return ",\n".join(f"{json.dumps(key)}:{json.dumps(entries[key])}" for key in entries)

    return "{" + ",\n".join(f'"{key}":{{\n{section(surface[key])}\n}}' for key in surface) + "}\n"
