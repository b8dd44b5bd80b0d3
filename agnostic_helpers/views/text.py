"""Plain text, made safe for a page."""

import html
import re


def as_html(text: str) -> str:
    """Text that is read neither as markup nor as mathematics."""
    # MathJax never matches a delimiter across elements, so each possible one gets an element of its own.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text, quote=False))


def caption_html(text: str) -> str:
    return (
        '<p class="agnostic-caption" style="max-width: 1000px; margin: 0.2em 0 0.6em; line-height: 1.45">'
        f"{as_html(text)}</p>"
    )
