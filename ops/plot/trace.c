/* Each thread draws on a grid of its own, and the grids merge by maximum and by sum, so the order
 * of the tasks does not show. Points that follow one another in one column are drawn as one stroke,
 * which makes a long signal cost a few instructions a point, however much it jumps. */
#include "ops/plot/trace.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/offsets.h"

#include <math.h>
#include <stdlib.h>

enum { TASK_POINTS = 1 << 14 };

typedef struct {
    int64_t last, count;
} Pixel;

typedef struct {
    double x, y;
} Point;

typedef struct {
    const double *x, *y;
    const Tensor *offsets;
    int64_t count, columns, rows;
    Point origin, scale;
    bool joined;
    Pixel *pixels;
} Canvas;

/* Rows `top` to `bottom` of one column, not yet drawn. */
typedef struct {
    int64_t column, top, bottom, position;
} Stroke;

static const Stroke NO_STROKE = {.column = -1, .top = 1};

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* In pixels. A point very far outside comes nearer, so that cutting its line keeps precision. */
static inline bool locate(const Canvas *canvas, int64_t position, Point *point) {
    const double far = 1e12, x = canvas->x[position], y = canvas->y[position];
    point->x = clamp((x - canvas->origin.x) * canvas->scale.x, -far, far);
    point->y = clamp((y - canvas->origin.y) * canvas->scale.y, -far, far);
    return isfinite(x) && isfinite(y) && !isnan(point->x + point->y);
}

static inline bool is_inside(const Canvas *canvas, Point point) {
    const double slack = 1e-6; /* For rounding, in a point that lies on an edge. */
    return point.x >= -slack && point.x <= (double)canvas->columns + slack && point.y >= -slack &&
           point.y <= (double)canvas->rows + slack;
}

static inline int64_t pixel_at(double place, int64_t pixels) {
    return max_int(0, min_int((int64_t)place, pixels - 1));
}

static inline void draw_pixel(const Canvas *canvas, int64_t column, int64_t row, int64_t position) {
    Pixel *pixel = &canvas->pixels[row * canvas->columns + column];
    *pixel = (Pixel){position, pixel->count + 1};
}

static void draw_stroke(const Canvas *canvas, Stroke stroke) {
    for (int64_t row = stroke.top; row <= stroke.bottom; row++)
        draw_pixel(canvas, stroke.column, row, stroke.position);
}

/* Narrows the shares of the way from `from` to `to` to those that lie between 0 and `size`. */
static bool cut_to(double from, double to, int64_t size, double *enter, double *leave) {
    if (from == to) return from >= 0 && from <= (double)size;
    double at_zero = from / (from - to), at_size = (from - (double)size) / (from - to);
    *enter = fmax(*enter, fmin(at_zero, at_size));
    *leave = fmin(*leave, fmax(at_zero, at_size));
    return *enter <= *leave;
}

static void draw_line(const Canvas *canvas, Point from, Point to, int64_t position) {
    double enter = 0, leave = 1, across = to.x - from.x, down = to.y - from.y;
    if (!(is_inside(canvas, from) && is_inside(canvas, to)) &&
        !(cut_to(from.x, to.x, canvas->columns, &enter, &leave) &&
          cut_to(from.y, to.y, canvas->rows, &enter, &leave)))
        return;
    int64_t column = pixel_at(from.x + enter * across, canvas->columns);
    int64_t row = pixel_at(from.y + enter * down, canvas->rows);
    int64_t columns = pixel_at(from.x + leave * across, canvas->columns) - column;
    int64_t rows = pixel_at(from.y + leave * down, canvas->rows) - row;
    int64_t steps = max_int(1, max_int(llabs(columns), llabs(rows)));
    const int64_t one = INT64_C(1) << 32; /* In fixed point. */
    int64_t x = column * one + one / 2, x_step = columns * one / steps;
    int64_t y = row * one + one / 2, y_step = rows * one / steps;
    for (int64_t i = 0; i <= steps; i++, x += x_step, y += y_step)
        draw_pixel(canvas, x >> 32, y >> 32, position);
}

/* The points from `begin` to `end` of one sequence, and the line to `begin` if it `continues`. */
static void draw_joined(const Canvas *canvas, int64_t begin, int64_t end, bool continues) {
    Point previous = {0}, point;
    bool has_previous = continues && locate(canvas, begin - 1, &previous);
    Stroke stroke = NO_STROKE;
    for (int64_t i = begin; i < end; i++) {
        bool is_finite = locate(canvas, i, &point), shows = is_finite && is_inside(canvas, point);
        int64_t column = shows ? pixel_at(point.x, canvas->columns) : 0;
        int64_t row = shows ? pixel_at(point.y, canvas->rows) : 0;
        if (shows && column == stroke.column) {
            stroke = (Stroke){column, min_int(stroke.top, row), max_int(stroke.bottom, row), i};
        } else {
            draw_stroke(canvas, stroke);
            if (is_finite && has_previous) draw_line(canvas, previous, point, i);
            stroke = shows ? (Stroke){column, row, row, i} : NO_STROKE;
        }
        previous = point;
        has_previous = is_finite;
    }
    draw_stroke(canvas, stroke);
}

static void draw_apart(const Canvas *canvas, int64_t begin, int64_t end) {
    Point point;
    for (int64_t i = begin; i < end; i++) {
        if (!locate(canvas, i, &point) || !is_inside(canvas, point)) continue;
        draw_pixel(canvas, pixel_at(point.x, canvas->columns), pixel_at(point.y, canvas->rows), i);
    }
}

static void draw_task(void *job, int64_t task, int worker) {
    Canvas canvas = *(const Canvas *)job;
    canvas.pixels += worker * canvas.rows * canvas.columns;
    int64_t begin = task * TASK_POINTS, last = min_int(begin + TASK_POINTS, canvas.count);
    if (!canvas.joined) {
        draw_apart(&canvas, begin, last);
        return;
    }
    const int64_t *start = integers_of(canvas.offsets) + offsets_find(canvas.offsets, begin);
    for (; begin < last; start++) {
        int64_t end = min_int(start[1], last);
        draw_joined(&canvas, begin, end, begin > start[0]);
        begin = end;
    }
}

static void merge_grids(Tensor *result, const Pixel *grids, int count) {
    Pixel *merged = (void *)result->data;
    int64_t pixels = result->size / 2;
    for (int64_t i = 0; i < pixels; i++) {
        merged[i] = (Pixel){.last = -1};
        for (int grid = 0; grid < count; grid++) {
            Pixel own = grids[grid * pixels + i];
            if (own.count > 0)
                merged[i] = (Pixel){max_int(merged[i].last, own.last), merged[i].count + own.count};
        }
    }
}

static Tensor *coordinates(Context *ctx, Tensor *batch) {
    if (!tensor_is_batch(batch) || batch->ndim != 1)
        return fail_null(ctx, "expected a batch of numbers, not shape %s",
                         tensor_shape_text(batch).text);
    SCOPED_TENSOR cast = tensor_cast(ctx, batch, DTYPE_FLOAT64);
    return cast ? tensor_contiguous(ctx, cast) : NULL;
}

Tensor *plot_trace(Context *ctx, Tensor *x, Tensor *y, const PlotFrame *frame, bool joined) {
    SCOPED_TENSOR xs = coordinates(ctx, x);
    SCOPED_TENSOR ys = xs ? coordinates(ctx, y) : NULL;
    if (!ys || !offsets_check_same(ctx, xs->offsets, ys->offsets)) return NULL;
    int64_t shape[] = {frame->rows, frame->columns, 2};
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_INT64, COUNT_OF(shape), shape);
    if (!result) return NULL;
    int64_t tasks = result->size ? (ys->size + TASK_POINTS - 1) / TASK_POINTS : 0;
    int workers = parallel_workers(ctx, tasks, ys->size);
    SCOPED_MEMORY Pixel *grids = memory_zeroed(ctx, workers, tensor_bytes(result));
    Canvas canvas = {
        .x = (const void *)xs->data,
        .y = (const void *)ys->data,
        .offsets = ys->offsets,
        .count = ys->size,
        .columns = frame->columns,
        .rows = frame->rows,
        .origin = {frame->left, frame->top},
        .scale = {(double)frame->columns / (frame->right - frame->left),
                  (double)frame->rows / (frame->bottom - frame->top)},
        .joined = joined,
        .pixels = grids,
    };
    if (!grids || !parallel_run(ctx, tasks, ys->size, draw_task, &canvas)) return NULL;
    merge_grids(result, grids, workers);
    return tensor_retain(result);
}
