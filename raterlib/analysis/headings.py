"""What a heading hints about its column. The layouts weigh these hints against the values."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(form for word in text.split() for form in (word, word + "s"))


TAGS = _vocabulary("id no nr num number name index idx key uid uuid rowname")
ITEMS = TAGS | _vocabulary(
    "item subject case patient participant student sample specimen target unit image essay "
    "document doc task question trial record row obs second frame epoch time hit stimulus"
)
RATERS = _vocabulary(
    "rater grader judge annotator coder reader observer reviewer worker analyst assessor "
    "examiner marker scorer evaluator labeler labeller expert teacher appraiser annot "
    "physician doctor radiologist pathologist clinician turker"
)
# These are the raters in an experiment or a survey, and what is rated in a clinical study.
PEOPLE = _vocabulary("user participant respondent person student subject")
RATINGS = _vocabulary(
    "rating score label value call grade code category response annotation mark answer choice "
    "judgment judgement decision vote"
)
ASIDES = _vocabulary(
    "note comment remark description text date timestamp total sum mean average avg median sd "
    "agreement agree match difference diff age sex gender group site batch confidence conf "
    "consensus majority duration progress status trust reason explanation rationale feedback"
)
KEYS = _vocabulary(
    "gold truth true key reference expected consensus majority final adjudicated resolved agreed "
    "reconciled aggregate aggregated mean average avg median"
)
VARIABLES = _vocabulary("variable criterion criteria dimension aspect measure metric trait outcome")
# A column of these may repeat an item, or may tell two questions about it apart.
OCCASIONS = _vocabulary("trial time session visit round day week repeat replicate question q task")
TIMINGS = _vocabulary("time second duration rt ms")
FREQUENCIES = _vocabulary("count freq frequency n")
# Things that are rated, for headings that would otherwise pass for people's names.
QUALITIES = _vocabulary(
    "length width height depth size weight speed style grammar content tone topic overall "
    "structure language voice idea anger joy fear disgust surprise valence arousal taste aroma "
    "flavor flavour color colour texture pre post before after left right min max low high yes"
)
ABSTRACT = re.compile(r"...(ness|[il]ty|[ts]ion|[ae]nc[ey]|acy|ment|[ai]ble|ive|ful|ous|ing|ics)$")


@lru_cache(10_000)
def tokens(heading: str) -> tuple[str, ...]:
    """The words and numbers of a heading, however it joins them."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", heading)
    return tuple(re.findall(r"[^\W\d_]+|(?<![^\W_])-\d+|\d+", spaced))


def words(heading: str) -> list[str]:
    """In lower case. `HITID` and `workerid` are two words each."""
    found = []
    for word in map(str.casefold, tokens(heading)):
        stem = word.removesuffix("id")
        found += [stem, "id"] if stem != word and (stem in ITEMS or stem in RATERS) else [word]
    return found


def has_word(heading: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(heading))


def names_items(heading: str) -> bool:
    """True of `id`, `Subject` and `essay_no`, and of a missing heading; not of `Student 1`."""
    if re.fullmatch(r"#|\(column 1\)|Unnamed: 0", heading):
        return True
    parts = words(heading)
    return bool(parts) and (set(parts) <= ITEMS or parts[-1] in TAGS) and not names_raters(heading)


def names_raters(heading: str) -> bool:
    """True of `grader` and `rater_id`, which list the raters; not of `Rater 1`, who is one."""
    core = set(words(heading)) - TAGS - {"initials", "code"}
    return bool(core) and core <= RATERS


def names_variables(heading: str) -> bool:
    core = set(words(heading)) - TAGS
    return bool(core) and core <= VARIABLES


def names_counts(heading: str) -> bool:
    return not FREQUENCIES.isdisjoint(words(heading)[-1:])


def names_aside(heading: str) -> bool:
    """True of notes, totals and other columns that are neither ids nor anyone's ratings."""
    return not ASIDES.isdisjoint(words(heading)[-1:])


def names_bookkeeping(heading: str) -> bool:
    """True of asides, and of how long a rating took."""
    return names_aside(heading) or (has_word(heading, TIMINGS) and not heading[-1].isdigit())


def is_numbering(parts: Sequence[str]) -> bool:
    return len(parts) == 1 and (parts[0].isdigit() or len(parts[0]) == 1)


def could_be_a_name(parts: Sequence[str]) -> bool:
    """Whether the words could be a person's name or initials, whatever their case."""
    known = (QUALITIES, ITEMS, ASIDES, KEYS, VARIABLES, FREQUENCIES, RATINGS - {"mark"})
    return 0 < len(parts) <= 3 and not any(
        not word.isalpha()
        or ABSTRACT.search(word)
        or (word != "max" and len(word) > 1 and any(word in each for each in known))
        for word in map(str.casefold, parts)
    )


def differences(headings: Sequence[str]) -> tuple[list[str], list[tuple[str, ...]]]:
    """The words that all the headings start or end with, and what is left of each."""
    rests = [tokens(heading) for heading in headings]
    shared = []
    for end, others in ((0, slice(1, None)), (-1, slice(-1))):
        while all(rests) and len(found := {rest[end].casefold() for rest in rests}) == 1:
            shared.append(found.pop())
            rests = [rest[others] for rest in rests]
    return shared, rests


def number_items(headings: Sequence[str]) -> bool:
    """True of `Q1, Q2` and `item_1, item_2`; not of `obs1, obs2`, who may be observers."""
    shared, rests = differences(headings)
    return not ((ITEMS | OCCASIONS) - {"obs"}).isdisjoint(shared) and all(map(is_numbering, rests))


def longest_series(headings: Sequence[str]) -> list[str]:
    """The most headings that differ only in a number or letter, like `Judge 1` and `Judge 2`."""
    series = defaultdict(list)
    for heading in headings:
        parts = words(heading)
        for place, part in enumerate(parts):
            if is_numbering([part]):
                series[(*parts[:place], part.isdigit(), *parts[place + 1 :])].append(heading)
    longest = max(series.values(), key=len, default=[])
    return longest if len(longest) > 1 else []
