"""Indentation, the order of keys, comments and line ends change no fingerprint."""

import json
from itertools import permutations

import pytest
import yaml
from hypothesis import given

from tests.properties import chances, seeded
from tests.rules.aos.support import HEAD
from tests.rules.arm.support import texts
from tests.rules.generated import aos, arm, rfs
from tests.rules.generated.findings import findings_in


def fingerprints(language, files):
    return sorted((each.rule, each.fingerprint) for each in findings_in(language, files))


def shuffled(value, chance):
    if isinstance(value, dict):
        return {key: shuffled(value[key], chance) for key in chance.sample(list(value), len(value))}
    return [shuffled(each, chance) for each in value] if isinstance(value, list) else value


def with_comments(text, chance, *comments):
    end = chance.choice(["\n", "\r\n"])
    return "".join(line + chance.choice(["", "", "\n", *comments]) + "\n" for line in text.split("\n")).replace(
        "\n", end
    )


def other_json(value, chance):
    indent, escapes = chance.choice([None, 0, 4, "\t"]), chance.random() < 0.5
    return json.dumps(shuffled(value, chance), indent=indent, ensure_ascii=escapes)


@seeded(40)
@given(chances)
def test_arm(chance):
    files = arm.deployment(chance, slips=0.03)
    others = {path: with_comments(other_json(files[path], chance), chance, " // 注 😀", " /* ] */") for path in files}
    assert fingerprints("arm", others) == fingerprints("arm", texts(files))


@seeded(40)
@given(chances)
def test_rfs(chance):
    blocks = rfs.module(chance, slips=0.05)
    plain, other = ({"main.tf": rfs.written(blocks, each)} for each in (None, chance))
    assert fingerprints("rfs", other) == fingerprints("rfs", plain)


@seeded(30)
@given(chances)
def test_aos(chance):
    data = aos.blueprint(chance, slips=0.1)
    style = {"indent": chance.choice([2, 4]), "default_flow_style": chance.choice([False, None]), "width": 999}
    other = with_comments(yaml.safe_dump(shuffled(data, chance), sort_keys=False, **style), chance, " # 注 😀")
    assert fingerprints("aos", {"a.yaml": other}) == fingerprints("aos", {"a.yaml": json.dumps(data)})


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_overlapping_subnets_in_any_order(order):
    def both(numbers):
        blocks = [(f"s{number}", ["10.0.0.0/22", "10.0.1.0/24", "10.0.2.0/24"][number]) for number in numbers]
        subnets = {
            name: {"type": "HuaweiCloud.VPC.Subnet", "properties": {"cidr": cidr, "vpcId": "v"}}
            for name, cidr in blocks
        }
        main = 'provider "huaweicloud" {}\nresource "huaweicloud_vpc" "a" {}\n' + "".join(
            f'resource "huaweicloud_vpc_subnet" "{name}" {{\nvpc_id = huaweicloud_vpc.a.id\ncidr = "{cidr}"\n}}\n'
            for name, cidr in blocks
        )
        blueprint = HEAD + yaml.safe_dump({"node_templates": subnets}, sort_keys=False)
        found = fingerprints("aos", {"a.yaml": blueprint}) + fingerprints("rfs", {"main.tf": main})
        return [each for each in found if "subnet" in each[0]]

    assert both(order) == both(range(3)) and len(both(order)) == 4


def test_a_cycle_through_a_module_wherever_it_is_entered():
    main = 'provider "huaweicloud" {}\nmodule "a" {\nsource = "./echo"\ntext = module.a.text\n}\n'
    blocks = ['variable "text" {}\n', 'output "text" { value = var.text }\n']
    one, other = (
        fingerprints("rfs", {"main.tf": main, "echo/main.tf": "".join(each)}) for each in (blocks, blocks[::-1])
    )
    assert one == other and "rfs-module-cycle" in dict(one)
