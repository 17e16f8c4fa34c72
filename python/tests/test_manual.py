import ast
import doctest
import inspect
import re
from pathlib import Path

import pytest

import exactwalk as ew

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "python/README.md"])
def test_the_examples_print_what_the_pages_say(page):
    # Blanking the fences ends each example's output, and keeps the line numbers.
    text = re.sub(r"(?m)^```.*$", "", (ROOT / page).read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed


def test_the_example_in_the_package():
    failed, attempted = doctest.testmod(ew)
    assert attempted and not failed


def test_the_stub_has_the_compiled_docstrings():
    stub = ast.parse(Path(ew.__file__).with_name("_native.pyi").read_text())
    public = [(ew, node) for node in stub.body if getattr(node, "name", "") in dir(ew)]
    public = [
        (ew, node) for _, node in public if getattr(ew, node.name) is getattr(ew._native, node.name)
    ]
    (walk,) = (node for _, node in public if node.name == "Walk")
    public += [(ew.Walk, node) for node in walk.body[1:] if not node.name.startswith("_")]
    for owner, node in public:
        assert ast.get_docstring(node) == inspect.getdoc(getattr(owner, node.name))
