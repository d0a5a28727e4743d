/* The types of tensors. In each that widens, an element is scale * (q - bias) + offset, where the
 * low and high bits of q come from two runs of bytes. Only the places differ. */
#include "ops/formats/gguf/gguf.h"

#include "ops/base/half.h"
#include "ops/base/memory.h"
#include "ops/base/parallel.h"

#define INLINE static inline __attribute__((always_inline))

/* `width` bits of each byte, from bit `shift` up. */
typedef struct {
    const uint8_t *bytes;
    int shift, width;
} Bits;

INLINE int bits_at(Bits bits, int i) {
    return bits.width ? bits.bytes[i] >> bits.shift & ((1 << bits.width) - 1) : 0;
}

INLINE void widen_run(float *restrict out, int count, Bits low, Bits high, int bias, float scale,
                      float offset) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        int q = bits_at(low, i) | bits_at(high, i) << low.width;
        out[i] = scale * (float)(q - bias) + offset;
    }
}

INLINE float half_at(const uint8_t *bytes) {
    return float16_to_float((uint16_t)(bytes[0] | bytes[1] << 8));
}

/* Adding it changes no number, not even a negative zero. */
#define NO_OFFSET (-0.0F)
#define NO_BITS ((Bits){0})

/* ---- Blocks of 32: the low halves of 16 bytes, then their high halves ---- */

INLINE void widen_nibbles(const uint8_t *nibbles, const uint8_t *fifth_bits, int bias, float scale,
                          float offset, float *restrict out) {
    uint8_t spread[32] = {0};
    for (int i = 0; fifth_bits && i < 32; i++) spread[i] = fifth_bits[i / 8] >> i % 8;
    for (int half = 0; half < 2; half++) {
        widen_run(out + 16 * half, 16, (Bits){nibbles, 4 * half, 4},
                  (Bits){spread + 16 * half, 0, fifth_bits != NULL}, bias, scale, offset);
    }
}

static void widen_q4_0(const uint8_t *restrict block, float *restrict out) {
    widen_nibbles(block + 2, NULL, 8, half_at(block), NO_OFFSET, out);
}

static void widen_q4_1(const uint8_t *restrict block, float *restrict out) {
    widen_nibbles(block + 4, NULL, 0, half_at(block), half_at(block + 2), out);
}

static void widen_q5_0(const uint8_t *restrict block, float *restrict out) {
    widen_nibbles(block + 6, block + 2, 16, half_at(block), NO_OFFSET, out);
}

static void widen_q5_1(const uint8_t *restrict block, float *restrict out) {
    widen_nibbles(block + 8, block + 4, 0, half_at(block), half_at(block + 2), out);
}

static void widen_q8_0(const uint8_t *restrict block, float *restrict out) {
    float scale = half_at(block);
#pragma omp simd
    for (int i = 0; i < 32; i++) out[i] = scale * (float)(int8_t)block[2 + i];
}

/* ---- Blocks of 256, in groups whose small scales multiply the block's ---- */

/* For a group of 16: 32 bytes hold 128 elements, in four layers. */
INLINE Bits two_bits(const uint8_t *bytes, int group) {
    return (Bits){bytes + group / 8 * 32 + group % 2 * 16, group / 2 % 4 * 2, 2};
}

static void widen_q2_k(const uint8_t *restrict block, float *restrict out) {
    float scale = half_at(block + 80), least = half_at(block + 82);
    for (int group = 0; group < 16; group++) {
        widen_run(out + 16 * group, 16, two_bits(block + 16, group), NO_BITS, 0,
                  scale * (float)(block[group] & 15), -(least * (float)(block[group] >> 4)));
    }
}

static void widen_q3_k(const uint8_t *restrict block, float *restrict out) {
    const uint8_t *scales = block + 96;
    for (int group = 0; group < 16; group++) {
        int own = bits_at((Bits){scales, group / 8 * 4, 4}, group % 8) |
                  bits_at((Bits){scales + 8, group / 4 * 2, 2}, group % 4) << 4;
        widen_run(out + 16 * group, 16, two_bits(block + 32, group),
                  (Bits){block + group % 2 * 16, group / 2, 1}, 4,
                  half_at(block + 108) * (float)(own - 32), NO_OFFSET);
    }
}

/* Eight scales and eight offsets of 6 bits share 12 bytes. `which` is 0 for scales, and else 1. */
INLINE float six_bits(const uint8_t *bytes, int which, int group) {
    int own = bytes[4 * which + group % 4];
    return (float)(group < 4 ? own & 63 : (bytes[4 + group] >> 4 * which & 15) | own >> 6 << 4);
}

INLINE void widen_k_nibbles(const uint8_t *block, const uint8_t *nibbles, const uint8_t *fifth_bits,
                            float *restrict out) {
    float scale = half_at(block), least = half_at(block + 2);
    for (int group = 0; group < 8; group++) {
        widen_run(out + 32 * group, 32, (Bits){nibbles + group / 2 * 32, group % 2 * 4, 4},
                  (Bits){fifth_bits, group, fifth_bits != NULL}, 0,
                  scale * six_bits(block + 4, 0, group), -(least * six_bits(block + 4, 1, group)));
    }
}

static void widen_q4_k(const uint8_t *restrict block, float *restrict out) {
    widen_k_nibbles(block, block + 16, NULL, out);
}

static void widen_q5_k(const uint8_t *restrict block, float *restrict out) {
    widen_k_nibbles(block, block + 48, block + 16, out);
}

static void widen_q6_k(const uint8_t *restrict block, float *restrict out) {
    for (int group = 0; group < 16; group++) {
        Bits low = {block + group / 8 * 64 + group % 4 * 16, group / 4 % 2 * 4, 4};
        widen_run(out + 16 * group, 16, low, two_bits(block + 128, group), 32,
                  half_at(block + 208) * (float)(int8_t)block[192 + group], NO_OFFSET);
    }
}

const GgufType *gguf_type(uint64_t number) {
    static const GgufType types[] = {[0] = {"F32", 1, 4, DTYPE_FLOAT32, NULL},
                                     [1] = {"F16", 1, 2, DTYPE_FLOAT16, NULL},
                                     [2] = {"Q4_0", 32, 18, DTYPE_FLOAT32, widen_q4_0},
                                     [3] = {"Q4_1", 32, 20, DTYPE_FLOAT32, widen_q4_1},
                                     [6] = {"Q5_0", 32, 22, DTYPE_FLOAT32, widen_q5_0},
                                     [7] = {"Q5_1", 32, 24, DTYPE_FLOAT32, widen_q5_1},
                                     [8] = {"Q8_0", 32, 34, DTYPE_FLOAT32, widen_q8_0},
                                     [9] = {"Q8_1", 32, 36, DTYPE_NONE, NULL},
                                     [10] = {"Q2_K", 256, 84, DTYPE_FLOAT32, widen_q2_k},
                                     [11] = {"Q3_K", 256, 110, DTYPE_FLOAT32, widen_q3_k},
                                     [12] = {"Q4_K", 256, 144, DTYPE_FLOAT32, widen_q4_k},
                                     [13] = {"Q5_K", 256, 176, DTYPE_FLOAT32, widen_q5_k},
                                     [14] = {"Q6_K", 256, 210, DTYPE_FLOAT32, widen_q6_k},
                                     [15] = {"Q8_K", 256, 292, DTYPE_NONE, NULL},
                                     [16] = {"IQ2_XXS", 256, 66, DTYPE_NONE, NULL},
                                     [17] = {"IQ2_XS", 256, 74, DTYPE_NONE, NULL},
                                     [18] = {"IQ3_XXS", 256, 98, DTYPE_NONE, NULL},
                                     [19] = {"IQ1_S", 256, 50, DTYPE_NONE, NULL},
                                     [20] = {"IQ4_NL", 32, 18, DTYPE_NONE, NULL},
                                     [21] = {"IQ3_S", 256, 110, DTYPE_NONE, NULL},
                                     [22] = {"IQ2_S", 256, 82, DTYPE_NONE, NULL},
                                     [23] = {"IQ4_XS", 256, 136, DTYPE_NONE, NULL},
                                     [24] = {"I8", 1, 1, DTYPE_INT8, NULL},
                                     [25] = {"I16", 1, 2, DTYPE_INT16, NULL},
                                     [26] = {"I32", 1, 4, DTYPE_INT32, NULL},
                                     [27] = {"I64", 1, 8, DTYPE_INT64, NULL},
                                     [28] = {"F64", 1, 8, DTYPE_FLOAT64, NULL},
                                     [29] = {"IQ1_M", 256, 56, DTYPE_NONE, NULL},
                                     [30] = {"BF16", 1, 2, DTYPE_BFLOAT16, NULL},
                                     [34] = {"TQ1_0", 256, 54, DTYPE_NONE, NULL},
                                     [35] = {"TQ2_0", 256, 66, DTYPE_NONE, NULL},
                                     [39] = {"MXFP4", 32, 17, DTYPE_NONE, NULL}};
    return number < COUNT_OF(types) && types[number].name ? &types[number] : NULL;
}

/* ---- Members ---- */

typedef struct {
    Member member;
    const GgufType *type;
    int64_t offset;
} BlockMember;

typedef struct {
    ByteStream stream;
    const BlockMember *source;
    const char *next;
    float *out;     /* Of the read in progress, */
    int64_t blocks; /* and how many it takes. */
} BlockStream;

enum { BLOCKS_PER_TASK = 256 };

static void widen_task(void *job, int64_t task, int worker) {
    (void)worker;
    const BlockStream *self = job;
    const GgufType *type = self->source->type;
    int64_t end = min_int((task + 1) * BLOCKS_PER_TASK, self->blocks);
    for (int64_t i = task * BLOCKS_PER_TASK; i < end; i++) {
        type->widen((const uint8_t *)self->next + i * type->block_size,
                    self->out + i * type->block_length);
    }
}

/* Readers take whole rows, or a large power of two of elements, so always whole blocks. */
static bool read_blocks(Context *ctx, ByteStream *stream, char *to, int64_t size) {
    BlockStream *self = (BlockStream *)stream;
    const GgufType *type = self->source->type;
    int64_t count = size / (int64_t)sizeof(float);
    if (count % type->block_length) return fail(ctx, "%s is read in whole blocks", type->name);
    self->out = (float *)(void *)to;
    self->blocks = count / type->block_length;
    int64_t tasks = (self->blocks + BLOCKS_PER_TASK - 1) / BLOCKS_PER_TASK;
    if (!parallel_run(ctx, tasks, count, widen_task, self)) return false;
    Bytes used = {self->next, self->blocks * type->block_size};
    input_done_with(self->source->member.input, used);
    self->next = bytes_end(used);
    return true;
}

static ByteStream *open_blocks(Context *ctx, Member *member) {
    const BlockMember *source = (const BlockMember *)member;
    BlockStream *self = memory_zeroed(ctx, 1, sizeof *self);
    if (!self) return NULL;
    *self = (BlockStream){
        {read_blocks, stream_free}, source, .next = member->input->bytes.start + source->offset};
    return &self->stream;
}

Item *gguf_block_member(Context *ctx, Input *input, Bytes name, const StoredLayout *layout,
                        const GgufType *type, int64_t offset) {
    static const MemberClass class = {.open = open_blocks};
    BlockMember *self = member_new(ctx, sizeof *self, &class, input, name);
    if (!self) return NULL;
    self->member.layout = *layout;
    self->type = type;
    self->offset = offset;
    return item_of_member(ctx, &self->member);
}
