/* change_log.h: what threads have found so far while comparing bit for bit.
 * Whether a pair was gained, lost or moved is known only at the end, so the log keeps a bit for
 * each pair that both sides showed at once, and the first vector of each pair that differed. Its
 * size follows the pairs seen, never the vectors, and the order of the calls does not matter.
 * Pairs are kept in lines, one for each lane or one for each output, whichever the caller walks. */
#ifndef BD_ANALYSIS_COMPARISON_CHANGE_LOG_H
#define BD_ANALYSIS_COMPARISON_CHANGE_LOG_H

#include "analysis/comparison/change_report.h"
#include "eval/engine.h"

typedef struct bd_change_log bd_change_log;

/* A line is a lane for BD_VIEW_COLUMNS, and an output for BD_VIEW_ROWS. */
bd_change_log *bd_change_log_new(bd_view view, uint32_t output_count, uint32_t lane_count,
                                 bd_error *err);
void bd_change_log_free(bd_change_log *log); /* accepts NULL */

/* These take some of the pairs 64 * word to 64 * word + 63 of a line, as bits. Both sides show
 * them on one vector: */
bool bd_change_log_agree(bd_change_log *log, uint32_t line, uint32_t word, uint64_t pairs,
                         bd_error *err) BD_MUST_USE;
/* They differ on `vector`. seen[side] holds those that the side shows, there or anywhere else. */
bool bd_change_log_differ(bd_change_log *log, uint32_t line, uint32_t word,
                          const uint64_t seen[BD_SIDES], uint64_t vector,
                          bd_error *err) BD_MUST_USE;
void bd_change_log_value(bd_change_log *log, uint32_t output, uint64_t vector);

/* After the threads have ended. */
bool bd_change_log_report(const bd_change_log *log, bd_change_report *report,
                          bd_error *err) BD_MUST_USE;

#endif
