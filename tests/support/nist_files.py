"""NIST's StRD linear least squares files, for the test and the benchmark."""

import re

import numpy as np


def read_nist_file(path):
    """Return X, y, the degree and the certified θ."""
    text = path.read_text()
    first, last = map(int, re.search(r"Data\s+\(lines (\d+) to (\d+)\)", text).groups())
    table = np.loadtxt(text.splitlines()[first - 1 : last])
    certified = np.array(re.findall(r"^\s*B\d+\s+(\S+)", text, re.MULTILINE), float)
    X, y = table[:, 1:], table[:, 0]
    return X, y, (len(certified) - 1) // X.shape[1], certified


def count_correct_digits(theta, certified):
    """Return the correct digits of the worst coefficient. NIST certifies 15."""
    return -np.log10(np.clip(np.max(abs(theta / certified - 1)), 1e-15, 1))
