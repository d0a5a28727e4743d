#include "ops/base/container.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A limit is a file's first number, divided by a period if there is one: its second number, or the
 * first in another file. */
typedef struct {
    const char *controller; /* As version 1 names it. Version 2 has one group for all. */
    const char *file, *old_file, *old_period_file;
} Resource;

/* INFINITY for a missing file, and for "max" and -1, which mean that there is no limit. */
static double read_limit(const char *folder, const char *name) {
    char path[2 * PATH_MAX], line[64], *rest = line;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return INFINITY;
    double amount = fgets(line, sizeof line, file) ? (double)strtoll(line, &rest, 10) : 0;
    fclose(file);
    return amount > 0 ? amount / fmax((double)strtoll(rest, NULL, 10), 1) : INFINITY;
}

static double limit_in(const char *folder, const Resource *resource, bool is_old) {
    double limit = read_limit(folder, is_old ? resource->old_file : resource->file);
    if (!is_old || !resource->old_period_file || isinf(limit)) return limit;
    double period = read_limit(folder, resource->old_period_file);
    return isinf(period) ? INFINITY : limit / period;
}

/* Inside a container, the group's own folder is often mounted as the top one. */
static double limit_of_group(const char *root, char *group, const Resource *resource, bool is_old) {
    double limit = INFINITY;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *end = '\0';
        int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root,
                              is_old ? resource->controller : "", group);
        if (length < PATH_MAX) limit = fmin(limit, limit_in(folder, resource, is_old));
    }
    return limit;
}

static bool is_listed(char *names, const char *wanted) {
    while (names) {
        if (strcmp(strsep(&names, ","), wanted) == 0) return true;
    }
    return false;
}

/* The lines are "0::/group" in version 2, and "4:cpu,cpuacct:/group" in version 1. */
static double tightest_limit(const char *root, const Resource *resource) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups) return INFINITY;
    double limit = INFINITY;
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        bool is_old = group && *controllers;
        if (group && (!is_old || is_listed(controllers, resource->controller)))
            limit = fmin(limit, limit_of_group(root, group, resource, is_old));
    }
    fclose(groups);
    return limit;
}

double container_memory(const char *root) {
    return tightest_limit(root, &(Resource){"memory", "memory.max", "memory.limit_in_bytes", NULL});
}

double container_processors(const char *root) {
    return tightest_limit(root,
                          &(Resource){"cpu", "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"});
}
