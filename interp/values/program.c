#include "interp/values/program.h"

#include "interp/values/list.h"
#include "ops/base/memory.h"

typedef struct Chunk {
    struct Chunk *next;
    size_t used, size;
    max_align_t bytes[];
} Chunk;

enum { FIRST_CHUNK = 1024, LARGEST_CHUNK = 1 << 20 };

static void *allocate_for_syntax(void *unused, size_t size) {
    (void)unused;
    return memory_alloc(NULL, size, 1);
}

static void release_for_syntax(void *unused, void *block) {
    (void)unused;
    memory_free(block);
}

Program *program_parse(Context *ctx, const char *name, const char *text, size_t length,
                       SyntaxOptions options) {
    static const SyntaxAllocator allocator = {allocate_for_syntax, release_for_syntax, NULL};
    Program *program = memory_alloc(ctx, 1, sizeof *program);
    if (!program) return NULL;
    *program = (Program){.refs = 1, .constants = list_new(ctx, 0)};
    program->tree = syntax_parse(&allocator, name, text, length, options);
    if (program->tree && !program->tree->error.out_of_memory && !failed(program->constants)) {
        return program;
    }
    program_release(program);
    fail_memory(ctx, 0);
    return NULL;
}

void *program_alloc(Context *ctx, Program *program, size_t count, size_t size) {
    size_t bytes = (count * size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    Chunk *chunk = program->chunks;
    if (!chunk || chunk->size - chunk->used < bytes) {
        int64_t usual = chunk ? min_int(2 * (int64_t)chunk->size, LARGEST_CHUNK) : FIRST_CHUNK;
        size_t room = (size_t)max_int(usual, (int64_t)bytes);
        chunk = memory_zeroed(ctx, 1, sizeof *chunk + room);
        if (!chunk) return NULL;
        chunk->next = program->chunks;
        chunk->size = room;
        program->chunks = chunk;
    }
    chunk->used += bytes;
    return (char *)chunk->bytes + chunk->used - bytes;
}

Value program_keep(Context *ctx, Program *program, Value value) {
    if (value.kind < VALUE_TENSOR) return value;
    return list_push(ctx, program->constants, value) ? value : FAILED;
}

void program_release(Program *program) {
    if (!program || --program->refs > 0) return;
    while (program->chunks) {
        Chunk *chunk = program->chunks;
        program->chunks = chunk->next;
        memory_free(chunk);
    }
    value_release(program->constants);
    syntax_tree_free(program->tree);
    memory_free(program);
}
