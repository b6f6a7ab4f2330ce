from benchmarks import aos_mutants
from tests.rules.aos.support import SHOP, changed


def test_every_kind_is_made_and_caught(tmp_path, capsys):
    (tmp_path / "shop.yaml").write_text(SHOP, encoding="utf-8")
    (tmp_path / "broken.yaml").write_text(changed("cidr: 10.20.0.0/16", "cidr: none"), encoding="utf-8")
    assert aos_mutants.main([str(tmp_path), "--per-kind", "1"]) == 0
    left_out, *_, total = capsys.readouterr().out.splitlines()
    assert left_out.startswith("LEFT OUT: broken.yaml")
    assert total.split()[:6] == ["all,", "of", "1", "templates", "20", "100.0%"]


def test_a_blind_auditor_fails(tmp_path, monkeypatch):
    (tmp_path / "shop.yaml").write_text(SHOP, encoding="utf-8")
    monkeypatch.setattr(aos_mutants, "faults_in", lambda name, text: [])
    assert aos_mutants.main([str(tmp_path), "--per-kind", "1"]) == 1
