import json

import pytest

from rules.rfs.provider.outlines import TABLE, outline_of, words_of
from rules.rfs.provider.releases import shipped_types
from tests.rules.rfs.checks.support import faults, resource, verdicts

TABLE_OF_ROUTES = 'name = "a"\nvpc_id = "a"\n'
ROUTE = 'route {{\n destination = "10.0.0.0/8"\n type = "ecs"\n {} = "a"\n}}'
SECRET = 'variable "s" { sensitive = true }\n'
GROUP = resource("networking_secgroup", name="g")
ZONES = 'data "huaweicloud_availability_zones" "z" {}\n'
CALL = 'module "m" {{\n source = "./m"\n {}\n}}\n'
OBJECT = 'variable "o" { type = object({ a = string }) }\n'
SWITCHED = 'dynamic "network" {{\n for_each = {}\n content {{ uuid = "a" }}\n}}'
ALIAS = 'provider "huaweicloud" { alias = "east" }\n'
IMPORT = 'import {{\n to = {}\n id = "a"\n}}\n'


def output(value):
    return f'output "o" {{ value = {value} }}\n'


def typed(kind, argument):
    return f'variable "v" {{ type = {kind} }}\n' + resource("compute_instance", f"{argument} = var.v")


@pytest.mark.parametrize(
    ("body", "rest", "expected"),
    [
        (TABLE_OF_ROUTES + ROUTE.format("nexthop"), output("huaweicloud_vpc_route_table.a.route"), []),
        (TABLE_OF_ROUTES + "route = {}", "", ["warning argument-form"]),
        (TABLE_OF_ROUTES + 'descripton = "a"', "", ["warning unknown-argument"]),
        (TABLE_OF_ROUTES + ROUTE.format("nexthopp"), "", ["warning unknown-argument"]),
        (TABLE_OF_ROUTES, output("huaweicloud_vpc_route_table.a.subnetz"), ["warning unknown-attribute"]),
    ],
)
def test_a_less_common_type_without_the_catalog(body, rest, expected):
    assert verdicts(resource("vpc_route_table", body) + rest) == expected


def test_an_outline_takes_blocks_in_json():
    table = {
        "name": "a",
        "vpc_id": "a",
        "route": {"type": "ecs"},
        "dynamic": {"route": {"for_each": [], "content": {}}},
    }
    assert verdicts({"main.tf.json": json.dumps({"resource": {"huaweicloud_vpc_route_table": {"a": table}}})}) == []


def test_outlines_are_of_known_types():
    assert {line.split()[0] for line in TABLE.read_text().splitlines()} <= shipped_types()[1].keys()
    assert outline_of("huaweicloud_nothing") is None


def test_the_words_of_an_outline():
    inner = {"members": {"x": "string"}, "open": True}
    row = {"members": {"a": "block required", "b": "objects read_only"}, "blocks": {"a": inner, "b": inner}}
    assert " ".join(words_of(row)) == "a{ x * } b"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (typed("string", "security_group_ids"), "error invalid-argument-value"),
        (typed("list(string)", "description"), "error invalid-argument-value"),
        (typed("set(string)", "security_group_ids"), None),
        (typed("string", "system_disk_size"), None),
        (typed("any", "tags"), None),
        (
            GROUP + resource("compute_instance", "security_group_ids = huaweicloud_networking_secgroup.g.id"),
            "error invalid-argument-value",
        ),
        (
            ZONES + resource("compute_instance", "availability_zone = data.huaweicloud_availability_zones.z.names"),
            "error invalid-argument-value",
        ),
        (CALL.format("count = 1") + output("module.m.o"), "error missing-index"),
        (CALL.format("count = 1") + output("try(module.m.o, 1)"), "warning missing-index"),
        (CALL.format("count = 1") + output("module.m[0].o"), None),
        (CALL.format('version = "1.0.0"'), "error invalid-setting"),
        (resource("vpc", name="1st"), "error invalid-setting"),
        (resource("vpc", name="my vpc"), "error invalid-setting"),
        (resource("vpc", name="网络-1"), None),
        (ALIAS + resource("vpc", "provider = huaweicloud.eats"), "warning undefined-name"),
        (ALIAS + resource("vpc", "provider = huaweicloud.east"), None),
        (GROUP + IMPORT.format("huaweicloud_networking_secgroup.h"), "warning undefined-name"),
        (GROUP + IMPORT.format("huaweicloud_networking_secgroup.g"), None),
        (OBJECT + output("var.o.b"), "error expression-fails"),
        (OBJECT + output("[var.o.a, try(var.o.b, 1)]"), None),
        (resource("vpc", "for_each = toset([1, 2])"), "error expression-fails"),
        (resource("compute_instance", SWITCHED.format("true")), "error expression-fails"),
        (resource("compute_instance", SWITCHED.format("[1]")), None),
        (SECRET + output('"a${var.s}"'), "warning sensitive-output"),
        (SECRET + output("nonsensitive(var.s)"), None),
        (SECRET + resource("vpc", "for_each = toset(var.s)"), "error unusable-keys"),
        (GROUP + resource("vpc", "for_each = toset(huaweicloud_networking_secgroup.g[*].id)"), "warning unusable-keys"),
        (GROUP + resource("vpc", "for_each = toset([huaweicloud_networking_secgroup.g.name])"), None),
        (ZONES + resource("vpc", "for_each = toset([data.huaweicloud_availability_zones.z.id])"), None),
    ],
)
def test_what_terraform_refuses(text, expected):
    assert verdicts({"main.tf": text, "m/main.tf": output(1)}) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("value", "is_refused"), [("gold", True), ('upper("a")', True), ("1 + 1", False), ("[for x in [1] : x]", False)]
)
def test_a_file_of_values_holds_constants(value, is_refused):
    found = verdicts({"main.tf": 'variable "a" {}', "terraform.tfvars": f"a = {value}"})
    assert found == ["error value-not-constant"] * is_refused


def test_text_in_a_json_file_of_values_is_no_template():
    assert verdicts({"main.tf": 'variable "a" {}', "terraform.tfvars.json": '{"a": "${HOME}"}'}) == []


def test_the_name_of_a_variable_does_not_make_it_a_key():
    assert verdicts('variable "public_key" {}\n' + resource("compute_instance", "key_pair = var.public_key")) == []


def test_a_full_width_mark_is_shown_as_it_is_written():
    [fault] = faults(output("\u201ca\u201d"))
    assert "\u201c" in fault.message


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("x = module.m.echo", ["error module-cycle"]), ("x = module.m.o", []), ("count = 1\nx = module.m[0].o", [])],
)
def test_a_cycle_through_a_module(arguments, expected):
    called = 'variable "x" {}\noutput "echo" { value = var.x }\n' + output(1)
    assert verdicts({"main.tf": CALL.format(arguments), "m/main.tf": called}) == expected
