/* The relit face is drawn in the screenshot's pose, over a dimmed copy of it. */
#include "commands/fit/report/portrait.h"

enum { WIDTH = 448, HEIGHT = 560 };
static const float DIMMING = 0.1F;

typedef struct {
    const rc_sighting *sighting;
    rc_box window;
    rc_face_view view;
    rc_relit relit;
    float (*game)[3], (*canvas)[3], *depths;
    rc_arena arena;
} easel;

static void paint_game(const easel *e)
{
    const rc_plane *plane = &e->sighting->picture;
    const rc_affine plane_from_frame = rc_grid_from_frame(plane->grid);
    const double step = (e->window.x1 - e->window.x0) / WIDTH;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const rc_vec2 at = rc_affine_apply(&plane_from_frame, (rc_vec2){e->window.x0 + (x + 0.5) * step,
                                                                            e->window.y0 + (y + 0.5) * step});
            rc_taps taps;
            for (int c = 0; c < 3 && rc_taps_at(&taps, plane->width, plane->height, (float)at.x, (float)at.y);
                 c++)
                e->game[y * WIDTH + x][c] = rc_taps_read(&taps, plane->light[c]);
        }
}

/* The square between four points, in steps of under a pixel. */
static void paint_square(const easel *e, size_t point, float depth)
{
    const float *xs = e->view.at_px[0], *ys = e->view.at_px[1];
    const size_t row = (size_t)e->sighting->face->camera.width;
    const float scale = (float)(WIDTH / (e->window.x1 - e->window.x0));
    const int columns = rc_min_int(
                  (int)(1.5F * scale * hypotf(xs[point + 1] - xs[point], ys[point + 1] - ys[point])) + 1, 40),
              rows = rc_min_int(
                  (int)(1.5F * scale * hypotf(xs[point + row] - xs[point], ys[point + row] - ys[point])) + 1,
                  40);
    for (int down = 0; down < rows; down++)
        for (int across = 0; across < columns; across++) {
            const rc_taps taps = {point, row, (float)across / (float)columns, (float)down / (float)rows};
            const float x = (rc_taps_read(&taps, xs) - (float)e->window.x0) * scale,
                        y = (rc_taps_read(&taps, ys) - (float)e->window.y0) * scale;
            if (!(x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT) || depth > e->depths[(int)y * WIDTH + (int)x])
                continue;
            e->depths[(int)y * WIDTH + (int)x] = depth;
            for (int c = 0; c < 3; c++)
                e->canvas[(int)y * WIDTH + (int)x][c] = rc_taps_read(&taps, e->relit.diffuse[c]);
        }
}

static void paint_relit(const easel *e, const rc_rig *rig, const rc_calibration *table)
{
    const rc_face *face = e->sighting->face;
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, &e->sighting->stance, rig, table, (rc_switches){0});
    rc_relight(&e->relit, face, &lighting, ~(rc_light_set)0, rc_face_span(face, 1));
    for (int c = 0; c < 3; c++)
        for (size_t i = 0; i < face->count; i++)
            e->relit.diffuse[c][i] = (float)table->exposure * rc_relit_channel(&e->relit, face, i, c);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        e->depths[i] = INFINITY;
        for (int c = 0; c < 3; c++)
            e->canvas[i][c] = DIMMING * e->game[i][c];
    }
    const size_t row = (size_t)face->camera.width;
    const float *on = face->middle;
    for (size_t i = 0; i + row + 1 < rc_face_points(face); i++)
        if ((i + 1) % row != 0 && on[i] * on[i + 1] * on[i + row] * on[i + row + 1] > 0)
            paint_square(e, i,
                         (float)rc_vec3_length(
                             rc_vec3_sub(rc_vec3_at(face->position_m, i), e->sighting->stance.eye_m)));
}

static rc_status develop(rc_frame *out, rc_arena *arena, const float *light, const rc_grade *grade,
                         rc_error *err)
{
    uint8_t *samples;
    RC_ALLOC(samples, arena, 3 * WIDTH * HEIGHT, err);
    rc_grade_pixels(samples, grade, light, (size_t)WIDTH * HEIGHT, 1);
    *out = (rc_frame){WIDTH, HEIGHT, {0, 0, WIDTH, HEIGHT}, RC_SAMPLE_U8, .samples = samples};
    return RC_OK;
}

static rc_status paint(rc_portrait *portrait, rc_arena *arena, easel *e, const rc_rig *rig,
                       const rc_calibration tables[2], rc_error *err)
{
    const rc_sighting *sighting = e->sighting;
    rc_bent_face bent;
    RC_ALLOC(e->game, &e->arena, WIDTH * HEIGHT, err);
    RC_ALLOC(e->canvas, &e->arena, WIDTH * HEIGHT, err);
    RC_ALLOC(e->depths, &e->arena, WIDTH * HEIGHT, err);
    RC_TRY(rc_relit_create(&e->relit, &e->arena, sighting->face, err));
    RC_TRY(rc_face_view_create(&e->view, &e->arena, sighting->face, err));
    RC_TRY(rc_bent_face_create(&bent, &e->arena, sighting->face, err));
    rc_face_view_project(&e->view, &bent, &sighting->pose, rc_face_span(sighting->face, 1));
    paint_game(e);
    RC_TRY(develop(&portrait->faces[RC_PORTRAIT_GAME], arena, e->game[0], sighting->grade, err));
    for (int t = 0; t < 2; t++) {
        paint_relit(e, rig, &tables[t]);
        RC_TRY(develop(&portrait->faces[RC_PORTRAIT_BEFORE + t], arena, e->canvas[0], sighting->grade, err));
    }
    return RC_OK;
}

rc_status rc_portrait_paint(rc_portrait *portrait, rc_arena *arena, const rc_sighting *sighting,
                            const rc_rig *rig, const rc_calibration tables[2], rc_error *err)
{
    const rc_box box = rc_box_from_rect(sighting->picture.grid.window);
    const double width = rc_max(box.x1 - box.x0, (box.y1 - box.y0) * WIDTH / HEIGHT);
    portrait->window = rc_box_around(rc_box_centre(box), width, width * HEIGHT / WIDTH);
    easel e = {sighting, .window = portrait->window};
    const rc_status status = paint(portrait, arena, &e, rig, tables, err);
    rc_arena_free(&e.arena);
    return status;
}
