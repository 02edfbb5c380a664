"""The notebook's own cells and fenced blocks, on Auto MPG and on tables of other shapes."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import reglab
from reglab.course import figures
from reglab.formatting import format_number
from reglab.hosts.jupyter.figure_widget import LiveFigure
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.workflow.uploaded_file import UPLOADED_FILE
from support.course_files import get_code_cells, read_chapter_notebook
from support.figure_driver import encode_position

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(autouse=True)
def work_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_all(edits=None, only="^(?!from sklearn)", names=None):
    """The notebook's variables, and the value that each cell shows. `only` picks the cells."""
    names, shown = names or {}, []
    for cell in get_code_cells(8):
        source = cell.source
        for old, new in (edits or {}).items():
            source = source.replace(old, new)
        if re.search(only, source) and not re.search(r"reglab\.(check|quiz)", source):
            *body, last = ast.parse(source).body
            exec(ast.unparse(body), names)
            shown.append((eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names))
    return names, shown


def find_code_block(word):
    prose = "\n".join(
        cell.source for cell in read_chapter_notebook(8).cells if cell.cell_type == "markdown"
    )
    (block,) = [block for block in re.findall(r"```\w+\n(.*?)```", prose, re.S) if word in block]
    return block


def upload(table):
    UPLOADED_FILE.name = "tabelle.csv"
    UPLOADED_FILE.content = table.to_csv(sep=";", decimal=",", index=False).encode()


def simulate_table(m, n):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(m, n))).add_prefix("Merkmal ")
    return table.assign(Ziel=table.sum(axis=1) + table["Merkmal 0"] ** 2 + rng.normal(size=m))


TABLES = {
    "ten rows": lambda: reglab.load("houses"),
    "one feature": lambda: simulate_table(15, 1),
    "30 features": lambda: simulate_table(200, 30),
    "more features than rows": lambda: simulate_table(15, 30),
    "100,000 rows": lambda: simulate_table(100_000, 2).round(3),
    "constant column": lambda: simulate_table(40, 2).assign(Eins=1, Leer=np.nan),
    "constant in training only": lambda: simulate_table(15, 1).assign(
        **{"Merkmal 0": np.eye(15)[2]}
    ),
    "twin columns, exact": lambda: pd.DataFrame({"a": range(40), "b": range(40), "y": range(40)}),
    "huge and tiny": lambda: simulate_table(60, 2) * [1e-7, 1e12, 1e9],
    "text and gaps": lambda: reglab.load("penguins").drop(columns="Schnabelhöhe (mm)"),
    "categories only": lambda: reglab.load("penguins")[["Insel", "Geschlecht", "Masse (g)"]],
    "date": lambda: simulate_table(60, 1).assign(Tag=pd.date_range("2024-01-01", periods=60)),
}


@pytest.mark.parametrize("kind", TABLES)
def test_every_cell_works_on(kind):
    upload(TABLES[kind]())
    names, shown = run_all()
    text = "\n".join(map(repr, shown))
    assert "tabelle.csv" in text and not re.search(r"\bnan\b|Zylinder", text)
    assert names["predictions"].index.equals(names["X_test"].index)
    live = [value for value in shown if isinstance(value, LiveFigure)]
    assert len(live) == 6
    for figure in live:
        last = {name: control.values[-1] for name, control in figure.scene.controls.items()}
        ask = {"positions": [encode_position(figure.scene, last)], "narrow": True}
        (frame,) = FrameRenderer(figure.scene).handle_request(ask)["frames"]
        assert "error" not in frame, frame["error"]


def test_the_lecture_view_shows_the_notebooks_figures():
    *live, _lab = [value.scene for value in run_all()[1] if isinstance(value, LiveFigure)]
    for own, listed in zip(live, figures.get_scenes_by_chapter()[8].values(), strict=True):
        assert own.controls == listed.controls
        assert FrameRenderer(own).render_frame(own.defaults) == FrameRenderer(listed).render_frame(
            listed.defaults
        )


def test_files_are_written_only_on_request(tmp_path):
    run_all()
    assert not list(tmp_path.iterdir())
    names, _ = run_all({"write_files = False": "write_files = True"})
    rmse = format_number(names["tuned"].last_score.rmse, digits=4)
    assert rmse in (tmp_path / "bericht.html").read_text(encoding="utf-8")
    written = pd.read_excel(tmp_path / "vorhersagen.xlsx", engine="calamine")
    assert list(written["Modell"]) == list(names["predictions"]["Modell"])


def test_the_recipes_change_the_columns_and_rows():
    recipes = find_code_block("astype") + find_code_block("hp je lb")
    names, _ = run_all({"# Hier können Sie": f"{recipes}#"}, r"^import|open_table|picks")
    kinds = {feature.name: feature.kind for feature in names["tuned"].train.features}
    assert (kinds["Zylinder"], kinds["hp je lb"]) == ("category", "number")
    assert set(names["X"]["Herkunft"]) == {"Europa", "Japan"}


def test_groups_time_and_logarithm_reach_the_split_and_the_search():
    def run_with(arguments):
        edits = {"pick_columns(table)": f"pick_columns(table, {arguments})"}
        return run_all(edits, r"^import|open_table|picks")[0]

    names = run_with("time=True, log_target=True")
    assert list(names["X_test"].index) == list(range(314, 392))
    assert names["tuned"].log_target and not names["tuned"].has_independent_rows
    names = run_with('groups="Modell"')
    train, test = (
        set(names["table"]["Modell"][names[part].index]) for part in ("X_train", "X_test")
    )
    assert not train & test and not names["tuned"].has_independent_rows


@pytest.mark.parametrize(
    ("variable", "formula", "quoted"),
    [
        ("columns", "x + e + z", ["40,71", "266,8", "95,3", "−206,5"]),
        ("products", "x + e + z + x:e + x:z", ["32,83", "21,79", "1,74", "7,86"]),
    ],
)
def test_the_penguin_parameters_are_those_of_statsmodels(variable, formula, quoted):
    names, shown = run_all(only=r"^import|penguins")
    table = names["columns"].assign(mass=names["penguins"]["Masse (g)"])
    reference = smf.ols(f"mass ~ {formula}", table).fit()
    summary = shown[-1 if variable == "products" else -2]
    assert summary.estimate == pytest.approx(reference.params.to_numpy())
    assert summary.standard_error == pytest.approx(reference.bse.to_numpy())
    assert all(number in repr(summary) for number in quoted)


@pytest.mark.parametrize(
    ("option", "slope", "error"),
    [("", 3.98, 0.119), (", intercept=False", 4.007, 0.045), (", sigma=0.1", 3.98, 0.063)],
)
def test_the_lab_slopes_are_those_in_the_text(option, slope, error):
    names, _ = run_all({'(V)"])': f'(V)"]{option})'}, r"^import|\blab\b")
    summary = names["line"].parameters
    assert (summary.estimate[-1], summary.standard_error[-1]) == pytest.approx(
        (slope, error), abs=5e-4
    )


def test_scikit_learn_reaches_a_similar_test_error():
    names, _ = run_all(only=r"^import|sklearn")
    residuals = names["mpg_test"] - names["search"].predict(names["cars_test"])
    assert 2.9 < np.sqrt(np.mean(residuals**2)) < 4.3  # the range over the chapter's ten seeds
