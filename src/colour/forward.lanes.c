/* The display transform of a run of pixels. Only the cube mixes channels, so the other stages take the
 * pixels' values as they lie, a channel to a lane. */
#include "colour/grade_lanes.h"

/* Each stage runs over a whole block before the next, so that the long chains of its vectors overlap. */
enum { VALUES = RC_BLOCK_VALUES, BLOCK = VALUES / 3 };

/* The cell of the cube around each pixel. */
typedef struct {
    int32_t node[VALUES]; /* a pixel's three add up to the first node's */
    float share[VALUES];
} cells;

static bool is_black(const float *linear)
{
    rc_int_lanes bits = (rc_int_lanes)rc_lanes_load(linear);
    if (rc_lanes_any(bits))
        return false;
    for (size_t i = 0; i < VALUES; i += RC_LANE_COUNT)
        bits |= (rc_int_lanes)rc_lanes_load(linear + i);
    return !rc_lanes_any(bits);
}

RC_LANES_INLINE void encode_block(float *input, rc_encoding encoding, const float *linear, float exposure)
{
#pragma GCC unroll 2
    for (size_t i = 0; i < VALUES; i += RC_LANE_COUNT) {
        const rc_lanes scene = exposure * rc_lanes_load(linear + i);
        const rc_int_lanes is_number = scene <= INFINITY;
        rc_lanes_store(input + i, rc_lanes_encode(encoding, (rc_lanes)((rc_int_lanes)scene & is_number)));
    }
}

static void find_cells(cells *out, const rc_grade *grade, const float *linear, float exposure)
{
    _Alignas(rc_lanes) float input[VALUES];
    if (grade->encodings.in == RC_ENCODING_LOGC3) /* the usual one gets a loop without a branch */
        encode_block(input, RC_ENCODING_LOGC3, linear, exposure);
    else
        encode_block(input, grade->encodings.in, linear, exposure);
    const rc_lut_table *curve = &grade->lut.curve;
    for (int i = 0; curve->size && i < VALUES; i++)
        input[i] = rc_curve_output(curve, i % 3, input[i]);
    const float last = (float)(grade->lut.cube.size - 1);
    const int last_cell = grade->lut.cube.size - 2;
#pragma omp simd
    for (size_t i = 0; i < VALUES; i++) {
        const float anywhere = (input[i] - grade->first_input[i]) * grade->places_per_input[i];
        const float above = anywhere > 0 ? anywhere : 0, place = above < last ? above : last;
        const int cell = rc_min_int((int)place, last_cell);
        out->share[i] = place - (float)cell;
        out->node[i] = cell * grade->nodes_per_place[i];
    }
}

/* The sRGB curve on 0 to 255. Its power is a Chebyshev fit in the fourth root, good to 0.0002 of a code and
 * twice as fast as a logarithm and an exponential. */
RC_LANES_INLINE rc_lanes codes_from_display(rc_lanes display)
{
    const rc_lanes lit = rc_lanes_clamp(display, 0, 1), s = rc_lanes_sqrt(rc_lanes_sqrt(lit)), z = s * s;
    const rc_lanes low = -14.9383285F + s * 32.004051F + z * (369.811735F - s * 285.81657F);
    const rc_lanes high = 292.361329F - s * 212.615563F + z * (91.5313253F - s * 17.3380268F);
    return rc_lanes_select(lit > 0.0031308F, low + z * z * high, 255 * 12.92F * lit);
}

static void grade_block(uint8_t *srgb, const rc_grade *grade, const float *linear, float exposure)
{
    if (is_black(linear)) {
        memcpy(srgb, grade->black, VALUES);
        return;
    }
    _Alignas(rc_lanes) cells around;
    find_cells(&around, grade, linear, exposure);
    const rc_lut_table cube = grade->lut.cube;
    _Alignas(rc_lanes) float values[VALUES + 1];
#pragma GCC unroll 4
    for (size_t i = 0; i < VALUES; i += 3) {
        const int32_t *node = around.node + i;
        const float *share = around.share + i;
        const rc_node value =
            rc_cell_read(&cube, node[0] + node[1] + node[2], share[0], share[1], share[2]).value;
        memcpy(values + i, &value, sizeof value); /* one move; the next pixel overwrites the padding */
    }
    const rc_encoding encoding = grade->encodings.out;
    for (size_t i = 0; encoding != RC_ENCODING_LINEAR && i < VALUES; i += RC_LANE_COUNT)
        rc_lanes_store(values + i, rc_lanes_decode(encoding, rc_lanes_load(values + i)));
    _Alignas(rc_lanes) int32_t codes[VALUES];
    for (size_t i = 0; i < VALUES; i += RC_LANE_COUNT) {
        const rc_int_lanes nearest = rc_ints_from_lanes(codes_from_display(rc_lanes_load(values + i)) + 0.5F);
        memcpy(codes + i, &nearest, sizeof nearest);
    }
#pragma omp simd
    for (size_t i = 0; i < VALUES; i++)
        srgb[i] = (uint8_t)codes[i];
}

void RC_LANES_NAME(rc_grade_run)(uint8_t *srgb, const rc_grade *grade, const float *linear, size_t count,
                                 float exposure)
{
    for (; count >= BLOCK; count -= BLOCK, linear += VALUES, srgb += VALUES)
        grade_block(srgb, grade, linear, exposure);
    if (!count)
        return;
    float last[VALUES] = {0};
    uint8_t shown[VALUES];
    memcpy(last, linear, 3 * count * sizeof *last);
    grade_block(shown, grade, last, exposure);
    memcpy(srgb, shown, 3 * count);
}
