"""Random RFS modules, as blocks that can be written out in any layout."""

import re
from typing import NamedTuple

_VALUES = {
    "string": ['"a"', '"b"', '"华为😀"', '"10.0.1.0/24"', '"a b"', '""'],
    "number": ["0", "1", "2", "300"],
    "bool": ["true", "false"],
    "list(string)": ["[]", '["a"]', '["a", "b"]'],
    "map(string)": ["{}", '{a = "b"}', '{a = "a", b = "c"}'],
}
_CALLS = {
    "string": [
        *('"${<string>}-${<number>}"', "lower(<string>)", "<list>[<number>]", "<map>.a", "element(<list>, <number>)"),
        *('lookup(<map>, <string>, "a")', 'join("", <list>)', 'try(<list>[1], "a")', 'coalesce(<string>, "a")'),
        *('"%{if <bool>}a%{else}${<string>}%{endif}"', 'format("%s%d", <string>, <number>)'),
    ],
    "number": ["length(<list>)", "(<number> - <number>)", "min(<number>, 2)", "index(<list>, <string>)"],
    "bool": [
        *("(<string> == <string>)", "!<bool>", "(<bool> && <bool>)", "(<number> < <number>)", "can(<map>.b)"),
        "contains(<list>, <string>)",
    ],
    "list(string)": [
        *("[<string>, <string>]", "concat(<list>, <list>)", "keys(<map>)", "slice(<list>, 0, <number>)"),
        *('[for x in <list> : "${x}${<string>}" if <bool>]', "distinct(<list>)"),
    ],
    "map(string)": ["{a = <string>}", "merge(<map>, <map>)", "{for x in <list> : x => <string>}"],
}
_KINDS = {kind.partition("(")[0]: kind for kind in _VALUES}
_SLIPS = ["var.ghost", "local.ghost", 'lowr("A")', "[][0]", "huaweicloud_vpc.ghost.id", "each.key"]


class Block(NamedTuple):
    head: str
    attributes: dict
    blocks: tuple = ()


def module(chance, slips=0.0):
    names = {kind: [] for kind in _VALUES}

    def expression(kind, depth=2):
        if chance.random() < slips:
            return chance.choice(_SLIPS)
        if depth and chance.random() < 0.1:
            return f"(var.p0 == {blocks[1].attributes['default']} ? {expression(kind, depth - 1)} : [][0])"
        if depth == 0 or chance.random() < 0.35:
            return chance.choice(_VALUES[kind][1:3] + names[kind] * 4)
        call = chance.choice(_CALLS[kind]) if chance.random() < 0.75 else "(<bool> ? <same> : <same>)"
        return re.sub(r"<(\w+)>", lambda slot: expression(_KINDS.get(slot[1], kind), depth - 1), call)

    def repeated():
        return chance.choice(
            [
                {},
                {"count": f"{expression('bool')} ? 1 : 0"},
                {"count": f"min({expression('number')}, 3)"},
                {"for_each": f"toset({expression('list(string)')})"},
            ]
        )

    blocks = [Block('provider "huaweicloud"', {})]
    for number, kind in enumerate(["bool", "string", *chance.choices(list(_VALUES), k=2)]):
        blocks.append(Block(f'variable "p{number}"', {"type": kind, "default": chance.choice(_VALUES[kind])}))
        names[kind].append(f"var.p{number}")
    for number, kind in enumerate(chance.choices(list(_VALUES), k=chance.randint(0, 3))):
        blocks.append(Block("locals", {f"v{number}": expression(kind)}))
        names[kind].append(f"local.v{number}")
    blocks.append(Block('resource "huaweicloud_vpc" "main"', {"name": '"main"', "cidr": '"10.0.0.0/16"'}))
    for number in range(chance.randint(1, 3)):
        cidr = f'cidrsubnet("10.0.0.0/16", 8, {expression("number")})'
        subnet = {"vpc_id": "huaweicloud_vpc.main.id", "cidr": cidr, "gateway_ip": f"cidrhost({cidr}, 1)"}
        rule = Block("content", {"name": expression("string"), "enabled": expression("bool")})
        rules = (Block('dynamic "lifecycle_rule"', {"for_each": expression("list(string)")}, (rule,)),)
        kind, attributes, inner = chance.choice(
            [
                ("vpc_subnet", {"name": f'"n${{{expression("string")}}}"', **subnet}, ()),
                ("obs_bucket", {"bucket": f'"shop${{{expression("string")}}}x"', "acl": '"public-read"'}, rules),
            ]
        )
        blocks.append(Block(f'resource "huaweicloud_{kind}" "r{number}"', attributes | repeated(), inner))
    return [*blocks, Block('output "o"', {"value": expression("string")})]


def written(blocks, chance=None):
    """Plainly, or in a random order and layout."""

    def pick(*options):
        return chance.choice(options) if chance else options[0]

    def ordered(items):
        return chance.sample(items, len(items)) if chance else items

    def lines(block):
        body = [f"{name}{pick(' = ', '=', '   = /* 注 */ ')}{value}" for name, value in block.attributes.items()]
        body = [line.replace(", ", pick(", ", ",")) + pick("", " # 注 😀", "\n", " // }") for line in ordered(body)]
        body += [line for inner in block.blocks for line in lines(inner)]
        return [f"{block.head} {{", *(pick("  ", "\t", "") + line for line in body), "}"]

    return "".join(f"{line}\n" for block in ordered(blocks) for line in lines(block)).replace("\n", pick("\n", "\r\n"))
