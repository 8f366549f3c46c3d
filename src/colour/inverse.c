/* Feeding colours to the solver: a full vector at a time, and no 8-bit colour twice. */
#include "colour/grade_state.h"
#include "colour/memo.h"

rc_inverse rc_linear_from_srgb(const rc_grade *grade, rc_srgb shown)
{
    const double channels[3] = {shown.r, shown.g, shown.b};
    rc_inverse_batch batch = {.count = 1};
    for (int c = 0; c < 3; c++)
        batch.code[c][0] = (float)(255 * rc_clamp(channels[c], 0, 1));
    RC_LANES_PICK(rc_invert_batch)(&batch, grade);
    return (rc_inverse){{batch.scene[0][0], batch.scene[1][0], batch.scene[2][0]}, (unsigned)batch.flags[0]};
}

/* Pixels that wait for the solver. */
typedef struct {
    const rc_grade *grade;
    float *linear;
    uint8_t *flags;
    rc_inverse_batch batch;
    struct {
        size_t first, end; /* a run of one colour */
    } runs[RC_MAX_LANE_COUNT];
    rc_memo *memo; /* NULL unless the codes are whole */
} queue;

static void flush(queue *q)
{
    const rc_inverse_batch *batch = &q->batch;
    if (batch->count)
        RC_LANES_PICK(rc_invert_batch)(&q->batch, q->grade);
    for (int lane = 0; lane < batch->count; lane++) {
        const float scene[3] = {batch->scene[0][lane], batch->scene[1][lane], batch->scene[2][lane]};
        for (size_t i = q->runs[lane].first; i < q->runs[lane].end; i++) {
            for (size_t c = 0; c < 3; c++)
                q->linear[3 * i + c] = scene[c];
            q->flags[i] = (uint8_t)batch->flags[lane];
        }
        if (!q->memo)
            continue;
        const uint32_t colour = (uint32_t)batch->code[0][lane] | (uint32_t)batch->code[1][lane] << 8 |
                                (uint32_t)batch->code[2][lane] << 16;
        rc_memo_keep(q->memo, colour, scene, (unsigned)batch->flags[lane]);
    }
    q->batch.count = 0;
}

static inline void enqueue(queue *q, size_t first, size_t end, const float code[3])
{
    const int lane = q->batch.count++;
    for (int c = 0; c < 3; c++)
        q->batch.code[c][lane] = code[c];
    q->runs[lane].first = first;
    q->runs[lane].end = end;
    if (q->batch.count == RC_MAX_LANE_COUNT)
        flush(q);
}

/* Entries are found a stretch ahead of their use, so that the cache misses of a grainy picture overlap. */
static void invert_bytes(queue *q, const uint8_t *samples, size_t count)
{
    enum { STRETCH = 64 };
    rc_memo *memo = q->memo = q->grade->memo;
    float *linear = q->linear;
    uint8_t *flags = q->flags;
    for (size_t first = 0; first < count; first += STRETCH) {
        const size_t end = count - first < STRETCH ? count : first + STRETCH;
        rc_memo_entry *entries[STRETCH];
        for (size_t i = first; i < end; i++) {
            const uint8_t *pixel = samples + 3 * i;
            entries[i - first] =
                rc_memo_find(memo, pixel[0] | (uint32_t)pixel[1] << 8 | (uint32_t)pixel[2] << 16);
            __builtin_prefetch(entries[i - first]);
        }
        for (size_t i = first; i < end; i++) {
            const unsigned state = atomic_load_explicit(&entries[i - first]->state, memory_order_acquire);
            if (__builtin_expect(state >= RC_MEMO_READY, true)) {
                memcpy(linear + 3 * i, entries[i - first]->scene, 3 * sizeof *linear);
                flags[i] = (uint8_t)state;
            } else {
                enqueue(q, i, i + 1, (const float[]){samples[3 * i], samples[3 * i + 1], samples[3 * i + 2]});
            }
        }
    }
}

static void invert_words(queue *q, const uint16_t *samples, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint16_t *pixel = samples + 3 * first;
        while (end < count && memcmp(pixel, samples + 3 * end, 3 * sizeof *pixel) == 0)
            end++;
        enqueue(q, first, end,
                (const float[]){(float)pixel[0] / 257, (float)pixel[1] / 257, (float)pixel[2] / 257});
    }
}

void rc_invert_pixels(float *linear, uint8_t *flags, const rc_grade *grade, const void *samples,
                      rc_sample_type type, size_t count)
{
    if (type == RC_SAMPLE_LINEAR) {
        memcpy(linear, samples, count * 3 * sizeof *linear);
        memset(flags, 0, count);
        return;
    }
    queue q = {.grade = grade, .linear = linear, .flags = flags};
    if (type == RC_SAMPLE_U8)
        invert_bytes(&q, samples, count);
    else
        invert_words(&q, samples, count);
    flush(&q);
}
