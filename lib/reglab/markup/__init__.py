"""Text to HTML: templates, Markdown and TeX."""
