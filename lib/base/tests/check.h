/* check.h: assertions for the unit tests, which hold under NDEBUG too. */
#ifndef BD_BASE_TESTS_CHECK_H
#define BD_BASE_TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

enum { BD_TEST_SKIPPED = 77 };

#define BD_CHECK_THAT(condition, ...)                                                              \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s: ", __FILE__, __LINE__, #condition);                \
            fprintf(stderr, __VA_ARGS__);                                                          \
            fputc('\n', stderr);                                                                   \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define BD_CHECK(condition) BD_CHECK_THAT(condition, "in %s", __func__)
/* For a call that fills the bd_error `err` when it fails. */
#define BD_CHECK_OK(call, err) BD_CHECK_THAT(call, "%s", (err).message)

#endif
