"""Files on their way to the library's readers, and from its writers."""

from __future__ import annotations

import io
import os
import stat
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any, SupportsFloat, TypeAlias

Path: TypeAlias = str | os.PathLike[str]
File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
NoData: TypeAlias = str | float | Sequence[str | float]

# So much passes through the processor's cache, and takes far longer than asking for it does.
CHUNK_BYTES = 1 << 19
PAST_ANY_SUM = 2**64


class FileWarning(UserWarning):
    """Something in a file was skipped, assumed or rounded away."""


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or callable(getattr(type(source), "read", None))


def path_of(file: File) -> str | None:
    """Where a file lies, if it is a path or an open file that knows its name."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return os.fsdecode(name) if isinstance(name, str | os.PathLike) else None


@contextmanager
def chunks_of(file: File) -> Iterator[Iterator[bytes]]:
    """The bytes of a path or an open file. A `ValueError` meanwhile gets the path put before it."""
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "read"):
            raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
        if hasattr(file, "read_masks"):
            raise TypeError(
                "for a rasterio dataset pass its path, dataset.name; or dataset.read(1, masked=True)"
            )
        yield _chunks(file)
        return
    with open(file, "rb", buffering=0) as opened:
        try:
            yield _chunks(opened)
        except ValueError as error:
            raise ValueError(f"{os.fspath(file)}: {error}") from None


def chunks_of_text(text: File | bytes) -> Iterator[bytes]:
    """The bytes of the text itself if it is `str` or `bytes`, and else those of the file."""
    if isinstance(text, str):
        text = text.encode()
    with chunks_of(io.BytesIO(text) if isinstance(text, bytes) else text) as chunks:
        yield from chunks


def _chunks(file: IO[bytes] | IO[str]) -> Iterator[bytes]:
    while chunk := file.read(CHUNK_BYTES):
        yield chunk.encode() if isinstance(chunk, str) else chunk


def given(**options: object) -> dict[str, object]:
    return {keyword: value for keyword, value in options.items() if value is not None}


def nodata_words(nodata: NoData | None) -> tuple[str, ...]:
    if nodata is None:
        return ()
    values = nodata if isinstance(nodata, list | tuple) else [nodata]
    if not all(isinstance(value, str | SupportsFloat) for value in values):
        raise TypeError("nodata takes a number, a str, or a list of those")
    # A file may spell a large float either way.
    return tuple(dict.fromkeys(spell(value) for value in values for spell in (str, exact_text)))


def exact_text(number: Any) -> str:
    """A whole float is taken exactly, as a weight is, though it prints with fewer digits."""
    is_small = not isinstance(number, str | int) and abs(float(number)) < PAST_ANY_SUM
    return str(int(number) if is_small and number == int(number) else number)


def warn_of(notes: Iterable[str], calls_down: int) -> None:
    """Blames the line that is `calls_down` calls above the caller."""
    for note in notes:
        warnings.warn(note, FileWarning, stacklevel=2 + calls_down)


def write_whole(path: Path, contents: bytes) -> None:
    """Writes beside `path`, and moves the result there only if all went well."""
    old = os.stat(path) if os.path.exists(path) else None
    if old and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as device:
            device.write(contents)
        return
    final = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(final), f".exactwalk{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(contents)
        if old:
            os.chmod(draft, stat.S_IMODE(old.st_mode))
        os.replace(draft, final)
    except OSError as error:
        # The draft's name would only confuse.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
