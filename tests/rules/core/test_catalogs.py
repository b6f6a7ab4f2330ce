import json
import zipfile

import pytest

from rules.core.catalogs import ABOUT, Installed, Unusable

ENTRIES = {"a+bc.json": [1], "bc.json": [2], "bc.json.json": [3], "é.json": {"text": "x" * 1000}, ABOUT: {"format": 1}}


def written(folder, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "schemas.zip", "w", method) as archive:
        for name, content in ENTRIES.items():
            archive.writestr(name, json.dumps(content))
    return folder / "schemas.zip"


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_an_entry_is_found_by_its_whole_name(tmp_path, method):
    installed = Installed(written(tmp_path, method), 1)
    assert {name: installed.read(name) for name in ENTRIES} == ENTRIES
    assert not any(map(installed.has, ["c.json", "bc", "", "\ud800"]))


def test_damage_anywhere_never_gives_other_contents(tmp_path):
    file = written(tmp_path)
    sound, refusals = file.read_bytes(), 0
    for at in range(len(sound)):
        for damaged in (sound[:at], sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :]):
            file.write_bytes(damaged)
            try:
                installed = Installed(file, 1)
                installed.verify()
                assert all(installed.read(name) == ENTRIES[name] for name in filter(installed.has, ENTRIES))
            except Unusable:
                refusals += 1
    assert refusals > len(sound)
