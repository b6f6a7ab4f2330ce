import pytest
import yaml

from rules.arm.declarative.loading import BUILT_IN
from rules.arm.declarative.plain_yaml import load


@pytest.mark.parametrize("file", sorted(BUILT_IN.rglob("*.yaml")), ids=lambda file: file.name)
def test_it_reads_each_built_in_file_as_pyyaml_does(file):
    assert load(file.read_bytes()) == yaml.safe_load(file.read_bytes())
