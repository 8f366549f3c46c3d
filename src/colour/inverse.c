/* Feeding colours to the solver: many at a time, and no 8-bit colour twice. */
#include "colour/grade_state.h"
#include "colour/memo.h"

rc_inverse rc_linear_from_srgb(const rc_grade *grade, rc_srgb shown)
{
    const double channels[3] = {shown.r, shown.g, shown.b};
    rc_inverse_batch batch = {.count = 1};
    for (int c = 0; c < 3; c++)
        batch.code[c][0] = (float)(255 * rc_clamp(channels[c], 0, 1));
    float scene[3];
    uint8_t flags = 0;
    RC_LANES_PICK(rc_invert_colours)(&scene, &flags, grade, &batch);
    return (rc_inverse){{scene[0], scene[1], scene[2]}, flags};
}

enum { MOST_WAITING = 4 * RC_INVERSE_BATCH, HASH_BITS = 11 };

/* Pixels that wait for the solver, and their colours. */
typedef struct {
    const rc_grade *grade;
    float *linear;
    uint8_t *flags;
    rc_memo *memo; /* NULL unless the codes are whole */
    int waiting;
    uint64_t key[RC_INVERSE_BATCH]; /* a number for each colour: the memo's, where there is one */
    rc_inverse_batch batch;
    size_t pixel[MOST_WAITING];
    uint16_t colour_of[MOST_WAITING];
    uint16_t recent[1 << HASH_BITS]; /* by the key's hash, the colour that may have that key */
} queue;

static void flush(queue *q)
{
    float scene[RC_INVERSE_BATCH][3];
    uint8_t flags[RC_INVERSE_BATCH];
    RC_LANES_PICK(rc_invert_colours)(scene, flags, q->grade, &q->batch);
    for (int i = 0; i < q->waiting; i++) {
        memcpy(q->linear + 3 * q->pixel[i], scene[q->colour_of[i]], sizeof *scene);
        q->flags[q->pixel[i]] = flags[q->colour_of[i]];
    }
    if (q->memo)
        rc_memo_keep(q->memo, q->key, (const float(*)[3])scene, flags, (unsigned)q->batch.count);
    q->batch.count = q->waiting = 0;
}

/* `unit` is the samples' step between two 8-bit codes. */
static inline void enqueue(queue *q, size_t pixel, uint64_t key, const unsigned samples[3], float unit)
{
    if (!q->waiting)
        memset(q->recent, 0, sizeof q->recent);
    uint16_t *recent = &q->recent[key * 0x9e3779b97f4a7c15U >> (64 - HASH_BITS)];
    if (!q->batch.count || q->key[*recent] != key) {
        *recent = (uint16_t)q->batch.count++;
        q->key[*recent] = key;
        for (int c = 0; c < 3; c++)
            q->batch.code[c][*recent] = (float)samples[c] / unit;
    }
    q->pixel[q->waiting] = pixel;
    q->colour_of[q->waiting++] = *recent;
    if (q->batch.count == RC_INVERSE_BATCH || q->waiting == MOST_WAITING)
        flush(q);
}

enum { STRETCH = 64 };

/* Copies what the memo has, and queues the rest afterwards, since a branch on it would be hard to foresee.
 * `size` bytes are stored for each pixel: a fourth float is quicker, where a later pixel will overwrite it.
 */
RC_LANES_INLINE void recall(queue *q, const uint8_t *samples, size_t first, size_t count, size_t size)
{
    rc_memo *memo = q->memo;
    const uint8_t *pixels = samples + 3 * first;
    float *linear = q->linear + 3 * first;
    uint8_t *flags = q->flags + first;
    uint32_t entries[STRETCH];
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        entries[i] = rc_memo_key(memo, pixels + 3 * i);
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        entries[i] = rc_memo_find(memo, entries[i]);
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        memcpy(linear + 3 * i, memo->scenes[entries[i] / RC_MEMO_FLAGS], size);
    uint8_t missing[STRETCH] = {0};
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        flags[i] = entries[i] % RC_MEMO_FLAGS;
        missing[i] = !entries[i];
    }
    uint64_t left = 0;
    for (size_t i = 0; i < STRETCH; i += 8) {
        uint64_t eight = 0;
        memcpy(&eight, missing + i, sizeof eight);
        left |= eight * 0x0102040810204080U >> 56 << i; /* the product gathers a bit from each byte */
    }
    for (; left; left &= left - 1) {
        const size_t i = (size_t)__builtin_ctzll(left);
        const uint8_t *pixel = pixels + 3 * i;
        enqueue(q, first + i, rc_memo_key(memo, pixel), (const unsigned[]){pixel[0], pixel[1], pixel[2]}, 1);
    }
}

/* A solo is mostly one black. Returns false unless the stretch is of one colour, which the memo has. */
static bool recall_plain(const queue *q, const uint8_t *samples, size_t first)
{
    const uint8_t *pixel = samples + 3 * first;
    if (memcmp(pixel, pixel + 3, 8) != 0 || memcmp(pixel, pixel + 3, (size_t)3 * (STRETCH - 1)) != 0)
        return false;
    const uint32_t entry = rc_memo_find(q->memo, rc_memo_key(q->memo, pixel));
    const rc_lanes scene = rc_lanes_load(q->memo->scenes[entry / RC_MEMO_FLAGS]);
    float *linear = q->linear + 3 * first;
#pragma GCC unroll 8
    for (size_t i = 0; i < STRETCH; i++)
        rc_lanes_store(linear + 3 * i, scene);
    memset(q->flags + first, (int)(entry % RC_MEMO_FLAGS), STRETCH);
    return entry;
}

static void invert_bytes(queue *q, const uint8_t *samples, size_t count)
{
    size_t first = 0;
    for (; first + STRETCH < count; first += STRETCH)
        if (!recall_plain(q, samples, first))
            recall(q, samples, first, STRETCH, 4 * sizeof(float));
    recall(q, samples, first, count - first, 3 * sizeof(float));
}

static void invert_words(queue *q, const uint16_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++, samples += 3)
        enqueue(q, i, samples[0] | (uint64_t)samples[1] << 16 | (uint64_t)samples[2] << 32,
                (const unsigned[]){samples[0], samples[1], samples[2]}, 257);
}

void rc_invert_pixels(float *linear, uint8_t *flags, const rc_grade *grade, const void *samples,
                      rc_sample_type type, size_t count)
{
    if (type == RC_SAMPLE_LINEAR) {
        memcpy(linear, samples, count * 3 * sizeof *linear);
        memset(flags, 0, count);
        return;
    }
    queue q; /* its arrays are too large to clear for each row */
    q.grade = grade;
    q.linear = linear;
    q.flags = flags;
    q.memo = type == RC_SAMPLE_U8 ? grade->memo : NULL;
    q.batch.count = q.waiting = 0;
    if (q.memo)
        invert_bytes(&q, samples, count);
    else
        invert_words(&q, samples, count);
    if (q.waiting)
        flush(&q);
}
