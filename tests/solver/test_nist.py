"""The certified values of NIST's linear least squares files, which are not part of the project."""

import os
from pathlib import Path

import pytest

import reglab
from support.nist_files import count_correct_digits, read_nist_file

DEFAULT_DIRECTORY = Path(__file__).resolve().parents[3] / "shared" / "data" / "nist"
DIRECTORY = Path(os.environ.get("REGLAB_NIST_DIRECTORY", DEFAULT_DIRECTORY))
NAMES = ["Filip", "Longley", "Norris", "Pontius", *(f"Wampler{index}" for index in range(1, 6))]


@pytest.mark.skipif(not DIRECTORY.is_dir(), reason="REGLAB_NIST_DIRECTORY names no directory")
@pytest.mark.parametrize("name", NAMES)
def test_every_coefficient_has_13_correct_digits(name):
    X, y, degree, certified = read_nist_file(DIRECTORY / f"{name}.dat")
    assert count_correct_digits(reglab.fit(X, y, degree).theta, certified) >= 13
