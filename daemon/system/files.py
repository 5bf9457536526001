"""The user's own files: read within a stated size, and written for his eyes only."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from parsers.text import BadFileError
from rules.facts.errors import AdjutantasError

T = TypeVar("T")

MEGABYTE = 2**20
TYPED_LIMIT = 2 * MEGABYTE
"""For a configuration, pack, roster, template or vocabulary."""
PAGE_LIMIT = 8 * MEGABYTE
TRANSCRIPT_LIMIT = 200 * MEGABYTE


def load(path: Path, parse: Callable[[bytes], T], limit: int = TYPED_LIMIT) -> T:
    """Reads a file and parses it. Whatever goes wrong, the error names the file."""
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the read is capped too.
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
        if too_large or len(data) > limit:
            raise BadFileError(f"it is larger than the limit of {limit // MEGABYTE} MB")
        return parse(data)
    except OSError as error:
        raise BadFileError(f"{path}: {error.strerror or error}") from None
    except AdjutantasError as error:
        raise BadFileError(f"{path}: {error}") from None


def write_private(path: Path, data: bytes) -> None:
    """Writes a file that only its owner can read. If that fails, the old file stays whole."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600, exist_ok=False)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise AdjutantasError(f"{path}: cannot be written: {error.strerror or error}") from None
