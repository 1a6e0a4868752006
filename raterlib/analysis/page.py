"""The analysis as one self-contained page, and as the output of a notebook's cell."""

from raterlib.pages import render

from .report import Analysis
from .sections import frame_section, sections

# Plots take a second or so for each variable, and nobody reads hundreds of them.
MOST_VARIABLES_PLOTTED = 12
TONES = {
    "good": ("substantial", "almost perfect", "good", "excellent"),
    "part": ("fair", "moderate"),
    "bad": ("worse than chance", "slight", "poor"),
}


def render_page(analysis: Analysis) -> str:
    return _render("analysis.html", analysis)


def render_for_notebook(analysis: Analysis) -> str:
    """A fragment with no styles but its own, so that it takes on the notebook's theme."""
    return _render("analysis_cell.html", analysis)


def _render(template: str, analysis: Analysis) -> str:
    from .figures import plots_of

    is_plotted = len(analysis.reports) <= MOST_VARIABLES_PLOTTED
    return render(
        "raterlib",
        template,
        analysis=analysis,
        parts=[(x, sections(x), plots_of(x) if is_plotted else []) for x in analysis.reports],
        is_plotted=is_plotted,
        frame_section=frame_section,
        tones={label: tone for tone, labels in TONES.items() for label in labels},
    )
