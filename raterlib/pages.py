"""Self-contained HTML pages. Any HTML in a value stays text, even where Markdown is typeset."""

import base64
import hashlib
import re
import unicodedata
from functools import cache, lru_cache
from html import escape, unescape
from xml.etree.ElementTree import tostring

import jinja2
from markupsafe import Markup

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
# As in Pandoc, "$5 or $10" is no formula.
FORMULA = re.compile(r"\$\$?(?=\S)([^$]+)(?<=\S)\$\$?(?!\d)")
SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(\w))")
# A few macros that call each other can expand without end.
MACRO = re.compile(r"\\(def|new|Declare)")
# Other attributes can make links, or lay a formula over the rest of the page.
MATHML_ATTRIBUTES = {"display", "mathvariant", "stretchy", "accent", "linethickness", "width"}


def render(package: str | tuple[str, ...], template: str, **values: object) -> str:
    """Fill in a page from the `templates` folder of a package. It may extend our base.html."""
    packages = (package,) if isinstance(package, str) else package
    return _environment(packages).get_template(template).render(**values)


@cache
def _environment(packages: tuple[str, ...]) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(p) for p in (*packages, "raterlib")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        points="{:g}".format,
        prose=prose,
        script_hash=_script_hash,
        transposed=lambda rows: zip(*rows, strict=False),
        typeset=typeset,
        with_code=with_code,
    )
    return environment


def _script_hash(script: str) -> str:
    """Names the one script that a page's security policy lets run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


@lru_cache(maxsize=256)
def typeset(markdown: str) -> Markup:
    """Anyone's text, with its formulas as MathML. Links and pictures stay as they were typed."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default", {"breaks": True})
    parser.disable(["link", "image", "autolink", "reference"])
    options = {"allow_labels": False, "allow_digits": False, "double_inline": True}
    return Markup(parser.use(dollarmath_plugin, renderer=_mathml, **options).render(markdown))


def _mathml(tex: str, options: dict[str, bool]) -> str:
    from latex2mathml.converter import convert_to_element

    as_typed = f"<code>{escape(tex)}</code>"
    # In TeX a percent sign starts a comment, which would swallow the rest of "95% CI".
    tex = re.sub(r"(?<!\\)%", r"\\%", tex)
    if MACRO.search(tex):
        return as_typed
    try:
        math = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
        for node in math.iter():
            # The converter's own `convert` unescapes its whole output, which lets HTML through.
            node.text = unescape(node.text or "")
            node.attrib = {name: value for name, value in node.items() if name in MATHML_ATTRIBUTES}
        return tostring(math, encoding="unicode", method="html")
    except Exception:  # its errors have no common base
        return as_typed


@lru_cache(maxsize=256)
def prose(markdown: str) -> Markup:
    """An author's sentence, with simple TeX in italics, since Jupyter takes MathML out."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False})
    parser.add_render_rule("text", lambda _, tokens, place, *rest: _text(tokens[place].content))
    return Markup(parser.renderInline(COMMENT.sub("", markdown).strip()))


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
