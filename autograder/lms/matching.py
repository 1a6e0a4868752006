"""Deciding whose each upload is: by id, else by a unique name, else by the notebook's own word."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from autograder.flags import Flag, Flags
from autograder.lms.labels import Label
from autograder.lms.students import (
    Directory,
    Student,
    distinct,
    name_words,
    names_may_agree,
    same_id,
)
from autograder.submissions.notebook import Notebook


@dataclass
class Matches:
    """Each sender ends up in `owners`, in `groups` or in `reasons`."""

    owners: dict[str, Student] = field(default_factory=dict)
    groups: dict[str, list[Student]] = field(default_factory=dict)
    flags: dict[str, Flags] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)


class _Doubt(Exception):
    """Why a sender can't be matched."""


def match_senders(
    senders: dict[str, Label], directory: Directory, read: Callable[[str], Notebook | str]
) -> Matches:
    """`read` gives a sender's notebook, or the reason why there is none."""
    matcher = _Matcher(senders, directory, read)
    for step in (matcher.by_group, matcher.by_id, matcher.by_name, matcher.by_notebook):
        step()
    return matcher.matches


class _Matcher:
    def __init__(
        self, senders: dict[str, Label], directory: Directory, read: Callable[[str], Notebook | str]
    ) -> None:
        self.senders, self.directory, self.read = (
            _without_blind_names(senders, directory),
            directory,
            read,
        )
        self.matches = Matches()
        # Moodle's numbers differ by assignment; one that fits shows that the roster has this one's.
        self.comparable_ids = {"canvas", "blackboard"} | {
            "moodle"
            for label in senders.values()
            if label.platform == "moodle"
            and directory.with_platform_id("moodle", label.platform_id)
        }

    def _open_senders(self) -> list[tuple[str, Label]]:
        settled = {*self.matches.owners, *self.matches.groups, *self.matches.reasons}
        return [(key, label) for key, label in self.senders.items() if key not in settled]

    def _is_someone_else(self, label: Label, student: Student) -> bool:
        known = student.platform_ids.get(label.platform)
        if label.platform not in self.comparable_ids or not known or not label.platform_id:
            return False
        return not same_id(known, label.platform_id)

    def _namesakes(self, label: Label) -> list[Student]:
        return [
            s for s in self.directory.with_name(label.name) if not self._is_someone_else(label, s)
        ]

    def by_group(self) -> None:
        """Canvas and Moodle put a group's name where the student's would be."""
        for key, label in self._open_senders():
            members = self.directory.in_group(label.name)
            if members and not self.directory.with_name(label.name):
                self.matches.groups[key] = members

    def by_id(self) -> None:
        for key, label in self._open_senders():
            by_alias = [s for alias in label.aliases for s in self.directory.with_alias(alias)]
            by_alias = [s for s in distinct(by_alias) if not self._is_someone_else(label, s)]
            found = self.directory.with_platform_id(label.platform, label.platform_id)
            if not found or (label.platform == "gradescope" and label.aliases):
                found = by_alias
            if len(found) > 1:
                self.matches.reasons[key] = f"Its ids fit several students: {_ids(found)}."
            elif found:
                self._accept_id(key, label, found[0])

    def _accept_id(self, key: str, label: Label, student: Student) -> None:
        named = self.directory.with_name(label.name)
        if named and student not in named:
            self.matches.reasons[key] = (
                f"It has the id of {student.id} but the name of {_ids(named)}."
            )
            return
        if label.platform == "moodle" and _other_name(label, student):
            return  # it may be a team, whose number can equal an unrelated participant's
        self.matches.owners[key] = student
        if _other_name(label, student):
            self.matches.flags[key] = {
                Flag.OTHER_NAME: f"Matched by id, but the download gives the name {label.name!r}."
            }

    def by_name(self) -> None:
        taken = {student.id for student in self.matches.owners.values()}
        claims = defaultdict(list)
        for key, label in self._open_senders():
            found = self._namesakes(label)
            if len(self.directory.with_name(label.name)) == len(found) == 1:
                claims[found[0].id].append((key, found[0]))
        for student_id, claimants in claims.items():
            # Two accounts under one name are two people; two plain files are one person's.
            are_files = all(self.senders[key].platform == "plain" for key, _ in claimants)
            if are_files or (len(claimants) == 1 and student_id not in taken):
                self.matches.owners.update(claimants)

    def by_notebook(self) -> None:
        taken = {student.id for student in self.matches.owners.values()}
        claims = defaultdict(list)
        for key, label in self._open_senders():
            try:
                student = self._named_in_notebook(label, self.read(key))
                if student.id in taken:
                    raise _Doubt(f"Its student_id is {student.id}'s, who has another submission.")
                claims[student.id].append((key, student))
            except _Doubt as doubt:
                self.matches.reasons[key] = f"{self._why_not_by_label(label)} {doubt}"
        for claimants in claims.values():
            for key, student in claimants:
                why = self._why_not_by_label(self.senders[key])
                if len(claimants) > 1:
                    self.matches.reasons[key] = (
                        f"{why} It is one of {len(claimants)} whose student_id is {student.id}'s."
                    )
                else:
                    self.matches.owners[key] = student
                    details = f"{why} It was matched by its student_id alone."
                    self.matches.flags[key] = {Flag.MATCHED_BY_NOTEBOOK_ID: details}

    def _named_in_notebook(self, label: Label, notebook: Notebook | str) -> Student:
        if isinstance(notebook, str):
            raise _Doubt(notebook)
        if Flag.SEVERAL_IDS in notebook.flags:
            raise _Doubt(f"Its {notebook.flags[Flag.SEVERAL_IDS]}")
        if notebook.student_id is None:
            raise _Doubt("Its notebook sets no student_id.")
        found = self.directory.with_alias(notebook.student_id)
        if len(found) != 1:
            raise _Doubt(f"Its student_id, {notebook.student_id!r}, is not on the roster.")
        # Someone who joined late has no data of their own, and may well borrow a classmate's id.
        student, suggested = found[0], self._suggested_by(label)
        has_its_id = student in self.directory.with_platform_id(label.platform, label.platform_id)
        unrelated = label.platform != "plain" and _other_name(label, student) and not has_its_id
        if (
            self._is_someone_else(label, student)
            or unrelated
            or student not in (suggested or found)
        ):
            raise _Doubt(
                f"Its student_id is {student.id}'s, but it seems to come from someone else."
            )
        return student

    def _suggested_by(self, label: Label) -> list[Student]:
        """The students of that name or, for a plain file, whose id or name is part of its name."""
        if label.platform != "plain":
            return self.directory.with_name(label.name)
        words = re.split(r"[\s_-]+", label.name)
        runs = ["_".join(words[i : i + n]) for n in (1, 2, 3) for i in range(len(words))]
        ids = [run for run in runs if len(run) > 2 and not re.fullmatch(r"20\d\d", run)]
        found = [student for text in ids for student in self.directory.with_exact_alias(text)]
        return found + [s for run in (label.name, *runs) for s in self.directory.with_name(run)]

    def _why_not_by_label(self, label: Label) -> str:
        named = self.directory.with_name(label.name)
        if len(named) > 1:
            return f"The name fits several students: {_ids(named)}."
        if named:
            return f"The name fits {named[0].id}, but more than one account has that name."
        if label.platform == "moodle" and label.name:
            return (
                f"Nobody on the roster is called {label.name!r}. If that is a team, pass this "
                "assignment's grading worksheet with --roster, since it lists the members."
            )
        return "The file's name fits nobody on the roster."


def _without_blind_names(senders: dict[str, Label], directory: Directory) -> dict[str, Label]:
    """Under blind marking, Moodle calls everyone "Participant" in the language of the site."""
    names = Counter(label.name for label in senders.values() if label.platform == "moodle")
    blind = {name for name, count in names.items() if count > 1} | {"Participant"}
    blind = {name for name in blind if not directory.with_name(name) + directory.in_group(name)}
    return {
        key: replace(label, name="") if label.name in blind else label
        for key, label in senders.items()
    }


def _other_name(label: Label, student: Student) -> bool:
    if label.platform == "canvas":  # its names are run together
        words, joined = name_words(student.name), "".join(name_words(label.name))
        return bool(joined) and sum(word in joined for word in words) < min(2, len(words))
    return not names_may_agree(label.name, student.name)


def _ids(students: Sequence[Student]) -> str:
    return ", ".join(student.id for student in students[:5])
