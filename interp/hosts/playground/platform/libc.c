/* What Emscripten's C library lacks. */
#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>

typedef struct {
    int (*compare)(const void *, const void *, void *);
    void *context;
} Order;

static Order order;

static int compare_in_order(const void *a, const void *b) {
    return order.compare(a, b, order.context);
}

void qsort_r(void *base, size_t nmemb, size_t size,
             int (*compar)(const void *, const void *, void *), void *arg) {
    Order outer = order;
    order = (Order){compar, arg};
    qsort(base, nmemb, size, compare_in_order);
    order = outer;
}

/* Only a child would call it, and fork always fails. */
int prctl(int option, ...) {
    (void)option;
    return -1;
}

/* For musl's strftime. */
const char *zone_name(const struct tm *parts);
const char *zone_name(const struct tm *parts) {
    return parts->tm_zone;
}
