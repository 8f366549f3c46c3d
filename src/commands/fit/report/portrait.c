/* The relit face is drawn in the screenshot's pose, over a dimmed copy of it. */
#include "commands/fit/report/portrait.h"

#include <float.h>

enum { WIDTH = 400, HEIGHT = 560, PIXELS = WIDTH * HEIGHT, MOST_STEPS = 40 };
static const float DIMMING = 0.12F;
/* The face's outline is a staircase of points. Smoothed by this much, it fades in between these levels. */
static const double FEATHER_MM = 3.5;
static const float CLEAR = 0.6F, SOLID = 0.85F;

/* The place on the face that a pixel shows. */
typedef struct {
    uint32_t point;
    float across, down, nearness; /* the last is 0 where it shows none */
} spot;

typedef struct {
    const rc_sighting *sighting;
    rc_box window;
    rc_face_view view;
    rc_relit relit;
    float *known, *smooth, *nearness, *spare; /* maps: 1 on the face, that smoothed, 1 / distance, and room */
    float (*game)[3], (*canvas)[3];
    spot *spots;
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

/* Gives each point that is not known, such as a pinhole in a brow, the mean of those around it. */
static rc_status mend(float *map, const easel *e, rc_error *err)
{
    const rc_face *face = e->sighting->face;
    for (size_t i = 0; i < face->count; i++)
        e->spare[i] = e->known[i] != 0 ? map[i] : 0;
    RC_TRY(rc_face_blur(e->spare, face, e->spare, FEATHER_MM, err));
    for (size_t i = 0; i < face->count; i++)
        if (e->known[i] == 0)
            map[i] = e->smooth[i] > 0 ? e->spare[i] / e->smooth[i] : 0;
    return RC_OK;
}

/* The square between four points, in steps of under a pixel. */
static void place_square(const easel *e, size_t point)
{
    const float *xs = e->view.at_px[0], *ys = e->view.at_px[1];
    const size_t row = (size_t)e->sighting->face->camera.width;
    const float scale = (float)(WIDTH / (e->window.x1 - e->window.x0));
    const float *corner = e->nearness + point; /* so a square with a mended corner only fills gaps */
    const float nearness = fminf(fminf(corner[0], corner[1]), fminf(corner[row], corner[row + 1]));
    int steps[2];
    for (int way = 0; way < 2; way++) {
        const size_t along = way ? row : 1, beside = point + (way ? 1 : row);
        const float length = fmaxf(hypotf(xs[point + along] - xs[point], ys[point + along] - ys[point]),
                                   hypotf(xs[beside + along] - xs[beside], ys[beside + along] - ys[beside]));
        steps[way] = (int)fminf(1.5F * scale * length + 1, MOST_STEPS);
    }
    for (int down = 0; down < steps[1]; down++)
        for (int across = 0; across < steps[0]; across++) {
            const rc_taps taps = {point, row, (float)across / (float)steps[0], (float)down / (float)steps[1]};
            const float x = (rc_taps_read(&taps, xs) - (float)e->window.x0) * scale,
                        y = (rc_taps_read(&taps, ys) - (float)e->window.y0) * scale;
            if (!(x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT))
                continue;
            spot *shown = &e->spots[(int)y * WIDTH + (int)x];
            if (nearness >= shown->nearness)
                *shown = (spot){(uint32_t)point, taps.across, taps.down, nearness};
        }
}

static rc_status place_face(easel *e, rc_error *err)
{
    const rc_sighting *sighting = e->sighting;
    const rc_face *face = sighting->face;
    rc_bent_face bent;
    RC_TRY(rc_face_view_create(&e->view, &e->arena, face, err));
    RC_TRY(rc_bent_face_create(&bent, &e->arena, face, err));
    rc_face_view_project(&e->view, &bent, &sighting->pose, rc_face_span(face, 1));
    for (size_t i = 0; i < face->count; i++) {
        e->known[i] = face->middle[i] > 0;
        const rc_vec3 from_eye = rc_vec3_sub(rc_vec3_at(bent.position_m, i), sighting->stance.eye_m);
        e->nearness[i] = e->known[i] != 0 ? (float)(1 / rc_vec3_length(from_eye)) : FLT_MIN;
    }
    RC_TRY(rc_face_blur(e->smooth, face, e->known, FEATHER_MM, err));
    RC_TRY(mend(e->view.at_px[0], e, err));
    RC_TRY(mend(e->view.at_px[1], e, err));
    const size_t row = (size_t)face->camera.width;
    const float *in = e->smooth;
    for (size_t i = 0; i + row + 1 < rc_face_points(face); i++)
        if ((i + 1) % row != 0 && fmaxf(fmaxf(in[i], in[i + 1]), fmaxf(in[i + row], in[i + row + 1])) > CLEAR)
            place_square(e, i);
    return RC_OK;
}

/* What brings the relit skin to the game's mean luminance, over the cells that were fitted. */
static float level_of_game(const easel *e)
{
    const rc_sighting *sighting = e->sighting;
    double game = 0, relit = 0;
    for (size_t i = sighting->footprints.region_count; i < sighting->footprints.count; i++) {
        const float *light = sighting->lights[i].light;
        double mean[3];
        for (int c = 0; c < 3; c++)
            mean[c] = rc_footprint_mean(&sighting->footprints.items[i], e->relit.diffuse[c]);
        game += rc_luminance(light[0], light[1], light[2]);
        relit += rc_luminance(mean[0], mean[1], mean[2]);
    }
    return relit > 0 ? (float)(game / relit) : 1;
}

static rc_status paint_relit(const easel *e, const rc_rig *rig, const rc_calibration *table, rc_error *err)
{
    const rc_face *face = e->sighting->face;
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, &e->sighting->stance, rig, table, (rc_switches){0});
    rc_relight(&e->relit, face, &lighting, ~(rc_light_set)0, rc_face_span(face, 1));
    for (int c = 0; c < 3; c++) {
        for (size_t i = 0; i < face->count; i++)
            e->relit.diffuse[c][i] = rc_relit_channel(&e->relit, face, i, c);
        RC_TRY(mend(e->relit.diffuse[c], e, err));
    }
    /* With no known albedo, a table says nothing about the face's brightness as a whole. */
    const float exposure = face->albedo_known ? (float)table->exposure : level_of_game(e);
    for (size_t i = 0; i < PIXELS; i++) {
        for (int c = 0; c < 3; c++)
            e->canvas[i][c] = DIMMING * e->game[i][c];
        const spot *shown = &e->spots[i];
        if (shown->nearness == 0)
            continue;
        const rc_taps taps = {shown->point, (size_t)face->camera.width, shown->across, shown->down};
        const float part = (float)rc_clamp((rc_taps_read(&taps, e->smooth) - CLEAR) / (SOLID - CLEAR), 0, 1);
        for (int c = 0; c < 3; c++) /* the square makes the fade even to the eye */
            e->canvas[i][c] +=
                part * part * (exposure * rc_taps_read(&taps, e->relit.diffuse[c]) - e->canvas[i][c]);
    }
    return RC_OK;
}

static rc_status develop(rc_frame *out, rc_arena *arena, const float *light, const rc_grade *grade,
                         rc_error *err)
{
    uint8_t *samples;
    RC_ALLOC(samples, arena, 3 * (size_t)PIXELS, err);
    rc_grade_pixels(samples, grade, light, PIXELS, 1);
    *out = (rc_frame){WIDTH, HEIGHT, {0, 0, WIDTH, HEIGHT}, RC_SAMPLE_U8, .samples = samples};
    return RC_OK;
}

static rc_status make_room(easel *e, rc_error *err)
{
    const rc_face *face = e->sighting->face;
    RC_ALLOC(e->game, &e->arena, PIXELS, err);
    RC_ALLOC(e->canvas, &e->arena, PIXELS, err);
    RC_ALLOC(e->spots, &e->arena, PIXELS, err);
    float **const maps[] = {&e->known, &e->smooth, &e->nearness, &e->spare};
    for (size_t i = 0; i < RC_COUNT(maps); i++)
        RC_TRY(rc_maps_create(maps[i], 1, &e->arena, face->count, err));
    return rc_relit_create(&e->relit, &e->arena, face, err);
}

static rc_status paint(rc_portrait *portrait, rc_arena *arena, easel *e, const rc_rig *rig,
                       const rc_calibration tables[2], rc_error *err)
{
    const rc_grade *grade = e->sighting->grade;
    RC_TRY(make_room(e, err));
    RC_TRY(place_face(e, err));
    paint_game(e);
    RC_TRY(develop(&portrait->faces[RC_PORTRAIT_GAME], arena, e->game[0], grade, err));
    for (int t = 0; t < 2; t++) {
        RC_TRY(paint_relit(e, rig, &tables[t], err));
        RC_TRY(develop(&portrait->faces[RC_PORTRAIT_BEFORE + t], arena, e->canvas[0], grade, err));
    }
    return RC_OK;
}

/* The largest window that the picture fills; but a picture that a crop has cut short keeps all its skin. */
static rc_box choose_window(const rc_sighting *sighting)
{
    const rc_grid grid = sighting->picture.grid;
    const rc_box picture = rc_box_with_margin(rc_box_from_rect(grid.window), -grid.bin);
    rc_box skin = RC_BOX_NONE;
    for (size_t i = sighting->footprints.region_count; i < sighting->footprints.count; i++)
        skin = rc_box_union(skin, sighting->footprints.items[i].box);
    const double aspect = (double)WIDTH / HEIGHT;
    const double width = rc_max(rc_min(picture.x1 - picture.x0, (picture.y1 - picture.y0) * aspect),
                                rc_max(skin.x1 - skin.x0, (skin.y1 - skin.y0) * aspect)),
                 height = width / aspect;
    const rc_vec2 middle = rc_box_centre(picture);
    return rc_box_around((rc_vec2){rc_clamp(middle.x, skin.x1 - width / 2, skin.x0 + width / 2),
                                   rc_clamp(middle.y, skin.y1 - height / 2, skin.y0 + height / 2)},
                         width, height);
}

rc_status rc_portrait_paint(rc_portrait *portrait, rc_arena *arena, const rc_sighting *sighting,
                            const rc_rig *rig, const rc_calibration tables[2], rc_error *err)
{
    portrait->window = choose_window(sighting);
    easel e = {sighting, .window = portrait->window};
    const rc_status status = paint(portrait, arena, &e, rig, tables, err);
    rc_arena_free(&e.arena);
    return status;
}
