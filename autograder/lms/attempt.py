"""What one student handed in at one time, as a download shows it and as the record keeps it."""

from dataclasses import dataclass, field

from autograder.files import checksum
from autograder.flags import Flag, Flags


@dataclass(frozen=True)
class Attempt:
    """`source` says where it is in its download. Without a `student`, `doubt` says why not."""

    source: str
    student: str | None = None
    doubt: str = ""
    platform: str = "plain"
    platform_id: str = ""
    # The platform's number and time for the attempt, where it gives them.
    serial: int = 0
    time: str = ""
    # The name under which the platform takes feedback back.
    feedback_name: str = ""
    # The ids of the group that handed it in.
    members: tuple[str, ...] = ()
    flags: Flags = field(default_factory=dict)
    # The account or, without a platform, the name of the file.
    sender: str = ""
    # Counts the student's attempts from 1, in the order in which they were first seen.
    number: int = field(default=0, compare=False)
    # When we first saw it, and the newest date that its files had in that download.
    seen: str = ""
    dated: tuple[int, ...] = ()
    # Whether the student went back to these files after uploading others.
    is_repeat: bool = False
    # The digest is of the files' contents alone, and the checksum is of our copy at `path`.
    digest: str = ""
    path: str = ""
    checksum: str = ""
    # The name of a single file, which is kept as it is. Several files are zipped together.
    parts: tuple[str, ...] = ()
    # Why the files were not kept, as when they were past a limit.
    refusal: str = ""
    # An attempt that is known only from earlier results has no notebook. It has the share of each
    # question's points that it earned, and its file is its feedback page, showing `page_score`.
    is_carried_over: bool = False
    shares: dict[str, float] | None = None
    page_score: float | None = None

    def __str__(self) -> str:
        return f"attempt {self.number} ({self.source}{f', {self.time}' if self.time else ''})"

    @property
    def identity(self) -> tuple[object, ...]:
        """What stays the same when the attempt comes again in a later download."""
        return self.student, self.platform, self.moment, self.digest

    @property
    def id(self) -> str:
        """The same in every copy of the folder."""
        return checksum(ascii((self.identity, self.dated if self.is_repeat else ())).encode())

    @property
    def moment(self) -> tuple[int, str]:
        return self.serial, self.time

    def is_the_original_of(self, other: "Attempt") -> bool:
        """Whether `other` is what earlier results kept of this very attempt."""
        is_same_upload = self.identity[:3] == other.identity[:3] and any(self.moment)
        return is_same_upload and other.is_carried_over

    def is_known_to_precede(self, other: "Attempt") -> bool:
        return self.platform == other.platform and any(self.moment) and self.moment < other.moment

    @property
    def lacks_a_time(self) -> bool:
        """Canvas gives no time either, but it marks all work that was not on time."""
        return not self.time and (self.platform != "canvas" or Flag.LATE in self.flags)
