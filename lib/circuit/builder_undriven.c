#include "circuit/builder_passes.h"

static bool has_no_value(const bd_signal *signal)
{
    return signal->driver == BD_DRIVER_NONE || signal->driver == BD_DRIVER_UNKNOWN;
}

static void mark_needed(bd_builder *builder, const uint32_t *order)
{
    for (size_t s = 0; s < builder->signal_count; s++)
        builder->signals[s].mark = false;
    for (size_t o = 0; o < builder->outputs.count; o++)
        bd_builder_signal(builder, builder->outputs.items[o].ref)->mark = true;
    for (size_t r = 0; r < builder->register_count; r++)
        bd_builder_signal(builder, builder->registers[r].next)->mark = true;
    for (size_t i = builder->signal_count; i--;) {
        const bd_signal *signal = &builder->signals[order[i]];
        bd_builder_signal(builder, signal->a)->mark |= signal->mark;
        bd_builder_signal(builder, signal->b)->mark |= signal->mark;
    }
}

static bool settle(bd_builder *builder, uint32_t index, bd_undriven undriven)
{
    const bd_signal *signal = &builder->signals[index];
    if (signal->driver == BD_DRIVER_UNKNOWN) {
        bd_fail_at(builder->err, NULL, signal->line,
                   "an undefined value, \"x\" or \"z\", reaches an output or a next state");
        return bd_hint(builder->err, "run 'setundef -zero' in Yosys before writing the file");
    }
    if (undriven == BD_UNDRIVEN_REFUSE) {
        bd_fail_at(builder->err, NULL, signal->line,
                   "%s is undriven, and an output or a next state depends on it",
                   bd_builder_show(builder, bd_ref_to(index)).text);
        return bd_hint(builder->err,
                       "--undriven 0 ties such nets to 0, and --undriven input makes them inputs");
    }
    if (undriven == BD_UNDRIVEN_INPUT)
        bd_builder_input(builder, bd_ref_to(index), signal->name);
    return !builder->failed;
}

bool bd_builder_settle_undriven(bd_builder *builder, const uint32_t *order, bd_undriven undriven)
{
    bool marked = false;
    for (uint32_t s = 0; s < builder->signal_count; s++) {
        if (!has_no_value(&builder->signals[s]))
            continue;
        if (!marked)
            mark_needed(builder, order);
        marked = true;
        if (builder->signals[s].mark && !settle(builder, s, undriven))
            return false;
    }
    return true;
}
