"""What a download's file names say about who handed each file in and when, on each platform."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from os.path import commonprefix
from typing import Any

from autograder.faults import Unreadable
from autograder.lms.students import Directory
from autograder.submissions.entries import Entry
from raterlib.text import decode_text

CANVAS_FILE = r"_(?:(?P<file>[1-9]\d*)_|(?=(?:text|link)\.html$))"
# What follows a name in Canvas's form. A group's name can hold numbers that look like these.
CANVAS_IDS = re.compile(rf"(?=(?:_LATE)?_(?P<id>[1-9]\d*){CANVAS_FILE})")
# In the order that settles a tie: Canvas's pattern is the easiest to meet by chance.
PATTERNS = {
    "moodle": re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_|$)"),
    "blackboard": re.compile(r"(?P<head>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})"),
    "brightspace": re.compile(
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*)(?: - |$)"
    ),
    "gradescope": re.compile(r"submission_(?P<id>\d+)$"),
    "canvas": re.compile(
        r"(?:(?:LATE_)?anon_(?:LATE_)?(?P<code>[A-Za-z0-9]{5})"
        rf"|(?P<name>[^_]*(?:_[^\W\d_]+)*?)(?:_LATE)?_(?P<id>[1-9]\d*)){CANVAS_FILE}"
    ),
}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
BRIGHTSPACE_TIME = re.compile(
    r"(?:(?P<day_first>\d\d?) )?(?P<month>[a-z]{3})[a-z]*[.,]? (?:(?P<day>\d\d?),? )?"
    r"(?P<year>\d{4}),? (?P<hour>\d\d?)[_.:]?(?P<minute>\d\d)(?:\s?(?P<half>[ap])\.?m\.?)?"
)
# Extensions, and the marks that systems give to a second file of the same name.
ENDING = re.compile(r"(\.[A-Za-z][A-Za-z0-9]{0,4}| ?\(\d+\)|( -)? copy( \d+)?)$", re.IGNORECASE)
KNOWN_ENDING = re.compile(
    r"\.(ipynb|zip|py|txt|json|pdf|html?|docx?|rar|7z|tar|gz)$|[ (]", re.IGNORECASE
)
MAX_FOLDER_DEPTH = 5
# A platform adds these to a download. They are nobody's work.
INDEX_FILES = {"gradescope": "submission_metadata.yml", "brightspace": "index.html"}


@dataclass(frozen=True)
class Label:
    """What the names of some `files` all say. `time` is empty if unknown.

    `serial` grows with each upload. The platform takes a feedback file back if its name starts
    with `feedback_prefix`.
    """

    platform: str
    sender: str
    platform_id: str = ""
    aliases: tuple[str, ...] = ()
    name: str = ""
    time: str = ""
    serial: int = 0
    late: bool = False
    in_group: bool = False
    feedback_prefix: str | None = None
    files: Sequence[Entry] = field(default=(), compare=False)


def label_files(entries: Sequence[Entry], directory: Directory, platform: str = "") -> list[Label]:
    """The files under the labels that the platform gave them, and then all the others."""
    entries = sorted(entries, key=lambda entry: entry.parts)
    platform = platform or _detect_platform(entries, directory)
    found, indexes, rest = [], [], []
    for entry in entries:
        if match := _find(platform, entry, directory):
            found.append((match, entry))
        elif entry.parts[-1] == INDEX_FILES.get(platform):
            indexes.append(entry)
        else:
            rest.append(entry)
    if platform == "blackboard":
        pairs = _blackboard(found, directory)
    elif platform == "gradescope":
        pairs = _gradescope(found, indexes)
    elif platform == "brightspace":
        pairs = ((_brightspace(match, directory), entry) for match, entry in found)
    else:
        read = _canvas if platform == "canvas" else _moodle
        pairs = ((read(match), entry) for match, entry in found)
    files = defaultdict(list)
    for label, entry in pairs:
        files[label].append(entry)
    return [replace(label, files=own) for label, own in files.items()] + _plain(rest, directory)


def _detect_platform(entries: Sequence[Entry], directory: Directory) -> str:
    """The platform whose naming most files follow. Students' own file names can mimic another."""
    counts = {
        platform: sum(_find(platform, entry, directory) is not None for entry in entries)
        for platform in PATTERNS
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else "plain"


def _find(platform: str, entry: Entry, directory: Directory) -> re.Match[str] | None:
    """The outermost part of the path in the platform's form, unless a student's id is first."""
    if platform not in PATTERNS:
        return None
    for part in entry.parts:
        if directory.with_exact_alias(part) or directory.with_exact_alias(part.rpartition(".")[0]):
            return None
        match = PATTERNS[platform].match(part)
        if platform == "canvas" and not (match and match["code"]):
            match = _around_a_known_id(part, match, directory)
        if match and not _is_chance(match, directory):
            return match
    return None


def _around_a_known_id(
    part: str, plain: re.Match[str] | None, directory: Directory
) -> re.Match[str] | None:
    """Read `team_1_4101_88231_hw.ipynb` as the work of user 4101, and not of user 1."""
    if plain and len(plain["file"] or "") > 2 and directory.with_platform_id("canvas", plain["id"]):
        return plain
    for ids in CANVAS_IDS.finditer(part):
        if len(ids["file"] or "") > 2 and directory.with_platform_id("canvas", ids["id"]):
            name = rf"(?P<name>.{{{ids.start()}}})(?P<code>)"
            return re.match(rf"{name}(?:_LATE)?_(?P<id>\d+){CANVAS_FILE}", part)
    return plain


def _is_chance(match: re.Match[str], directory: Directory) -> bool:
    """A dated name such as `hw_2027_10_12.ipynb` has Canvas's form, but a short file number."""
    file_number = match.groupdict().get("file")
    if not file_number or len(file_number) > 2 or match["code"]:
        return False
    named = directory.with_name(match["name"])
    return not any(
        student in named for student in directory.with_platform_id("canvas", match["id"])
    )


def _canvas(match: re.Match[str]) -> Label:
    late, serial = "LATE" in match[0].split("_"), int(match["file"] or 0)
    if match["code"]:
        prefix = match[0] if serial else None
        return Label("canvas", match["code"], serial=serial, late=late, feedback_prefix=prefix)
    # Canvas takes the first two numbers in a feedback file's name for the user and the file.
    prefix = match["name"].replace("_", "") + match[0].removeprefix(match["name"])
    label = Label("canvas", match["id"], match["id"], name=match["name"], serial=serial, late=late)
    return replace(label, feedback_prefix=prefix if serial else None)


def _moodle(match: re.Match[str]) -> Label:
    prefix = moodle_prefix(match["name"], match["id"])
    return Label("moodle", match["id"], match["id"], name=match["name"], feedback_prefix=prefix)


def moodle_prefix(name: str, participant: str) -> str:
    """Moodle reads only the number, and skips a file whose name starts with a dot or a tilde."""
    name = re.sub(r"[_/\\]", " ", name).lstrip(".~")
    return f"{name}_{participant}_assignsubmission_file_"


def _brightspace(match: re.Match[str], directory: Directory) -> Label:
    prefix = match[0] if match[0].endswith(" - ") else match[0] + "/"
    time = _brightspace_time(match["time"])
    label = Label("brightspace", match["id"], name=match["name"], time=time, feedback_prefix=prefix)
    # Some sites put the username first. A first name can be a classmate's username, though.
    login, _, name = match["name"].partition(" ")
    owners = directory.with_exact_alias(login)
    if owners and (owners[0] in directory.with_name(name) or name.startswith("- ")):
        return replace(label, aliases=(login,), name=name.removeprefix("- "))
    return label


def _brightspace_time(text: str) -> str:
    match = BRIGHTSPACE_TIME.fullmatch(text.lower())
    if not match or match["month"] not in MONTHS or not (day := match["day"] or match["day_first"]):
        return ""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    month = MONTHS.index(match["month"]) + 1
    return f"{match['year']}-{month:02}-{int(day):02} {hour:02}:{match['minute']}"


def _blackboard(
    found: list[tuple[re.Match[str], Entry]], directory: Directory
) -> Iterator[tuple[Label, Entry]]:
    """Names run `title_username`, and both may hold underscores. The receipt tells them apart."""
    receipts = {m["head"]: entry for m, entry in found if m.string == m[0] + ".txt"}
    heads = {match["head"] for match, _ in found}
    shared_start = commonprefix(list(heads))  # noqa: RUF071 (these are not paths)
    senders = {}
    for head in heads:
        name, login = _read_receipt(receipts[head]) if head in receipts else ("", "")
        if not head.endswith(f"_{login}"):
            endings = [head[cut.end() :] for cut in re.finditer("_", shared_start)]
            fitting = [ending for ending in endings if directory.with_alias(ending)] or endings[-1:]
            login = fitting[0] if len(fitting) == 1 else ""
        senders[head] = Label("blackboard", head, login, (login,) if login else (), name)
    files = Counter(match[0] for match, _ in found)
    for match, entry in found:
        if match.string == match[0] + ".txt" and files[match[0]] > 1:
            continue  # a receipt changes once the attempt has a grade, and is not the work
        time = "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
        yield replace(senders[match["head"]], time=time), entry


def _read_receipt(receipt: Entry) -> tuple[str, str]:
    try:
        first_line = re.match(r"[^:\n]*:(.*)\((.+)\)", decode_text(receipt.read()[:2000]))
    except Unreadable:
        return "", ""
    return (first_line[1].strip(), first_line[2]) if first_line else ("", "")


def _gradescope(
    found: list[tuple[re.Match[str], Entry]], metadata: list[Entry]
) -> Iterator[tuple[Label, Entry]]:
    records = {name: record for entry in metadata for name, record in _read_yaml(entry).items()}
    for match, entry in found:
        try:
            record = records[match[0]]
            labels = [
                Label(
                    "gradescope",
                    sender=str(person.get(":email") or person.get(":name")),
                    platform_id=match["id"],
                    aliases=(str(person.get(":email", "")), str(person.get(":sid", ""))),
                    name=str(person.get(":name", "")),
                    time=str(record.get(":created_at", "")),
                    serial=int(match["id"]),
                    in_group=len(record[":submitters"]) > 1,
                )
                for person in record[":submitters"]
            ]
        except (KeyError, TypeError, AttributeError):
            labels = []
        for label in labels or [
            Label("gradescope", match[0], match["id"], serial=int(match["id"]))
        ]:
            yield label, entry


def _read_yaml(entry: Entry) -> dict[str, Any]:
    import yaml

    try:
        # The base loaders build only text, so student numbers keep their leading zeros.
        records = yaml.load(entry.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, Unreadable, RecursionError):
        return {}
    return records if isinstance(records, dict) else {}


def _plain(entries: Sequence[Entry], directory: Directory, depth: int = 0) -> list[Label]:
    """A label for each file or folder at the top, looking through folders that hold a class."""
    labels, groups = [], _by_part(entries, depth)
    for part, members in groups.items():
        inner = [entry for entry in members if len(entry.parts) > depth + 1]
        label = _label("/".join(members[0].parts[: depth + 1]), part, directory)
        if len(inner) == len(members) and depth < MAX_FOLDER_DEPTH:
            named = {_label("", name, directory).aliases for name in _by_part(inner, depth + 1)}
            holds_class = len(named - {(), label.aliases}) > 1
            only_wraps = len(groups) == 1 and not label.aliases and not directory.with_name(part)
            if only_wraps or (holds_class and (len(groups) == 1 or not label.aliases)):
                labels += _plain(inner, directory, depth + 1)
                continue
        labels.append(replace(label, files=members))
    return labels


def _by_part(entries: Sequence[Entry], depth: int) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.parts[depth]].append(entry)
    return groups


def _label(path: str, name: str, directory: Directory) -> Label:
    # Only known extensions come off: the file `ada.lee.ipynb` is not the student `ada`'s.
    while not directory.with_alias(name):
        ending = ENDING.search(name)
        if not ending or not KNOWN_ENDING.match(ending[0]):
            return Label("plain", path, name=name)
        name = name[: ending.start()]
    return Label("plain", path, aliases=(name,))
