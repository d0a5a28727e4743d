#include "interp/hosts/shared/lessons/course.h"

#include "interp/hosts/shared/lessons/lesson_source.h"

#include <stdlib.h>
#include <string.h>

int course_length(void) {
    int count = 0;
    while (lesson_sources[count].name) count++;
    return count;
}

const char *course_key(int index) {
    const char *name = lesson_sources[index].name;
    return name + strspn(name, "0123456789-");
}

int course_find(const char *choice) {
    char *end;
    long number = strtol(choice, &end, 10);
    for (int i = 0; lesson_sources[i].name; i++)
        if ((!*end && number == i + 1) || strcasecmp(choice, course_key(i)) == 0) return i;
    return NO_LESSON;
}

bool course_parse(Context *ctx, Lesson *lesson, int index) {
    const LessonSource *source = &lesson_sources[index];
    return lesson_parse(ctx, lesson, source->name, source->text, strlen(source->text));
}
