"""The closing memo, which a person marks. It is issued only with `--written`."""

from autograder.homework import Criterion, Question, Written

RUBRIC = [
    Criterion("advice", 2, "Recommends a clear action about grader D."),
    Criterion(
        "evidence",
        3,
        "Backs it with at least two of the student's own figures, such as a kappa or "
        "the ICC with and without D, and says what they mean.",
    ),
    Criterion(
        "chance",
        2,
        "Explains that graders often agree by luck when most reps are good, so that "
        "percent agreement or PABAK flatters D.",
    ),
    Criterion(
        "limit",
        2,
        "States a real limit, such as that agreement is not accuracy, or that the reps are few.",
    ),
    Criterion("plain", 1, "Can be followed without statistics, and keeps to about 150 words."),
]

QUESTION = Question("memo", "A memo to the commander", written=Written(RUBRIC, optional=True))
