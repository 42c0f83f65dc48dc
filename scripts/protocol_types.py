"""Writes the module's protocol types and reply schema from the pydantic models. With --check, fails if stale."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from hardlanding_bridge.protocol import Grant, Hello
from hardlanding_rules import Event, Outcome
from hardlanding_rules.catalogue import Welcome
from hardlanding_rules.events import LeapQuery
from hardlanding_rules.model import CheckTotal
from hardlanding_rules.odds import Odds
from hardlanding_rules.outcomes import Leap
from hardlanding_rules.replies import Failure

ROOT = Path(__file__).resolve().parents[1]
TYPES = ROOT / "foundry-module/scripts/core/protocol.d.ts"
SCHEMA = ROOT / "foundry-module/scripts/core/reply-schema.mjs"
BANNER = "// Generated from the bridge's models by scripts/protocol_types.py. Do not edit."

# ENFORCED keywords are copied unchanged for core/schema.mjs to check. IGNORED keywords do not constrain a value.
ENFORCED = {"type", "enum", "default", "minimum", "maximum", "minLength", "maxLength", "maxItems", "maxProperties"}
IGNORED = {"title", "description"}


def tidy(definition: dict[str, Any]) -> None:
    """Prepares a definition for json2ts, and makes its `type` tag required.

    Titles and `maxItems` are dropped, or json2ts would name every field's type and note its limit.
    """
    for name, field in definition["properties"].items():
        field.pop("title", None)
        field.pop("maxItems", None)
        if set(field) <= {"default"}:
            field["tsType"] = "unknown"
        if "const" in field and name not in definition["required"]:
            definition["required"].append(name)


def types_file() -> str:
    schema = TypeAdapter[Any](
        Hello | Event | LeapQuery | Welcome | Grant | Outcome | Odds | Leap | Failure
    ).json_schema()
    for definition in schema["$defs"].values():
        tidy(definition)
    flags = ["--no-additionalProperties", "--maxItems=-1", f"--bannerComment={BANNER}"]
    return through("json2ts", flags, json.dumps(schema | {"title": "Message"}))


def simplified(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Converts `schema` to the form that core/schema.mjs reads. Exits on a keyword that the module cannot enforce."""
    simple: dict[str, Any] = {}
    for keyword, value in schema.items():
        if keyword in IGNORED or value is None:
            continue
        if keyword in ENFORCED:
            simple[keyword] = value
        elif keyword == "$ref":
            simple |= simplified(definitions[value.rpartition("/")[2]], definitions)
        elif keyword == "const":
            simple["enum"] = [value]
        elif keyword == "items":
            simple["items"] = simplified(value, definitions)
        elif keyword == "properties":
            simple["properties"] = {name: simplified(field, definitions) for name, field in value.items()}
        elif keyword == "required":
            simple["required"] = [name for name in value if not is_nullable(schema["properties"][name])]
        elif keyword == "anyOf":
            branches = [simplified(branch, definitions) for branch in value if branch != {"type": "null"}]
            simple |= branches[0] if len(branches) == 1 else {"anyOf": branches}
        elif keyword == "discriminator":
            variants = {tag: simplified({"$ref": path}, definitions) for tag, path in value["mapping"].items()}
            simple |= {"type": "object", "tag": value["propertyName"], "variants": variants}
        elif not is_implied(keyword, schema):
            sys.exit(f"The module cannot check the keyword {keyword}. Add it to core/schema.mjs and to this script.")
    return simple


def is_nullable(schema: dict[str, Any]) -> bool:
    return {"type": "null"} in schema.get("anyOf", ())


def is_implied(keyword: str, schema: dict[str, Any]) -> bool:
    """Whether the module's checker obeys the keyword without being told."""
    if keyword == "additionalProperties":
        return isinstance(schema[keyword], bool)
    return keyword == "$defs" or (keyword == "oneOf" and "discriminator" in schema)


def schema_of(model: Any) -> dict[str, Any]:
    schema = TypeAdapter[Any](model).json_schema()
    return simplified(schema, schema.get("$defs", {}))


def schema_file() -> str:
    outcome = schema_of(Outcome)
    effects = json.dumps(outcome["properties"]["effects"])
    constants = {
        "EFFECTS": effects,
        "OUTCOME": json.dumps(outcome).replace(effects, "EFFECTS"),
        "LEAP": json.dumps(schema_of(Leap)),
    }
    parts = [BANNER, '/** @import { Schema } from "./schema.mjs" */']
    parts += [f"/** @type {{Schema}} */\nexport const {name} = {value};" for name, value in constants.items()]
    parts.append(f"export const CHECK_TOTAL = {json.dumps(schema_of(CheckTotal))};")
    return through("prettier", [f"--stdin-filepath={SCHEMA}"], "\n\n".join(parts))


def through(program: str, flags: list[str], text: str) -> str:
    command = [str(ROOT / "node_modules/.bin" / program), *flags]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


if __name__ == "__main__":
    for target, text in {TYPES: types_file(), SCHEMA: schema_file()}.items():
        if "--check" not in sys.argv:
            target.write_text(text, "utf-8")
        elif not target.exists() or target.read_text("utf-8") != text:
            sys.exit(f"{target.name} is stale. Run: .venv/bin/python scripts/protocol_types.py")
