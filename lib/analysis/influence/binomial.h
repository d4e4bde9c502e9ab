/* binomial.h: tails and confidence limits of the number of successes in independent trials. */
#ifndef BD_ANALYSIS_INFLUENCE_BINOMIAL_H
#define BD_ANALYSIS_INFLUENCE_BINOMIAL_H

#include <stdint.h>

/* The chance of at most `count` successes, where 0 < rate < 1 and count <= rate * trials. */
double bd_binomial_lower_tail(uint64_t count, uint64_t trials, double rate);

/* Clopper and Pearson's limit: the rate at which that chance falls to `risk`, which is below 1/2.
 * The lower limit is 1 less the upper limit for the failures. */
double bd_binomial_upper_limit(uint64_t count, uint64_t trials, double risk);

#endif
