#include "analysis/influence/binomial.h"

#include <float.h>
#include <math.h>

/* Above this the sum would be long, and the normal curve is good to the digits that are shown. */
#define NORMAL_VARIANCE 1e7

static double log_factorial(double n)
{
    int sign;
    return lgamma_r(n + 1, &sign);
}

/* log(n! / (n - k)!). For a large n, subtracting the two logarithms would lose every digit, so
 * their difference is taken within Stirling's formula. */
static double log_falling_factorial(double n, double k)
{
    double rest = n - k;
    if (rest < 1e6)
        return log_factorial(n) - log_factorial(rest);
    return k * log(n) - (rest + 0.5) * log1p(-k / n) - k;
}

static double chance_of_exactly(double count, double rest, double rate)
{
    double fewer = fmin(count, rest);
    return exp(log_falling_factorial(count + rest, fewer) - log_factorial(fewer) +
               count * log(rate) + rest * log1p(-rate));
}

double bd_binomial_lower_tail(uint64_t count, uint64_t trials, double rate)
{
    double mean = (double)trials * rate, variance = mean * (1 - rate);
    if (variance > NORMAL_VARIANCE)
        return erfc((mean - (double)count - 0.5) / sqrt(2 * variance)) / 2;
    /* Below the mean the terms only shrink. */
    double term = chance_of_exactly((double)count, (double)(trials - count), rate), sum = term;
    for (uint64_t k = count; k && term > sum * DBL_EPSILON + DBL_MIN; k--) {
        term *= (double)k / (double)(trials - k + 1) * (1 - rate) / rate;
        sum += term;
    }
    return sum;
}

double bd_binomial_upper_limit(uint64_t count, uint64_t trials, double risk)
{
    double low = (double)count / (double)trials, high = 1;
    while (high - low > 1e-10) {
        double middle = (low + high) / 2;
        if (bd_binomial_lower_tail(count, trials, middle) > risk)
            low = middle;
        else
            high = middle;
    }
    return high;
}
