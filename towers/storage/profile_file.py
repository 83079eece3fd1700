"""Read TOWERS.DAT together with its backup, and find what writing them anew could lose."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, field

from towers.language import tr
from towers.storage import codec
from towers.storage.files import (
    Damaged,
    decode_text,
    is_strict_json,
    not_fully_read,
    parse_json,
    read_bytes,
)
from towers.storage.folder import GOOD_COPY, MAIN_FILE, DataFolder
from towers.storage.migrations import format_of, migrate_profile
from towers.storage.records import FORMAT, Profile


@dataclass
class ProfileFile:
    """TOWERS.DAT or its backup, as far as it can be read."""

    profile: Profile | None = None
    """None if the file is missing, or nothing in it can be used."""
    format: int = FORMAT
    problems: list[str] = field(default_factory=list)
    """What is wrong with the content, each as the cause in a message."""
    fully_read: bool = False
    checksum: int | None = None


def read_profile(folder: DataFolder, name: str, spare: Profile | None = None) -> ProfileFile:
    """Read one of the two files. `spare` stands in for whatever is damaged. Raises OSError."""
    path = folder.find(name)
    if path is None:
        return ProfileFile()
    try:
        data = read_bytes(path)
        text = decode_text(data)
        stored = parse_json(text)
    except Damaged as error:
        return ProfileFile(problems=[str(error)])
    bad: list[codec.BadValue] = []
    profile = codec.decode(Profile, migrate_profile(stored), bad, spare)
    problems, strict = [value.text for value in bad], is_strict_json(data)
    # Zeros that begin in one string and end in another leave JSON that lacks the keys in between.
    if not strict and ("\0" in text or "\ufffd" in text):
        problems.append(tr("some of its bytes are not UTF-8 text"))
        profile = spare or profile
    number = format_of(stored)
    fully_read = strict and not problems and number <= FORMAT
    return ProfileFile(profile, number, problems, fully_read, zlib.crc32(data))


def read_backup(folder: DataFolder) -> ProfileFile:
    with suppress(OSError):
        return read_profile(folder, GOOD_COPY)
    return ProfileFile()


def stored_language(folder: DataFolder) -> str:
    """The language chosen in Settings. It is needed before a Store words its first message."""
    with suppress(OSError):
        profile = read_profile(folder, MAIN_FILE).profile or read_backup(folder).profile
        return profile.options.language if profile else ""
    return ""


def doubt_about_backup(backup: ProfileFile, main: ProfileFile) -> str:
    """Why the backup must be kept before what was read from TOWERS.DAT replaces it, if it must.

    Towers writes the same to both files, so a backup can know more only after something else has
    changed TOWERS.DAT. Any value that differs then counts, whatever it means.
    """
    if backup.profile is None or not backup.fully_read:
        return not_fully_read(GOOD_COPY)
    profile = main.profile
    if profile is None or backup.checksum in (main.checksum, profile.supersedes):
        return ""
    known = codec.encode(backup.profile) | {"supersedes": profile.supersedes}
    if _holds(codec.encode(profile), known):
        return ""
    return tr("Another program has changed TOWERS.DAT, and its backup holds other values.")


def _holds(whole: object, part: object) -> bool:
    """Whether the JSON value `whole` is `part`, but for keys that it has in addition."""
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(key in whole and _holds(whole[key], value) for key, value in part.items())
    return whole == part
