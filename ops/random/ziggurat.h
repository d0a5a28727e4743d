/* Normal and exponential variates by Marsaglia and Tsang's ziggurat. The density is covered by 256
 * layers of equal area. One word picks a layer and a point across it, and nearly always that point
 * lies under the next layer up, and so under the density, with no function to evaluate. */
#ifndef TSR_OPS_RANDOM_ZIGGURAT_H
#define TSR_OPS_RANDOM_ZIGGURAT_H

#include "ops/random/source.h"

enum { ZIGGURAT_LAYERS = 256 };

/* Layer i has width[i], and reaches from height[i] up to height[i + 1]. Layer 0 holds the tail. */
typedef struct {
    double width[ZIGGURAT_LAYERS + 1], height[ZIGGURAT_LAYERS + 1];
} Ziggurat;

extern Ziggurat normal_ziggurat, exponential_ziggurat;

/* Call before any of the below, outside parallel regions. */
void ziggurats_prepare(void);

double normal_at_edge(BitSource *source, int layer, double x);
double exponential_at_edge(BitSource *source, int layer, double x);

static inline double standard_normal(BitSource *source) {
    uint64_t word = source_word(source);
    int layer = (int)(word % ZIGGURAT_LAYERS);
    double x = (double)((int64_t)word >> 10) * 0x1p-53 * normal_ziggurat.width[layer];
    bool inside = __builtin_fabs(x) < normal_ziggurat.width[layer + 1];
    return LIKELY(inside) ? x : normal_at_edge(source, layer, x);
}

/* Never zero. */
static inline double standard_exponential(BitSource *source) {
    uint64_t word = source_word(source);
    int layer = (int)(word % ZIGGURAT_LAYERS);
    double x = (unit_of(word) + 0x1p-53) * exponential_ziggurat.width[layer];
    return LIKELY(x < exponential_ziggurat.width[layer + 1])
               ? x
               : exponential_at_edge(source, layer, x);
}

#endif
