"""Caps the memory of the process that runs a template.

Linux and Windows refuse a process more than its cap, and Python then raises MemoryError. macOS
cannot be relied on to, so there the process is watched from outside.
"""

import contextlib
import ctypes
import subprocess
import sys
from pathlib import Path

NEEDS_WATCHING = sys.platform not in ("linux", "win32")


def held_by(process_id: int) -> int:
    """The bytes of memory that a process holds, or 0 if the system does not say."""
    command = ["/bin/ps", "-o", "rss=", "-p", str(process_id)]
    try:
        return int(subprocess.run(command, capture_output=True, timeout=2).stdout) * 1024
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return 0


def cap_this_process(most_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        # This fails where a lower cap is already in force.
        with contextlib.suppress(OSError, ValueError):
            # The cap is on addresses, of which libraries reserve many that they never use.
            pages = int(Path("/proc/self/statm").read_bytes().split()[0])
            cap = pages * resource.getpagesize() + most_bytes
            resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    elif sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = _WindowsJobLimits(flags=_LIMIT_PROCESS_MEMORY, process_memory=most_bytes)
        size = ctypes.sizeof(limits)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))


_EXTENDED_LIMITS = 9
_LIMIT_PROCESS_MEMORY = 0x100


class _WindowsJobLimits(ctypes.Structure):
    """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priority_and_scheduling", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory", ctypes.c_size_t),
        ("peaks", ctypes.c_size_t * 2),
    )
