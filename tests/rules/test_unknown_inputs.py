"""Making an input unknown never creates an error.

One warning may become an error: that of a fault which needs no input, once nothing else casts doubt on its place.
"""

import json

from hypothesis import assume, given

from tests.properties import chances, seeded
from tests.rules.arm.support import MAIN, texts
from tests.rules.generated import aos, arm, rfs
from tests.rules.generated.findings import findings_in


def forget_one_by_one(declarations, key, findings, chance):
    before = findings()
    assume(all(each.severity != "error" for each in before))
    told = {each.fingerprint for each in before if each.when is None}
    for declared in chance.sample(declarations, len(declarations)):
        del declared[key]
        assert [each for each in findings() if each.severity == "error" and each.fingerprint not in told] == []


@seeded(20)
@given(chances)
def test_arm_parameters(chance):
    files = arm.deployment(chance)
    declarations = list(files[MAIN]["parameters"].values())
    forget_one_by_one(declarations, "defaultValue", lambda: findings_in("arm", texts(files)), chance)


@seeded(20)
@given(chances)
def test_rfs_variables(chance):
    blocks = rfs.module(chance)
    declarations = [each.attributes for each in blocks if each.head.startswith("variable")]
    forget_one_by_one(declarations, "default", lambda: findings_in("rfs", {"main.tf": rfs.written(blocks)}), chance)


@seeded(20)
@given(chances)
def test_aos_inputs(chance):
    data = aos.blueprint(chance)
    declarations = list(data["inputs"].values())
    forget_one_by_one(declarations, "default", lambda: findings_in("aos", {"a.json": json.dumps(data)}), chance)
