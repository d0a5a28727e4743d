#include "lang/arena.h"

enum { SMALLEST_CHUNK = 4096, LARGEST_CHUNK = 1 << 20 };

typedef struct AstChunk {
    struct AstChunk *older;
    _Alignas(Ast) char bytes[];
} AstChunk;

/* Chunks double up to a bound, so that a short program wastes little and a long one asks seldom. */
static bool add_chunk(AstArena *arena, size_t needed) {
    size_t size = arena->total < LARGEST_CHUNK ? arena->total + SMALLEST_CHUNK : LARGEST_CHUNK;
    if (size < needed) size = needed;
    AstChunk *chunk = arena->allocator.allocate(arena->allocator.context, sizeof *chunk + size);
    if (!chunk) return false;
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    arena->next = chunk->bytes;
    arena->left = size;
    arena->total += size;
    return true;
}

void *ast_arena_take(AstArena *arena, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    size = (size + _Alignof(Ast) - 1) & ~(_Alignof(Ast) - 1);
    if (size > arena->left && !add_chunk(arena, size)) return NULL;
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void ast_arena_free(AstArena arena) {
    while (arena.chunks) {
        AstChunk *chunk = arena.chunks;
        arena.chunks = chunk->older;
        arena.allocator.release(arena.allocator.context, chunk);
    }
}
