"""The benchmark's output: Markdown, printed row by row as it is measured."""

import os
import platform
import re
import textwrap
from pathlib import Path

from .tools import COMPILER, Timing, Tools, output_of


def paragraph(text: str) -> None:
    print(textwrap.fill(text, 100, break_on_hyphens=False), end="\n\n", flush=True)


def section(title: str, method: str) -> None:
    print(f"\n## {title}\n")
    paragraph(method)


def row(*cells: object) -> None:
    texts = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells)
    print("|", " | ".join(text.replace("|", r"\|") for text in texts), "|", flush=True)


def header(*titles: str) -> None:
    row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1), flush=True)


def figure(value: float) -> str:
    """To about three digits."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3}f}"


def seconds(timing: Timing) -> str:
    return f"over {timing.seconds:.0f} s" if timing.timed_out else f"{figure(timing.seconds)} s"


def memory(timing: Timing) -> str:
    return f"{timing.mebibytes:,.0f} MiB"


def times(ratio: float) -> str:
    return f"{figure(ratio)}x"


def speed_up(ours: Timing, theirs: Timing) -> str:
    return ("over " if theirs.timed_out else "") + times(theirs.seconds / ours.seconds)


def cpus_allowed() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return found[1] if found else platform.processor() or "unknown"


def describe_machine(tools: Tools) -> None:
    gibibytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    print("# booldiff benchmark\n")
    paragraph("Times are wall times of whole processes, reading included, and the best of up to "
              "five runs. They are on one thread unless a table says otherwise. Memory is the peak "
              "resident size. A ratio above 1 is in booldiff's favour.")
    if tools.quick:
        paragraph("This is a quick run: its sizes are too small for the figures to mean much.")
    print(f"- CPU: {cpu_name()}, {cpus_allowed()} usable; {gibibytes:.0f} GiB of memory")
    print(f"- System: {platform.system()} on {platform.machine()}")
    print(f"- Program: {'; '.join(output_of(tools.booldiff, '--version').splitlines())}")
    print(f"- ABC: {output_of(tools.abc, '-s', '-q', 'version').strip()}")
    print(f"- Baseline compiler: {output_of(COMPILER, '--version').splitlines()[0]}", flush=True)
