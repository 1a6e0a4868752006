"""The cause, when a table holds no ratings that can be compared."""

from . import headings as hints
from .layouts.common import name_at, quoted
from .options import Options
from .sheet import Sheet


def why_none_fits(sheet: Sheet, options: Options) -> str:
    if len(sheet.columns) == 1:
        return (
            "The table has only one column. Its cells must be separated by commas, semicolons, "
            "tabs or vertical bars."
        )
    for column in sheet.columns:
        if (
            hints.names_raters(column.name) or column.name == options.rater
        ) and column.n_codes == 1:
            name = name_at(column, int(column.codes.argmax()))
            return (
                f"There is only one annotator: {column.name!r} is {name!r} in every row. Agreement "
                "needs ratings of the same items by at least two, in one file."
            )
        if (
            hints.has_word(column.name, hints.RATINGS)
            and not column.n_filled
            and len(sheet.columns) < 5
        ):
            return f"There are no ratings under {column.name!r}."
    if raters := [x for x in sheet.columns if hints.names_raters(x.name) and x.n_codes > 1]:
        return (
            f"{raters[0].name!r} seems to name the raters, but either no item comes back once for "
            "each of them, or no column holds numbers or labels that can be compared. Free text "
            f"can't be. The columns are {quoted(sheet.columns, 30)}."
        )
    layout = f"the {options.layout} layout" if options.layout else "any layout"
    return (
        f"No item seems to have two ratings, in {layout}: no two columns are on one scale, "
        "and no item comes back once for each of several raters. The columns are "
        f"{quoted(sheet.columns, 30)}. If each rater has a file of their own, put their columns "
        "side by side in one."
    )
