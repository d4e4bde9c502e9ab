/* Our own JSON circuit, parsed one gate at a time. */
#include <inttypes.h>
#include <string.h>

#include "base/nearest.h"
#include "circuit/format_readers.h"
#include "circuit/gate_names.h"
#include "json/reader.h"

enum { VERSION = 1 };

static const bd_named_gate own_gates[] = {
    {"const0", BD_FUNCTION_OR, false, 0},
    {"const1", BD_FUNCTION_OR, true, 0},
    {"maj", BD_FUNCTION_MAJORITY, false, 3},
    {0},
};

typedef enum top_key { INPUTS, GATES, OUTPUTS, STATE, FORMAT, VERSION_KEY, TOP_COMMENT } top_key;
static const char *const top_keys[] = {"inputs", "gates",   "outputs", "state",
                                       "format", "version", "comment", NULL};

typedef struct circuit_reader {
    bd_json_reader *json;
    bd_builder builder;
    bd_operands operands;
    bool seen[BD_COUNT_OF(top_keys)];
} circuit_reader;

static bool find_key(const char *key, const char *const *keys, const char *where, size_t *index,
                     bd_error *err)
{
    for (*index = 0; keys[*index]; ++*index)
        if (strcmp(key, keys[*index]) == 0)
            return true;
    bd_nearest nearest = bd_nearest_start(key, strlen(key));
    for (; *keys; keys++)
        bd_nearest_offer(&nearest, *keys, strlen(*keys));
    bd_fail(err, "unknown key %s in %s", bd_show(key).text, where);
    return nearest.best && bd_hint(err, "did you mean %s?", bd_show(nearest.best).text);
}

static bool read_item(circuit_reader *reader, const bd_json **item, bd_error *err)
{
    bool ok = !reader->builder.failed && bd_json_read(reader->json, item, err);
    reader->builder.line = bd_json_line(reader->json);
    return ok;
}

/* Sorts an object's members into `values`, by `keys`, of which the first two are required strings.
 */
static bool take_members(const bd_json *object, const char *const *keys, const char *what,
                         const bd_json **values, bd_error *err)
{
    if (!bd_json_is(object, BD_JSON_OBJECT))
        return bd_fail(err, "%s must be an object, not %s", what,
                       bd_json_type_name(bd_json_type_of(object)));
    BD_JSON_FOR_EACH (member, object) {
        size_t index;
        if (!find_key(bd_json_key(member), keys, what, &index, err))
            return false;
        values[index] = member;
    }
    for (size_t i = 0; i < 2; i++) {
        if (!values[i])
            return bd_fail(err, "the key \"%s\" is missing from %s", keys[i], what);
        if (!bd_json_string(values[i]))
            return bd_fail(err, "\"%s\" in %s must be a string, not %s", keys[i], what,
                           bd_json_type_name(bd_json_type_of(values[i])));
    }
    return true;
}

static bd_ref net_named(circuit_reader *reader, const bd_json *string)
{
    const char *name = bd_json_string(string);
    return bd_builder_find(&reader->builder, name, strlen(name));
}

static bool read_input(void *context, bd_error *err)
{
    circuit_reader *reader = context;
    const char *name;
    if (!bd_json_read_string(reader->json, "an input", &name, err))
        return false;
    bd_builder *builder = &reader->builder;
    builder->line = bd_json_line(reader->json);
    bd_ref net = bd_builder_find(builder, name, strlen(name));
    bd_builder_input(builder, net, bd_builder_name_of(builder, net));
    return bd_builder_check(builder);
}

static bool read_state(void *context, bd_error *err)
{
    enum { NAME, NEXT, INIT };
    static const char *const keys[] = {"name", "next", "init", "comment", NULL};
    circuit_reader *reader = context;
    const bd_json *item, *values[BD_COUNT_OF(keys)] = {0};
    if (!read_item(reader, &item, err) || !take_members(item, keys, "a state bit", values, err))
        return false;
    bd_register entry = {.stored = net_named(reader, values[NAME]), .state.init = BD_INIT_UNKNOWN};
    entry.visible = entry.stored;
    entry.next = net_named(reader, values[NEXT]);
    if (values[INIT]) {
        uint64_t init;
        if (!bd_json_count(values[INIT], &init) || init > 1)
            return bd_fail(err, "\"init\" of %s must be 0 or 1, or left out if it is unknown",
                           bd_show(bd_json_string(values[NAME])).text);
        entry.state.init = init ? BD_INIT_ONE : BD_INIT_ZERO;
    }
    bd_builder_store(&reader->builder, entry.stored);
    bd_builder_register(&reader->builder, entry);
    return bd_builder_check(&reader->builder);
}

static bool take_arguments(circuit_reader *reader, const bd_json *args, const bd_json *name,
                           bd_error *err)
{
    const bd_json *arg = bd_json_first(args);
    for (; bd_json_string(arg); arg = bd_json_next(arg))
        bd_operands_add(&reader->builder, &reader->operands, net_named(reader, arg));
    return (!arg && (!args || bd_json_is(args, BD_JSON_ARRAY))) ||
           bd_fail(err, "\"args\" of %s must be an array of strings",
                   bd_show(bd_json_string(name)).text);
}

static bool read_gate(void *context, bd_error *err)
{
    enum { NAME, OP, ARGS };
    static const char *const keys[] = {"name", "op", "args", "comment", NULL};
    circuit_reader *reader = context;
    const bd_json *item, *values[BD_COUNT_OF(keys)] = {0};
    if (!read_item(reader, &item, err) || !take_members(item, keys, "a gate", values, err))
        return false;
    const char *op = bd_json_string(values[OP]);
    const bd_named_gate *gate = bd_named_gate_find(op, strlen(op), own_gates, err);
    return gate && take_arguments(reader, values[ARGS], values[NAME], err) &&
           bd_named_gate_drive(&reader->builder, gate, net_named(reader, values[NAME]),
                               &reader->operands);
}

static bool read_output(void *context, bd_error *err)
{
    enum { NAME, FROM };
    static const char *const keys[] = {"name", "from", "comment", NULL};
    circuit_reader *reader = context;
    const bd_json *item, *values[BD_COUNT_OF(keys)] = {0};
    if (!read_item(reader, &item, err))
        return false;
    if (bd_json_string(item))
        values[NAME] = values[FROM] = item;
    else if (!bd_json_is(item, BD_JSON_OBJECT))
        return bd_fail(err, "an output must be a string or an object, not %s",
                       bd_json_type_name(bd_json_type_of(item)));
    else if (!take_members(item, keys, "an output", values, err))
        return false;
    const char *name = bd_json_string(values[NAME]);
    bd_ref net = net_named(reader, values[FROM]);
    bd_builder_output(&reader->builder, net,
                      bd_builder_intern(&reader->builder, name, strlen(name)));
    return !reader->builder.failed;
}

static bool read_format(bd_json_reader *json, bd_error *err)
{
    const char *format;
    return bd_json_read_string(json, "\"format\"", &format, err) &&
           (strcmp(format, "booldiff-circuit") == 0 ||
            bd_fail(err, "not a circuit: the \"format\" is %s, not 'booldiff-circuit'",
                    bd_show(format).text));
}

static bool read_version(bd_json_reader *json, bd_error *err)
{
    const bd_json *value;
    uint64_t version;
    if (!bd_json_read(json, &value, err))
        return false;
    if (!bd_json_count(value, &version))
        return bd_fail(err, "\"version\" must be a whole number");
    return version == VERSION ||
           bd_fail(err, "the circuit is of version %" PRIu64 ", and this booldiff reads version %d",
                   version, VERSION);
}

static bool read_member(void *context, const char *key, bd_error *err)
{
    static bd_json_element_visitor *const lists[] = {
        [INPUTS] = read_input, [GATES] = read_gate, [OUTPUTS] = read_output, [STATE] = read_state};
    circuit_reader *reader = context;
    size_t index;
    if (!find_key(key, top_keys, "a circuit", &index, err))
        return false;
    reader->seen[index] = true;
    if (index < BD_COUNT_OF(lists))
        return bd_json_each_element(reader->json, bd_show(key).text, lists[index], reader, err);
    if (index == TOP_COMMENT)
        return bd_json_skip(reader->json, err);
    return index == FORMAT ? read_format(reader->json, err) : read_version(reader->json, err);
}

static bool read_document(circuit_reader *reader, bd_error *err)
{
    if (!bd_json_each_member(reader->json, "a circuit", read_member, reader, err))
        return false;
    for (top_key key = INPUTS; key <= OUTPUTS; key++)
        if (!reader->seen[key])
            return bd_fail(err, "the key \"%s\" is missing from the circuit", top_keys[key]);
    return bd_json_finish(reader->json, err);
}

bd_netlist *bd_json_circuit_read(bd_input *input, const bd_read_options *options, bd_error *err)
{
    circuit_reader reader = {.builder = bd_builder_start(err)};
    if (!reader.builder.failed)
        reader.json = bd_json_reader_new(input, BD_JSON_COMMENT_KEYS, err);
    bool ok = reader.json &&
              (read_document(&reader, err) || bd_locate(err, NULL, bd_json_line(reader.json)));
    bd_json_reader_free(reader.json);
    free(reader.operands.items);
    bd_netlist *netlist = ok ? bd_builder_finish(&reader.builder, options->undriven) : NULL;
    bd_builder_free(&reader.builder);
    return netlist;
}
