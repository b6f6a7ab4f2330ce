"""Whole commands on a repository whose files point outside it, and on one with odd names."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.cli import main
from benchmarks.limit_inputs import arm

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse some of these names")

SETTINGS = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"]
HUAWEI = 'provider "huaweicloud" {}\n'
BLUEPRINT = "tosca_definitions_version: huaweicloud_tosca_version_1_0\n"
FORMATS = ["text", "json", "sarif", "junit", "github", "markdown", "html"]
COMMANDS = [
    *(f"check --format {form}" for form in FORMATS),
    *(f"check --base start --format {form}" for form in ("text", "markdown")),
    *(f"plan --base start --format {form}" for form in ("text", "json", "markdown")),
    "check --diff --unsafe-fixes",
    "check --write-baseline",
    "audit . --report ../report",
    "audit URL --report ../report",
]
ODD_NAMES = ["line\nbreak", os.fsdecode(b"caf\xe9"), "--help", "\x1b[2Jwiped", "a" * 240, ":(glob)*", 'q"\\ <b>', "CON"]


def git(*arguments):
    subprocess.run(["git", *SETTINGS, *arguments], check=True, capture_output=True)


def write(files):
    for path, text in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)


def broken(name):
    table = {"type": "Microsoft.Network/routeTables", "apiVersion": "2023-04-01", "location": "westus", "name": name}
    outputs = {"o": {"type": "string", "value": f"[variables('{name}s')]"}}
    return arm(variables={name: "a"}, resources=[table], outputs=outputs)


def linking(**link):
    properties = {"mode": "Incremental", "templateLink": link}
    return arm(
        resources=[
            {
                "type": "Microsoft.Resources/deployments",
                "apiVersion": "2022-09-01",
                "name": "a",
                "properties": properties,
            }
        ]
    )


@pytest.fixture
def run(tmp_path, monkeypatch, capfdbinary):
    """Commits what has been written, and gives all that a command prints or writes."""
    (tmp_path / "repo").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    git("init", "--initial-branch=main")
    git("commit", "--allow-empty", "--message=Start")
    git("tag", "start")

    def commit_and_run(command):
        git("add", ".")
        git("commit", "--allow-empty", "--message=Change")
        code = main(command.replace("URL", Path.cwd().as_uri()).split())
        written = [*tmp_path.glob("report/**/*.*"), *Path().glob("stackaudit-baseline.json")]
        text = b"".join([*capfdbinary.readouterr(), *map(Path.read_bytes, written)]).decode(errors="replace")
        assert code in (0, 1), text
        assert "internal error" not in text
        return text

    return commit_and_run


@pytest.mark.parametrize("command", COMMANDS)
def test_odd_names(run, command):
    write({f"{name}/{name}.json": broken("table") for name in ODD_NAMES})
    write({f"{name}/{name}.tf": HUAWEI + 'output "o" { value = var.missing }' for name in ODD_NAMES})
    write({f"{name}/{name}.yaml": BLUEPRINT for name in ODD_NAMES})
    text = run(command)
    assert "wiped" in text
    assert "\x1b[2J" not in text


def test_every_odd_name_is_audited(run):
    write({f"{name}.json": broken("table") for name in ODD_NAMES})
    report = json.loads(run("check --base start --format json"))
    assert len({each["path"] for each in report["findings"]}) == len(ODD_NAMES)


@pytest.mark.parametrize("command", ["check", "check --base start", "plan --base start", *COMMANDS[-2:]])
def test_nothing_outside_is_read(run, command):
    outside = Path("../outside").resolve()
    write(
        {
            outside / "t.json": broken("canary"),
            outside / "main.tf": 'resource "huaweicloud_vpc" "canary" { name = var.canary }',
            outside / "v.tfvars": "canary = 1",
            outside / "b.yaml": BLUEPRINT + "canary: 1",
            outside / "m.bicep": "output o int = canary",
        }
    )
    Path("door").symlink_to("../outside")
    Path("gate").symlink_to(outside)
    for name in ("t.json", "v.tfvars", "b.yaml", "m.bicep"):
        Path(name).symlink_to(f"../outside/{name}")
    ways = ["../outside", outside, "door", "gate", "door/../outside", "%2e%2e/outside", "..\\outside"]
    for number, way in enumerate(ways):
        way, escaped = str(way), str(way).replace("\\", "\\\\")
        write(
            {
                f"relative{number}.json": linking(relativePath=f"{way}/t.json"),
                f"uri{number}.json": linking(uri=f"[uri(deployment().properties.templateLink.uri, '{way}/t.json')]"),
                f"file{number}.json": linking(uri=f"file://{way}/t.json"),
                f"module{number}.bicep": f"module m '{escaped}/m.bicep' = {{ name: 'm' }}",
                f"load{number}.bicep": f"output o object = loadJsonContent('{escaped}/t.json')",
                f"call{number}.tf": f'module "m{number}" {{ source = "./{escaped}" }}',
            }
        )
    write({"main.tf": HUAWEI, "inside.json": broken("inside")})
    text = run(command)
    assert "inside" in text
    assert "canary" not in text


@pytest.mark.parametrize("command", ["check", "check --base start", "plan --base start", *COMMANDS[-2:]])
def test_a_repository_with_no_files(run, command):
    assert run(command)
