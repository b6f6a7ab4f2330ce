"""Random networks of machines whose resources point at each other, and whose switches each change a few of them."""

from tests.rules.arm.support import nested, parameter, resource, template

SWITCHES = [f"s{number}" for number in range(6)]
_NETWORK = "Microsoft.Network"


def deployment(chance):
    def either(usual, other):
        """The text of an expression. It mostly is the usual one whatever the switches say."""
        return f"if(parameters('{chance.choice(SWITCHES)}'), {other}, {usual})" if chance.random() < 0.2 else usual

    def text(usual, other):
        return f"[{either(repr(usual), repr(other))}]"

    def pointer(kind, *names):
        return {"id": f"[resourceId('{_NETWORK}/{kind}', {', '.join(either(repr(n), repr('odd')) for n in names)})]"}

    def declare(kind, name, properties, *after, **keys):
        keys |= {"location": text("westus", "eastus"), "condition": f"[{either('true()', 'false()')}]"}
        return resource(name, kind, properties=properties, dependsOn=[text(each, "other") for each in after], **keys)

    subnet = {"name": text("web", "db"), "properties": {"addressPrefix": text("10.0.0.0/24", "10.0.1.0/24")}}
    space = {"addressSpace": {"addressPrefixes": ["10.0.0.0/16"]}, "subnets": [subnet]}
    shared = [resource("other"), declare(f"{_NETWORK}/virtualNetworks", "net", space)]
    machines = []
    for number in range(2):
        address, card = f"ip{number}", f"nic{number}"
        settings = {
            "subnet": pointer("virtualNetworks/subnets", "net", "web"),
            "publicIPAddress": pointer("publicIPAddresses", address),
            "privateIPAllocationMethod": "Static",
            "privateIPAddress": text(f"10.0.0.{number + 10}", "10.0.0.9"),
        }
        cards = {"networkProfile": {"networkInterfaces": [pointer("networkInterfaces", card)]}}
        configurations = {"ipConfigurations": [{"name": "main", "properties": settings}]}
        machines += [
            declare(f"{_NETWORK}/publicIPAddresses", address, {}, "hop"),
            declare(f"{_NETWORK}/networkInterfaces", card, configurations, address),
            declare("Microsoft.Compute/virtualMachines", f"vm{number}", cards, card),
        ]
    parameters = {name: parameter("bool", False) for name in SWITCHES}
    if chance.random() < 0.5:
        return template(*shared, declare("Contoso.Lab/things", "hop", {}, "net"), *machines, parameters=parameters)
    inner = template(resource("other"), resource("hop"), *machines, parameters=parameters)
    given = {name: f"[parameters('{name}')]" for name in SWITCHES}
    return template(*shared, nested(inner, given=given, dependsOn=[text("net", "other")]), parameters=parameters)
