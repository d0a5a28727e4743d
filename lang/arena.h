/* The memory of one syntax tree: taken piece by piece, and given back at once. */
#ifndef TSR_LANG_ARENA_H
#define TSR_LANG_ARENA_H

#include "lang/parse.h"

typedef struct AstArena {
    SyntaxAllocator allocator;
    struct AstChunk *chunks; /* the newest first */
    char *next;
    size_t left;  /* bytes at `next` */
    size_t total; /* bytes in all chunks */
} AstArena;

/* Uninitialised memory, aligned for a node. NULL when memory runs out. */
void *ast_arena_take(AstArena *arena, size_t size);

/* The arena comes by value, so it may itself lie in one of its chunks. */
void ast_arena_free(AstArena arena);

#endif
