#include "base/tests/check.h"
#include "vectors/seed_reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bd_error err = {0};
    bd_seed_list seeds = {0};
    bd_input *input = bd_input_from_memory(data, size, "seeds", &err);
    BD_CHECK_OK(input, err);
    if (bd_seed_list_read_input(&seeds, input, &err)) {
        BD_CHECK(seeds.items.count);
        for (uint32_t i = 0; i < seeds.items.count; i++)
            BD_CHECK(bd_names_length(&seeds.items, i) && seeds.origins[i].line);
    } else {
        BD_CHECK(err.fault == BD_FAULT_INPUT && err.path && err.message[0]);
    }
    bd_seed_list_free(&seeds);
    bd_input_close(input);
    return 0;
}
