"""Rewrites the provider's shipped tables: `python -m auditor.catalog.regenerate_huawei CLONE`.

The clone needs its tags. They tell which release added a type, where the change log is often late or silent.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from auditor.catalog.huawei import REGISTERS, compile_provider
from rules.rfs.provider import outlines, releases, schemas
from rules.rfs.provider.releases import PREFIX, key_of, release

# The most used in the provider's examples and in public RFS templates.
_SHIPPED = {
    "resource": """
        cbr_vault cce_cluster cce_node cce_node_pool compute_instance compute_volume_attach dcs_instance dds_instance
        dms_kafka_instance elb_loadbalancer evs_volume fgs_function gaussdb_instance geminidb_backup geminidb_instance
        geminidb_parameter_template kms_key kps_keypair lts_group lts_stream nat_gateway networking_secgroup
        networking_secgroup_rule obs_bucket obs_bucket_object rds_instance sfs_turbo smn_subscription smn_topic
        taurusdb_instance vpc vpc_eip vpc_subnet
    """,
    "data": "availability_zones compute_flavors dcs_flavors images_image images_images rds_flavors",
}
_REGISTER = re.compile(rf'({"|".join(REGISTERS.values())})\b|^\s*"{PREFIX}(\w+)":', re.MULTILINE)


def _git(clone: Path, *arguments: str) -> str:
    return subprocess.run(["git", "-C", clone, *arguments], check=True, capture_output=True, encoding="utf-8").stdout


def types_table(clone: Path, newest: str) -> str:
    tags = [tag for tag in _git(clone, "tag").split() if re.fullmatch(r"v\d+\.\d+\.\d+", tag)]
    versions = {tag: tag[1:] for tag in sorted(tags, key=release) if release(tag) <= release(newest)}
    kinds = {register: kind for kind, register in REGISTERS.items()}
    seen = defaultdict(list)
    # What is not released yet counts from the newest release, so that no pin is blamed wrongly.
    for revision, version in (versions | {"HEAD": newest}).items():
        kind = ""
        for register, name in _REGISTER.findall(_git(clone, "show", f"{revision}:huaweicloud/provider.go")):
            kind = kinds.get(register, kind)
            if name:
                seen[kind, name].append(version)
    rows = defaultdict(list)
    for (kind, name), having in sorted(seen.items()):
        rows[kind, having[0], "-" if having[-1] == newest else having[-1]].append(name)
    ordered = sorted(rows, key=lambda row: (release(row[1]), row))
    return "\n".join([newest, *(" ".join((*row, *rows[row])) for row in ordered)]) + "\n"


def regenerate(clone: Path) -> None:
    with TemporaryDirectory() as scratch:
        archive = Path(scratch, "head.tar")
        _git(clone, "archive", "--output", str(archive), "HEAD")
        compiled = compile_provider(archive)
    keys = {key_of(kind, PREFIX + name) for kind, names in _SHIPPED.items() for name in names.split()}
    rows = {key: row for key, row in compiled.rows.items() if key in keys or key.startswith("provider.")}
    schemas.TABLE.write_text(json.dumps(rows, indent=1, sort_keys=True) + "\n", encoding="utf-8", newline="\n")
    lines = (f"{key} {' '.join(outlines.words_of(row))}\n" for key, row in compiled.rows.items() if key not in rows)
    outlines.TABLE.write_text("".join(sorted(lines)), encoding="utf-8", newline="\n")
    releases.TABLE.write_text(types_table(clone, compiled.version), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    regenerate(Path(sys.argv[1]))
