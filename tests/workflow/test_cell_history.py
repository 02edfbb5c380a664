"""In a kernel, a model whose data or settings have changed is refused instead of scored."""

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import reglab
from reglab.hosts.jupyter.ipython_hooks import record_cell_history
from reglab.workflow.cell_history import CELL_HISTORY, OutdatedResultError
from reglab.workflow.digests import compute_digest
from reglab.workflow.uploaded_file import UPLOADED_FILE

CELLS = {
    "import": "import numpy as np, pandas as pd, reglab",
    "open": 'table = reglab.open_table("t.xlsx", sheet="A")',
    "pick": "picks = reglab.pick_columns(table)",
    "examples": "X, y = reglab.examples(table, picks.target, picks.features)",
    "split": "X_train, X_test, y_train, y_test = reglab.split(X, y)",
    "tune": "tuned = reglab.tune(X_train, y_train, degrees=[1], independent=True)",
    "score": "result = tuned.score(X_test, y_test).rmse",
    "forecast": "tuned.forecast(X_train.median())",
}
LOG_TARGET = 'table["y"] = np.log(table["y"])'


def make_table(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"a": rng.normal(size=40), "b": rng.normal(size=40)})
    return table.assign(y=20 + table["a"] + 2 * table["b"] + rng.normal(size=40))


class Notebook:
    """Cells by id, in a real IPython shell."""

    def __init__(self, shell):
        self.shell, self.cells, self.variables = shell, dict(CELLS), shell.user_ns

    def run(self, *cell_ids, **edited_cells):
        """Run the edited cells, then `cell_ids`. Return the first error, as Run All stops there."""
        self.cells |= edited_cells
        for cell_id in [*edited_cells, *cell_ids]:
            result = self.shell.run_cell(f"{self.cells[cell_id]};", cell_id=cell_id)
            if not result.success:
                return result.error_in_exec or result.error_before_exec
        return None

    def run_all(self):
        assert self.run(*self.cells) is None
        return self.variables["result"]

    def assert_refuses(self, cause):
        for cell_id in ("score", "forecast"):
            error = self.run(cell_id)
            assert isinstance(error, OutdatedResultError), error
            assert cause in str(error) and "Run All" in str(error)


@pytest.fixture(scope="module")
def shell():
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    record_cell_history(shell, CELL_HISTORY)
    yield shell
    CELL_HISTORY.__init__()


@pytest.fixture
def notebook(shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pd.ExcelWriter("t.xlsx") as writer:
        for seed, sheet in enumerate("AB"):
            make_table(seed).to_excel(writer, sheet_name=sheet, index=False)
    make_table(0).to_csv("t.csv", index=False)
    shell.reset()
    CELL_HISTORY.__init__()
    CELL_HISTORY.namespace = shell.user_global_ns
    return Notebook(shell)


@pytest.mark.parametrize(
    ("cell_id", "source", "cause"),
    [
        ("open", CELLS["open"].replace('"A"', '"B"'), "`table`"),
        ("open", f"{CELLS['open']}\n{LOG_TARGET}", "`table`"),
        ("open", f"{CELLS['open']}.iloc[5:]", "`table`"),
        ("examples", CELLS["examples"].replace("picks.features", '["a"]'), "`X`"),
        ("split", CELLS["split"].replace("y)", "y, seed=1)"), "_t"),
    ],
)
def test_an_edited_cell_outdates_the_model_until_run_all(notebook, cell_id, source, cause):
    old_score = notebook.run_all()
    assert notebook.run(**{cell_id: source}) is None
    notebook.assert_refuses(cause)
    if cell_id != "split":
        assert isinstance(notebook.run("tune"), OutdatedResultError)
    assert notebook.run_all() != old_score


@pytest.mark.parametrize(
    ("cell_id", "source"),
    [
        ("open", CELLS["open"].replace('"A"', '"Tippfehler"')),
        ("open", CELLS["open"].replace(")", "")),
        ("examples", CELLS["examples"].replace("picks.target", '"z"')),
        ("tune", CELLS["tune"].replace("[1]", "[-1]")),
    ],
)
def test_a_failed_cell_outdates_the_model_until_it_is_repaired(notebook, cell_id, source):
    old_score = notebook.run_all()
    notebook.cells[cell_id] = source
    assert notebook.run(*notebook.cells) is not None
    notebook.assert_refuses("mit einem Fehler abgebrochen")
    assert notebook.run("score", **{cell_id: CELLS[cell_id]}) is None
    assert notebook.variables["result"] == old_score


@pytest.mark.parametrize("source", [LOG_TARGET, 'table = table[table["a"] > 0]'])
def test_an_edit_in_a_new_cell_outdates_a_model_that_was_never_scored(notebook, source):
    assert notebook.run(*list(CELLS)[:-2], "import") is None
    assert notebook.run(inserted=source) is None
    notebook.assert_refuses("`table`")


def test_another_sheet_in_a_new_cell_outdates_the_model(notebook):
    notebook.run_all()
    assert notebook.run(inserted=CELLS["open"].replace('"A"', '"B"')) is None
    notebook.assert_refuses("`table`")
    notebook.assert_refuses("`table`")


def test_a_click_in_the_picker_outdates_the_model(notebook):
    old_score = notebook.run_all()
    notebook.variables["picks"].handle_action("pick", {"target": "2", "x1": "on"})
    notebook.assert_refuses("`picks`")
    assert notebook.run("examples", "split", "tune", "score") is None
    assert old_score != notebook.variables["result"] == notebook.run_all()


@pytest.mark.parametrize(
    "source",
    [
        'table = reglab.open_table("t.csv")',
        'table = pd.get_dummies(reglab.open_table("t.csv"))',
        'table = reglab.open_table("t.xlsx", sheet="A")[["a"]].merge(pd.read_csv("t.csv"), '
        "left_index=True, right_index=True).drop(columns='a_x')",
    ],
)
def test_a_file_outdates_the_model_by_its_content_only(notebook, source):
    notebook.cells["open"] = source
    old_score = notebook.run_all()
    make_table(0).to_csv("t.csv", index=False)
    assert notebook.run("score") is None
    make_table(1).to_csv("t.csv", index=False)
    notebook.assert_refuses("t.csv“ hat sich")
    assert notebook.run_all() != old_score


def test_a_click_in_the_overview_outdates_the_model(notebook):
    old_score = notebook.run_all()
    reglab.overview(notebook.variables["table"]).handle_action("role:5:note", {})
    notebook.assert_refuses("Die Lesart von „t.xlsx“")
    assert notebook.run_all() != old_score


def test_a_new_upload_outdates_the_model(notebook):
    notebook.cells["open"] = "table = reglab.open_table()"
    old_score = notebook.run_all()
    content = make_table(1).to_csv(index=False).encode()
    UPLOADED_FILE.receive_chunk("neu.csv", len(content), 0, content)
    notebook.assert_refuses("hochgeladene Datei")
    assert notebook.run_all() != old_score


def test_functions_that_reread_the_table_need_only_the_tune_cell(notebook):
    """The structure of chapter 8 in release 0.2.0."""
    notebook.cells |= {
        "open": 'def my_table():\n    return reglab.open_table("t.csv")',
        "pick": "picks = reglab.pick_columns(my_table())",
        "examples": "def my_split():\n"
        "    return reglab.split(*reglab.examples(my_table(), picks.target, picks.features))",
        "split": "X_train, X_test, y_train, y_test = my_split()",
        "tune": f"X_train, X_test, y_train, y_test = my_split()\n{CELLS['tune']}",
    }
    old_score = notebook.run_all()
    assert notebook.run(open=f"{notebook.cells['open']}.iloc[5:]") is None
    notebook.assert_refuses("`my_table`")
    assert notebook.run("tune", "score") is None
    assert old_score != notebook.variables["result"] == notebook.run_all()


@pytest.mark.parametrize("cell_id", list(CELLS))
def test_repeating_a_cell_changes_nothing(notebook, cell_id):
    notebook.run_all()
    assert notebook.run(cell_id, "score", "forecast") is None


@pytest.mark.parametrize(
    "sources",
    [
        ['table["Vorhersage"] = tuned.model.predict(X)'],
        ['table = reglab.open_table("t.xlsx", sheet="B")', CELLS["examples"], "tuned.score(X, y)"],
        [LOG_TARGET, CELLS["examples"], "other = reglab.tune(X, y, [1], independent=True)"],
        ['X, y = reglab.examples(table, "y", "a")', CELLS["split"], "X_train = X"],
    ],
)
def test_later_cells_may_reuse_names_for_a_second_table_or_model(notebook, sources):
    notebook.cells |= {f"later {index}": source for index, source in enumerate(sources)}
    notebook.cells["compare"] = 'tuned.forecast({"a": 0, "b": 0})'
    assert notebook.run_all() == notebook.run_all()


def test_a_cell_may_collect_the_scores_of_several_settings(notebook):
    notebook.cells["import"] += "\nscores = []"
    notebook.cells["score"] += "\nscores.append(result)"
    notebook.run_all()
    notebook.cells["open"] = CELLS["open"].replace('"A"', '"B"')
    assert notebook.run(*list(CELLS)[1:]) is None
    assert len(set(notebook.variables["scores"])) == 2


def test_an_answer_that_reuses_names_does_not_outdate_the_model(notebook):
    notebook.cells["answer"] = 'X = table = 0\nreglab.check("rows_left", X)'
    notebook.run_all()
    assert notebook.run("score") is None


def test_a_script_holds_two_models_side_by_side(tmp_path):
    scores, models = [], []
    for seed in range(2):
        make_table(seed).to_csv(tmp_path / "t.csv", index=False)
        X, y = reglab.examples(reglab.open_table(tmp_path / "t.csv"), "y", ["a", "b"])
        X_train, X_test, y_train, y_test = reglab.split(X, y)
        models.append((reglab.tune(X_train, y_train, independent=True), X_test, y_test))
        scores.append(models[-1][0].score(X_test, y_test).rmse)
    assert [model.score(*test).rmse for model, *test in models] == scores


def test_digests_follow_the_content():
    table = pd.DataFrame({"a": [1.0, np.nan], "b": [[1], "x"], "c": pd.Categorical(["u", "v"])})
    cyclic = []
    cyclic.append(cyclic)
    values = [table, table.rename(columns={"a": "z"}), table.iloc[::-1], table["a"], np.eye(2)]
    values += [np.eye(2).ravel(), [-1], [-2], {"a": float("nan")}, cyclic, lambda: 1, lambda: 2]
    assert len(set(map(compute_digest, values))) == len(values)
    assert compute_digest(table.copy()) == compute_digest(table)
    assert compute_digest([float("nan")]) == compute_digest([float("nan")])


def test_outdated_results_are_not_handed_in(notebook, tmp_path):
    notebook.run_all()
    assert notebook.run(predict="predictions = tuned.predict_table(X_test)") is None
    assert notebook.run(line='line = reglab.plot_fit(X["a"], y)') is None
    assert notebook.run(open='table = reglab.open_table("t.xlsx", sheet="B")') is None
    for code in (
        'reglab.write_table(predictions, "neu.xlsx")',
        'tuned.save_report("neu.html")',
        'line.save_report("neu.html")',
        'reglab.plot_fit(X["a"], y)',
    ):
        assert isinstance(notebook.run(hand_in=code), OutdatedResultError), code
    assert not list(tmp_path.glob("neu.*"))
