#include "ops/random/numpy/normal.h"

#include <math.h>
#include <pthread.h>

enum { LAYERS = 256, LOWEST = LAYERS - 1 };

/* Layer 1 is at the peak, and reaches from height[1] up to height[0]. Layer 0 is the base, with the
 * tail. The share `inside` of a layer's width lies under the layer above. */
typedef struct {
    double width[LAYERS], inside[LAYERS], height[LAYERS];
} Layers;

static Layers normal_layers, exponential_layers;

#define NORMAL_TAIL 3.6541528853610088
#define NORMAL_AREA 0.0049286732339746519
#define EXPONENTIAL_TAIL 7.6971174701310497140446280481L
#define EXPONENTIAL_AREA 0.003949659822581557219977571956518L

/* NumPy's widths were worked out in doubles, and one of them came out two roundings lower. */
static void stack_normal(Layers *layers) {
    enum { ROUNDED_LOWER = 37 };
    double width = NORMAL_TAIL;
    for (int i = LOWEST; i > 0; i--) {
        if (i == ROUNDED_LOWER) width = nextafter(nextafter(width, 0), 0);
        layers->width[i] = width;
        layers->height[i] = exp(-0.5 * width * width);
        if (i > 1) width = sqrt(-2 * log(NORMAL_AREA / width + layers->height[i]));
    }
    layers->width[0] = NORMAL_AREA / layers->height[LOWEST];
}

/* NumPy's widths are the true ones, rounded. So the heights are a compensated sum. */
static void stack_exponential(Layers *layers) {
    long double width = EXPONENTIAL_TAIL, height = expl(-width), lost = 0;
    layers->width[0] = (double)(EXPONENTIAL_AREA / height);
    for (int i = LOWEST; i > 0; i--) {
        layers->width[i] = (double)width;
        layers->height[i] = (double)height;
        long double step = EXPONENTIAL_AREA / width + lost, next = height + step;
        lost = step - (next - height);
        height = next;
        width = -logl(height) - lost / height;
    }
}

static void finish(Layers *layers) {
    layers->height[0] = 1;
    layers->inside[0] = layers->width[LOWEST] / layers->width[0];
    for (int i = 2; i < LAYERS; i++) layers->inside[i] = layers->width[i - 1] / layers->width[i];
}

static void stack_both(void) {
    stack_normal(&normal_layers);
    finish(&normal_layers);
    stack_exponential(&exponential_layers);
    finish(&exponential_layers);
}

void numpy_layers_prepare(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, stack_both);
}

static bool is_under(const Layers *layers, int layer, double unit, double density) {
    const double *height = layers->height + layer;
    return (height[-1] - height[0]) * unit + height[0] < density;
}

static double normal_tail(NumpyStream *stream) {
    for (;;) {
        double beyond = -(1 / NORMAL_TAIL) * log1p(-stream_unit(stream));
        if (-2 * log1p(-stream_unit(stream)) > beyond * beyond) return NORMAL_TAIL + beyond;
    }
}

static const float signs[] = {1, -1};

/* Whether the word's point lies under the layer above. */
static inline bool find_point(uint64_t word, double *x) {
    double across = (double)(int64_t)(word << 3 >> 12) * 0x1p-52;
    *x = across * normal_layers.width[word % LAYERS] * signs[word >> 8 & 1];
    return across < normal_layers.inside[word % LAYERS];
}

static double ziggurat_normal(NumpyStream *stream) {
    for (double x;;) {
        uint64_t word = pcg_word(stream);
        int layer = (int)(word % LAYERS);
        if (LIKELY(find_point(word, &x))) return x;
        if (layer == 0) return normal_tail(stream) * signs[word >> 17 & 1];
        if (is_under(&normal_layers, layer, stream_unit(stream), exp(-0.5 * x * x))) return x;
    }
}

static double polar_normal(NumpyStream *stream) {
    stream->has_normal = !stream->has_normal;
    if (!stream->has_normal) return stream->normal;
    for (;;) {
        double x = 2 * stream_unit(stream) - 1, y = 2 * stream_unit(stream) - 1;
        double square = x * x + y * y;
        if (square >= 1 || square == 0) continue;
        double stretch = sqrt(-2 * log(square) / square);
        stream->normal = stretch * x;
        return stretch * y;
    }
}

double numpy_normal(NumpyStream *stream) {
    return stream->kind == STREAM_PCG64 ? ziggurat_normal(stream) : polar_normal(stream);
}

/* Keeps the state in registers for as long as the points are the usual kind. */
static void fill_by_ziggurat(NumpyStream *stream, int64_t count, double *out) {
    const PcgWord increment = stream->increment;
    for (double *end = out + count; out < end;) {
        PcgWord state = stream->state;
        for (; out < end; out++) {
            PcgWord next = state * PCG_FACTOR + increment;
            if (UNLIKELY(!find_point(pcg_output(next), out))) break;
            state = next;
        }
        stream->state = state;
        if (out < end) *out++ = ziggurat_normal(stream);
    }
}

/* Finds all the points first, with no branch on each, so that their logarithms overlap in time. */
static void fill_by_polar_method(NumpyStream *stream, int64_t pairs, double *out) {
    for (double *at = out; at < out + 2 * pairs;) {
        double x = at[1] = 2 * stream_unit(stream) - 1, y = at[0] = 2 * stream_unit(stream) - 1;
        double square = x * x + y * y;
        at += (ptrdiff_t)2 * ((square < 1) & (square != 0));
    }
    for (double *at = out; at < out + 2 * pairs; at += 2) {
        double square = at[1] * at[1] + at[0] * at[0], stretch = sqrt(-2 * log(square) / square);
        at[0] *= stretch;
        at[1] *= stretch;
    }
}

void numpy_fill_normals(NumpyStream *stream, int64_t count, double *out) {
    if (stream->kind == STREAM_PCG64) {
        fill_by_ziggurat(stream, count, out);
        return;
    }
    int64_t done = count > 0 && stream->has_normal;
    if (done) out[0] = polar_normal(stream);
    fill_by_polar_method(stream, (count - done) / 2, out + done);
    if ((count - done) % 2) out[count - 1] = polar_normal(stream);
}

double numpy_exponential(NumpyStream *stream) {
    if (stream->kind != STREAM_PCG64) return -log(1 - stream_unit(stream));
    for (;;) {
        uint64_t word = pcg_word(stream);
        int layer = (int)((word >> 3) % LAYERS);
        double across = (double)(int64_t)(word >> 11) * 0x1p-53;
        double x = across * exponential_layers.width[layer];
        if (LIKELY(across < exponential_layers.inside[layer])) return x;
        if (layer == 0) return (double)EXPONENTIAL_TAIL - log1p(-stream_unit(stream));
        if (is_under(&exponential_layers, layer, stream_unit(stream), exp(-x))) return x;
    }
}

static float normal_tail_float32(NumpyStream *stream) {
    for (;;) {
        float beyond = -(float)(1 / NORMAL_TAIL) * log1pf(-stream_unit_float32(stream));
        if (-2 * log1pf(-stream_unit_float32(stream)) > beyond * beyond)
            return (float)NORMAL_TAIL + beyond;
    }
}

/* NumPy holds `inside` as a whole number of the steps that a float32 point moves in. */
static bool is_inside_float32(const Layers *layers, int layer, float across) {
    return across + 0x1p-24 <= layers->inside[layer];
}

float numpy_normal_float32(NumpyStream *stream) {
    for (;;) {
        uint32_t word = stream_32_bits(stream);
        int layer = (int)(word % LAYERS);
        float across = (float)(int32_t)(word >> 9) * 0x1p-23F;
        float x = across * (float)normal_layers.width[layer] * signs[word >> 8 & 1];
        if (LIKELY(is_inside_float32(&normal_layers, layer, across))) return x;
        if (layer == 0) return normal_tail_float32(stream) * signs[word >> 17 & 1];
        if (is_under(&normal_layers, layer, stream_unit_float32(stream), exp(-0.5 * x * x)))
            return x;
    }
}

float numpy_exponential_float32(NumpyStream *stream) {
    for (;;) {
        uint32_t word = stream_32_bits(stream);
        int layer = (int)((word >> 1) % LAYERS);
        float across = (float)(int32_t)(word >> 9) * 0x1p-23F;
        float x = across * (float)exponential_layers.width[layer];
        if (LIKELY(is_inside_float32(&exponential_layers, layer, across))) return x;
        if (layer == 0) return (float)EXPONENTIAL_TAIL - log1pf(-stream_unit_float32(stream));
        if (is_under(&exponential_layers, layer, stream_unit_float32(stream), expf(-x))) return x;
    }
}

/* Box and Muller's pair. */
double python_normal(NumpyStream *stream) {
    stream->has_normal = !stream->has_normal;
    if (!stream->has_normal) return stream->normal;
    double angle = stream_unit(stream) * (2 * M_PI);
    double radius = sqrt(-2 * log(1 - stream_unit(stream)));
    stream->normal = sin(angle) * radius;
    return cos(angle) * radius;
}
