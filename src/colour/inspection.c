#include "colour/inspection.h"
#include "colour/grade.h"

const char *const rc_pixel_kind_names[] = {"clipped", "unreachable", "flat", "measured"};

static double grey_luminance(const rc_grade *grade, double grey)
{
    const rc_display_rgb shown = rc_grade_trace(grade, (rc_linear_rgb){grey, grey, grey}).display;
    return rc_luminance(shown.r, shown.g, shown.b);
}

/* Below mid grey, a grade's output is at least as steep as the light: two steps of 3.6 times keep 0.28 of it
 * each, or less. A table that gives back what it takes, or gives sRGB, keeps 0.4 to 0.7. */
rc_status rc_grade_check_encodings(const rc_grade *grade, rc_encodings stated, rc_error *err)
{
    if (stated.in != RC_ENCODING_UNSTATED && stated.out != RC_ENCODING_UNSTATED)
        return RC_OK;
    const double black = grey_luminance(grade, 0), deep = grey_luminance(grade, 0.0139);
    const double dark = grey_luminance(grade, 0.05), middle = grey_luminance(grade, 0.18);
    const bool is_washed_out = black > 0.05 || (dark > 0.42 * middle && deep > 0.35 * dark);
    if (!is_washed_out && middle > black)
        return RC_OK;
    const rc_encodings used = rc_grade_encodings(grade);
    return rc_fail(
        err, RC_ERR_DATA,
        "this does not look like a grade from %s to %s: black would show as %.0f of 255, scene grey 0.05 as "
        "%.0f and 0.18 as %.0f, so it may be an sRGB look or an identity. Say what it takes and gives with "
        "both --lut-in and --lut-out (lut_in and lut_out in a session file): logc3, srgb or linear",
        used.in == RC_ENCODING_LOGC3 ? "LogC3" : rc_encoding_names[used.in], rc_encoding_names[used.out],
        255 * rc_srgb_encode(black), 255 * rc_srgb_encode(dark), 255 * rc_srgb_encode(middle));
}

/* `strides` holds the distance between neighbouring nodes along each channel's own axis. */
static double worst_fall(const rc_lut_table *table, size_t count, const size_t strides[3])
{
    double fall = 0;
    const size_t size = (size_t)table->size;
    for (int c = 0; count && c < 3; c++)
        for (size_t block = 0; block < count; block += strides[c] * size)
            for (size_t i = block; i < block + strides[c] * (size - 1); i++)
                fall = rc_max(fall, table->nodes[i][c] - table->nodes[i + strides[c]][c]);
    return fall;
}

static void inspect_nodes(rc_grade_inspection *found, const rc_lut *lut)
{
    size_t count = 0;
    float(*outputs)[4] = rc_lut_outputs(lut, &count);
    for (int c = 0; c < 3; c++) {
        found->output_low[c] = found->output_high[c] = outputs[0][c];
        for (size_t i = 1; i < count; i++) {
            found->output_low[c] = rc_min(found->output_low[c], outputs[i][c]);
            found->output_high[c] = rc_max(found->output_high[c], outputs[i][c]);
        }
    }
    const size_t edge = (size_t)lut->cube.size;
    found->worst_fall =
        rc_max(worst_fall(&lut->curve, (size_t)lut->curve.size, (const size_t[]){1, 1, 1}),
               worst_fall(&lut->cube, rc_lut_cube_nodes(lut), (const size_t[]){1, edge, edge * edge}));
    found->monotonic = found->worst_fall <= 1e-6; /* what rounding to six decimals can do */
}

static void inspect_greys(rc_grade_inspection *found, const rc_grade *grade)
{
    found->grey_monotonic = true;
    found->darkest_grey = found->brightest_grey = NAN;
    double brightest = 0;
    for (int sixteenths = -16 * 16; sixteenths <= 8 * 16; sixteenths++) {
        const double grey = exp2(sixteenths / 16.0), luminance = grey_luminance(grade, grey);
        found->grey_monotonic &= rc_srgb_encode(luminance) > rc_srgb_encode(brightest) - 0.05 / 255;
        brightest = rc_max(brightest, luminance);
        const rc_srgb shown = rc_srgb_from_linear(grade, (rc_linear_rgb){grey, grey, grey});
        const rc_srgb stored = {round(255 * shown.r) / 255, round(255 * shown.g) / 255,
                                round(255 * shown.b) / 255};
        if (rc_linear_from_srgb(grade, stored).flags)
            continue;
        found->darkest_grey = fmin(found->darkest_grey, grey);
        found->brightest_grey = grey;
    }
}

static double round_trip_codes(const rc_grade *grade, const float scene[3], const uint16_t sample[3])
{
    const rc_srgb again = rc_srgb_from_linear(grade, (rc_linear_rgb){scene[0], scene[1], scene[2]});
    const double shown[3] = {again.r, again.g, again.b};
    double worst = 0;
    for (int c = 0; c < 3; c++)
        worst = rc_max(worst, fabs(255 * shown[c] - sample[c] / 257.0));
    return worst;
}

/* Takes every `step`th code down from 254. They go in as 16 bits, which keeps them out of the grade's memo.
 */
static void inspect_colours(rc_grade_inspection *found, const rc_grade *grade, int step)
{
    enum { TOP = 254 };
    const int levels = (TOP - 1) / step + 1;
    size_t counts[RC_PIXEL_KINDS] = {0};
    double worst = 0;
#pragma omp parallel for schedule(dynamic, 64) reduction(+ : counts) reduction(max : worst)
    for (int row = 0; row < levels * levels; row++) {
        uint16_t samples[TOP][3];
        for (int i = 0; i < levels; i++) {
            const int level[3] = {i, row % levels, row / levels};
            for (int c = 0; c < 3; c++)
                samples[i][c] = (uint16_t)((TOP - step * level[c]) * 257);
        }
        float scene[3 * TOP];
        uint8_t flags[TOP];
        rc_invert_pixels(scene, flags, grade, samples, RC_SAMPLE_U16, (size_t)levels);
        for (size_t i = 0; i < (size_t)levels; i++) {
            counts[rc_pixel_kind_from_flags(flags[i])]++;
            if (!flags[i])
                worst = rc_max(worst, round_trip_codes(grade, scene + 3 * i, samples[i]));
        }
    }
    for (int i = 0; i < RC_PIXEL_KINDS; i++)
        found->shares[i] = (double)counts[i] / (levels * levels * levels);
    found->round_trip_codes = counts[RC_PIXEL_MEASURED] ? worst : NAN;
}

rc_grade_inspection rc_inspect_grade(const rc_grade *grade, bool every_colour)
{
    rc_grade_inspection found = {0};
    const rc_lut lut = rc_grade_lut(grade);
    inspect_nodes(&found, &lut);
    inspect_greys(&found, grade);
    inspect_colours(&found, grade, every_colour ? 1 : 4);
    return found;
}
