"""The section on how time and memory grow with each size of the question."""

from . import generate
from .evaluation import count_by_lane
from .report import header, memory, row, seconds, section, times
from .suite import Suite, generated
from .tools import Tools


def growth(tools: Tools, _: Suite) -> None:
    section("Growth", "`influence --random N --by lane` on a generated datapath, with its first "
                      "inputs as lanes. Here a ratio is a cost, relative to the first row.")
    header("Ten times the", "ANDs", "Lanes", "Vectors", "Time", "Memory", "Time ratio",
           "Memory ratio")
    small = generated(tools, "small", generate.datapath(tools.scaled(100_000)))
    large = generated(tools, "large", generate.datapath(10 * small.ands))
    few, some = small.inputs // 10, tools.scaled(2**15)
    cases = (("-", small, few, some), ("gates", large, few, some), ("lanes", small, 10 * few, some),
             ("vectors", small, few, 10 * some), ("gates and lanes", large, 10 * few, some))
    base = None
    for name, circuit, lanes, vectors in cases:
        timing = tools.time_booldiff(*count_by_lane(circuit, vectors), "-s", f"%0-{lanes - 1}")
        base = base or timing
        row(name, circuit.ands, lanes, vectors, seconds(timing), memory(timing),
            times(timing.seconds / base.seconds), times(timing.mebibytes / base.mebibytes))
