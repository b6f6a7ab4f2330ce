"""Failures that users reported to the provider's makers, rebuilt. The numbers are those of its issues."""

import pytest

from rules.core.source import MemorySource
from rules.rfs.language import Rfs
from tests.rules.rfs.checks.support import faults, pinned, resource, verdicts

IMAGE = 'resource "huaweicloud_ims_ecs_whole_image" "a" {}\n'
LOCK = 'provider "registry.terraform.io/huaweicloud/huaweicloud" {{\n  version = "{}"\n}}\n'


def test_1293_key_name_for_key_pair():
    [fault] = faults(resource("compute_instance", 'key_name = "ops"'))
    assert (fault.rule, fault.severity.value, fault.location.line) == ("rfs-unknown-argument", "error", 2)
    assert fault.help == "Did you mean 'key_pair'?"


def test_218_compute_id_for_instance_id_is_one_finding():
    [fault] = faults('resource "huaweicloud_compute_volume_attach" "a" {\n compute_id = "a"\n volume_id = "b"\n}')
    assert (fault.severity.value, fault.help) == ("error", "Did you mean 'instance_id'?")


@pytest.mark.parametrize(
    ("password", "expected"),
    [
        ('"Pa55!word"', ["error exclusive-arguments"]),
        ("var.asked", ["warning exclusive-arguments"]),
        ("var.optional", []),
        ("null", []),
    ],
)
def test_3398_a_node_pool_with_key_pair_and_password(password, expected):
    variables = 'variable "asked" {}\nvariable "optional" { default = null }'
    assert verdicts(resource("cce_node_pool", f'key_pair = "ops"\npassword = {password}') + variables) == expected


@pytest.mark.parametrize("version", ["1.67.1", "= 1.60.0", "~> 1.67.0", ">= 1.50, < 1.68", "<= 1.67.9"])
def test_7693_a_pin_older_than_the_type(version):
    [fault] = faults(IMAGE + pinned(version))
    assert (fault.rule, fault.severity.value) == ("rfs-type-not-in-release", "error")
    assert ("1.68.0" in fault.message, fault.related[0].location.line) == (True, 4)


@pytest.mark.parametrize("version", ["1.68.0", "~> 1.60", "~> 1.68.0", ">= 1.20.0", "<= 1.68", "!= 1.67.0", "", "new"])
def test_7693_a_pin_that_allows_the_type(version):
    assert verdicts(IMAGE + pinned(version)) == []


@pytest.mark.parametrize(
    ("lock", "expected"),
    [(LOCK.format("1.67.0"), ["error type-not-in-release"]), (LOCK.format("1.68.0"), []), ("provider {{{", [])],
)
def test_7693_a_lock_file(lock, expected):
    assert verdicts({"main.tf": IMAGE + pinned(">= 1.20"), ".terraform.lock.hcl": lock}) == expected


def test_7693_a_changed_lock_file_concerns_its_module():
    users = Rfs().users(MemorySource({"a/main.tf": IMAGE}), ["a/main.tf"])
    assert Rfs().claims("a/.terraform.lock.hcl")
    assert list(users("a/.terraform.lock.hcl")) == ["a/main.tf"]


def test_7693_a_pin_binds_the_modules_that_are_called():
    [fault] = faults({"main.tf": pinned("1.60.0") + 'module "m" { source = "./m" }', "m/main.tf": IMAGE})
    assert fault.location.path == "m/main.tf"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('file("id_rsa.pub")', ["warning key-instead-of-name"]),
        ('"${file("id_rsa.pub")}"', ["warning key-instead-of-name"]),
        ("local.read", ["warning key-instead-of-name"]),
        ('"ssh-rsa AAAAB3 ops"', ["error key-instead-of-name"]),
        ('"ssh-rsa-ops"', []),
    ],
)
def test_107_a_key_for_its_name(value, expected):
    assert verdicts(resource("compute_instance", f"key_pair = {value}") + 'locals { read = file("a") }') == expected


def test_102_a_resource_inside_a_resource():
    [fault] = faults(resource("compute_instance", 'resource "huaweicloud_vpc_eip" "b" {\n}'))
    assert (fault.severity.value, fault.location.line, "missing brace" in fault.help) == ("error", 2, True)


@pytest.mark.parametrize(("remote", "expected"), [("10.0.0.7", ["warning invalid-network-value"]), ("10.0.0.7/32", [])])
def test_2130_a_bare_address(remote, expected):
    assert verdicts(resource("networking_secgroup_rule", f'remote_ip_prefix = "{remote}"')) == expected


@pytest.mark.parametrize(("attribute", "expected"), [("id", ["error network-id-as-subnet-id"]), ("ipv4_subnet_id", [])])
@pytest.mark.parametrize(("loop", "key"), [("", ""), ("count = 1", "[0]"), ('for_each = toset(["k"])', '["k"]')])
def test_a_network_id_for_a_load_balancer(attribute, expected, loop, key):
    balancer = resource("lb_loadbalancer", f"vip_subnet_id = huaweicloud_vpc_subnet.a{key}.{attribute}")
    assert verdicts(balancer + resource("vpc_subnet", loop)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('availability_zone = ["a", terraform.workspace]', ["warning standby-without-replication"]),
        ('flavor = "rds.mysql.n1.large.2.ha"', ["warning standby-without-replication"]),
        ('availability_zone = ["a", "b"]\nha_replication_mode = terraform.workspace', []),
        ('availability_zone = ["a"]', []),
    ],
)
def test_5725_mysql_in_two_zones(body, expected):
    assert verdicts(resource("rds_instance", body)) == expected
