import pytest

from reglab import Exercise, check


def check_value(expected, answer, **options):
    return check(Exercise(f"a = {expected!r}", **options), answer)


@pytest.mark.parametrize(
    ("expected", "answer"),
    [
        ("Bias", "Verzerrung"),
        ("über", "overfitting"),
        ("über", "Ueber-Anpassung"),
        ("über", "u\u0308berangepasst"),
        ("Schnabellänge (mm)", "Schnabellaenge"),
        ("Schnabellänge", "schnabellänge (mm)"),
        ({"A", "C", "E"}, "A, C, E"),
        ({"A", "C", "E"}, "e c und a"),
        ({"A", "C", "E"}, "ACE"),
        ({"Kilometer zum Zentrum", "Fläche"}, "Flaeche, Kilometer zum Zentrum"),
        ({"σ²": 5, "Problem A": "Varianz"}, {"σ2": 5, "problem a": "variance"}),
    ],
)
def test_another_spelling_passes(expected, answer):
    assert check_value(expected, answer).passed


@pytest.mark.parametrize(
    ("expected", "answer", "expected_text"),
    [
        ("Extrapolation", "Extrapolaton", "Schreibweise"),
        ("Bias", "systematischer Fehler", "Schreibweise"),
        ("Masse (g)", "Masse (kg)", "Schreibweise"),
        ("Bias", "Varianz", "Antwort noch einmal"),
        ("über", "underfitting", "Antwort noch einmal"),
        (4902, 4.902, "Tausenderpunkt"),
        ({"n": 5150, "k": 1}, {"n": 5.150, "k": 1}, "5.150"),
        (106313.34, 106.313, "Tausenderpunkt"),
        (4902, 4.296, "Antwort noch einmal"),
        ({"A", "C"}, "A, B", "Antwort noch einmal"),
    ],
)
def test_spelling_advice_is_given_only_for_a_possible_spelling_error(
    expected, answer, expected_text
):
    verdict = check_value(expected, answer).verdict
    assert verdict.state == "wrong"
    assert expected_text in verdict.message


def test_synonyms_apply_to_the_solution_and_the_mistakes():
    options = {"synonyms": {"Gerade": ["Linie"]}, "mistakes": {"Zu starr.": "unter"}}
    assert check_value("Gerade", "linie", **options).passed
    assert check_value("Gerade", "Underfitting", **options).verdict.message == "Zu starr."
