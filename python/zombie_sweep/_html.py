"""The pieces of HTML that results show in a notebook. Whatever they are given stays text."""

from html import escape


def as_text(markup: str) -> str:
    """Keeps a notebook from reading the dollar signs of a title or a name as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'


def heading(text: str | None) -> str:
    return f"<h4>{escape(text)}</h4>" if text else ""


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def inline_page(title: str, page: str, height: int) -> str:
    """The frame keeps the page's styles and keys apart from the notebook's."""
    return (
        f'<iframe title="{escape(title)}" sandbox="allow-scripts" '
        f'style="width: 100%; height: {height}px; border: 0" srcdoc="{escape(page)}"></iframe>'
    )
