/* Skipping a document, which cJSON has no part in, must accept whatever parsing it does. */
#include "base/tests/check.h"
#include "json/reader.h"

static bool is_accepted(const uint8_t *data, size_t size, bool skips)
{
    bd_error err;
    const bd_json *value;
    bd_input *input = bd_input_from_memory(data, size, "text", &err);
    bd_json_reader *json = bd_json_reader_new(input, (bd_json_dialect)(size % 3), &err);
    BD_CHECK(input && json);
    bool ok = (skips ? bd_json_skip(json, &err) : bd_json_read(json, &value, &err)) &&
              bd_json_finish(json, &err);
    BD_CHECK(ok || (err.fault == BD_FAULT_INPUT && err.path));
    bd_json_reader_free(json);
    bd_input_close(input);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool skipped = is_accepted(data, size, true);
    BD_CHECK(!is_accepted(data, size, false) || skipped);
    return 0;
}
