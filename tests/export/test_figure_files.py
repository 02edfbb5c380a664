import pytest
from PIL import Image

import reglab
from reglab.cli import main
from reglab.course import figures
from reglab.registry import merge_chapters
from support import figure_driver


def test_writes_fifteen_pictures_and_shows_progress(tmp_path, capsys):
    output_directory = tmp_path / "Folien für Mai"
    assert main(["figures", str(output_directory), "--degree", "3"]) == 0
    names = [f"abbildung_{number:02}.png" for number in range(1, 16)]
    assert sorted(path.name for path in output_directory.glob("*.png")) == names
    assert len({(output_directory / name).read_bytes() for name in names}) == 15
    assert Image.open(output_directory / names[0]).width == 1800
    assert "[15/15]" in capsys.readouterr().out


def test_pdf(tmp_path):
    main(["figures", str(tmp_path), "--figure", "5", "--format", "PDF"])
    assert (tmp_path / "abbildung_05.pdf").read_bytes().startswith(b"%PDF")


def test_degree_and_lam_reach_the_picture(tmp_path):
    options = ["--figure", "15", "--format", "svg", "--degree", "2", "--lam", "0,3"]
    main(["figures", str(tmp_path), *options])
    svg = (tmp_path / "abbildung_15.svg").read_text(encoding="utf-8")
    assert "λ = 0,3" in svg
    assert "R² = 0,971290" in svg  # degree 2 at λ = 0


def export_svg(output_directory, name, *options):
    assert (
        main(["figures", str(output_directory), "--format", "svg", "--figure", name, *options]) == 0
    )
    (file,) = output_directory.glob("*.svg")
    return file.read_text(encoding="utf-8")


def test_several_figures_each_take_the_controls_that_they_have(tmp_path):
    options = "--figure 1 --figure ridge_einheiten --figure 1 --standardize --height 160"
    assert main(["figures", str(tmp_path), "--format", "svg", *options.split()]) == 0
    first, second = (path.read_text(encoding="utf-8") for path in sorted(tmp_path.glob("*.svg")))
    assert "Größe (cm) = 160" in first
    assert "Standardisieren: an" in second


@pytest.mark.parametrize(
    ("name", "options", "expected_text"),
    [
        ("13", ["--degree", "9"], "Trainings-R² = 1,000"),
        ("13", ["--lam", "1"], "Testresiduen"),
        ("13", ["--degree", "9", "--curve", "aus"], "ist ausgeblendet"),
        ("klassen_schwelle", ["--threshold", "-0,25"], "Schwelle = −0,25"),
        ("abstieg_standardisiert", ["--raw-rate", "1e-3"], "η roh = 0,001"),
        ("erwartungswert_und_varianz", ["--source", "normal"], "Verteilung: normalverteilt"),
        ("eigene_daten_ansehen", ["--feature", "zylinder"], "Merkmal: Zylinder"),
        ("eigene_daten_suche", ["--lam", "0,5"], "Regler: Grad 1, λ = 0,5"),
        ("spielwiese", ["--points", "1 2; 3 3,5;"], "θ₁ = 0,75"),
    ],
)
def test_any_control(tmp_path, name, options, expected_text):
    assert expected_text in export_svg(tmp_path, name, *options)


def test_a_degree_shows_the_curve_in_a_notebook_too():
    assert reglab.figure(13, degree=9).values["curve"]
    assert not reglab.figure(13).values["curve"]


SCENES = merge_chapters(figures.get_scenes_by_chapter())


@pytest.mark.parametrize("name", SCENES)
def test_a_value_between_two_steps_is_drawn(name):
    scene = SCENES[name]
    for key, control in scene.controls.items():
        if getattr(control, "stepless", False):
            for low, high in (control.values[:2], control.values[-2:]):
                between = scene.apply_keywords({key: 0.6 * low + 0.4 * high})
                layout = figure_driver.get_renderer(name).get_layout(False)
                assert any(
                    ax.marks for ax in between.draw_foreground(layout.panels, between.defaults)
                )


def test_the_list_names_every_figure_and_keyword(capsys):
    assert main(["figures", "--list"]) == 0
    entries = [part for part in capsys.readouterr().out.split("\n\n") if part.startswith("  ")]
    listed = [[line.split()[0] for line in entry.splitlines()] for entry in entries]
    assert listed == [[str(name), *scene.controls] for name, scene in SCENES.items()]
    ridge = entries[list(SCENES).index(15)]
    assert "Grad: 1, 2, …, 9; zu Beginn 9" in ridge
    assert "λ: 0 bis 1000000" in ridge


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        ("--figure 16", "keine Abbildung 16"),
        ("--format gif", "png, pdf und svg"),
        ("--degree 2.5", "„Grad“ nimmt die Werte 1, 2"),
        ("--degree 12", "„Grad“ nimmt"),
        ("--lam -1", "Zahlen von 0 bis"),
        ("--lam nan", "keine Zahl"),
        ("--lam viel", "keine Zahl"),
        ("--lam", "fehlt ein Wert"),
        ("--figure 1 --lam 1", "keinen Regler „lam“"),
        ("--figure 1 --figure 2 --lam 1", "haben keinen Regler „lam“, sondern: height, guess, az"),
        ("--sigma 0,3 --threshold 0", "keinen Regler „threshold“"),
        ("--figure lernkurven --figure 5 --degree 12", "Abbildung 5: „Grad“ nimmt"),
        ("--figure 15 --standardize vielleicht", "an oder aus"),
        ("--figure 3 --shown f9", "nimmt die Werte 'all'"),
        ("--figure spielwiese --points 1;2", "Paare von Zahlen"),
        ("--farbe rot", "Unbekannte Angabe"),
    ],
)
def test_a_wrong_option_gets_one_line_and_no_file(tmp_path, capsys, options, expected_text):
    assert main(["figures", str(tmp_path / "neu"), *options.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert expected_text in line
    assert not (tmp_path / "neu").exists()


def test_data_files_replace_the_course_data(tmp_path, capsys):
    data, test_data = tmp_path / "daten.csv", tmp_path / "test.csv"
    data.write_text("Weg;Ort;Zeit\n1,5;A;0,5\n3,5;B;1,5\n5,5;C;2,5\n", encoding="utf-8")
    test_data.write_text("Zeit,Weg\n1,2.5\n2,5.5\n", encoding="utf-8")
    options = ["--data", str(data), "--test-data", str(test_data), "--columns", "Zeit", "Weg"]
    assert main(["figures", str(tmp_path), "--format", "svg", "--degree", "1", *options]) == 0
    names = sorted(path.name for path in tmp_path.glob("*.svg"))
    assert names == [f"abbildung_{number}.svg" for number in (11, 13, 14, 15)]
    svg = (tmp_path / "abbildung_14.svg").read_text(encoding="utf-8")
    assert "für „Weg“" in svg
    assert "Test-R² = 0,778" in svg  # h(x) = 2x + 0.5, so R² = 1 − 1 / 4.5
    assert "Semikolon" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", "--test-data d.csv", "nur zusammen mit --data"),
        ("", "--data fehlt.csv", "„fehlt.csv“ gibt es nicht"),
        ("", "--data d.csv", "„d.csv“: "),
        ("x,y\n1,2\n", "--data d.csv --figure 5", "nicht Abbildung 5"),
        ("x,y\n1,2\n", "--data d.csv --columns x z", "Zur Wahl: „x“, „y“"),
        ("x,y\n1,2\n", "--data d.csv --columns x x", "verschiedene Spalten"),
        ("x,y,Ort\n1,2,A\n3,4,B\n", "--data d.csv", "Text wie „A“. Andere Spalten wählt --columns"),
        ("x\ty\n1.200\t1\n3.400\t2\n", "--data d.csv", "reglab.read_table in Python"),
    ],
)
def test_an_unusable_data_file_writes_nothing(
    content, options, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "d.csv").write_text(content, encoding="utf-8")
    assert main(["figures", "folien", *options.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "folien").exists()
