"""`conda_install.py FOLDER PACKAGE...` installs from conda-forge where there is no micromamba. Needs py-rattler."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str, *packages: str) -> None:
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


asyncio.run(main(*sys.argv[1:]))
os._exit(0)  # rattler's threads can abort the interpreter while it shuts down.
