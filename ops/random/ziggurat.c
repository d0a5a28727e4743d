#include "ops/random/ziggurat.h"

#include "ops/random/portable.h"

#include <pthread.h>

Ziggurat normal_ziggurat, exponential_ziggurat;

/* Where the tails start, and the area of a layer, such that 256 layers end at the peak. */
#define NORMAL_TAIL 3.6541528853610088
#define NORMAL_AREA 4.928673233974655e-3
#define EXPONENTIAL_TAIL 7.69711747013104972
#define EXPONENTIAL_AREA 3.949659822581557e-3

static double normal_density(double x) {
    return portable_exp(-0.5 * x * x);
}

static double normal_width(double height) {
    return sqrt(-2 * portable_log(height));
}

static double exponential_density(double x) {
    return portable_exp(-x);
}

static double exponential_width(double height) {
    return -portable_log(height);
}

static void stack_layers(Ziggurat *layers, double tail, double area, double (*density)(double),
                         double (*width_at)(double)) {
    layers->width[0] = area / density(tail);
    layers->width[1] = tail;
    layers->height[1] = density(tail);
    for (int i = 2; i < ZIGGURAT_LAYERS; i++) {
        layers->height[i] = layers->height[i - 1] + area / layers->width[i - 1];
        layers->width[i] = width_at(layers->height[i]);
    }
    layers->height[ZIGGURAT_LAYERS] = 1;
}

static void stack_both(void) {
    stack_layers(&normal_ziggurat, NORMAL_TAIL, NORMAL_AREA, normal_density, normal_width);
    stack_layers(&exponential_ziggurat, EXPONENTIAL_TAIL, EXPONENTIAL_AREA, exponential_density,
                 exponential_width);
}

void ziggurats_prepare(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, stack_both);
}

static double height_within(BitSource *source, const Ziggurat *layers, int layer) {
    double bottom = layers->height[layer];
    return bottom + source_unit(source) * (layers->height[layer + 1] - bottom);
}

static double normal_tail(BitSource *source) {
    for (;;) {
        double beyond = standard_exponential(source) / NORMAL_TAIL;
        if (2 * standard_exponential(source) > beyond * beyond) return NORMAL_TAIL + beyond;
    }
}

double normal_at_edge(BitSource *source, int layer, double x) {
    if (layer == 0) return copysign(normal_tail(source), x);
    bool under = height_within(source, &normal_ziggurat, layer) < normal_density(x);
    return under ? x : standard_normal(source);
}

double exponential_at_edge(BitSource *source, int layer, double x) {
    if (layer == 0) return EXPONENTIAL_TAIL + standard_exponential(source);
    bool under = height_within(source, &exponential_ziggurat, layer) < exponential_density(x);
    return under ? x : standard_exponential(source);
}
