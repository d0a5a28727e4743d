#include "interp/values/nearest.h"

#include "ops/base/context.h"

#include <ctype.h>
#include <string.h>

/* A whole edit costs two, so that a wrong letter case can cost less. */
enum { LONGEST = 48, EDIT = 2 };

/* Insertions, deletions, changes and swaps of neighbours. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a_length; i++) cost[i][0] = i * EDIT;
    for (int j = 0; j <= b_length; j++) cost[0][j] = j * EDIT;
    for (int i = 1; i <= a_length; i++) {
        for (int j = 1; j <= b_length; j++) {
            bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            int64_t best = cost[i - 1][j - 1] + (same ? 0 : EDIT);
            best = min_int(best, min_int(cost[i - 1][j], cost[i][j - 1]) + EDIT);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = min_int(best, cost[i - 2][j - 2] + EDIT - 1);
            }
            cost[i][j] = (int)best;
        }
    }
    return cost[a_length][b_length];
}

static void consider_within(Nearest *nearest, const char *candidate, int allowed) {
    size_t wanted = strlen(nearest->wanted), length = strlen(candidate);
    if (wanted > LONGEST || length > LONGEST || strcmp(nearest->wanted, candidate) == 0) return;
    int distance = edit_distance(nearest->wanted, (int)wanted, candidate, (int)length);
    if (distance > allowed || (nearest->best && distance >= nearest->distance)) return;
    nearest->best = candidate;
    nearest->distance = distance;
}

void nearest_consider(Nearest *nearest, const char *candidate) {
    size_t wanted = strlen(nearest->wanted);
    consider_within(nearest, candidate, wanted < 3 ? 0 : wanted < 8 ? EDIT : 2 * EDIT);
}

/* Whether the first is the second with one letter typed twice. */
static bool doubles_letter(const char *typed, const char *meant) {
    size_t same = 0;
    while (typed[same] && typed[same] == meant[same]) same++;
    return same > 0 && typed[same] == typed[same - 1] &&
           strcmp(typed + same + 1, meant + same) == 0;
}

/* In a short word, a wrong or an extra letter makes another word: `cut` is no slip for `put`. */
void nearest_consider_strictly(Nearest *nearest, const char *candidate) {
    const char *wanted = nearest->wanted;
    size_t length = strlen(wanted);
    if (tolower((unsigned char)wanted[0]) != tolower((unsigned char)candidate[0])) return;
    bool is_slip = strlen(candidate) > length || doubles_letter(wanted, candidate);
    consider_within(nearest, candidate,
                    length < 3              ? 0
                    : length >= 10          ? 2 * EDIT
                    : length > 5 || is_slip ? EDIT
                                            : EDIT - 1);
}
