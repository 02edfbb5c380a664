from reglab.markup.markdown import render_inline_markdown, render_markdown
from reglab.markup.templates import render_html


def test_only_formulas_become_markup():
    assert render_inline_markdown("5 $ oder 7 $ <i>") == "5 $ oder 7 $ &lt;i&gt;"
    assert "<b>" not in render_markdown(r"$\text{<b>}$ und $$a <b> c$$ und $\frac{<b>$")
    assert 'href="javascript' not in render_markdown("[x](javascript:alert(1))")


def test_rendered_markdown_is_not_escaped_again_in_a_template():
    html = render_html(t"{render_markdown('*a*')}{render_inline_markdown('*b*')}")
    assert html == "<p><em>a</em></p>\n<em>b</em>"


def test_keep_tex_gives_escaped_tex_between_mathjax_delimiters():
    html = render_inline_markdown("$a<b$ $$c$$", keep_tex=True)
    assert html == r"\(a&lt;b\) \[c\]"
