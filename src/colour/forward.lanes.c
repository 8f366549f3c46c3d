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
    float planes[3][BLOCK];
#pragma omp simd
    for (size_t i = 0; i < BLOCK; i++) {
        planes[0][i] = linear[3 * i];
        planes[1][i] = linear[3 * i + 1];
        planes[2][i] = linear[3 * i + 2];
    }
    for (size_t v = 0; v < VECTORS; v++) {
        rc_lanes place[3];
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            const rc_lanes scene = exposure * rc_lanes_load(planes[c] + v * RC_LANE_COUNT);
            const rc_int_lanes is_number = rc_lanes_abs(scene) >= 0;
            place[c] = rc_places_from_scene(grade, c, (rc_lanes)((rc_int_lanes)scene & is_number));
        }
        cells[v] = rc_cells_at(&grade->lut.cube, place);
    }
}

/* Writes one byte past its pixels. */
static void grade_block(uint8_t *srgb, const rc_grade *grade, const float *linear, float exposure)
{
    rc_cells cells[VECTORS];
    find_cells(cells, grade, linear, exposure);
    const rc_lut_table cube = grade->lut.cube;
    rc_node outputs[VECTORS][RC_LANE_COUNT];
    for (int v = 0; v < VECTORS; v++)
#pragma GCC unroll 4
        for (int lane = 0; lane < RC_LANE_COUNT; lane++)
            outputs[v][lane] = rc_cells_read(&cube, &cells[v], lane).value;
    rc_int_lanes packed[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        rc_lanes output[3];
        rc_lanes_from_nodes(output, outputs[v]);
        rc_int_lanes bytes = {0};
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++)
            bytes |= rc_ints_from_lanes(rc_codes_from_output(grade, output[c]) + 0.5F) << 8 * c;
        packed[v] = bytes;
    }
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "red is the first byte of each word");
#pragma GCC unroll 16
    for (size_t i = 0; i < BLOCK; i++)
        memcpy(srgb + 3 * i, (const char *)packed + 4 * i, 4);
}

void RC_LANES_NAME(rc_grade_run)(uint8_t *srgb, const rc_grade *grade, const float *linear, size_t count,
                                 float exposure)
{
    const bool black_is_zero = !(grade->black[0] | grade->black[1] | grade->black[2]);
    for (; count > BLOCK; count -= BLOCK, linear += (size_t)3 * BLOCK, srgb += (size_t)3 * BLOCK) {
        if (!is_black(linear))
            grade_block(srgb, grade, linear, exposure);
        else if (black_is_zero)
            memset(srgb, 0, (size_t)3 * BLOCK);
        else
            for (size_t i = 0; i < BLOCK; i++)
                memcpy(srgb + 3 * i, grade->black, 3);
    }
    float last[3 * BLOCK] = {0};
    uint8_t shown[3 * BLOCK + 1] = {0};
    memcpy(last, linear, 3 * count * sizeof *last);
    if (!black_is_zero || !is_black(last))
        grade_block(shown, grade, last, exposure);
    memcpy(srgb, shown, 3 * count);
}
