"""The files in a zip, checked before any is unpacked."""

import io
import zipfile

from ..errors import CenoteError
from .archive import is_ours

MAX_UNZIPPED_BYTES = 2 * 2**30
_BOMB_BYTES, _BOMB_RATIO = 64 * 2**20, 400
_UTF8_NAME = 0x800


def open_zip(name: str, data: bytes) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise CenoteError(f"{name} is not a zip, or is cut short") from error
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if sum(member.file_size for member in members) > MAX_UNZIPPED_BYTES:
        raise CenoteError(f"{name} unpacks to more than the limit of {MAX_UNZIPPED_BYTES // 2**20:,} MB")
    for member in members:
        _check_member(name, member)
    return archive, members


def name_of(member: zipfile.ZipInfo) -> tuple[str, bool]:
    """And whether it is certain. Finder writes UTF-8 without saying so; Explorer, its own code page."""
    if member.flag_bits & _UTF8_NAME or member.filename.isascii():
        return member.filename, True
    try:
        return member.filename.encode("cp437").decode(), True
    except UnicodeEncodeError:  # It came from a field of its own, in UTF-8.
        return member.filename, True
    except UnicodeDecodeError:
        return member.filename, False


def _check_member(name: str, member: zipfile.ZipInfo) -> None:
    if member.flag_bits & 1:
        raise CenoteError(f"{name} needs a password; unzip it and import its files")
    # Other methods cannot be unpacked a bounded piece at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.header_offset < 0:
        raise CenoteError(f"{name} is damaged or packed in an unusual way; unzip it and import its files")
    # Our export of a uniform world packs as tightly as a bomb does. The limits of size still hold for it.
    if member.file_size > max(_BOMB_BYTES, _BOMB_RATIO * member.compress_size) and not is_ours(member):
        raise CenoteError(
            f"{member.filename} in {name} unpacks to {member.file_size // 2**20:,} MB from almost nothing, "
            "like a decompression bomb; if you trust it, unzip it and import its files"
        )
