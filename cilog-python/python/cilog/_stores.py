"""Finds the files behind a path as Spark's users write it: with one of Hadoop's schemes, and with globs."""

import fnmatch
import os
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import urlsplit

from pyarrow import fs

from . import ReadError

# pyarrow's names for Hadoop's `fs.s3a.*` settings.
S3_SETTINGS = {
    "access.key": "access_key",
    "secret.key": "secret_key",
    "session.token": "session_token",
    "endpoint": "endpoint_override",
    "endpoint.region": "region",
}


@dataclass(frozen=True)
class Stores:
    """What the driver knows of how to reach files, and an executor does not."""

    # The folder that a relative path starts from.
    folder: str
    # By pyarrow's names.
    s3: Mapping[str, str]

    def open(self, root: str) -> tuple[fs.FileSystem, str]:
        scheme, _, rest = root.partition("://")
        if root.startswith("file:"):
            system, path = fs.LocalFileSystem(), "/" + root.removeprefix("file:").lstrip("/")
        elif not rest:
            system, path = fs.LocalFileSystem(), os.path.abspath(os.path.join(self.folder, root))
        elif scheme in ("s3a", "s3n", "s3") and self.s3:
            system, path = fs.S3FileSystem(**self.s3), rest
        else:
            system, path = fs.FileSystem.from_uri(f"s3://{rest}" if scheme in ("s3a", "s3n") else root)
        return system, path.rstrip("/") or "/"

    def files(self, path: str) -> tuple[str, dict[str, int]]:
        """The part of `path` before any glob, and each file's size by its name below that. A root that is a file has the name ""."""
        root, patterns = split_at_glob(path)
        system, top = self.open(root)
        found = list(matches(system, top, patterns))
        if not found:
            raise ReadError(path, "there is no such file or folder")
        sizes = {}
        for match in found:
            is_folder = match.type == fs.FileType.Directory
            for file in (
                system.get_file_info(fs.FileSelector(match.path, recursive=True)) if is_folder else [match]
            ):
                if file.type != fs.FileType.Directory:
                    sizes["" if file.path == top else posixpath.relpath(file.path, top)] = file.size or 0
        return root, sizes


def split_at_glob(path: str) -> tuple[str, list[str]]:
    # In a URI of pyarrow's, `?endpoint_override=` begins the options.
    if "=" in urlsplit(path).query:
        return path, []
    parts = path.rstrip("/").split("/")
    plain = list(takewhile(lambda part: not set(part) & set("*?[{"), parts))
    if plain == parts:
        return path, []
    return "/".join(plain) or ("/" if plain else "."), parts[len(plain) :]


def matches(system: fs.FileSystem, path: str, patterns: list[str]) -> Iterator[fs.FileInfo]:
    """Lists only the folders that a pattern leads to, since listing a whole bucket can take hours."""
    about = system.get_file_info(path)
    if not patterns and about.type != fs.FileType.NotFound:
        yield about
    if not patterns or about.type != fs.FileType.Directory:
        return
    for entry in system.get_file_info(fs.FileSelector(path)):
        # A name such as `build [linux].txt` means itself too.
        name = entry.base_name
        if name == patterns[0] or any(fnmatch.fnmatchcase(name, it) for it in alternatives(patterns[0])):
            yield from matches(system, entry.path, patterns[1:]) if patterns[1:] else [entry]


def alternatives(pattern: str) -> list[str]:
    """`{a,b}.log` is `a.log` and `b.log`. Hadoop's `[^a]` is Python's `[!a]`."""
    inside, closed, after = pattern.partition("}")
    before, opened, choices = inside.rpartition("{")
    if not (opened and closed):
        return [pattern.replace("[^", "[!")]
    return [it for choice in choices.split(",") for it in alternatives(before + choice + after)]
