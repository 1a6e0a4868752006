"""Shuts a forked process in before it runs a notebook. Linux only. See docs/confinement.md."""

import ctypes
import os
import pwd
import resource
import signal
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import MAX_KNOWN_ABI, ABIVersion, get_supported_fs
from py_landlock.prctl import set_no_new_privs

from autograder.execution.notebook.readable_paths import readable_paths
from autograder.execution.protocol import MAX_SCRATCH_BYTES, MAX_TASKS

PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2
INSTRUCTION_BYTES = 8
MAX_OPEN_FILES = 256

READ = AccessFs.READ_FILE | AccessFs.READ_DIR
WRITE = AccessFs.WRITE_FILE | AccessFs.TRUNCATE
MAKE = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REFER
REMOVE = AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR

_prctl = ctypes.CDLL(None, use_errno=True).prctl


class FileRules:
    """Landlock rules. The paths are opened once, in the server, as each fork needs all of them."""

    def __init__(self, hidden: list[str], newest_abi: int) -> None:
        self.handled = get_supported_fs(ABIVersion(min(landlock.get_abi_version(), newest_abi)))
        listable, readable = readable_paths(hidden)
        self.rules = [
            *(self._rule(path, AccessFs.READ_DIR) for path in listable),
            *(self._rule(path, READ if path.is_dir() else AccessFs.READ_FILE) for path in readable),
            self._rule(Path(os.devnull), AccessFs.READ_FILE | WRITE),
        ]

    def _rule(self, path: Path, access: AccessFs) -> landlock.PathBeneathAttr:
        return landlock.PathBeneathAttr(access & self.handled, os.open(path, os.O_PATH))

    def enter(self, scratch: Path) -> None:
        ruleset = landlock.create_ruleset(landlock.RulesetAttr(self.handled))
        for rule in (*self.rules, self._rule(scratch, READ | WRITE | MAKE | REMOVE)):
            landlock.add_rule(ruleset, rule)
            os.close(rule.parent_fd)
        landlock.restrict_self(ruleset, None)
        os.close(ruleset)


class SyscallRules(ctypes.Structure):
    """A seccomp filter in the kernel's own form, so that no fork has to compile it again."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))

    def enter(self) -> None:
        if _prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.byref(self)):
            raise OSError(ctypes.get_errno(), "seccomp refused the filter")


class Confinement:
    """Applies every barrier that this system has. The canary decides whether that is enough."""

    def __init__(
        self,
        hidden: list[str],
        user: str | None,
        first_uid: int,
        landlock_abi: int = MAX_KNOWN_ABI,
        seccomp: bool = True,
    ) -> None:
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        self.user = pwd.getpwnam(user) if user else None
        self.first_uid = first_uid
        self.files = _file_rules(hidden, landlock_abi) if landlock_abi else None
        self.syscalls = _syscall_rules() if seccomp else None
        self.server = os.getpid()
        self.size = psutil.Process().memory_info().vms

    def enter(self, seat: int, scratch: Path, memory: int) -> None:
        limits = {
            resource.RLIMIT_AS: self.size + memory,
            # Just past the folder's limit, so that one endless file counts as overfilling it.
            resource.RLIMIT_FSIZE: MAX_SCRATCH_BYTES + 1,
            resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        # When the machine is short of memory, it should end a notebook and spare the server.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")
        set_no_new_privs()
        if self.files:
            self.files.enter(scratch)
        if self.user or self.first_uid:
            own = self.first_uid + seat
            _become(*((self.user.pw_uid, self.user.pw_gid) if self.user else (own, own)), scratch)
            if not self.syscalls:
                limits[resource.RLIMIT_NPROC] = 0
            elif self.first_uid:
                limits[resource.RLIMIT_NPROC] = MAX_TASKS
        for name, wanted in limits.items():
            _, most = resource.getrlimit(name)
            limit = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(name, (limit, limit))
        _prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # A change of user would have cleared this.
        if os.getppid() != self.server:
            raise ChildProcessError("the server has gone")
        if self.syscalls:
            self.syscalls.enter()


def _become(uid: int, gid: int, scratch: Path) -> None:
    os.chown(scratch, uid, gid)
    os.setgroups([])
    os.setgid(gid)
    os.setuid(uid)


def _file_rules(hidden: list[str], newest_abi: int) -> FileRules | None:
    try:
        return FileRules(hidden, newest_abi)
    except landlock.LandlockError:
        return None


def _syscall_rules() -> SyscallRules | None:
    """None where there is no libseccomp, or where a trial shows that the kernel takes no filter."""
    try:
        from autograder.execution.notebook.syscalls import build_filter

        with tempfile.TemporaryFile() as file:
            build_filter().export_bpf(file)
            file.seek(0)
            program = file.read()
    except (RuntimeError, OSError):
        return None
    rules = SyscallRules(len(program) // INSTRUCTION_BYTES, program)
    if not (trial := os.fork()):
        try:
            set_no_new_privs()
            rules.enter()
            os._exit(0)
        finally:
            os._exit(1)
    return rules if os.waitpid(trial, 0)[1] == 0 else None
