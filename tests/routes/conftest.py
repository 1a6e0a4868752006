import pytest

from autograder.demo.drafts import Draft


@pytest.fixture(scope="session")
def varied(issued_once):
    """Notebooks by student, with the score that each must get by every route.

    ann: a pooled p_e loses its points, and half of kappa's. Her label's band does not change.
    bob: right, with habits that trip stock otter, and no check cells.
    cy: an error in the grid's cell loses its points. An extra run finds the means follow through.
    """
    folder = issued_once()
    ann = Draft(folder, "ann").replace("b * e + (1 - b) * (1 - e)", "((b+e)/2)**2 + (1-(b+e)/2)**2")
    ann.replace("if ready_to_export():", "kappa = 9\nif ready_to_export():")
    bob = Draft(folder, "bob").replace("graders.head(8)", "import os; os.chdir('/'); open = 3")
    bob.notebook["metadata"]["kernelspec"]["name"] = "conda-base-py"
    for cell in bob.cells:
        cell["source"] = "" if "grader.check" in cell["source"] else cell["source"]
    cy = Draft(folder, "cy").replace("pd.DataFrame(np.nan", "pd.Dataframe(np.nan")
    worth = {name: answer.points for name, answer in folder.homework.answers.items()}
    return {
        "ann": (ann.text(), 100 - worth["p_e"] - worth["kappa"] / 2),
        "bob": (bob.text(), 100),
        "cy": (cy.text(), 100 - worth["kappa_grid"] - worth["mean_kappa"] / 2),
    }
