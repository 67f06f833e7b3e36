"""Zip members whose bytes depend on their content alone, not on the clock or the system."""

import zipfile
from typing import IO

_UNIX = 3
_PLAIN_FILE = 0o100644 << 16


def open_member(archive: zipfile.ZipFile, name: str, size: int) -> IO[bytes]:
    """`size` may be rough. It only decides whether the member needs 64-bit lengths."""
    member = zipfile.ZipInfo(name)
    member.compress_type, member.file_size = zipfile.ZIP_DEFLATED, size
    member.create_system, member.external_attr = _UNIX, _PLAIN_FILE
    return archive.open(member, "w")


def is_ours(member: zipfile.ZipInfo) -> bool:
    """Whether it bears the marks of `open_member`."""
    marks = (member.create_system, member.external_attr, member.date_time)
    return marks == (_UNIX, _PLAIN_FILE, zipfile.ZipInfo().date_time)
