/* Preparing a grade, and the display transform in doubles. */
#include "colour/grade.h"
#include "colour/grade_state.h"
#include "colour/memo.h"

#include <stdlib.h>

const char *const rc_encoding_names[] = {"logc3", "srgb", "linear", NULL};

static double encode(rc_encoding encoding, double linear)
{
    return encoding == RC_ENCODING_LOGC3  ? rc_logc3_encode(linear)
           : encoding == RC_ENCODING_SRGB ? rc_srgb_encode(linear)
                                          : linear;
}

static double decode(rc_encoding encoding, double signal)
{
    return encoding == RC_ENCODING_LOGC3  ? rc_logc3_decode(signal)
           : encoding == RC_ENCODING_SRGB ? rc_srgb_decode(signal)
                                          : signal;
}

static double place_from_scene(const rc_grade *grade, int channel, double scene)
{
    const rc_lut_table *curve = &grade->lut.curve;
    double signal = encode(grade->encodings.in, scene);
    if (curve->size)
        signal = rc_curve_at(curve, channel, rc_table_place(curve, channel, signal));
    return rc_table_place(&grade->lut.cube, channel, signal);
}

static double output_from_code(const rc_grade *grade, double code)
{
    return encode(grade->encodings.out, rc_srgb_decode(code / 255));
}

/* Curves alone get a cube that passes their values through. */
static rc_status add_identity_cube(rc_lut *lut, rc_error *err)
{
    RC_TRY(rc_lut_add_cube(lut, 2, err));
    for (int c = 0; c < 3; c++) {
        double low = 0, high = 1;
        for (int i = 0; i < lut->curve.size; i++) {
            low = rc_min(low, lut->curve.nodes[i][c]);
            high = rc_max(high, lut->curve.nodes[i][c]);
        }
        lut->cube.low[c] = low;
        lut->cube.high[c] = high;
        for (int corner = 0; corner < 8; corner++) {
            lut->cube.nodes[corner][c] = (float)(corner >> c & 1 ? high : low);
            lut->cube.nodes[corner][3] = 1;
        }
    }
    return RC_OK;
}

/* Walks up the grey axis, noting where each channel first passes each code. */
static void find_grey_places(rc_grade *grade)
{
    enum { STEPS = 512 };
    double output[256], last_value[3] = {0}, last_place[3] = {0};
    for (int code = 0; code < 256; code++)
        output[code] = output_from_code(grade, rc_min(code, RC_TOP_CODE));
    int next[3] = {0};
    for (int step = 0; step <= STEPS; step++) {
        double place[3];
        for (int c = 0; c < 3; c++)
            place[c] = grade->darkest[c] + (double)(grade->brightest[c] - grade->darkest[c]) * step / STEPS;
        const rc_lut_rgb value = rc_cube_at(&grade->lut.cube, place);
        for (int c = 0; c < 3; c++) {
            for (; next[c] < 256 && value.rgb[c] >= output[next[c]]; next[c]++) {
                const double back =
                    step ? (value.rgb[c] - output[next[c]]) / (value.rgb[c] - last_value[c]) : 0;
                grade->grey_place[c][next[c]] = (float)(place[c] + back * (last_place[c] - place[c]));
            }
            last_value[c] = value.rgb[c];
            last_place[c] = place[c];
        }
    }
    for (int c = 0; c < 3; c++)
        for (int code = next[c]; code < 256; code++)
            grade->grey_place[c][code] = code ? grade->grey_place[c][code - 1] : grade->darkest[c];
}

/* A solver sees only its own side of a fold, so the codes that one covers are found here. Light above 8 is
 * left out: no capture holds it, and some LUTs hold anything there. */
static void find_repeated_codes(rc_grade *grade)
{
    enum { STEPS = 256 };
    const double top = rc_logc3_encode(8);
    double highest[3] = {0};
    for (int step = 0; step <= STEPS; step++) {
        const double grey = rc_logc3_decode(RC_LOGC3_BLACK + (top - RC_LOGC3_BLACK) * step / STEPS);
        const rc_srgb shown = rc_srgb_from_linear(grade, (rc_linear_rgb){grey, grey, grey});
        const double codes[3] = {255 * shown.r, 255 * shown.g, 255 * shown.b};
        for (int c = 0; c < 3; c++) {
            highest[c] = rc_max(highest[c], codes[c]);
            if (codes[c] > highest[c] - 0.5)
                continue;
            for (long code = lround(codes[c]); code <= lround(highest[c]); code++)
                grade->repeated[c][code] = grade->turns_back = true;
        }
    }
}

static rc_status prepare(rc_grade *grade, rc_error *err)
{
    const rc_lut_table *cube = &grade->lut.cube;
    grade->cube_was_added = !cube->size;
    if (grade->cube_was_added)
        RC_TRY(add_identity_cube(&grade->lut, err));
    const rc_srgb black = rc_srgb_from_linear(grade, (rc_linear_rgb){0});
    const double black_channels[3] = {black.r, black.g, black.b};
    const int32_t strides[3] = {1, cube->size, cube->size * cube->size};
    for (int i = 0; i < RC_BLOCK_VALUES; i++) {
        const int c = i % 3;
        grade->first_input[i] = (float)cube->low[c];
        grade->places_per_input[i] = (float)((cube->size - 1) / (cube->high[c] - cube->low[c]));
        grade->nodes_per_place[i] = strides[c];
        grade->black[i] = (uint8_t)lround(255 * black_channels[c]);
    }
    for (int c = 0; c < 3; c++) {
        grade->darkest[c] = (float)place_from_scene(grade, c, 0);
        grade->brightest[c] = (float)place_from_scene(grade, c, RC_BRIGHTEST_SCENE);
    }
    for (int code = 0; code < 256; code++)
        grade->codes_per_output[code] =
            (float)(1 / (output_from_code(grade, code + 0.5) - output_from_code(grade, code - 0.5)));
    find_grey_places(grade);
    find_repeated_codes(grade);
    grade->memo = rc_memo_create();
    return grade->memo ? RC_OK : rc_fail_memory(err);
}

rc_status rc_grade_create(rc_grade **out, rc_lut *lut, rc_encodings encodings, rc_error *err)
{
    *out = NULL;
    rc_grade *grade = calloc(1, sizeof *grade);
    if (!grade) {
        rc_lut_free(lut);
        return rc_fail_memory(err);
    }
    grade->lut = *lut;
    *lut = (rc_lut){0};
    grade->encodings = rc_encodings_or_default(encodings);
    const rc_status status = prepare(grade, err);
    if (status == RC_OK)
        *out = grade;
    else
        rc_grade_free(grade);
    return status;
}

void rc_grade_free(rc_grade *grade)
{
    if (!grade)
        return;
    rc_lut_free(&grade->lut);
    free(grade->memo);
    free(grade);
}

rc_lut rc_grade_lut(const rc_grade *grade)
{
    return grade->cube_was_added ? (rc_lut){.curve = grade->lut.curve} : grade->lut;
}

rc_encodings rc_grade_encodings(const rc_grade *grade)
{
    return grade->encodings;
}

rc_grade_steps rc_grade_trace(const rc_grade *grade, rc_linear_rgb scene)
{
    const double light[3] = {scene.r, scene.g, scene.b};
    rc_grade_steps steps;
    for (int c = 0; c < 3; c++)
        steps.input.rgb[c] = encode(grade->encodings.in, isnan(light[c]) ? 0 : light[c]);
    steps.output = rc_lut_sample(&grade->lut, steps.input);
    double display[3];
    for (int c = 0; c < 3; c++)
        display[c] = rc_clamp(decode(grade->encodings.out, steps.output.rgb[c]), 0, 1);
    steps.display = (rc_display_rgb){display[0], display[1], display[2]};
    steps.shown =
        (rc_srgb){rc_srgb_encode(display[0]), rc_srgb_encode(display[1]), rc_srgb_encode(display[2])};
    return steps;
}

rc_srgb rc_srgb_from_linear(const rc_grade *grade, rc_linear_rgb scene)
{
    return rc_grade_trace(grade, scene).shown;
}

void rc_grade_pixels(uint8_t *srgb, const rc_grade *grade, const float *linear, size_t count, float exposure)
{
    RC_LANES_PICK(rc_grade_run)(srgb, grade, linear, count, exposure);
}

double rc_grey_from_display_luminance(const rc_grade *grade, double display_luminance)
{
    if (!(display_luminance > 0))
        return 0;
    /* Bisects in LogC3 for the darkest such grey; past the grade's white, for the darkest white. */
    double dark = RC_LOGC3_BLACK, bright = rc_logc3_encode(RC_BRIGHTEST_SCENE);
    for (int step = 0; step < 56; step++) {
        const double signal = step ? (dark + bright) / 2 : bright;
        const double grey = rc_logc3_decode(signal);
        const rc_display_rgb shown = rc_grade_trace(grade, (rc_linear_rgb){grey, grey, grey}).display;
        const double luminance = rc_luminance(shown.r, shown.g, shown.b);
        if (step == 0)
            display_luminance = rc_min(display_luminance, luminance * (1 - 1e-12));
        *(luminance < display_luminance ? &dark : &bright) = signal;
    }
    return rc_logc3_decode(bright);
}
