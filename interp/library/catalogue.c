#include "interp/library/catalogue.h"

#include <string.h>

static bool next_builtin(Entry *entry) {
    if (entry->topic) {
        entry->builtin++;
    } else {
        entry->topic = builtin_topics;
        entry->builtin = entry->topic->builtins;
    }
    while (entry->builtin && !entry->builtin->signature)
        entry->builtin = (++entry->topic)->builtins;
    return entry->builtin != NULL;
}

static bool next_operation(Entry *entry) {
    const Operation *next = entry->operation ? entry->operation + 1 : operations;
    while (next < operations + OP_COUNT && !next->signature) next++;
    entry->operation = next < operations + OP_COUNT ? next : NULL;
    return entry->operation != NULL;
}

bool entry_next(Entry *entry) {
    if (!entry->source && !entry->operation && next_builtin(entry)) return true;
    if (!entry->source && next_operation(entry)) return true;
    entry->source = entry->source ? entry->source + 1 : stdlib_sources;
    return entry->source->name != NULL;
}

const char *entry_heading(const Entry *entry) {
    if (entry->builtin) return entry->builtin->signature;
    return entry->operation ? entry->operation->signature : entry->source->name;
}

Excerpt entry_name(const Entry *entry) {
    const char *heading = entry_heading(entry);
    return (Excerpt){heading, strcspn(heading, "(")};
}

bool entry_is_named(const Entry *entry, const char *name) {
    const char *heading = entry_heading(entry);
    for (; *name && *heading == *name; name++) heading++;
    return !*name && (*heading == '(' || !*heading);
}

Excerpt entry_aliases(const Entry *entry) {
    static const char marker[] = "Also named";
    if (!entry->source) {
        const char *aliases = entry->builtin ? entry->builtin->aliases : entry->operation->aliases;
        return (Excerpt){aliases, aliases ? strlen(aliases) : 0};
    }
    const char *start = strstr(entry->source->text, marker);
    if (!start) return (Excerpt){0};
    start += strlen(marker);
    const char *end = start;
    while (*end && !(end[0] == '.' && strchr(" \n\"", end[1]))) end++;
    return (Excerpt){start, (size_t)(end - start)};
}

Excerpt next_alias(Excerpt *aliases) {
    for (; aliases->length && strchr(", \n", *aliases->bytes); aliases->length--) aliases->bytes++;
    Excerpt alias = {aliases->bytes, 0};
    for (; aliases->length && !strchr(", \n", *aliases->bytes); aliases->length--) {
        aliases->bytes++;
        alias.length++;
    }
    return alias;
}

size_t module_prefix_length(Excerpt name) {
    const char *dot = memrchr(name.bytes, '.', name.length);
    return dot ? (size_t)(dot + 1 - name.bytes) : 0;
}

bool entry_has_alias(const Entry *entry, const char *name) {
    Excerpt aliases = entry_aliases(entry);
    for (Excerpt alias; (alias = next_alias(&aliases)).length;) {
        Excerpt main_name = entry_name(entry);
        size_t prefix = module_prefix_length(alias) ? 0 : module_prefix_length(main_name);
        if (strlen(name) == prefix + alias.length && memcmp(name, main_name.bytes, prefix) == 0 &&
            memcmp(name + prefix, alias.bytes, alias.length) == 0) {
            return true;
        }
    }
    return false;
}
