/* What is read from a screenshot: bounds on its light, and where its skin is. */
#include "support/sessions.h"

#include "capture/survey.h"
#include "formats/image/frame_file.h"

static rc_arena arena;

START_TEST(a_pixel_on_the_toe_is_read_as_a_range_that_holds_its_light)
{
    enum { STEPS = 64 };
    rc_grade *grade;
    rc_frame frame;
    double lights[STEPS][3];
    ASSERT_OK(rc_grade_load(&grade, "standin-vanilla", (rc_encodings)RC_ENCODINGS_UNSTATED, &err));
    ASSERT_OK(rc_frame_create(&frame, STEPS, 1, RC_SAMPLE_U8, &err));
    for (int x = 0; x < STEPS; x++) {
        const double red = pow(2, -11 + x / 6.0);
        memcpy(lights[x], (const double[]){red, 0.6 * red, 0.45 * red}, sizeof lights[x]);
        const rc_srgb shown =
            rc_srgb_from_linear(grade, (rc_linear_rgb){lights[x][0], lights[x][1], lights[x][2]});
        const double codes[3] = {shown.r, shown.g, shown.b};
        for (int c = 0; c < 3; c++)
            ((uint8_t *)rc_frame_at(&frame, x, 0))[c] = (uint8_t)lround(255 * codes[c]);
    }
    rc_plane plane;
    const rc_plane_source source = {"ramp", &frame, grade, {{0, 0, STEPS, 1}, 1}, 2, STEPS, 1, "ramp"};
    ASSERT_OK(rc_plane_read(&plane, NULL, &arena, &source, &err));
    for (int i = 0; i < 3 * STEPS; i++) {
        const double light = 2 * lights[i / 3][i % 3], slack = plane.slack[i % 3][i / 3];
        if (slack > 0)
            ck_assert_double_eq_tol(plane.light[i % 3][i / 3], light, 1.001 * slack);
    }
    ck_assert_double_gt(plane.slack[2][0], 0.9 * plane.light[2][0]);
    ck_assert_double_eq(plane.slack[0][STEPS - 10], 0);
    ASSERT_CLOSE(plane.light[0][STEPS - 10], 2 * lights[STEPS - 10][0], 0.02); /* one code */
    rc_frame_free(&frame);
    rc_grade_free(grade);
}
END_TEST

/* The area of the first capture's cells that lie in the box, and of those that keep well clear of it. */
typedef struct {
    double within, clear;
} areas;

static areas measure_skin(rc_box box)
{
    rc_session *session;
    rc_survey survey;
    ASSERT_OK(rc_session_open(&session, "s", &(rc_session_params){0}, &err));
    ASSERT_OK(rc_survey_session(&survey, session, &(rc_survey_params)RC_SURVEY_DEFAULTS, &err));
    const rc_footprints *laid = &survey.sightings->footprints;
    areas out = {0};
    for (const rc_footprint *cell = laid->items + laid->region_count; cell < laid->items + laid->count;
         cell++) {
        const rc_vec2 at = rc_box_centre(cell->box);
        const double outside =
            rc_max(rc_max(box.x0 - at.x, at.x - box.x1), rc_max(box.y0 - at.y, at.y - box.y1));
        out.within += outside < 0 ? cell->area : 0;
        out.clear += outside > 30 ? cell->area : 0;
    }
    rc_survey_free(&survey);
    rc_session_free(session);
    return out;
}

/* Strands three pixels wide, each of its own brightness. */
static void paint_lock(rc_box box, const uint8_t colour[3])
{
    rc_frame frame;
    ASSERT_OK(rc_frame_load(&frame, rc_test_source("captures.example/face/game.png"), NULL, &err));
    for (int y = (int)box.y0; y < (int)box.y1; y++)
        for (int x = (int)box.x0; x < (int)box.x1; x++) {
            const int strand = x / 3;
            for (int c = 0; c < 3; c++)
                ((uint8_t *)rc_frame_at(&frame, x, y))[c] =
                    (uint8_t)(colour[c] * (0.8 + 0.2 * sin(2.4 * strand)));
        }
    ASSERT_OK(rc_frame_save("s/face/game.png", &frame, &err));
    rc_frame_free(&frame);
}

/* Down V's right cheek, in the example's first capture. */
static rc_box copy_example_with_one_capture(void)
{
    rc_test_copy_example();
    rc_test_edit("s/session.json", ".captures |= .[:1]");
    const cJSON *regions = rc_test_json(rc_test_read("s/face/regions.json", NULL));
    const double x = round(rc_test_number(regions, "game/landmarks/eye_right/0")),
                 y = round(rc_test_number(regions, "game/landmarks/eye_right/1"));
    return (rc_box){x - 60, y - 150, x + 10, y + 220};
}

START_TEST(a_lock_of_any_colour_is_left_out_and_the_skin_beside_it_is_kept)
{
    const rc_box lock = copy_example_with_one_capture();
    const areas bare = measure_skin(lock);
    ck_assert_double_gt(bare.within, 10);
    const uint8_t colours[][3] = {{30, 22, 20}, {235, 205, 140}, {170, 80, 45}, {60, 120, 220}};
    for (size_t i = 0; i < RC_COUNT(colours); i++) {
        paint_lock(lock, colours[i]);
        const areas covered = measure_skin(lock);
        ck_assert_msg(covered.within < 0.05 * bare.within && covered.clear > 0.9 * bare.clear,
                      "colour %zu: %.1f of %.1f cells under it, and %.1f of %.1f beside it", i,
                      covered.within, bare.within, covered.clear, bare.clear);
    }
}
END_TEST

START_TEST(a_drawn_mask_wins)
{
    const rc_box b = copy_example_with_one_capture();
    rc_test_output(
        "jq '.game.mask = [[%g, %g], [%g, %g], [%g, %g], [%g, %g]]' s/face/regions.json >edited && "
        "mv edited s/face/regions.json",
        b.x0, b.y0, b.x1, b.y0, b.x1, b.y1, b.x0, b.y1);
    const areas masked = measure_skin(b);
    ck_assert_double_gt(masked.within, 10);
    ck_assert_double_eq(masked.clear, 0);
}
END_TEST

RC_SUITE(sighting, a_pixel_on_the_toe_is_read_as_a_range_that_holds_its_light,
         a_lock_of_any_colour_is_left_out_and_the_skin_beside_it_is_kept, a_drawn_mask_wins)
