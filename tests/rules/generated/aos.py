"""Random AOS templates, whose fate depends on the values of their inputs."""

_INPUTS = {
    "stage": ("string", ["test", "live", "other"]),
    "name": ("string", ["shop", "a,b", "Not a name!", ""]),
    "cidr": ("string", ["10.0.1.0/24", "10.0.2.0/24", "10.9.1.0/24"]),
    "port": ("integer", [22, 443, 70000]),
    "on": ("boolean", [True, False]),
}
_SLIPS = [{"get_input": "ghost"}, {"get_reference": "ghost"}, {"get_inptu": "name"}, {"select": [5, ["a"]]}]


def blueprint(chance, slips=0.0):
    def value(name, depth=2):
        if chance.random() < slips:
            return dict(chance.choice(_SLIPS))
        if depth == 0 or chance.random() < 0.4:
            return chance.choice([{"get_input": name}, {"get_input": name}, chance.choice(_INPUTS[name][1])])
        one, other = value(name, depth - 1), value(name, depth - 1)
        calls = [{"cond_if": [chance.choice(list(conditions)), one, other]}, {"select": [1, [one, other]]}]
        calls.append({"get_in_map": ["stages", value("stage", 0), name]})
        if name == "name":
            calls += [{"concat": [one, "-", other]}, {"select": [chance.randrange(2), {"split": [",", one]}]}]
        return chance.choice(calls)

    def element(kind, **properties):
        condition = {"condition": chance.choice(list(conditions))} if chance.random() < 0.5 else {}
        return {"type": f"HuaweiCloud.{kind}", "properties": properties, **condition}

    conditions = {
        "is-live": {"cond_eq": [{"get_input": "stage"}, "live"]},
        "is-on": {"cond_eq": [{"get_input": "on"}, True]},
        "is-off": {"cond_not": {"cond_eq": [{"get_input": "on"}, True]}},
        "either": {chance.choice(["cond_or", "cond_and"]): ["is-live", "is-on"]},
    }
    net, wall = {"get_reference": "net"}, {"get_reference": "wall"}
    kinds = [
        lambda: element("VPC.Subnet", name=value("name"), cidr=value("cidr"), gateway="10.0.1.1", vpcId=dict(net)),
        lambda: element("VPC.SecurityGroupRule", securityGroupId=dict(wall), minPort=value("port"), maxPort=443),
        lambda: element("OBS.Bucket", name=value("name"), acl=chance.choice(["private", "public-read"])),
    ]
    inputs = {name: {"type": kind, "default": chance.choice(values[:2])} for name, (kind, values) in _INPUTS.items()}
    if chance.random() < 0.5:
        inputs["stage"]["constraints"] = {"valid_values": ["test", "live"]}
    stages = {stage: {name: chance.choice(each[1]) for name, each in _INPUTS.items()} for stage in ("test", "live")}
    return {
        "tosca_definitions_version": "huaweicloud_tosca_version_1_0",
        "inputs": inputs,
        "mappings": {"stages": stages},
        "conditions": conditions,
        "node_templates": {
            "net": {"type": "HuaweiCloud.VPC.VPC", "properties": {"name": "net", "cidr": "10.0.0.0/16"}},
            "wall": element("VPC.SecurityGroup", name="wall"),
            **{f"e{number}": chance.choice(kinds)() for number in range(chance.randint(1, 3))},
        },
        "outputs": {"o": {"value": value("name")}},
    }
