from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.markup.templates import Html, render_html


@settings(derandomize=True, deadline=None)
@given(st.text("<>&\"'/;=ab$ ", min_size=1).map("x{}x".format))
def test_text_stays_text_in_content_and_attributes(text):
    html = render_html(t"<p title='{text}' lang=\"{text}\">{text}</p>")
    (paragraph,) = BeautifulSoup(html, "html.parser")
    assert paragraph.attrs == {"title": text, "lang": text}
    assert paragraph.contents == [text]


def test_nested_templates_lists_and_html_are_inserted_once():
    items = (t"<li>{name}</li>" for name in ["a<b", None])
    html = render_html(t"<ul>{items}</ul>{Html('<hr>')}{0.25:.1%}{0}")
    assert html == "<ul><li>a&lt;b</li><li></li></ul><hr>25.0%0"
    assert render_html(t"{html}") == html


def test_concatenated_html_is_plain_text_and_is_escaped():
    assert render_html(Html("<b>") + "<i>") == "&lt;b&gt;&lt;i&gt;"
