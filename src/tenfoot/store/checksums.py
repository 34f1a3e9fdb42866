"""Every body that is stored has a checksum beside it."""

import zlib
from typing import TypeGuard

from tenfoot.store.errors import Damaged


def sealed(body: bytes) -> tuple[bytes, int]:
    return body, zlib.crc32(body)


def sound(body: object, crc: object) -> TypeGuard[bytes]:
    return isinstance(body, bytes) and zlib.crc32(body) == crc


def verified(body: object, crc: object) -> bytes:
    if not sound(body, crc):
        raise Damaged("a checksum is wrong")
    return body
