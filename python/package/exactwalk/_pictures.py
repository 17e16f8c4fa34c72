"""What can be drawn, and in which forms."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from ._files import Path, write_whole
from ._native import Scene

# These are left for the line above the picture and the next prompt.
SPARE_LINES = 3

Value = TypeVar("Value")


class Drawable:
    """Something with a picture, which Jupyter shows."""

    __slots__ = ()

    def _scene(self) -> Scene:
        raise NotImplementedError

    def svg(self) -> str:
        """Its picture as an SVG document."""
        return self._scene().svg().decode()

    def png(self) -> bytes:
        """Its picture as a PNG file."""
        return self._scene().png()

    def draw(self, path: Path) -> None:
        """Writes its picture to a file whose name ends in .svg or .png."""
        ending = os.path.splitext(path)[1].lower()
        if ending not in (".svg", ".png"):
            raise ValueError(f"{os.fspath(path)}: the name must end in .svg or .png")
        write_whole(path, self._scene().svg() if ending == ".svg" else self.png())

    def show(self) -> None:
        """Prints its picture, fitted to the terminal."""
        import shutil

        cols, lines = shutil.get_terminal_size((80, 40))
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        print(self._scene().text(cols, max(lines - SPARE_LINES, 0), colour).decode(), end="")

    def _repr_svg_(self) -> str:
        return self.svg()


class Picture(Drawable):
    """A picture on its own, as `Query.picture` gives it."""

    __slots__ = ("_held",)

    def __init__(self, scene: Scene) -> None:
        self._held = scene

    def _scene(self) -> Scene:
        return self._held


class CellTable(dict[tuple[int, int], Value], Drawable):
    """A dict from cells, row by row, with a picture. A copy or a pickle of it is a plain dict."""

    __slots__ = ("_draw",)
    _draw: Callable[[tuple[tuple[int, int], ...]], Scene]

    def _scene(self) -> Scene:
        return self._draw(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
