"""Makes a name that any file system takes."""

import re
import unicodedata

DEVICE = re.compile(r"(?i)con|prn|aux|nul|com[0-9]|lpt[0-9]")
"""Names that Windows keeps for itself."""
_LONGEST_NAME = 200
"""In bytes."""
_BUILT_IN = ("sample", "none")


def plain_file_name(sent: str) -> str:
    """A name from a request or a zip, with no folder, and not hidden. It is otherwise left alone."""
    name = re.sub(r'[\0-\x1f<>:"|?*]', "_", re.split(r"[\\/]", sent)[-1])
    name = name.encode(errors="replace")[-_LONGEST_NAME:].decode(errors="ignore").strip(". ") or "file"
    return f"_{name}" if DEVICE.fullmatch(name.partition(".")[0].strip()) else name


def plain_stem(title: str) -> str:
    """A name that is safe in a file system, in a link and in a line."""
    words = re.sub("['’]", "", unicodedata.normalize("NFC", title).lower())
    stem = re.sub(r"[^\w]+", "-", words)[:50].strip("-")
    return f"{stem}-1" if DEVICE.fullmatch(stem) or stem in _BUILT_IN else stem


def added_name(sent: str) -> str:
    """What a file is called once it has been added to the web table. Names that give the same mean the same file."""
    name = re.split(r"[\\/]", sent)[-1]
    if parts := re.fullmatch(r"(?s)(.+)(\.[A-Za-z0-9]{1,8})", name):
        return f"{plain_stem(parts[1]) or 'file'}{parts[2].lower()}"
    return f"{plain_stem(name) or 'file'}.txt"
