"""Random ARM deployments, well typed, whose fate depends on the values of their parameters."""

import re

from tests.rules.arm.support import MAIN, linked, nested, output, parameter, resource, template

VALUES = {
    "string": ["a", "b", "Web_1", "a/b", "", "华为", "10.0.0.0/24", "GEN-UNIQUE"],
    "int": [0, 1, 2, 3],
    "bool": [True, False],
    "array": [[], ["a"], ["a", "b"], ["b", "b", "c"]],
    "object": [{}, {"a": "b"}, {"a": "a", "b": "c"}],
}
_LEAVES = {
    "string": ["'a'", "'b'", "'c'", "resourceGroup().name", "deployment().name"],
    "int": ["1", "2"],
    "bool": ["true()", "false()"],
    "array": ["createArray('a', 'b')"],
    "object": ["createObject('a', 'b')"],
}
_CALLS = {
    "string": [
        *("concat(<string>, <string>)", "format('{0}-{1}', <string>, <int>)", "toLower(<string>)", "string(<int>)"),
        *("<array>[<int>]", "<object>.a", "<object>[<string>]", "take(<string>, <int>)", "uniqueString(<string>)"),
        *("substring(<string>, 0, <int>)", "replace(<string>, '/', '')", "join(<array>, '')", "my.twice(<string>)"),
        *("last(split(resourceId('Contoso.Lab/things', <string>), '/'))", "coalesce(tryGet(<object>, 'b'), 'a')"),
    ],
    "int": ["length(<array>)", "length(<string>)", "sub(<int>, <int>)", "div(2, <int>)", "min(<int>, <int>)"],
    "bool": [
        *("equals(<string>, <string>)", "empty(<array>)", "not(<bool>)", "and(<bool>, <bool>)", "or(<bool>, <bool>)"),
        *("less(<int>, <int>)", "contains(<object>, <string>)", "contains(<array>, <string>)", "empty(<string>)"),
    ],
    "array": [
        *("createArray(<string>, <string>)", "union(<array>, <array>)", "split(<string>, '/')", "skip(<array>, <int>)"),
        "map(<array>, lambda('x', concat(lambdaVariables('x'), <string>)))",
        "filter(<array>, lambda('x', <bool>))",
    ],
    "object": ["createObject('a', <string>)", "union(<object>, <object>)"],
}
_DEPTH = 2
_SLIPS = ["variables('ghost')", "toLowr('A')", "createObject('a', 1).b", "div(1, 0)", "copyIndex('none')"]
_TWICE = {"parameters": [{"name": "s", "type": "string"}], "output": output("[concat(parameters('s'), 'x')]")}


def deployment(chance, slips=0.0):
    """The files of a deployment. `slips` is the share of operands that are wrong whatever the values are."""
    files = {}
    files[MAIN] = _Author(chance, slips, files).template(_DEPTH)
    return files


class _Author:
    def __init__(self, chance, slips, files):
        self.chance, self.slips, self.files = chance, slips, files
        self.names = {kind: [] for kind in VALUES}
        self.guard = ""
        """A condition that holds under the defaults."""

    def expression(self, kind, depth=2, more=()):
        """`more` holds the strings that can be used only here, such as the turn of a loop."""
        chance = self.chance
        if chance.random() < self.slips:
            return chance.choice(_SLIPS)
        if depth and self.guard and chance.random() < 0.1:
            return f"if({self.guard}, {self.expression(kind, depth - 1, more)}, createArray()[0])"
        if depth == 0 or chance.random() < 0.35:
            return chance.choice(_LEAVES[kind][:] + self.names[kind] * 5 + list(more) * 6 * (kind == "string"))
        call = chance.choice(_CALLS[kind]) if chance.random() < 0.75 else f"if(<bool>, <{kind}>, <{kind}>)"
        return re.sub(r"<(\w+)>", lambda slot: self.expression(slot[1], depth - 1, more), call)

    def value(self, kind, more=()):
        return f"[{self.expression(kind, more=more)}]"

    def template(self, depth):
        parameters, variables = self._parameters(is_main=depth == _DEPTH), self._variables()
        functions = [{"namespace": "my", "members": {"twice": _TWICE}}]
        resources, outputs = self._body(depth)
        return template(*resources, parameters=parameters, variables=variables, functions=functions, outputs=outputs)

    def _parameters(self, is_main):
        parameters = {}
        for number, kind in enumerate(["bool", "string", *self.chance.choices(list(VALUES), k=2)]):
            values = self.chance.sample(VALUES[kind], 2)
            is_computed = number > 1 and self.chance.random() < 0.2
            is_listed = kind in ("string", "int") and self.chance.random() < 0.3
            listed = {"allowedValues": values} if is_listed and "GEN-UNIQUE" not in values else {}
            plain = parameter(kind, values[0], **listed)
            computed = self.value(kind)
            parameters[f"p{number}"] = parameter(kind, computed) if is_computed and "my." not in computed else plain
            self.names[kind].append(f"parameters('p{number}')")
        self.guard = f"equals(parameters('p0'), {str(parameters['p0']['defaultValue']).lower()}())" if is_main else ""
        return parameters

    def _variables(self):
        variables = []
        for number, kind in enumerate(self.chance.choices(list(VALUES), k=self.chance.randint(0, 4))):
            name, value = f"v{number}", self.value(kind)
            if kind == "object" and self.chance.random() < 0.5:
                value = {"a": self.value("string"), "copy": [self._loop("b")]}
            variables.append((name, value))
            is_computed = self.chance.random() < 0.1
            self.names[kind].append(f"variables(concat('v', {number}))" if is_computed else f"variables('{name}')")
        self.chance.shuffle(variables)  # So that some refer forwards.
        return dict(variables)

    def _loop(self, name, more=()):
        item = {"name": self.value("string", (*more, f"string(copyIndex('{name}'))"))}
        return {"name": name, "count": self.value("int"), "input": item}

    def _body(self, depth):
        resources, results = [], []
        for number in range(self.chance.randint(1, 3)):
            keys, more = {}, ()
            if self.chance.random() < 0.35:
                keys["condition"] = self.value("bool")
            if self.chance.random() < 0.35:
                keys["copy"] = {"name": f"loop{number}", "count": self.value("int")}
                more = ("string(copyIndex())",)
            if resources and "copyIndex" not in resources[-1]["name"] and self.chance.random() < 0.5:
                keys["dependsOn"] = [resources[-1]["name"]]
            if self.chance.random() < self.slips * 3:
                keys["dependsOn"] = ["ghost", "phantom"]
            stem = self.expression("string", 1) if self.chance.random() < 0.6 else f"'n{number}'"
            name = f"[concat('res', {stem}, copyIndex())]" if more else f"[concat('res', {stem})]"
            if depth and self.chance.random() < 0.35:
                resources.append(self._deployment(name, depth - 1, keys, more))
                results += [] if more else [f"reference({name[1:-1]}).outputs.o.value"]
            else:
                resources.append(self._resource(name, keys, more, results))
        return resources, {"o": output(self.value("string", results))}

    def _resource(self, name, keys, more, results):
        text = self.value("string", (*more, *results))
        match self.chance.randrange(4):
            case 0:
                keys |= {"kind": "StorageV2", "sku": {"name": "Standard_LRS"}, "location": "westus"}
                properties = {"supportsHttpsTrafficOnly": self.value("bool")}
                return resource(name, "Microsoft.Storage/storageAccounts", properties=properties, **keys)
            case 1:
                subnets = [
                    {"name": self.value("string"), "properties": {"addressPrefix": f"[format('10.0.{{0}}.0/24', {n})]"}}
                    for n in (self.expression("int"), 9)
                ]
                properties = {"addressSpace": {"addressPrefixes": ["10.0.0.0/16"]}, "subnets": subnets}
                keys["location"] = "[resourceGroup().location]"
                return resource(name, "Microsoft.Network/virtualNetworks", properties=properties, **keys)
            case 2 if not more:
                keys["resources"] = [resource(self.value("string"), "parts", dependsOn=[name])]
        return resource(name, properties={"text": text, "copy": [self._loop("items", more)]}, **keys)

    def _deployment(self, name, depth, keys, more):
        if self.chance.random() < 0.3:
            keys["resourceGroup"] = self.value("string", more)
        if self.chance.random() < 0.3:
            resources, outputs = self._body(0)
            return nested(template(*resources, outputs=outputs), name, scope=None, **keys)
        given = {"p0": self.value("bool", more), "p1": self.value("string", more)}
        if self.files and self.chance.random() < 0.5:
            return linked(self.chance.choice(list(self.files)), name, given=given, **keys)
        inner = _Author(self.chance, self.slips, self.files).template(depth)
        if self.chance.random() < 0.5:
            return nested(inner, name, given=given, **keys)
        self.files[path := f"part{len(self.files)}.json"] = inner
        return linked(path, name, given=given, **keys)
