"""Makes a name that any file system takes."""

import re

DEVICE = re.compile(r"(?i)con|prn|aux|nul|com[0-9]|lpt[0-9]")
"""Names that Windows keeps for itself."""
_LONGEST_NAME = 200
"""In bytes."""


def plain_file_name(sent: str) -> str:
    """A name from a request or a zip, with no folder, and not hidden. It is otherwise left alone."""
    name = re.sub(r'[\0-\x1f<>:"|?*]', "_", re.split(r"[\\/]", sent)[-1])
    name = name.encode(errors="replace")[-_LONGEST_NAME:].decode(errors="ignore").strip(". ") or "file"
    return f"_{name}" if DEVICE.fullmatch(name.partition(".")[0].strip()) else name
