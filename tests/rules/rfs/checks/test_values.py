import pytest

from tests.rules.rfs.checks.support import audit, faults, resource, verdicts

VPC = resource("vpc", 'cidr = "10.0.0.0/16"')
RULE = "networking_secgroup_rule"
INGRESS = 'direction = "ingress"\nremote_ip_prefix = "0.0.0.0/0"\n'


def subnet(cidr, name="a", more=""):
    return resource("vpc_subnet", f'vpc_id = huaweicloud_vpc.a.id\ncidr = "{cidr}"\n{more}', name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (VPC + subnet("10.0.1.0/24") + subnet("10.0.2.0/24", "b"), []),
        (VPC + subnet("10.1.0.0/24"), ["error subnet-does-not-fit"]),
        (VPC + subnet("10.1.0.0/24", more="count = 0"), []),
        (resource("vpc", 'cidr = "10.0.0.0/16"\nsecondary_cidr = "10.1.0.0/16"') + subnet("10.1.0.0/24"), []),
        (VPC + subnet("10.0.0.0/20") + subnet("10.0.1.0/24", "b"), ["error subnet-does-not-fit"]),
        (VPC + subnet("10.0.1.0/24", more='gateway_ip = "10.0.2.1"'), ["error invalid-network-value"]),
        (VPC + resource("rds_instance", "subnet_id = huaweicloud_vpc.a.id"), ["error wrong-id"]),
        (VPC + resource("er_vpc_attachment", "subnet_id = huaweicloud_vpc.a.id"), ["warning wrong-id"]),
        (resource(RULE, 'protocol = "tcp"\nport_range_min = 90\nport_range_max = 80'), ["error invalid-network-value"]),
        (resource(RULE, 'protocol = "icmp"\nport_range_min = 8\nport_range_max = 1'), []),
        (resource("evs_volume", "size = 5"), ["error disk-size"]),
        (resource("evs_volume", "size = 32768"), []),
        (resource("vpc", 'tags = { " a" = "b" }'), ["warning tag-key"]),
    ],
)
def test_networks_disks_and_tags(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('variable "a" { descripton = "a" }', ["error invalid-setting"]),
        ('variable "a" {\n metadata {}\n}', ["warning invalid-setting"]),
        ('variable "a" { type = list(strng) }', ["error invalid-setting"]),
        ('variable "a" { type = "string" }', ["warning invalid-setting"]),
        ('variable "a" { type = object({ b = optional(string, "c") }) }', []),
        ('variable "a" {}\nvariable "b" { default = "${var.a}-b" }', ["error invalid-setting"]),
        ('variable "a" { default = lower("A") }', ["error invalid-setting"]),
        ('variable "a" { default = [for n in [1] : { size = n * 2 }] }', []),
        ('variable "count" {}', ["error invalid-setting"]),
        ('variable "a" {\n validation { condition = var.a != "" }\n}', ["error invalid-setting"]),
        (resource("vpc", "lifecycle { prevent_destory = true }"), ["error invalid-setting"]),
        (resource("vpc", 'count = 0\nname = lowr("A")'), ["error expression-fails"]),
        (resource("vpc", 'name = lowr("A")'), ["error expression-fails"]),
        ('locals { a = try(lowr("A"), "") }', ["warning expression-fails"]),
        ("locals { a = provider::time::rfc3339_parse(1) }", []),
        (resource("vpc", "name = count.index"), ["error undefined-name"]),
        (resource("vpc", "depends_on = [huaweicloud_vpc.a]"), ["error cycle"]),
        (resource("vpc", "count = 1") + "locals { a = huaweicloud_vpc.a.id }", ["error missing-index"]),
    ],
)
def test_terraforms_own_rules(text, expected):
    assert sorted(set(verdicts(text))) == expected


def test_a_default_that_is_never_used_must_still_fit():
    files = {"main.tf": 'variable "a" {\n type = number\n default = "5GB"\n}', "terraform.tfvars": "a = 5"}
    assert [(each.rule, each.location.line) for each in faults(files)] == [("rfs-variable-value", 3)]


@pytest.mark.parametrize(("value", "severity"), [("your_cidr", "note"), ("<cidr>", "note"), ("10.0.0/16", "error")])
def test_a_fill_in_is_only_noted(value, severity):
    files = {"main.tf": resource("vpc", "cidr = var.a[0]") + 'variable "a" {}', "terraform.tfvars": f'a = ["{value}"]'}
    assert verdicts(files) == [f"{severity} invalid-network-value"]


def test_a_fill_in_does_not_soften_another_fault():
    text = resource("vpc", 'cidr = "10/8"\nname = var.a') + 'variable "a" {}'
    [fault] = faults({"main.tf": text, "terraform.tfvars": 'a = "your_name"'})
    assert (fault.severity.value, fault.when) == ("error", None)


@pytest.mark.parametrize(
    ("text", "rule", "is_flagged"),
    [
        (resource(RULE, INGRESS + 'protocol = "tcp"\nports = "80,20-30"'), "port-open-to-internet", True),
        (resource(RULE, INGRESS + 'protocol = "tcp"\nports = "443"'), "port-open-to-internet", False),
        (resource(RULE, INGRESS + 'action = "deny"'), "port-open-to-internet", False),
        (resource(RULE, INGRESS + "ports = terraform.workspace"), "port-open-to-internet", False),
        (resource("obs_bucket", 'acl = "public-read"'), "bucket-public", True),
        (resource("obs_bucket", "encryption = terraform.workspace"), "bucket-unencrypted", False),
        (resource("rds_instance", 'db { password = "hunter2" }'), "secret-in-clear", True),
        (resource("er_instance", 'a {\n b {\n password = "hunter2"\n}\n}'), "secret-in-clear", True),
    ],
)
def test_security(text, rule, is_flagged):
    findings = audit(text).findings
    assert (f"rfs-{rule}" in [each.rule for each in findings], "hunter2" in repr(findings)) == (is_flagged, False)
