"""An author's Markdown as HTML, with any HTML in it kept as text and simple TeX set in italics."""

import re
import unicodedata
from functools import lru_cache
from html import escape

from markupsafe import Markup

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
# As in Pandoc, "$5 or $10" is no formula.
FORMULA = re.compile(r"\$\$?(?=\S)([^$]+)(?<=\S)\$\$?(?!\d)")
SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(\w))")


@lru_cache(maxsize=256)
def prose(markdown: str, inline: bool = False) -> Markup:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.add_render_rule("text", lambda _, tokens, place, *rest: _text(tokens[place].content))
    render = parser.renderInline if inline else parser.render
    return Markup(render(COMMENT.sub("", markdown).strip()))


def with_code(text: str) -> Markup:
    """Plain text, which may quote a user, with what stands in backticks set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(Markup.escape(text))))


def _text(text: str) -> str:
    return FORMULA.sub(lambda formula: _formula(formula[1]), escape(text))


def _formula(tex: str) -> str:
    """Letters with subscripts and powers. Anything harder is shown as its TeX."""
    tags = {"_": "sub", "^": "sup"}
    simple = SCRIPT.sub(lambda m: f"<{tags[m[1]]}>{m[2] or m[3] or ''}</{tags[m[1]]}>", tex)
    try:
        return "<i>" + re.sub(r"\\([A-Za-z]*)", lambda name: _greek(name[1]), simple) + "</i>"
    except KeyError:
        return f"<code>{tex}</code>"


def _greek(name: str) -> str:
    case = "CAPITAL" if name.istitle() else "SMALL"
    return unicodedata.lookup(f"GREEK {case} LETTER {name.replace('ambda', 'amda')}")
