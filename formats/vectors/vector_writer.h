/* vector_writer.h: vector files that read back as the same vectors, with or without the pins.
 * Inputs are assigned by name and bus, so a file also suits a circuit whose ports are reordered. */
#ifndef BD_VECTORS_VECTOR_WRITER_H
#define BD_VECTORS_VECTOR_WRITER_H

#include "io/writer.h"
#include "question/question.h"

typedef struct bd_vector_writer bd_vector_writer;

/* Borrows the question. */
bd_vector_writer *bd_vector_writer_new(const bd_question *question, bd_error *err);
void bd_vector_writer_free(bd_vector_writer *vectors); /* accepts NULL */

/* Bit i of `bits` is the question's input i. An unrolled vector takes a line for each cycle.
 * The caller may write blank lines and lines that start with '#' between vectors. */
void bd_write_vector(bd_writer *writer, const bd_vector_writer *vectors, const uint64_t *bits);
/* One of those lines, without its newline: "rst=0 key=0x5aa5". */
void bd_write_vector_line(bd_writer *writer, const bd_vector_writer *vectors, const uint64_t *bits,
                          uint32_t cycle);

#endif
