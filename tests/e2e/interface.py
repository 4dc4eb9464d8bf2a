"""What a turnpost binary offers, and what it no longer offers of an earlier one.

    python3 tests/e2e/interface.py BINARY

stores what a release offers in tests/releases/VERSION, for test_releases.py.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from club import Club
from web import fetch

RELEASES = Path(__file__).resolve().parents[1] / "releases"
SCHEMAS = "openapi.json", "record.schema.json"
# Each setting is tried with each of these. Nothing connects to the addresses.
SETTING_VALUES = """text 0 1 2147483647 true false yes no on off TRUE en nl 60s 5m 1h 1d UTC
    Europe/Amsterdam games@club.test /bin/sh http://127.0.0.1:1 https://127.0.0.1/
    smtp://127.0.0.1:1 smtps://127.0.0.1 imap://127.0.0.1:1 imaps://127.0.0.1""".split()
SETTING_VALUES += ["", "Café #1"]
ANNOTATIONS = {"description", "title", "examples", "deprecated", "$schema", "$id", "$defs"}


# Reading a binary


def output(*line):
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


def routes_of(binary):
    return output(binary, "routes")


def commands_of(binary):
    """Each command's usage line and flags. A flag that takes a value ends in =."""
    commands = {}
    names = re.findall(r"^  ([a-z-]+) ", output(binary, "--help"), re.MULTILINE)
    for name in names:
        text = output(binary, *name.split(), "--help")
        usage = re.search(rf"turnpost {name} ?(?:\[OPTION.\] ?)?(.*)", text)[1]
        parts = re.findall(r"(?:^|\| )([a-z]+) ", usage)
        names += [f"{name} {part}" for part in parts]
        flags = re.findall(r"(?:^  |(?<=^  -\w, ))(--?[a-z-]+=?)", text, re.MULTILINE)
        commands[name] = {"usage": "" if parts else usage, "flags": sorted(flags)}
    return commands


def schemas_of(club):
    return {name: fetch("GET", f"{club.url}/api/{name}").json for name in SCHEMAS}


def try_settings(club, settings):
    flags = [f"--set={key}={value}" for key, values in settings.items() for value in values]
    return club.run("member export", *flags, expect=None)


def settings_of(club):
    """Each setting, with the sample values that it takes."""
    complaint = try_settings(club, {"no.such": ["1"]}).stderr
    keys = re.findall(r"[a-z]+\.[a-z_]+", complaint.partition("there are")[2])
    return {
        key: [one for one in SETTING_VALUES if not try_settings(club, {key: [one]}).returncode]
        for key in keys
    }


# Comparing. Each function yields what was removed or narrowed.


def without_names(path):
    return re.sub(r"\{\w+\}", "{}", path)


def route_losses(then, now):
    def limits(text):
        lines = map(str.split, text.splitlines())
        return {f"{method} {without_names(path)}": int(limit) for method, path, limit in lines}

    offered = limits(now)
    for route, limit in limits(then).items():
        if route not in offered:
            yield f"{route}: removed"
        elif offered[route] < limit:
            yield f"{route}: takes a smaller body"


def command_losses(then, now):
    def required(command):
        return re.sub(r"\[.*?\](\.\.\.)?", "", command["usage"]).split()

    for name, old in then.items():
        if name not in now:
            yield f"{name}: removed"
            continue
        yield from (f"{name} {flag}: removed" for flag in {*old["flags"]} - {*now[name]["flags"]})
        if len(required(now[name])) > len(required(old)):
            yield f"{name}: requires more arguments"


def resolved(node, files, file="openapi.json"):
    if isinstance(node, list):
        return [resolved(item, files, file) for item in node]
    if not isinstance(node, dict):
        return node
    rest = {key: resolved(value, files, file) for key, value in node.items() if key != "$ref"}
    if "$ref" not in node:
        return rest
    other, _, pointer = node["$ref"].partition("#")
    target = files[other or file]
    for step in pointer.split("/")[1:]:
        target = target[step]
    return resolved(target, files, other or file) | rest


def types_of(schema):
    named = schema.get("type", ["null", "boolean", "number", "string", "array", "object"])
    types = {named} if isinstance(named, str) else set(named)
    return types | {"integer"} if "number" in types else types


def schema_losses(old, new, where, is_request):
    """A request must allow all that it allowed. An answer must promise all that it promised, but
    may gain fields and enum values, as the OpenAPI file tells its clients."""
    if isinstance(old, bool) or isinstance(new, bool):
        if old != new and (new is not True if is_request else old is not False):
            yield f"{where}: changed"
        return
    if "anyOf" in old or "anyOf" in new:
        for one in old.get("anyOf", [old]):
            others = new.get("anyOf", [new])
            if all(list(schema_losses(one, other, where, is_request)) for other in others):
                yield f"{where}: an alternative was removed or narrowed"
        return

    loose, strict = (new, old) if is_request else (old, new)
    if not types_of(strict) <= types_of(loose):
        yield f"{where}: its type changed"
    for name in set(loose.get("required", [])) - set(strict.get("required", [])):
        yield f"{where}.{name}: {'now required' if is_request else 'no longer always there'}"
    if "enum" in new and "enum" in old:
        yield from (f"{where}: {one} was removed" for one in old["enum"] if one not in new["enum"])
    elif "enum" in loose:
        yield f"{where}: its enum changed"
    for name, schema in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from schema_losses(schema, new["properties"][name], f"{where}.{name}", is_request)
        else:
            yield f"{where}.{name}: removed"
    nested = {"items", "additionalProperties"}
    for key in nested & loose.keys():
        yield from schema_losses(old.get(key, {}), new.get(key, {}), f"{where}[]", is_request)
    for key in loose.keys() - ANNOTATIONS - nested - {"type", "required", "enum", "properties"}:
        if old.get(key) != new.get(key):
            yield f"{where}: its {key} changed"


def content_losses(old, new, where, is_request):
    for kind, content in old.get("content", {}).items():
        if kind in new.get("content", {}):
            schemas = content.get("schema", {}), new["content"][kind].get("schema", {})
            yield from schema_losses(*schemas, where, is_request)
        else:
            yield f"{where}: {kind} was removed"


def parameters_of(operation):
    """As the schema of one object. A parameter in the path goes by its place, not its name."""
    places = re.findall(r"\{(\w+)\}", operation["path"])
    schema = {"properties": {}, "required": []}
    for one in operation.get("parameters", []):
        name = f"{one['in']} {places.index(one['name']) if one['in'] == 'path' else one['name']}"
        schema["properties"][name] = one["schema"]
        schema["required"] += [name] if one.get("required") else []
    return schema


def operation_losses(old, new, where):
    if old["operationId"] != new["operationId"]:
        yield f"{where}: its operationId changed"
    for way in old["security"] or [{}]:
        if not any(
            all(name in way and {*roles} <= {*way[name]} for name, roles in other.items())
            for other in new["security"] or [{}]
        ):
            yield f"{where}: no longer open to {way or 'anyone'}"
    yield from schema_losses(parameters_of(old), parameters_of(new), f"{where} parameters", True)
    old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
    if new_body.get("required") and not old_body.get("required"):
        yield f"{where}: now requires a body"
    yield from content_losses(old_body, new_body, f"{where} request", True)
    for status, response in old["responses"].items():
        now = new["responses"].get(status, {})
        yield from content_losses(response, now, f"{where} {status}", False)


def operations_of(files):
    document = files["openapi.json"]
    return {
        f"{method.upper()} {without_names(path)}": {"path": path, "security": document["security"]}
        | resolved(operation, files)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def api_losses(then, now):
    offered = operations_of(now)
    for name, old in operations_of(then).items():
        if name in offered:
            yield from operation_losses(old, offered[name], name)
        else:
            yield f"{name}: removed"


def store(binary):
    folder = RELEASES / output(binary, "--version").split()[-1]
    if folder.exists():
        sys.exit(f"{folder} exists, and a release never changes. Raise the version first.")
    with tempfile.TemporaryDirectory() as scratch, Club(binary, Path(scratch) / "club") as club:
        club.start()
        files = schemas_of(club)
        files |= {"commands.json": commands_of(binary), "settings.json": settings_of(club)}
    folder.mkdir(parents=True)
    (folder / "routes.txt").write_text(routes_of(binary))
    for name, value in files.items():
        (folder / name).write_text(json.dumps(value) + "\n")


if __name__ == "__main__":
    store(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
