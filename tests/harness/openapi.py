"""Checks requests against Discord's OpenAPI description, where DISCORD_OPENAPI names it."""

import json
import os
import re
from functools import cache, lru_cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


def available():
    return bool(os.environ.get("DISCORD_OPENAPI"))


def check(method, path, body):
    _check(method, _template(path), json.dumps(body))


# Every test syncs the same commands, which are slow to validate.
@lru_cache(maxsize=4096)
def _check(method, path, text):
    validator, body = _validator(method, path), json.loads(text, object_hook=_as_specified)
    if validator and body is not None and not validator.is_valid(body):
        error = best_match(validator.iter_errors(body))
        raise AssertionError(f"{method} {path} breaks Discord's schema: {error.message[:600]}")


def _as_specified(node):
    """Discord's guide to uploads numbers new files 0, 1, ..., where its schema has only ids."""
    if "filename" in node and isinstance(node.get("id"), int):
        node["id"] = str(node["id"])
    return node


@cache
def _spec():
    return json.loads(Path(os.environ["DISCORD_OPENAPI"]).read_text(encoding="utf-8"))


@cache
def _templates():
    literal_first = sorted(_spec()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", name)), name) for name in literal_first]


def _template(path):
    for pattern, name in _templates():
        if pattern.fullmatch(path):
            return name
    raise AssertionError(f"Discord has no route {path}")


@cache
def _validator(method, template):
    operation = _spec()["paths"][template][method.lower()]
    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    return content and Draft202012Validator(
        content["schema"] | {"components": _spec()["components"]}
    )
