import pytest

from reglab.markup.delimiters import replace_formulas


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("$a$ $ b $ $$c$$ Text", "(a) ( b ) [c] Text"),
        ("Text\n$$\na\n- b\n=\n$$", "Text\n[\na\n- b\n=\n]"),
        (r"\\(a\\) \\[b\\]", "(a) [b]"),
        (r"\begin{cases} a \end{cases}", r"[\begin{cases} a \end{cases}]"),
        (r"$a \text{ für $b$}$", r"(a \text{ für $b$})"),
        ("> $$a\n> + b$$", "> [a\n+ b]"),
        ("`$a$` $b$", "`$a$` (b)"),
        ("```\n$a$\n```\n$b$", "```\n$a$\n```\n(b)"),
        ("Text\n\n    $a$", None),
        (r"\$5 oder \$7", None),
        ("5 $\n\n7 $", None),
        ('![$a$](b.png) <img alt="$a$">', None),
    ],
)
def test_formulas_are_delimited_as_in_jupyter(markdown, expected):
    replaced = replace_formulas(
        markdown, lambda tex, display: f"[{tex}]" if display else f"({tex})"
    )
    assert replaced == (expected or markdown)
