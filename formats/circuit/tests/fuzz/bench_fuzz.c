#include "circuit/tests/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return bd_test_fuzz_circuit(data, size, BD_CIRCUIT_BENCH);
}
