import json
import shutil
import subprocess
import sys

import pytest

from auditor.catalog.huawei import inspect, install, is_provider
from auditor.catalog.regenerate_huawei import types_table
from auditor.errors import RunFailed
from rules.rfs.provider.installed import FILE_NAME
from rules.rfs.provider.schemas import provider_in
from tests.rules.rfs.checks.support import audit, resource, verdicts

MODULE = "github.com/huaweicloud/terraform-provider-huaweicloud/huaweicloud"
REGISTER = f"""package huaweicloud

import (
\tpets "{MODULE}/services/zoo"
)

func Provider() *schema.Provider {{
\tprovider := &schema.Provider{{
\t\tDataSourcesMap: map[string]*schema.Resource{{
\t\t\t"huaweicloud_zoo_cages": pets.Cage(),
\t\t}},
\t\tResourcesMap: map[string]*schema.Resource{{
\t\t\t"huaweicloud_zoo_cage": pets.Cage(), // A comment with a }} in it.
\t\t\t"huaweicloud_zoo_pond": pets.Pond(),
\t\t\t"huaweicloud_zoo_shop": pets.Missing(),
\t\t\t"huaweicloud_zoo_gate": pets.Missing(),
\t\t}},
\t}}
\tprovider.Configure = nil
\treturn provider
}}
"""
ZOO = """package zoo

var (
	fixed = []string{"name", "door.*.width"}
)

func Cage() *schema.Resource {
	return &schema.Resource{
		CustomizeDiff: customdiff.All(config.FlexibleForceNew(fixed)),
		Schema: map[string]*schema.Schema{
			"name":   {Type: schema.TypeString, Required: true, Description: `A "{" or
two.`},
			"status": {Type: schema.TypeString, Computed: true},
			"key":    optional([]string{"code"}),
			"code":   optional(nil),
			"door":   {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: door()},
			"bars":   {Type: schema.TypeList, Optional: true, ConfigMode: schema.SchemaConfigModeAttr, Elem: door()},
		},
	}
}

func optional(conflicts []string) *schema.Schema {
	made := schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true, ConflictsWith: conflicts}
	return &made
}

func door() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{"width": {Type: schema.TypeInt, Required: true}}}
}

func Pond() *schema.Resource {
	pond := door()
	pond.Schema["depth"] = optional(nil)
	return pond
}
"""


def document(name, attributes):
    schemas = {"resource_schemas": {f"huaweicloud_{name}": {"block": {"attributes": attributes}}}}
    return json.dumps({"provider_schemas": {"huaweicloud/huaweicloud": schemas}})


@pytest.fixture
def checkout(tmp_path):
    files = {
        "CHANGELOG.md": "# CHANGELOG\n\n## 1.200.0 (soon)\n\n## 1.199.0\n",
        "huaweicloud/provider.go": REGISTER,
        "huaweicloud/services/zoo/zoo.go": ZOO,
        "docs/json/resources/zoo_cage.json": document("zoo_cage", {"code": {"type": "string", "required": True}}),
        "docs/json/resources/zoo_shop.json": document("zoo_shop", {"till": {"type": ["set", "string"]}}),
    }
    for name, text in files.items():
        (tmp_path / "provider" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "provider" / name).write_text(text)
    return tmp_path / "provider"


@pytest.fixture
def catalog(checkout, tmp_path):
    install(str(checkout), tmp_path / "catalog", checkout)
    return tmp_path / "catalog"


@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        ("zoo_cage", 'name = "a"\nbars = []\ndoor {\n width = 1\n}', []),
        ("zoo_cage", 'name = "a"\nbars {\n width = 1\n}', []),
        ("zoo_cage", "", ["warning missing-argument"]),
        ("zoo_cage", 'name = "a"\ndoor {\n widht = 1\n}', ["warning unknown-argument"]),
        ("zoo_cage", 'name = "a"\nkey = "a"\ncode = "b"', ["warning exclusive-arguments"]),
        ("zoo_cage", 'name = "a"\nstatus = "b"', ["warning read-only-argument"]),
        ("zoo_pond", "width = 1\ndepth = 1", []),
        ("zoo_shop", 'region = "a"\ntill = []', []),
        ("zoo_shop", "til = []", ["warning unknown-argument"]),
    ],
)
def test_the_source_corrects_the_documents_and_neither_proves_an_error(catalog, kind, body, expected):
    assert verdicts(resource(kind, body), catalog) == expected


def test_the_flags_of_change(catalog):
    cage = provider_in(catalog).schema("huaweicloud_zoo_cage")
    door = cage.members["door"]
    width = door.block.members["width"]
    assert (cage.members["key"].force_new, door.non_updatable, width.non_updatable) == (True, False, True)


def test_a_registered_type_without_a_schema_is_listed(catalog):
    result = audit(resource("zoo_gate"), catalog)
    assert (result.findings, result.left_out, len(result.unchecked)) == ((), (), 1)


def test_from_an_archive_with_a_bad_file(checkout, tmp_path):
    (checkout / "docs/json/resources/bad.json").write_text("[]")
    archive = tmp_path / shutil.make_archive(str(tmp_path / "all"), "zip", tmp_path, "provider")
    assert is_provider(archive)
    about, skipped = install("all.zip", tmp_path / "catalog", archive)
    assert (about.version, about.resources, about.data_sources) == ("1.200.0", 4, 1)
    assert (skipped, inspect(tmp_path / "catalog")) == (["provider/docs/json/resources/bad.json"], about)


def test_from_the_documents_alone(checkout, tmp_path):
    assert is_provider(checkout / "docs/json")
    assert install("docs", tmp_path / "catalog", checkout / "docs/json")[0].resources == 2


def test_a_failed_update_keeps_the_old_catalog(catalog, tmp_path):
    before = inspect(catalog)
    (tmp_path / "empty").mkdir()
    with pytest.raises(RunFailed, match="cannot read schemas from empty: it holds no resource schemas"):
        install("empty", catalog, tmp_path / "empty")
    assert inspect(catalog) == before


def test_damage_is_told_and_the_shipped_schemas_still_serve(catalog):
    (catalog / FILE_NAME).write_bytes((catalog / FILE_NAME).read_bytes()[:200])
    result = audit(resource("er_instance") + resource("vpc", "cdir = 1"), catalog)
    assert ("are damaged" in result.left_out[0], result.findings[0].rule) == (True, "rfs-unknown-argument")
    with pytest.raises(RunFailed, match="are damaged; run 'stackaudit catalog update'"):
        inspect(catalog)


def test_the_commands_and_the_cache_of_results(checkout, tmp_path):
    def run(*words):
        return subprocess.run([sys.executable, "-m", "auditor", *words], cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "main.tf").write_text(resource("zoo_cage", 'nme = "a"'))
    assert "Huawei provider schemas: not installed" in run("catalog", "status").stdout
    assert "rfs-unknown-type" in run("check", "main.tf").stdout
    update = run("catalog", "update", "--from", "nowhere", "--from", "provider")
    assert (update.returncode, "nowhere" in update.stderr, "4 resources" in update.stdout) == (2, True, True)
    assert "Did you mean 'name'?" in run("check", "main.tf").stdout


def test_releases_come_from_the_tags(checkout):
    def release(tag):
        for words in ("init -q", "add .", f"-c user.name=t -c user.email=t@example.com commit -qm {tag}", f"tag {tag}"):
            subprocess.run(["git", "-C", checkout, *words.split()], check=True)

    release("v1.9.0")
    (checkout / "huaweicloud/provider.go").write_text(REGISTER.replace("zoo_gate", "zoo_door"))
    release("v1.10.0")
    assert types_table(checkout, "1.10.0").splitlines() == [
        "1.10.0",
        "data 1.9.0 - zoo_cages",
        "resource 1.9.0 - zoo_cage zoo_pond zoo_shop",
        "resource 1.9.0 1.9.0 zoo_gate",
        "resource 1.10.0 - zoo_door",
    ]
