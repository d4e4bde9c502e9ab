/* Whether two saved results answer one question. Ports may have come or gone between them: that is
 * a difference to report, where another question is an error. */
#include <inttypes.h>

#include "analysis/comparison/comparison_parts.h"
#include "base/quote.h"

bool bd_fail_different_questions(const bd_comparison *comparison, bd_error *err, const char *format,
                                 ...)
{
    va_list args;
    va_start(args, format);
    bd_vfail_at(err, NULL, 0, format, args);
    va_end(args);
    bd_fail(err, "%s and %s answer different questions: %s", comparison->sides[BD_OLD].name,
            comparison->sides[BD_NEW].name, err->message);
    return bd_hint(err, "record both with the same options, or compare one with the circuit");
}

static bool check_selection(const bd_comparison *c, const char *things, const bd_names *old_items,
                            const bd_names *new_items, const bd_name_match *match, bd_error *err)
{
    return bd_names_equal(old_items, new_items) ||
           bd_name_match_shared(match) == match->names.count ||
           bd_fail_different_questions(c, err, "they select other %s", things);
}

static bool check_pins(const bd_comparison *c, bd_error *err)
{
    const uint8_t *old_pins = c->sides[BD_OLD].inputs.pins;
    const uint8_t *new_pins = c->sides[BD_NEW].inputs.pins;
    for (uint32_t input = 0; input < c->inputs.counts[BD_OLD]; input++) {
        uint32_t twin = c->inputs.members[BD_NEW][input];
        if (twin != BD_NOT_FOUND && old_pins[input] != new_pins[twin])
            return bd_fail_different_questions(c, err, "they differ in the pin of %s",
                                               bd_show(bd_names_get(&c->inputs.names, input)).text);
    }
    return true;
}

static bool check_stimuli(const bd_comparison *c, bd_error *err)
{
    const bd_side *a = &c->sides[BD_OLD], *b = &c->sides[BD_NEW];
    bd_stimulus stimulus = a->request->stimulus;
    if (stimulus != b->request->stimulus)
        return bd_fail_different_questions(c, err, "their vectors were made in different ways");
    if (stimulus == BD_STIMULUS_EXHAUSTIVE)
        return true;
    if (a->tally.count != b->tally.count)
        return bd_fail_different_questions(c, err, "they have %" PRIu64 " and %" PRIu64 " vectors",
                                           a->tally.count, b->tally.count);
    if (stimulus == BD_STIMULUS_RANDOM)
        return a->request->rng_seed == b->request->rng_seed ||
               bd_fail_different_questions(c, err, "their random vectors have different seeds");
    return a->tally.checksum == b->tally.checksum ||
           bd_fail_different_questions(c, err, "their listed vectors differ");
}

bool bd_check_same_question(const bd_comparison *comparison, bd_error *err)
{
    const bd_comparison *c = comparison;
    const bd_request *a = c->sides[BD_OLD].request, *b = c->sides[BD_NEW].request;
    if (a->cycles != b->cycles)
        return bd_fail_different_questions(c, err, "they unroll %" PRIu32 " and %" PRIu32 " cycles",
                                           a->cycles, b->cycles);
    return check_selection(c, "seeds", &a->seeds, &b->seeds, &c->lanes, err) &&
           check_selection(c, "outputs", &a->outputs, &b->outputs, &c->outputs, err) &&
           check_pins(c, err) && (bd_comparison_has(c, BD_SIDE_ROWS) || check_stimuli(c, err));
}
