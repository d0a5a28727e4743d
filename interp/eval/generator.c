/* (item for ...) in Python code. It is a function with no parameters whose frame lives in an
 * iterator. Its loops are known, so it can stop after each item with no stack of its own. */
#include "interp/eval/compiler.h"
#include "interp/eval/invoke.h"
#include "interp/eval/unpack.h"
#include "ops/base/memory.h"

typedef struct {
    Value source; /* VALUE_UNBOUND while the clause is not under way. */
    Walk walk;
} Level;

typedef struct {
    Object object;
    Value function;
    Frame frame;
    uint32_t at; /* The clause to go on from, or 0 at the end. */
    bool is_running;
    Level levels[]; /* One for each child of the node. The slots follow. */
} Generator;

static void free_generator(Object *self) {
    Generator *generator = (Generator *)self;
    const Prototype *prototype = generator->frame.prototype;
    close_references(&generator->frame, NULL);
    release_slots(generator->frame.slots, prototype->slot_count);
    for (uint32_t i = 0; i < prototype->body->count; i++)
        value_release(generator->levels[i].source);
    value_release(generator->function);
    memory_free(generator);
}

static bool start_level(Level *level, const Node *clause, Frame *frame) {
    level->source = eval(clause->children[1], frame);
    return walk_start_lazily(context_of(frame), &level->walk, &level->source) ||
           !failed(blame_node(clause->children[1], frame));
}

/* 1 to go further in, 0 to go back, or -1 on failure. */
static int64_t run_clause(Level *level, const Node *clause, Frame *frame, bool is_entered) {
    if (clause->ast->kind == AST_IF_CLAUSE)
        return is_entered ? eval_test(clause->children[0], frame) : 0;
    if (is_entered && !start_level(level, clause, frame)) return -1;
    Value item = walk_step(context_of(frame), &level->walk);
    if (item.kind == VALUE_UNBOUND) {
        cell_set(&level->source, UNBOUND);
        return 0;
    }
    return bind_names(clause->children[0], frame, item) && !is_interrupted(clause, frame) ? 1 : -1;
}

static Value advance(Generator *generator) {
    const Node *node = generator->frame.prototype->body;
    int64_t outcome = 0;
    for (uint32_t *at = &generator->at; *at > 0; *at += outcome ? 1 : (uint32_t)-1) {
        outcome =
            run_clause(&generator->levels[*at], node->children[*at], &generator->frame, outcome);
        if (outcome < 0) return blame_node(node, &generator->frame);
        if (outcome && *at + 1 == node->count) return eval(node->children[0], &generator->frame);
    }
    return UNBOUND;
}

static Value next_item(Object *self) {
    Generator *generator = (Generator *)self;
    Interp *interp = generator->frame.interp;
    if (generator->is_running)
        return fail_value(&interp->context, "this generator is running already");
    if (stack_is_low(&interp->stack)) return refuse_call(interp);
    generator->is_running = true;
    Value item = advance(generator);
    generator->is_running = false;
    if (failed(item)) generator->at = 0;
    return item;
}

/* The first source is evaluated at once, in the frame around. */
static Value run_make_generator(const Node *node, Frame *frame) {
    static const ObjectType type = {.free = free_generator, .next = next_item};
    const Prototype *prototype = node->prototype;
    uint32_t count = prototype->body->count;
    SCOPED_VALUE function = closure_new(frame, prototype);
    size_t size =
        sizeof(Generator) + count * sizeof(Level) + (size_t)prototype->slot_count * sizeof(Value);
    Generator *generator = failed(function) ? NULL : memory_zeroed(context_of(frame), 1, size);
    if (!generator) return blame_node(node, frame);
    Value *slots = (Value *)(generator->levels + count);
    *generator = (Generator){
        {1, &type, "generator"}, value_retain(function), {frame->interp, slots, prototype}, 1};
    start_locals(function.function, slots);
    SCOPED_VALUE result = value_object(&generator->object);
    return start_level(&generator->levels[1], prototype->body->children[1], frame)
               ? value_retain(result)
               : FAILED;
}

Node *compile_generator(Compiler *outer, const Ast *ast) {
    Prototype *prototype = program_alloc(outer->ctx, outer->program, 1, sizeof *prototype);
    Node *node = prototype ? new_node(outer, ast, run_make_generator, 0) : NULL;
    Node *body = node ? new_node(outer, ast, NULL, ast->count) : NULL;
    if (!body) return NULL;
    *prototype = (Prototype){.signature = {.name = "<generator>"},
                             .program = outer->program,
                             .module = outer->module,
                             .ast = ast,
                             .body = body,
                             .is_python = true,
                             .own_slot = NO_SLOT};
    node->prototype = prototype;
    SCOPED_SCOPE scope = {.outer = outer->scope, .is_python = true};
    Compiler compiler = *outer;
    compiler.scope = &scope;
    return compile_clauses(&compiler, body, outer) && scope_describe(&compiler, prototype) ? node
                                                                                           : NULL;
}
