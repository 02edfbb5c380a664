# For conda, mamba and Binder. Run `conda env create` in this directory, then `conda activate reglab`.
name: reglab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15  # Binder ignores a range
  - pip
  - pip:
      - .  # with the libraries in pyproject.toml, which conda-forge has only in older releases
