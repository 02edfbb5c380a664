import shutil
from importlib.resources import files

import pytest

from reglab.hosts.site.builder.theme_styles import minify_theme_styles


@pytest.mark.node
def test_only_the_terminal_colors_in_use_remain(tmp_path):
    (tmp_path / "_static").mkdir()
    path = shutil.copy(files("myst_nb") / "static" / "mystnb.css", tmp_path / "_static" / "a.css")
    (tmp_path / "a.html").write_text('<span class=" -Color -Color-C208">x</span>')
    minify_theme_styles(tmp_path)
    styles = path.read_text(encoding="utf-8")
    assert "-C208]" in styles and "-C209]" not in styles and ".cell_output" in styles
