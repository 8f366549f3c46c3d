/* The display transform of a run of pixels. */
#include "colour/grade_lanes.h"

/* Each stage runs over a whole block before the next, so that the long chains of its vectors overlap. */
enum { BLOCK = 64, VECTORS = BLOCK / RC_LANE_COUNT };

static bool is_black(const float *linear)
{
    rc_int_lanes bits = {0};
    for (size_t i = 0; i < (size_t)3 * BLOCK; i += RC_LANE_COUNT)
        bits |= (rc_int_lanes)rc_lanes_load(linear + i);
    return !rc_lanes_any(bits);
}

static void find_cells(rc_cells cells[VECTORS], const rc_grade *grade, const float *linear, float exposure)
{
    const rc_encoding encoding = grade->encodings.in;
    float input[3 * BLOCK], planes[3][BLOCK];
    for (size_t i = 0; i < RC_COUNT(input); i += RC_LANE_COUNT) {
        const rc_lanes scene = exposure * rc_lanes_load(linear + i);
        const rc_int_lanes is_number = rc_lanes_abs(scene) >= 0;
        rc_lanes_store(input + i, rc_lanes_encode(encoding, (rc_lanes)((rc_int_lanes)scene & is_number)));
    }
#pragma omp simd
    for (size_t i = 0; i < BLOCK; i++) {
        planes[0][i] = input[3 * i];
        planes[1][i] = input[3 * i + 1];
        planes[2][i] = input[3 * i + 2];
    }
    for (int c = 0; c < 3; c++)
        for (size_t i = 0; i < BLOCK; i += RC_LANE_COUNT)
            rc_lanes_store(planes[c] + i, rc_places_from_input(grade, c, rc_lanes_load(planes[c] + i)));
    for (size_t v = 0, i = 0; v < VECTORS; v++, i += RC_LANE_COUNT) {
        const rc_lanes place[3] = {rc_lanes_load(planes[0] + i), rc_lanes_load(planes[1] + i),
                                   rc_lanes_load(planes[2] + i)};
        cells[v] = rc_cells_at(&grade->lut.cube, place);
    }
}

/* The sRGB curve on 0 to 255. Its power is a Chebyshev fit in the fourth root, good to 0.0002 of a code and
 * twice as fast as a logarithm and an exponential. */
RC_LANES_INLINE rc_lanes codes_from_display(rc_lanes display)
{
    const rc_lanes s = rc_lanes_sqrt(rc_lanes_sqrt(rc_lanes_min(rc_lanes_abs(display), rc_lanes_all(1)))),
                   z = s * s;
    const rc_lanes low = -14.9383285F + s * 32.004051F + z * (369.811735F - s * 285.81657F);
    const rc_lanes high = 292.361329F - s * 212.615563F + z * (91.5313253F - s * 17.3380268F);
    return rc_lanes_select(display > 0.0031308F, low + z * z * high, 255 * 12.92F * display);
}

static void grade_block(uint8_t *srgb, const rc_grade *grade, const float *linear, float exposure)
{
    rc_cells cells[VECTORS];
    find_cells(cells, grade, linear, exposure);
    const rc_lut_table cube = grade->lut.cube;
    _Alignas(rc_lanes) rc_node nodes[VECTORS][RC_LANE_COUNT];
    for (int v = 0; v < VECTORS; v++)
#pragma GCC unroll 4
        for (int lane = 0; lane < RC_LANE_COUNT; lane++)
            nodes[v][lane] = rc_cells_read(&cube, &cells[v], lane).value;
    float *values = (float *)nodes;
    uint8_t bytes[4 * BLOCK];
    const rc_encoding encoding = grade->encodings.out;
    for (size_t i = 0; i < RC_COUNT(bytes); i += RC_LANE_COUNT)
        rc_lanes_store(values + i, codes_from_display(rc_lanes_decode(encoding, rc_lanes_load(values + i))));
#pragma omp simd
    for (size_t i = 0; i < RC_COUNT(bytes); i++) {
        const float code = values[i] + 0.5F, capped = code > 255 ? 255 : code;
        bytes[i] = (uint8_t)(int)(capped > 0 ? capped : 0);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < BLOCK - 1; i++)
        memcpy(srgb + 3 * i, bytes + 4 * i, 4); /* one move; the next pixel overwrites the padding */
    memcpy(srgb + (size_t)3 * (BLOCK - 1), bytes + (size_t)4 * (BLOCK - 1), 3);
}

void RC_LANES_NAME(rc_grade_run)(uint8_t *srgb, const rc_grade *grade, const float *linear, size_t count,
                                 float exposure)
{
    const bool black_is_zero = !(grade->black[0] | grade->black[1] | grade->black[2]);
    for (; count >= BLOCK; count -= BLOCK, linear += (size_t)3 * BLOCK, srgb += (size_t)3 * BLOCK) {
        if (!is_black(linear))
            grade_block(srgb, grade, linear, exposure);
        else if (black_is_zero)
            memset(srgb, 0, (size_t)3 * BLOCK);
        else
            for (size_t i = 0; i < BLOCK; i++)
                memcpy(srgb + 3 * i, grade->black, 3);
    }
    if (!count)
        return;
    float last[3 * BLOCK] = {0};
    uint8_t shown[3 * BLOCK] = {0};
    memcpy(last, linear, 3 * count * sizeof *last);
    if (!black_is_zero || !is_black(last))
        grade_block(shown, grade, last, exposure);
    memcpy(srgb, shown, 3 * count);
}
