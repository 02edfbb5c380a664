"""Correct digits on the NIST StRD linear least squares files, beside two peers.

Usage: python benchmarks/accuracy.py DIRECTORY_WITH_DAT_FILES
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

import reglab

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.nist_files import count_correct_digits, read_nist_file


def format_digits(theta, certified):
    return f"{count_correct_digits(theta, certified):z.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    paths = sorted(parser.parse_args().directory.glob("*.dat"))
    if not paths:
        parser.error("the directory holds no .dat files")
    print("| File | reglab | scikit-learn | `Polynomial.fit` |\n|---|---|---|---|")
    for path in paths:
        X, y, degree, certified = read_nist_file(path)
        theta = reglab.fit(X, y, degree).theta
        columns = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
        reference = LinearRegression().fit(columns, y)
        cells = [
            format_digits(theta, certified),
            format_digits(np.r_[reference.intercept_, reference.coef_], certified),
            "–",
        ]
        if X.shape[1] == 1:
            polynomial = np.polynomial.Polynomial.fit(X[:, 0], y, degree).convert()
            cells[2] = format_digits(polynomial.coef, certified)
        print(f"| {path.stem} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
