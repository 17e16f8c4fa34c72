"""Weights in any form, on their way to the library's reader."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ._files import chunks_of, is_file, path_of
from ._labelled import png_of

Read = TypeVar("Read")


def read_weights(
    read: Callable[[Iterable[bytes], dict[str, object], str | None], Read],
    source: Any,
    options: dict[str, object],
    nodata: tuple[str, ...] = (),
) -> Read:
    """What `read` makes of an array, an image or a file."""
    source = png_of(source) or source
    if is_file(source):
        with chunks_of(source) as chunks:
            return read(chunks, {**options, "nodata": nodata}, path_of(source))
    from . import _arrays

    chunks, holes = _arrays.weights_file(_arrays.grid_of(source, "weights"))
    return read(chunks, {**options, "nodata": nodata + holes}, None)
