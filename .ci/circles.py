"""Fails if files import each other in a circle: `circles.py FOLDER...`, from the repository's root.

It reads Rust and Python; Biome does the same for TypeScript. Imports of types count, and so do
those inside a function.

In Rust a name leads, past any re-exports, to the file that defines it. To declare a module or to
pass a name on is no import, and unit tests are left out. A call of a method that another file adds
to a type names no path, so it is not seen.
"""

import ast
import graphlib
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | \bb?r(\#*)".*?"\1 | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])'""",
    re.DOTALL | re.VERBOSE,
)
UNIT_TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod \w+ \{.*?^\}", re.DOTALL | re.MULTILINE)
USE = re.compile(r"(\bpub(?:\([\w: ]+\))? )?\buse ([^;<]+);")
INNERMOST_BRACES = re.compile(r"((?:\w+::)+)\{([^{}]*)\}")
ROOTS = ("lib.rs", "main.rs")


class Module(NamedTuple):
    """A Rust file."""

    names: dict[str, str]
    """The path behind each name that it imports or passes on."""
    paths: set[str]
    """The paths that it needs for itself."""


@cache
def module_in(file: Path) -> Module:
    code = UNIT_TESTS.sub("", COMMENT_OR_LITERAL.sub("", file.read_text()))
    module = Module({}, set())
    for is_public, tree in USE.findall(code):
        for path, name in leaves(tree):
            module.names[name] = path
            module.paths.update([] if is_public else [path])
    body = re.sub(r"\bmod \w+;|\bpub\([\w: ]+\)", "", USE.sub("", code))
    module.paths.update(re.findall(r"(?<![.\w])\w+(?:::\w+)+|\b[A-Z]\w*", body))
    module.paths.update(set(re.findall(r"(?<![.:\w])(?<!fn )(\w+)!?\(", body)) & set(module.names))
    return module


def leaves(tree: str) -> Iterator[tuple[str, str]]:
    """The paths in a `use`, each with the name that it goes by."""

    def spread(braces: re.Match[str]) -> str:
        return ",".join(braces[1] + item.strip() for item in braces[2].split(",") if item.strip())

    while INNERMOST_BRACES.search(tree):
        tree = INNERMOST_BRACES.sub(spread, tree)
    for leaf in tree.split(","):
        path, _, alias = leaf.partition(" as ")
        path = path.removesuffix("::self")
        yield path, alias or path.split("::")[-1]


def parent_of(file: Path) -> Path:
    folder = file.parent.parent if file.name == "mod.rs" else file.parent
    files = [folder / "mod.rs", folder.with_suffix(".rs"), *(folder / root for root in ROOTS)]
    return next(file for file in files if file.exists())


def child_of(file: Path, name: str) -> Path | None:
    folder = file.parent if file.name in ("mod.rs", *ROOTS) else file.with_suffix("")
    files = [folder / f"{name}.rs", folder / name / "mod.rs"]
    return next((file for file in files if file.exists()), None)


def definer(file: Path, path: str) -> Path:
    """The file that defines what `path` means in `file`, or `file` if that is another crate's."""
    name, _, rest = path.partition("::")
    if not name:
        return file
    if name == "self":
        return definer(file, rest)
    if name == "super":
        return definer(parent_of(file), rest)
    if name == "crate":
        return definer(file, rest) if file.name in ROOTS else definer(parent_of(file), path)
    imported = module_in(file).names.get(name, name)
    # A function may have the name of the module that it comes from.
    if (child := child_of(file, name)) and (rest or imported == name):
        return definer(child, rest)
    if imported.split("::")[0] != name or (imported != name and child):
        return definer(file, f"{imported}::{rest}".removesuffix("::"))
    return file


def rust_imports(file: Path) -> Iterator[Path]:
    if file.stem != "tests":
        yield from (definer(file, path) for path in module_in(file).paths)


def python_imports(file: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from (file.with_name(f"{name}.py") for name in names)


IMPORTS = {".rs": rust_imports, ".py": python_imports}


def circles(folders: list[str]) -> Iterator[list[Path]]:
    """Enough circles that none is left if the first import of each goes."""
    files = sorted(file.resolve() for folder in folders for file in Path(folder).rglob("*.*"))
    graph = {
        file: sorted(set(IMPORTS[file.suffix](file)) - {file})
        for file in files
        if file.suffix in IMPORTS
    }
    if not graph:
        sys.exit("there are no source files in those folders")
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            circle: list[Path] = error.args[1][::-1]
        yield circle
        graph[circle[0]].remove(circle[1])


if __name__ == "__main__":
    found = [
        [str(file.relative_to(Path.cwd())) for file in files] for files in circles(sys.argv[1:])
    ]
    sys.exit("\n".join(f"a circle of imports: {' -> '.join(files)}" for files in found) or None)
