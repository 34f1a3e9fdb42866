"""Where the user's crawls, files and library are kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    if chosen := os.environ.get("TENFOOT_DATA"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("tenfoot", appauthor=False)


def files_folder(data: Path | None = None) -> Path:
    """The files that were added on the web table, and the rulesets that were made there."""
    return (data or data_folder()) / "files"
