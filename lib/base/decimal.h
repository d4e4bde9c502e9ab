/* decimal.h: unsigned numbers to and from digits, whatever the locale. */
#ifndef BD_BASE_DECIMAL_H
#define BD_BASE_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BD_DECIMAL_MAX = 20 };

/* Writes at most BD_DECIMAL_MAX digits and no NUL, and returns how many. */
static inline size_t bd_decimal_write(char *digits, uint64_t number)
{
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    for (size_t i = length; i--; number /= 10)
        digits[i] = (char)('0' + number % 10);
    return length;
}

/* False unless the bytes are one or more digits whose value fits. */
static inline bool bd_decimal_read(const char *digits, size_t length, uint64_t *number)
{
    uint64_t value = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned digit = (unsigned)(digits[i] - '0');
        if (digit > 9 || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, digit, &value))
            return false;
    }
    *number = value;
    return length > 0;
}

#endif
