"""Completes the short examples of the rules' manuals with what their types require."""

import re

from rules.rfs.provider.schemas import Schema

_ONE_LINE_BLOCK = re.compile(r"^ *(\w+) \{ (.*) \}$", re.MULTILINE)


def completed(body: str, schema: Schema | None) -> str:
    """What is added has an unknown value."""
    if schema is None:
        return body

    def block(name: str, inside: str) -> str:
        member = schema.members.get(name)
        return f"{name} {{\n{completed(inside, member.block if member else None)}\n}}"

    groups = (*((name,) for name in schema.required), *schema.one_of, *schema.any_of)
    missing = [group[0] for group in groups if not re.search(rf"\b({'|'.join(group)}) +[={{]", body)]
    added = (block(name, "") if schema.members[name].block else f"{name} = terraform.workspace" for name in missing)
    return "\n".join([_ONE_LINE_BLOCK.sub(lambda found: block(found[1], found[2]), body), *added])
