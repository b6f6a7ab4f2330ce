"""Where stackaudit keeps what it can fetch or work out again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """It may not exist yet."""
    if chosen := os.environ.get("STACKAUDIT_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("stackaudit", appauthor=False)


def catalog_folder() -> Path:
    """Where `catalog update` puts the property schemas, one file a cloud."""
    return cache_folder() / "catalog"


def outcomes_folder() -> Path:
    return cache_folder() / "outcomes"


def reports_folder() -> Path:
    return cache_folder() / "reports"
