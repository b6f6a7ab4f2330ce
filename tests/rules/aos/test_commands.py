"""An AOS template through the commands."""

import json
import shutil
from pathlib import Path

import pytest

from auditor.cli import main
from tests.bot.contributor import Contributor, line_of
from tests.bot.fake_github import REPOSITORY, FakeGitHub
from tests.rules.aos.support import SHOP, changed, element

BROKEN = changed(
    *("gateway: 10.20.1.1", "gateway: 10.20.2.1\n      adminPass: hunter2"),
    *("hss.version.basic}", "hss.version.gold}  # stackaudit: ignore aos-value-invalid -- 新版本"),
    *(
        "name: web",
        "name: web\n      userData: | # stackaudit: ignore aos-secret-in-template -- a demo\n        sk: hunter2",
    ),
)
FAULT_LINE = line_of(BROKEN, "gateway:")


@pytest.fixture(autouse=True)
def dev(tmp_path, monkeypatch):
    """Has pushed the sound shop to main of the fake GitHub, and the broken one to pull request 1."""
    with FakeGitHub(tmp_path / "served") as github:
        monkeypatch.setenv("GITHUB_API_URL", github.api_url)
        monkeypatch.setenv("GITHUB_TOKEN", "personal-token")
        contributor = Contributor(tmp_path / "shop", github.git_dir)
        contributor.push({"blueprint.yaml": SHOP}, "refs/heads/main")
        contributor.push({"blueprint.yaml": BROKEN}, "refs/pull/1/head")
        monkeypatch.chdir(contributor.folder)
        yield github


@pytest.fixture
def output_of(capsys):
    def run(command, status=0):
        assert main(command.split()) == status
        printed = capsys.readouterr()
        assert "hunter2" not in printed.out + printed.err
        return printed.out

    return run


def test_check_honours_the_comments(output_of):
    findings = json.loads(output_of("check --format json", 1))["findings"]
    assert [(each["rule"], each["line"]) for each in findings] == [
        ("aos-address-outside-network", FAULT_LINE),
        ("aos-secret-in-template", FAULT_LINE + 1),
    ]
    assert "gateway: 10.20.2.1" in output_of("check", 1)


def test_expand_evaluates(output_of):
    printed = output_of("expand blueprint.yaml", 1)
    assert "s6.small.1" in printed
    assert "{HuaweiCloud.StackName}-front" in printed


def test_the_plan_shows_old_and_new(output_of):
    printed = output_of("plan --base HEAD~1")
    assert all(word in printed for word in ("front", "10.20.1.1", "10.20.2.1", "adminPass"))


def test_the_dashboard_has_the_finding_and_no_secret(output_of, tmp_path):
    output_of(f"audit {Path.cwd().as_uri()} --db sqlite:///{tmp_path}/a.db --report {tmp_path}/report")
    files = [file.read_bytes() for file in (*tmp_path.glob("a.db*"), *tmp_path.glob("report/**/*.*"))]
    assert any(b"is outside 10.20.1.0/24" in each and b"<html" in each for each in files)
    assert not any(b"hunter2" in each for each in files)


def test_the_pull_request_gets_a_comment_on_the_line(dev, output_of):
    output_of(f"pr {REPOSITORY} 1", 1)
    [comment] = dev.comments
    assert f"blueprint.yaml#L{FAULT_LINE}" in comment["body"]
    assert "hunter2" not in comment["body"]
    assert "**Reason:** 新版本" in comment["body"]


def test_what_is_out_of_sight_is_listed(output_of, tmp_path):
    for kind in ("zip", "gztar"):
        shutil.make_archive(f"packed/{kind}", kind, ".", "blueprint.yaml")
        shutil.make_archive(f"packed/other-{kind}", kind, ".git", "HEAD")
    Path("packed/broken.tgz").write_text("no archive")
    Path("packed/outer.yaml").write_text(element("AOS.Stack", "{templateId: abc}", "---\nsecond: document\n"))
    result = json.loads(output_of("check packed --format json"))
    assert [(each["path"], each["reason"].split()[-1]) for each in result["unchecked"]] == [
        ("packed/gztar.tar.gz", "that"),
        ("packed/outer.yaml", "AOS"),
        ("packed/outer.yaml", "read"),
        ("packed/zip.zip", "that"),
    ]
    assert (result["summary"]["templates"], result["incomplete"]) == (1, [])
