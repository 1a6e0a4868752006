"""Splits text that need not be valid Python: into statements, or an exported script into cells."""

import ast
import re
from itertools import pairwise

STRING_OR_COMMENT = re.compile(
    r"#[^\n]*"
    r'|"""(?:[^\\]|\\.)*?(?:"""|\Z)'
    r"|'''(?:[^\\]|\\.)*?(?:'''|\Z)"
    r'|"(?:[^"\\\n]|\\.)*"?'
    r"|'(?:[^'\\\n]|\\.)*'?",
    re.DOTALL,
)
STATEMENT_START = re.compile(r"(?<!\\\n)^(?!(?:else|elif|except|finally)\b)[^\s)\]}]", re.MULTILINE)
# Jupyter writes `# In[3]:`; VS Code, Spyder and Jupytext write `# %%`.
CELL_MARK = re.compile(r"^# ?(?:In ?\[[ \d*]*\]:|%%(?: .*)?)[ \t]*$", re.MULTILINE)
# Colab comments out the whole of a cell that starts with a cell magic.
COLAB_CELL_MAGIC = re.compile(
    r"^# Commented out IPython magic.*\n# %%(?:time|capture)\b.*\n((?:#.*(?:\n|\Z))*)", re.MULTILINE
)


def mask(source: str) -> str:
    """`source` at the same length, with comments blanked and strings filled with quotes."""
    return STRING_OR_COMMENT.sub(lambda m: (" " if m[0][0] == "#" else '"') * len(m[0]), source)


def pieces(text: str) -> list[str]:
    """The text, cut before each unindented statement. Joined again, the pieces are the text."""
    cuts = [0, *_statement_starts(mask(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _statement_starts(masked: str) -> list[int]:
    # Only brackets that close hold lines together, so one left open costs one statement.
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[][(){}]", masked):
        if bracket[0] in "([{":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.start()))
    joined = list(masked)
    for start, end in spans:
        joined[start:end] = masked[start:end].replace("\n", " ")
    starts = [match.start() for match in STATEMENT_START.finditer("".join(joined))]
    return starts[:1] + [start for before, start in pairwise(starts) if masked[before] != "@"]


def script_cells(text: str) -> list[str]:
    """The marked cells or, in a file with no marks, the statements: one error must not stop all."""
    text = COLAB_CELL_MAGIC.sub(lambda match: re.sub(r"(?m)^# ?", "", match[1]), text)
    masked = mask(text)
    marks = [mark for mark in CELL_MARK.finditer(text) if masked[mark.start()] == " "]
    if not marks:
        return [
            _restore_cell_magic(piece.strip("\n")) for piece in pieces(text) if _has_code(piece)
        ]
    bodies = [text[mark.end() : following.start()] for mark, following in pairwise(marks)]
    bodies.append(text[marks[-1].end() :])
    head = text[: marks[0].start()]
    cells = [head.strip("\n")] if _has_code(head) else []
    cells += [
        body.strip("\n")
        for mark, body in zip(marks, bodies, strict=True)
        if not re.search(r"\[(markdown|md|raw)\]", mark[0]) or _has_code(body)
    ]
    return [_restore_cell_magic(cell) for cell in cells]


def _has_code(source: str) -> bool:
    """False for comments and bare strings, which is how exports keep the text cells."""
    return bool(mask(source).strip('" \t\n'))


def _restore_cell_magic(source: str) -> str:
    """Undo Jupyter's export of `%%time`, which hides the cell's code in a string."""
    call = re.match(r"\s*get_ipython\(\)\.run_cell_magic(\(.*\))[ \t]*$", source, re.MULTILINE)
    if call is None or _has_code(source[call.end() :]):
        return source
    try:
        magic, options, body = ast.literal_eval(call[1])
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return source
    return f"%%{magic} {options}".rstrip() + f"\n{body}"
