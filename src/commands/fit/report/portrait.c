/* Three faces in one window. It is upright in the game frame, as the boxes and cells are. */
#include "commands/fit/report/sitting.h"

#include "formats/lut/grade_file.h"
#include "formats/mesh/mesh_file.h"
#include "measure/filter.h"
#include <string.h>

enum { WIDTH = 448, HEIGHT = 560 };
/* A head with its hair, and from the middle of the landmarks to the middle of that. */
static const double HEAD_WIDTH_MM = 215, MARGIN_MM = 8;
static const rc_vec3 FACE_TO_HEAD_M = {0, 0.045, 0.06};

typedef struct {
    rc_refit *refit;
    rc_portrait *portraits;
    rc_mesh mesh; /* empty unless it stands in for the Studio's frames */
    /* [portrait][game, Studio]. A LUT that an earlier slot has is not opened again. */
    const char *luts[2 * RC_MAX_PORTRAITS];
    rc_grade *opened[2 * RC_MAX_PORTRAITS];
    const rc_grade *grades[2 * RC_MAX_PORTRAITS];
} gallery;

static rc_box choose_window(const rc_capture_survey *survey, size_t cell_count, rc_vec3 head_slot_m)
{
    const rc_vec2 face = rc_pixel_from_point(&survey->camera, rc_vec3_sub(head_slot_m, FACE_TO_HEAD_M)),
                  head = rc_pixel_from_point(&survey->camera, head_slot_m),
                  marks = rc_box_centre(rc_landmarks_bounds(&survey->regions.game));
    const double scale = rc_affine_scale(&survey->studio_from_game),
                 head_px = HEAD_WIDTH_MM * survey->px_per_mm;
    rc_box box =
        rc_box_around((rc_vec2){marks.x + (head.x - face.x) / scale, marks.y + (head.y - face.y) / scale},
                      head_px, head_px * HEIGHT / WIDTH);
    for (size_t i = 0; i < cell_count; i++)
        box = rc_box_union(box, rc_box_with_margin(survey->places[i].box, MARGIN_MM * survey->px_per_mm));
    const double width = rc_max(box.x1 - box.x0, (box.y1 - box.y0) * WIDTH / HEIGHT);
    return rc_box_around(rc_box_centre(box), width, width * HEIGHT / WIDTH);
}

/* The part of a frame that the portrait shows, binned no coarser than the portrait. */
static rc_grid grid_under(const rc_affine *frame_from_portrait, int width, int height)
{
    rc_box box = RC_BOX_NONE;
    for (int corner = 0; corner < 4; corner++) {
        const rc_vec2 at =
            rc_affine_apply(frame_from_portrait, (rc_vec2){corner & 1 ? WIDTH : 0, corner & 2 ? HEIGHT : 0});
        box = rc_box_union(box, rc_box_around(at, 2, 2));
    }
    return rc_grid_over(box, rc_max_int((int)rc_affine_scale(frame_from_portrait), 1), width, height);
}

/* A plane that is to become a face. */
typedef struct {
    rc_image plane;
    rc_grid grid;
    rc_affine frame_from_portrait;
} source;

static rc_status develop(rc_frame *face, rc_arena *arena, const source *from, const rc_grade *grade,
                         rc_image *scratch, rc_error *err)
{
    const rc_affine plane_from_frame = rc_grid_from_frame(from->grid);
    rc_plane_resample(scratch, &from->plane,
                      &(rc_warp){.map = rc_affine_then(&from->frame_from_portrait, &plane_from_frame)});
    const size_t pixels = rc_image_pixels(scratch);
    for (size_t i = 0; i < pixels; i++)
        memmove(scratch->values + 3 * i, scratch->values + RC_PLANE_CHANNELS * i, 3 * sizeof(float));
    uint8_t *samples;
    RC_ALLOC(samples, arena, 3 * pixels, err);
    rc_grade_pixels(samples, grade, scratch->values, pixels, 1);
    *face = (rc_frame){WIDTH, HEIGHT, {0, 0, WIDTH, HEIGHT}, RC_SAMPLE_U8, .samples = samples};
    return RC_OK;
}

static rc_status load_game(source *game, rc_arena *arena, const rc_capture_survey *survey, rc_box window,
                           const rc_grade *grade, rc_error *err)
{
    const double step = (window.x1 - window.x0) / WIDTH;
    game->frame_from_portrait = (rc_affine){step, 0, window.x0, 0, step, window.y0};
    game->grid = grid_under(&game->frame_from_portrait, survey->width, survey->height);
    rc_plane_load load = {.plane = &game->plane,
                          .arena = arena,
                          .path = survey->capture->game[0],
                          .grade = grade,
                          .grid = game->grid,
                          .scale = 1,
                          .width = survey->width,
                          .height = survey->height,
                          .as_in = "the frame that was fitted"};
    return rc_plane_file_load(&load, err);
}

static rc_status paint(const gallery *all, size_t index, rc_arena *scratch, rc_error *err)
{
    rc_refit *refit = all->refit;
    rc_portrait *portrait = &all->portraits[index];
    const rc_capture_survey *survey = &refit->survey.surveys[portrait->capture];
    const rc_evidence *evidence = &refit->survey.evidence[portrait->capture];
    const rc_grade *game_grade = all->grades[2 * index], *studio_grade = all->grades[2 * index + 1];
    portrait->window = choose_window(survey, evidence->shares.cell_count, refit->session->rig.head_slot_m);
    source game, studio;
    rc_image resampled, planes[RC_SITTING_TABLES];
    RC_TRY(rc_image_in_arena(&resampled, scratch, WIDTH, HEIGHT, RC_PLANE_CHANNELS, err));
    RC_TRY(load_game(&game, scratch, survey, portrait->window, game_grade, err));
    RC_TRY(develop(&portrait->faces[RC_FACE_GAME], &refit->arena, &game, game_grade, &resampled, err));

    studio.frame_from_portrait = rc_affine_then(&game.frame_from_portrait, &survey->studio_from_game);
    studio.grid = grid_under(&studio.frame_from_portrait, survey->camera.width, survey->camera.height);
    const rc_sitting sitting = {&refit->session->rig, survey, studio.grid,
                                survey->px_per_mm * rc_affine_scale(&survey->studio_from_game), scratch};
    rc_calibration tables[RC_SITTING_TABLES] = {refit->problem.start, refit->fit.calibration};
    for (size_t t = 0; t < RC_SITTING_TABLES; t++)
        tables[t].yaw_offset_deg -= evidence->turn_deg;
    RC_TRY(refit->params.survey.mesh ? rc_sitting_draw(planes, &sitting, tables, &all->mesh, err)
                                     : rc_sitting_relight(planes, &sitting, tables, studio_grade, err));
    for (size_t t = 0; t < RC_SITTING_TABLES; t++) {
        studio.plane = planes[t];
        RC_TRY(develop(&portrait->faces[RC_FACE_BEFORE + t], &refit->arena, &studio, game_grade, &resampled,
                       err));
    }
    return RC_OK;
}

static rc_status paint_task(void *context, size_t index, rc_error *err)
{
    rc_arena scratch = {0};
    const rc_status status = paint(context, index, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}

static rc_status open_gallery(gallery *all, size_t count, rc_error *err)
{
    const rc_session *session = all->refit->session;
    const rc_survey_params *params = &all->refit->params.survey;
    for (size_t slot = 0; slot < 2 * count; slot++) {
        const rc_capture *capture = &session->captures[all->portraits[slot / 2].capture];
        all->luts[slot] = slot % 2 && !params->mesh ? capture->lut : capture->game_lut;
        size_t first = 0;
        while (strcmp(all->luts[first], all->luts[slot]) != 0)
            first++;
        if (first == slot)
            RC_TRY(rc_grade_load(&all->opened[slot], all->luts[slot], rc_survey_encodings(session, params),
                                 err));
        all->grades[slot] = all->opened[first];
    }
    return params->mesh ? rc_mesh_load(&all->mesh, params->mesh, err) : RC_OK;
}

rc_status rc_portraits_paint(rc_portrait *portraits, size_t count, rc_refit *refit, rc_error *err)
{
    gallery all = {.refit = refit, .portraits = portraits};
    rc_status status = open_gallery(&all, count, err);
    if (status == RC_OK)
        status = rc_parallel_for(count, paint_task, &all, err);
    for (size_t slot = 0; slot < RC_COUNT(all.opened); slot++)
        rc_grade_free(all.opened[slot]);
    rc_arena_free(&all.mesh.arena);
    return status;
}
