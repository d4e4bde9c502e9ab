/* library_client.c: a user of libbooldiff that repeats any call which runs out of memory.
 * Linked with fault_injection.c, it must print the same whichever allocation fails. */
#include <inttypes.h>
#include <stdio.h>

#include "base/tests/check.h"
#include "booldiff.h"

enum { INPUTS = 40, VECTORS = 20 };

static unsigned retries;

static bool must_repeat(booldiff_status status)
{
    BD_CHECK(status == BOOLDIFF_OK || status == BOOLDIFF_NO_MEMORY);
    retries += status != BOOLDIFF_OK;
    return status != BOOLDIFF_OK;
}

/* Output i is the parity of inputs 0 to i. */
static booldiff_status build(booldiff_signal *inputs, booldiff_evaluator **evaluator)
{
    booldiff_circuit *circuit = booldiff_circuit_new(INPUTS);
    booldiff_signal parity = BOOLDIFF_FALSE;
    for (size_t i = 0; i < INPUTS; i++) {
        inputs[i] = booldiff_circuit_input(circuit, i);
        parity = booldiff_circuit_xor(circuit, parity, inputs[i]);
        booldiff_circuit_add_output(circuit, parity);
    }
    booldiff_status status = booldiff_evaluator_new(circuit, evaluator);
    booldiff_circuit_free(circuit);
    return status;
}

/* Prints f and the last row of Df for the last of the vectors 0, 1, 2... */
static void run(booldiff_evaluator *evaluator, size_t count)
{
    uint64_t x[VECTORS], f[VECTORS], df[VECTORS * INPUTS];
    for (size_t v = 0; v < count; v++)
        x[v] = v;
    while (must_repeat(booldiff_evaluator_run(evaluator, x, count, f, df)))
        continue;
    printf("%" PRIx64 " %" PRIx64 "\n", f[count - 1], df[count * INPUTS - 1]);
}

int main(void)
{
    booldiff_signal inputs[INPUTS];
    booldiff_evaluator *evaluator;
    while (must_repeat(build(inputs, &evaluator)))
        continue;
    /* Lane k flips inputs 0 to k. */
    for (size_t k = 0; k < INPUTS; k++)
        while (must_repeat(booldiff_evaluator_add_lane(evaluator, inputs, k + 1)))
            continue;
    run(evaluator, 2);
    run(evaluator, VECTORS);
    booldiff_evaluator_free(evaluator);
    return fprintf(stderr, "retries %u\n", retries) < 0;
}
