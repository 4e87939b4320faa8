"""Finds the SGF files among paths, folders and archives, as the goban command does."""

from __future__ import annotations

import gzip
import os
import tarfile
import warnings
import zipfile
import zlib
from collections.abc import Iterator

from ._values import Path

_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_OTHER_ARCHIVES = (".tar.zst", ".7z")
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    UnicodeError,
)

# A name, and the content if it is an archive's member.
Source = tuple[str, bytes | None]


def _is_record(name: str) -> bool:
    is_hidden = any(part.startswith(".") and part.strip(".") for part in name.split("/"))
    return name.lower().endswith((".sgf", ".sgf.gz")) and not is_hidden


def _in_folder(folder: str) -> Iterator[Source]:
    with os.scandir(folder) as entries:
        visible = [entry for entry in entries if not entry.name.startswith(".")]
    for entry in sorted(visible, key=lambda entry: os.fsencode(entry.name)):
        # With a "/" on any system, as goban spells it.
        path = f"{folder}/{entry.name}" if os.path.basename(folder) else entry.path
        if entry.is_dir(follow_symlinks=False):
            yield from _in_folder(path)
        elif _is_record(entry.name) and entry.is_file():
            yield path, None


def _in_zip(path: str) -> Iterator[Source]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if _is_record(name := member.filename.removeprefix("./")):
                try:
                    yield f"{path}/{name}", archive.read(member)
                except _DAMAGE as error:
                    warnings.warn(f"a file is skipped: {path}/{name}: {error}", stacklevel=2)


def _in_tar(path: str) -> Iterator[Source]:
    with tarfile.open(path) as archive:
        while member := archive.next():
            name = member.name.removeprefix("./")
            if _is_record(name) and (member.islnk() or member.issym()):
                warnings.warn(f"a file is skipped: {path}/{name}: it is a link", stacklevel=2)
            elif _is_record(name) and (content := archive.extractfile(member)):
                yield f"{path}/{name}", content.read()
            archive.members.clear()  # type: ignore[attr-defined]  # or it keeps every header
        # The sum comes last, after the archive's padding.
        while archive.fileobj and archive.fileobj.read(tarfile.RECORDSIZE):
            pass


def _in_archive(path: str) -> Iterator[Source]:
    if path.lower().endswith(_OTHER_ARCHIVES):
        raise ValueError(f"{path}: cannot read this kind of archive; unpack it first")
    try:
        yield from _in_zip(path) if path.lower().endswith(".zip") else _in_tar(path)
    except _DAMAGE as error:
        raise ValueError(f"{path}: cannot read this archive: {error}") from error


def holds_many(path: Path) -> bool:
    return os.path.isdir(path) or os.fsdecode(path).lower().endswith(_ARCHIVES + _OTHER_ARCHIVES)


def sources_in(path: Path) -> Iterator[Source]:
    """For a path that holds many."""
    name = os.fsdecode(path)
    return _in_folder(name) if os.path.isdir(name) else _in_archive(name)
