/* What docs/library.md promises to a program that includes <rigcal/rigcal.h> alone. */
#include <rigcal/rigcal.h>

#include "support/support.h"

START_TEST(a_planted_table_is_found_written_and_reported)
{
    rc_synth_params planting = RC_SYNTH_DEFAULTS;
    planting.folder = "trial";
    planting.flaws[RC_FLAW_GRAIN] = 2;
    planting.calibration = "shipped";
    planting.yaw_deg = 16;
    planting.capture_count = planting.samples = 1;
    rc_synth_result planted;
    ASSERT_OK(rc_synth_write(&planted, &planting, &err));

    const rc_refit_params params = {.survey = RC_SURVEY_DEFAULTS};
    rc_refit *refit;
    ASSERT_OK(rc_refit_session(&refit, "trial/session.json", &params, &err));
    ck_assert_int_ne(refit->verdict, RC_VERDICT_POOR);

    FILE *table = fopen("table.ts", "wb");
    rc_calibration_write_ts(table, &refit->session->rig, &refit->fit.calibration);
    ck_assert_int_eq(fclose(table), 0);
    rc_calibration read;
    ASSERT_OK(rc_calibration_load(&read, &planted.rig, "table.ts", &err));
    ck_assert_double_eq_tol(read.yaw_offset_deg, 16, 3); /* half-way to the Studio's own yaw */

    rc_review review;
    ASSERT_OK(rc_refit_review(&review, refit, &err));
    ck_assert_uint_eq(review.portrait_count, 1);
    ck_assert_uint_gt(review.yaw_profile.count, 2);
    FILE *page = fopen("report.html", "wb");
    ASSERT_OK(rc_fit_write_page(page, refit, &review, NULL, &err));
    ck_assert_int_eq(fclose(page), 0);
    ASSERT_CONTAINS(rc_test_read("report.html", NULL), "<script id=\"record\"");
    rc_refit_free(refit);
}
END_TEST

START_TEST(a_mesh_is_drawn_saved_and_read_back_as_light)
{
    rc_test_write("card.obj", "v -.2 1.4 0\nv .2 1.4 0\nv .2 1.9 0\nv -.2 1.9 0\nf 4 3 2 1\n");
    rc_mesh mesh;
    rc_rig rig;
    rc_grade *grade;
    ASSERT_OK(rc_mesh_load(&mesh, "card.obj", &err));
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    ASSERT_OK(rc_grade_load(&grade, "neutral", (rc_encodings)RC_ENCODINGS_UNSTATED, &err));
    const rc_view view = rc_view_from_page(RC_PAGE_FACE, rig.head_slot_m);
    const rc_camera camera = rc_camera_from_view(&view, 32, 32);
    const rc_calibration table = rc_calibration_shipped(&rig);
    rc_lighting lighting;
    rc_lighting_from_rig(&lighting, &rig, &table, (rc_switches){0}, &camera);
    rc_render_params params = rc_render_defaults();
    params.outputs |= RC_RENDER_GRADED;
    params.grade = grade;
    rc_rendering drawn;
    ASSERT_OK(rc_render(&drawn, &mesh, &lighting, &params, &err));

    rc_frame frame;
    ASSERT_OK(rc_frame_save("card.png", &drawn.graded, &err));
    ASSERT_OK(rc_frame_load(&frame, "card.png", NULL, &err));
    const uint8_t *codes = rc_frame_at(&frame, 16, 16);
    const rc_linear_rgb light =
        rc_linear_from_srgb(grade, (rc_srgb){codes[0] / 255.0, codes[1] / 255.0, codes[2] / 255.0}).scene;
    ASSERT_CLOSE(light.g, rc_image_at(&drawn.linear, 16, 16)[1], 0.02); /* half a code, in the mid-tones */
    rc_frame_free(&frame);
    rc_rendering_free(&drawn);
    rc_grade_free(grade);
    rc_arena_free(&mesh.arena);
}
END_TEST

START_TEST(a_guarded_input_is_not_replaced)
{
    rc_frame frame, again;
    ASSERT_OK(rc_frame_create(&frame, 4, 4, RC_SAMPLE_U8, &err));
    rc_output_discard_on_signals();
    rc_file_protect_inputs();
    ASSERT_OK(rc_frame_save("frame.png", &frame, &err));
    ASSERT_OK(rc_frame_load(&again, "frame.png", NULL, &err));
    ASSERT_FAILS(rc_frame_save("frame.png", &frame, &err), "input");
    rc_frame_free(&again);
    rc_frame_free(&frame);
}
END_TEST

RC_SUITE(library, a_planted_table_is_found_written_and_reported, a_mesh_is_drawn_saved_and_read_back_as_light,
         a_guarded_input_is_not_replaced)
