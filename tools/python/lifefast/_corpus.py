"""Finds the SGF files among paths, folders and archives, as the goban command does."""

from __future__ import annotations

import os
import tarfile
import zipfile
from collections.abc import Iterator

from ._values import Path

_TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")

# A name, and the content if it is an archive's member.
Source = tuple[str, bytes | None]


def _is_record(name: str) -> bool:
    is_hidden = any(part.startswith(".") for part in name.split("/"))
    return name.lower().endswith((".sgf", ".sgf.gz")) and not is_hidden


def _in_folder(folder: str) -> Iterator[Source]:
    with os.scandir(folder) as entries:
        visible = [entry for entry in entries if not entry.name.startswith(".")]
    for entry in sorted(visible, key=lambda entry: os.fsencode(entry.name)):
        if entry.is_dir(follow_symlinks=False):
            yield from _in_folder(entry.path)
        elif _is_record(entry.name) and entry.is_file():
            yield entry.path, None


def _in_zip(path: str) -> Iterator[Source]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if _is_record(name := member.filename.removeprefix("./")):
                yield f"{path}/{name}", archive.read(member)


def _in_tar(path: str) -> Iterator[Source]:
    with tarfile.open(path, "r|*") as archive:
        for member in archive:
            name = member.name.removeprefix("./")
            if member.isfile() and _is_record(name) and (content := archive.extractfile(member)):
                yield f"{path}/{name}", content.read()


def holds_many(path: Path) -> bool:
    return os.path.isdir(path) or os.fsdecode(path).lower().endswith((".zip", *_TARS))


def sources_in(path: Path) -> Iterator[Source]:
    """For a path that holds many."""
    name = os.fsdecode(path)
    if os.path.isdir(name):
        return _in_folder(name)
    return _in_zip(name) if name.lower().endswith(".zip") else _in_tar(name)
