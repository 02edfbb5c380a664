"""A notebook's values and functions arrive in another namespace."""

import base64
import linecache
import subprocess
import sys

import pytest

from reglab.hosts.site.browser.deserialization import create_namespace, deserialize_value
from reglab.hosts.site.builder.exercise_cells import extract_required_definitions
from reglab.hosts.site.builder.serialization import serialize_value
from reglab.notebook_io.cell_analysis import parse_statements


@pytest.fixture
def transfer_value(tmp_path):
    def transfer_value(source):
        """Run `source` as a cell, and return a deserialized copy of `value` and its definitions."""
        path = tmp_path / "cell.py"
        path.write_text(source)
        namespace = create_namespace()
        exec(compile(source, str(path), "exec"), namespace)
        text, global_names = serialize_value(namespace["value"], namespace)
        linecache.clearcache()
        definitions = extract_required_definitions(global_names, parse_statements(source))
        return deserialize_value(text, definitions), definitions

    return transfer_value


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("value = [lambda x: x + 1, lambda x: x * 10, lambda x: 0]", [4, 30, 0]),
        ("value = [lambda x, k=k: k * x for k in (1, 2)]", [3, 6]),
        ("scale = lambda k: lambda x: k * x\nvalue = [scale(2), scale(5)]", [6, 15]),
        ("def f(x):\n    return x + a\na = 4\nvalue = [f, lambda x: 2 * f(x)]", [7, 14]),
        ("def f(x): return 1\nold = f\ndef f(x): return 2\nvalue = [old, f]", [1, 2]),
        ("value = [np.square, lambda x: np.ones(x).sum()]", [9, 3]),
        ("import functools\n@functools.cache\ndef f(x): return -x\nvalue = [f]", [-3]),
        ("class Add:\n    def __call__(self, x): return x + 2\nvalue = [Add()]", [5]),
        (
            "def make():\n    import math\n    def f(n: int = 0, *, base=1):\n"
            "        return n * f(n - 1) if n else math.floor(base)\n    return f\n"
            "value = [make()]",
            [6],
        ),
    ],
)
def test_functions_keep_their_behaviour(transfer_value, source, expected):
    functions, _ = transfer_value(source)
    assert [function(3) for function in functions] == expected


def test_data_needs_no_notebook_code(transfer_value):
    value, definitions = transfer_value("a = np.arange(2)\nvalue = {'a': (a, ...), 'b': {1}}")
    assert value["a"][0].tolist() == [0, 1]
    assert value["a"][1] is ...
    assert value["b"] == {1}
    assert definitions == ""


def test_a_global_is_published_as_its_statement_and_not_as_its_value(transfer_value):
    _, definitions = transfer_value("unused = 1\na = 6 * 7\nvalue = lambda x: x.unused + a")
    assert definitions == "a = 6 * 7"


@pytest.mark.parametrize(
    "cell",
    [
        "from eigene import steps\nvalue = steps[0]",
        "from eigene import steps\nvalue = steps[1]",
        "from paket.zahlen import OFFSET\ndef value(x): return x + OFFSET",
        "import eigene\nvalue = lambda x: eigene.add(x)",
    ],
)
def test_the_modules_beside_a_notebook_are_serialized_as_source(tmp_path, cell):
    """Each side has its own interpreter, and only the first has the files."""
    (tmp_path / "paket").mkdir()
    files = {
        "paket/zahlen.py": "OFFSET = 4",
        "privat.py": "",
        "eigene.py": "from paket import zahlen\ndef add(x): return x + zahlen.OFFSET\n"
        "steps = [add, (lambda k: lambda x: add(k * x))(1)]",
    }
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    (tmp_path / "cell.py").write_text(source := f"import privat\n{cell}")
    sender = (
        f"exec(compile({source!r}, 'cell.py', 'exec')); _ih = [{source!r}]\n"
        "from reglab.hosts.site.builder.serialization import serialize_value\n"
        "text, names = serialize_value(value, globals()); print(text, *names)"
    )
    text, *names = subprocess.check_output(
        [sys.executable, "-c", sender], cwd=tmp_path, text=True
    ).split()
    assert b"privat" not in base64.b64decode(text.partition(":")[0])
    definitions = extract_required_definitions(names, parse_statements(source))
    receiver = (
        "from reglab.hosts.site.browser.deserialization import deserialize_value\n"
        f"print(deserialize_value({text!r}, {definitions!r})(3))"
    )
    assert subprocess.check_output([sys.executable, "-Pc", receiver], text=True) == "7\n"
