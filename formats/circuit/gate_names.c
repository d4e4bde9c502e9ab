#include "circuit/gate_names.h"

#include "base/nearest.h"
#include "circuit/words.h"

static const bd_named_gate common[] = {
    {"and", BD_FUNCTION_AND, false, BD_ONE_OR_MORE},
    {"nand", BD_FUNCTION_AND, true, BD_ONE_OR_MORE},
    {"or", BD_FUNCTION_OR, false, BD_ONE_OR_MORE},
    {"nor", BD_FUNCTION_OR, true, BD_ONE_OR_MORE},
    {"xor", BD_FUNCTION_XOR, false, BD_ONE_OR_MORE},
    {"xnor", BD_FUNCTION_XOR, true, BD_ONE_OR_MORE},
    {"buf", BD_FUNCTION_OR, false, 1},
    {"not", BD_FUNCTION_OR, true, 1},
    {"mux", BD_FUNCTION_MUX, false, 3},
    {0},
};

const bd_named_gate *bd_named_gate_find(const char *name, size_t length,
                                        const bd_named_gate *extras, bd_error *err)
{
    const bd_named_gate *const tables[] = {common, extras};
    for (size_t t = 0; t < BD_COUNT_OF(tables); t++)
        for (const bd_named_gate *gate = tables[t]; gate->name; gate++)
            if (bd_bytes_are_like(name, length, gate->name))
                return gate;
    bd_nearest nearest = bd_nearest_start(name, length);
    for (size_t t = 0; t < BD_COUNT_OF(tables); t++)
        for (const bd_named_gate *gate = tables[t]; gate->name; gate++)
            bd_nearest_offer(&nearest, gate->name, strlen(gate->name));
    bd_fail(err, "unknown gate %s", bd_show_bytes(name, length).text);
    if (nearest.best)
        bd_hint(err, "did you mean %s?", bd_show(nearest.best).text);
    return NULL;
}

bool bd_named_gate_drive(bd_builder *builder, const bd_named_gate *gate, bd_ref net,
                         bd_operands *operands)
{
    if (builder->failed)
        return false;
    bool open_ended = gate->operand_count == BD_ONE_OR_MORE;
    size_t wanted = open_ended ? 1 : (size_t)gate->operand_count;
    if (open_ended ? operands->count < wanted : operands->count != wanted)
        return bd_fail(builder->err, "the gate '%s' takes %s%zu operand%s, but %s gives it %zu",
                       gate->name, open_ended ? "at least " : "", wanted, wanted == 1 ? "" : "s",
                       bd_builder_show(builder, net).text, operands->count);
    bd_builder_drive(builder, net, bd_build(builder, gate->function, operands) ^ gate->negated);
    return bd_builder_check(builder);
}
