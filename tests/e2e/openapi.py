"""The OpenAPI file, as something to hold requests and answers to."""

import json
from datetime import date, datetime
from pathlib import Path

from jsonschema import Draft202012Validator, FormatChecker

from route_table import printed, shape

FOLDER = Path(__file__).resolve().parents[2] / "templates" / "schema"
DOCUMENT = json.loads(printed("--openapi"))
RECORD = json.loads((FOLDER / DOCUMENT["components"]["schemas"]["Record"]["$ref"]).read_text())

FORMATS = FormatChecker([])


@FORMATS.checks("date-time", ValueError)
def is_time(value):
    return not isinstance(value, str) or datetime.strptime(value, "%Y-%m-%dT%H:%M:%SZ")


@FORMATS.checks("date", ValueError)
def is_date(value):
    return not isinstance(value, str) or date.fromisoformat(value)


def resolved(node):
    """With references filled in. Clients must allow new fields, but we must describe them."""
    if isinstance(node, list):
        return [resolved(item) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("$ref") == "record.schema.json":
        return RECORD
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(DOCUMENT["components"][kind][name])
    closed = {"additionalProperties": False} if "properties" in node else {}
    return closed | {name: resolved(value) for name, value in node.items()}


OPERATIONS = {
    (method.upper(), shape(path)): {"path": path, "security": DOCUMENT["security"]} | resolved(one)
    for path, methods in DOCUMENT["paths"].items()
    for method, one in methods.items()
}


def faults_in(value, content):
    validator = Draft202012Validator(content.get("schema", {}), format_checker=FORMATS)
    return [f"{fault.json_path}: {fault.message[:200]}" for fault in validator.iter_errors(value)]


def answer_faults(route, answer):
    responses = OPERATIONS[route]["responses"]
    response = responses.get(str(answer.status), answer.status >= 400 and responses["default"])
    kind = answer.headers.get_content_type()
    if not response or kind not in response["content"]:
        return [f"{answer.status} with {kind} is not described"]
    return faults_in(answer.json, response["content"][kind]) if "json" in kind else []


def request_faults(route, body):
    described = OPERATIONS[route].get("requestBody")
    if not described:
        return ["its body is not described"] if body else []
    is_json = isinstance(body, dict)
    return faults_in(body, described["content"]["application/json"]) if is_json else []
