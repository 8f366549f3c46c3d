#include "capture/pose.h"

#include "fit/assumptions.h"
#include "fit/evidence.h"
#include "fit/least_squares.h"
#include "scene/camera.h"
#include <stdio.h>

enum { DEPTH, ACROSS, UPWARD };
enum { MOST_STEPS = 30, RESIDUAL = RC_POSE_STRIDE - 1 };

/* A bend is a bump on each side of the standard face (x, y, width and height in mm), or else a power of x and
 * of y. Each has a size in mm for a recovered shape and for another person's, from how adults' faces differ.
 */
static const struct {
    int direction;
    double bump[4];
    int powers[2];
    double recovered_mm, generic_mm;
} BENDS[RC_BEND_COUNT] = {
    {DEPTH, .powers = {-1, -1}, 2.5, 3}, /* all of the relief */
    {DEPTH, .powers = {0, 1}, 1, 2},
    {DEPTH, .powers = {0, 2}, 1, 2},
    {DEPTH, .powers = {2, 0}, 2, 4},
    {DEPTH, .powers = {2, 1}, 1, 2},
    {DEPTH, .powers = {1, 0}, 0.2, 0.3}, /* these two are not symmetric */
    {DEPTH, .powers = {1, 1}, 0.4, 0.3},
    {DEPTH, {0, -30, 12, 16}, .recovered_mm = 1.5, 3},  /* nose */
    {DEPTH, {0, -65, 22, 12}, .recovered_mm = 1, 3},    /* mouth */
    {DEPTH, {0, -98, 24, 14}, .recovered_mm = 1.5, 3},  /* chin */
    {DEPTH, {24, 18, 24, 9}, .recovered_mm = 1, 2},     /* brow */
    {DEPTH, {31, 0, 15, 9}, .recovered_mm = 1.5, 2},    /* eye */
    {DEPTH, {42, -38, 18, 22}, .recovered_mm = 1, 2.5}, /* cheek */
    {ACROSS, .powers = {1, 0}, 0, 2},
    {ACROSS, {31, 0, 16, 16}, .generic_mm = 1},
    {ACROSS, {45, -75, 25, 25}, .generic_mm = 2.5},
    {UPWARD, {0, -34, 20, 14}, .generic_mm = 2.5},
    {UPWARD, {0, -65, 35, 14}, .generic_mm = 2},
    {UPWARD, {0, -102, 40, 18}, .generic_mm = 3},
    {UPWARD, {28, 20, 30, 9}, .generic_mm = 2},
};
static const double REACH_MM = 60, RELIEF_MM = 30, MIDDLE_Y_MM = -30; /* where a power is 1, and 0 */

double rc_bend_sd_mm(const rc_face *face, int bend)
{
    return face->shape == RC_SHAPE_EXACT       ? 0
           : face->shape == RC_SHAPE_RECOVERED ? BENDS[bend].recovered_mm
                                               : BENDS[bend].generic_mm;
}

void rc_bends_at(float amounts[RC_BEND_COUNT], const rc_face *face, rc_vec3 point_m)
{
    const rc_vec3 mm = rc_face_local_mm(face, point_m);
    const double x = mm.x / REACH_MM, y = (mm.y - MIDDLE_Y_MM) / REACH_MM;
    const double xs[] = {1, x, x * x}, ys[] = {1, y, y * y};
    for (int i = 0; i < RC_BEND_COUNT; i++) {
        const double *bump = BENDS[i].bump;
        const int *powers = BENDS[i].powers;
        double amount;
        if (bump[2] > 0) {
            const double u = (fabs(mm.x) - bump[0]) / bump[2], v = (mm.y - bump[1]) / bump[3],
                         inside = rc_max(1 - (u * u + v * v) / 6, 0);
            amount = inside * inside * inside * (BENDS[i].direction == ACROSS ? rc_clamp(4 * x, -1, 1) : 1);
        } else {
            amount = powers[0] < 0 ? mm.z / RELIEF_MM : xs[powers[0]] * ys[powers[1]];
        }
        amounts[i] = (float)amount;
    }
}

rc_vec3 rc_bend_direction(const rc_face *face, int bend)
{
    /* Depth runs along the line of sight from which the face was made, and so leaves that picture as it is.
     */
    const rc_vec3 directions[] = {rc_vec3_scale(face->camera.forward, -1), {1, 0, 0}, {0, 1, 0}};
    return rc_vec3_scale(directions[BENDS[bend].direction], 1e-3);
}

rc_camera rc_pose_camera(const rc_pose *pose)
{
    const rc_view view = {.target_m = pose->pivot_m,
                          .distance_m = pose->distance_m,
                          .orbit_deg = pose->value[RC_POSE_TURN],
                          .elevation_deg = pose->value[RC_POSE_PITCH],
                          .roll_deg = pose->value[RC_POSE_ROLL],
                          .vertical_fov_deg = 1};
    rc_camera camera = rc_camera_from_view(&view, pose->width, pose->height);
    camera.focal_px = exp(pose->value[RC_POSE_LOG_SCALE]) * pose->distance_m;
    camera.centre_px = (rc_vec2){pose->value[RC_POSE_X], pose->value[RC_POSE_Y]};
    return camera;
}

static rc_vec3 bent_landmark(float *amounts, const rc_pose *pose, const rc_face *face, size_t landmark)
{
    rc_vec3 point_m = face->landmarks[landmark].position_m;
    rc_bends_at(amounts, face, point_m);
    for (int i = 0; i < RC_BEND_COUNT; i++)
        point_m = rc_vec3_add(
            point_m, rc_vec3_scale(rc_bend_direction(face, i), amounts[i] * pose->value[RC_POSE_BEND + i]));
    return point_m;
}

rc_vec2 rc_pose_landmark_px(const rc_pose *pose, const rc_face *face, size_t landmark)
{
    float amounts[RC_BEND_COUNT];
    const rc_camera camera = rc_pose_camera(pose);
    return rc_pixel_from_point(&camera, bent_landmark(amounts, pose, face, landmark));
}

rc_pose_slopes rc_pose_slopes_at(const rc_pose *pose, const rc_face *face)
{
    const double nudge_deg = 0.01;
    rc_pose_slopes out = {.camera = rc_pose_camera(pose), .pivot_m = pose->pivot_m};
    for (int angle = 0; angle < 3; angle++) {
        rc_pose nudged = *pose;
        nudged.value[angle] += nudge_deg;
        const rc_camera other = rc_pose_camera(&nudged);
        out.axes[angle] = rc_vec3_scale((rc_vec3){rc_vec3_dot(other.forward, out.camera.up),
                                                  rc_vec3_dot(other.right, out.camera.forward),
                                                  rc_vec3_dot(other.up, out.camera.right)},
                                        1 / nudge_deg);
    }
    for (int i = 0; i < RC_BEND_COUNT; i++) {
        const rc_vec3 direction = rc_bend_direction(face, i);
        out.bends[i] =
            (rc_vec2){rc_vec3_dot(direction, out.camera.right), rc_vec3_dot(direction, out.camera.up)};
    }
    return out;
}

void rc_pose_row(float *row, const rc_pose_slopes *slopes, rc_vec3 point_m, const float *bend_amounts,
                 rc_vec2 along)
{
    const rc_vec3 view = rc_view_from_point(&slopes->camera, point_m),
                  arm = {view.x, view.y, view.z - rc_view_from_point(&slopes->camera, slopes->pivot_m).z};
    const double scale = slopes->camera.focal_px / view.z, x = along.x * scale, y = -along.y * scale;
    const rc_vec3 per_metre = {x, y, -(x * view.x + y * view.y) / view.z},
                  lever = rc_vec3_cross(arm, per_metre);
    for (int angle = 0; angle < 3; angle++)
        row[angle] = (float)rc_vec3_dot(slopes->axes[angle], lever);
    row[RC_POSE_X] = (float)along.x;
    row[RC_POSE_Y] = (float)along.y;
    row[RC_POSE_LOG_SCALE] = (float)(x * view.x + y * view.y);
    for (int i = 0; i < RC_BEND_COUNT; i++)
        row[RC_POSE_BEND + i] = (float)(bend_amounts[i] * (x * slopes->bends[i].x + y * slopes->bends[i].y));
}

static void add_landmarks(double *products, const rc_pose *pose, const rc_pose_problem *problem)
{
    const rc_face *face = problem->face;
    const rc_pose_slopes slopes = rc_pose_slopes_at(pose, face);
    /* Marks may slip together, so where her own detail can be matched they count as about one. */
    const bool matched = face->albedo_known && products[RC_POSE_X * RC_POSE_STRIDE + RC_POSE_X] > 0;
    const double sd_px = RC_LANDMARK_SD_MM * rc_pose_px_per_mm(pose) * (matched ? 2 : 1);
    for (size_t i = 0; i < face->landmark_count; i++) {
        const rc_landmark *mark = rc_landmarks_find(problem->marks, face->landmarks[i].name);
        if (!mark)
            continue;
        float amounts[RC_BEND_COUNT], rows[2][RC_POSE_STRIDE] = {0};
        const rc_vec3 point_m = bent_landmark(amounts, pose, face, i);
        const rc_vec2 at = rc_pixel_from_point(&slopes.camera, point_m),
                      miss = {(at.x - mark->at.x) / sd_px, (at.y - mark->at.y) / sd_px};
        const double weight = pow(1 + (miss.x * miss.x + miss.y * miss.y) / RC_CAUCHY_SQUARES, -0.25);
        for (int down = 0; down < 2; down++) {
            rc_pose_row(rows[down], &slopes, point_m, amounts,
                        (rc_vec2){!down * weight / sd_px, down * weight / sd_px});
            rows[down][RESIDUAL] = (float)(weight * (down ? miss.y : miss.x));
        }
        rc_add_products(products, rows[0], 2, RC_POSE_STRIDE);
    }
}

static double prior_sd(const rc_face *face, int value)
{
    const double angles_deg[] = {90, RC_IDLE_SD_DEG, 90};
    return value <= RC_POSE_ROLL  ? angles_deg[value]
           : value < RC_POSE_BEND ? INFINITY
                                  : rc_max(rc_bend_sd_mm(face, value - RC_POSE_BEND), 1e-3);
}

static double sd_of(const double *factor, int value)
{
    double column[RC_POSE_COUNT] = {0};
    column[value] = 1;
    rc_solve_factorised(column, factor, RC_POSE_COUNT);
    return sqrt(column[value]);
}

double rc_pose_step(rc_pose *pose, const rc_pose_problem *problem,
                    double products[RC_POSE_STRIDE * RC_POSE_STRIDE])
{
    add_landmarks(products, pose, problem);
    double matrix[RC_POSE_COUNT][RC_POSE_COUNT], step[RC_POSE_COUNT];
    for (int i = 0; i < RC_POSE_COUNT; i++) {
        const double precision = pow(prior_sd(problem->face, i), -2);
        memcpy(matrix[i], products + i * RC_POSE_STRIDE, sizeof matrix[i]);
        matrix[i][i] += precision;
        step[i] = -products[i * RC_POSE_STRIDE + RESIDUAL] - precision * pose->value[i];
    }
    if (!rc_factorise(matrix[0], RC_POSE_COUNT))
        return NAN;
    rc_solve_factorised(step, matrix[0], RC_POSE_COUNT);
    pose->turn_sd_deg = sd_of(matrix[0], RC_POSE_TURN);
    pose->pitch_sd_deg = sd_of(matrix[0], RC_POSE_PITCH);
    const int width = RC_POSE_BEND + RC_SHAPE_BENDS;
    const double both = pow(sd_of(matrix[0], width), -2),
                 own = rc_max(both - pow(prior_sd(problem->face, width), -2), 1e-6);
    pose->widening = (pose->value[width] + step[width]) * both / own / REACH_MM;
    pose->widening_sd = 1 / sqrt(own) / REACH_MM;
    /* At the face's edge, a degree and a hundredth of the scale are each about a millimetre. */
    const double moved_mm = fabs(step[RC_POSE_TURN]) + fabs(step[RC_POSE_PITCH]) + fabs(step[RC_POSE_ROLL]) +
                            hypot(step[RC_POSE_X], step[RC_POSE_Y]) / rc_pose_px_per_mm(pose) +
                            100 * fabs(step[RC_POSE_LOG_SCALE]);
    for (int i = 0; i < RC_POSE_COUNT; i++)
        pose->value[i] += step[i] * rc_min(1, REACH_MM / 2 / moved_mm);
    return moved_mm;
}

rc_face rc_face_standard(rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT], rc_vec3 head_slot_m)
{
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        snprintf(landmarks[i].name, RC_NAME_SIZE, "%s", rc_face_landmark_names[i]);
        landmarks[i].position_m = rc_standard_landmark((rc_face_landmark)i, head_slot_m);
    }
    const rc_view view = rc_view_from_page(RC_PAGE_FACE, head_slot_m);
    rc_face face = {.camera = rc_camera_from_view(&view, 1, 1),
                    .landmarks = landmarks,
                    .landmark_count = RC_FACE_LANDMARK_COUNT,
                    .shape = RC_SHAPE_GENERIC};
    rc_face_measure(&face);
    return face;
}

/* Upright and facing the camera, at the marks' place and size. Returns how many landmarks it rests on. */
static size_t start(rc_pose *out, const rc_pose_problem *problem)
{
    const rc_face *face = problem->face;
    rc_box seen = RC_BOX_NONE, own = RC_BOX_NONE;
    size_t count = 0;
    for (const rc_mesh_landmark *landmark = face->landmarks;
         landmark < face->landmarks + face->landmark_count; landmark++) {
        const rc_landmark *mark = rc_landmarks_find(problem->marks, landmark->name);
        if (!mark)
            continue;
        seen = rc_box_union(seen, rc_box_around(mark->at, 0, 0));
        own = rc_box_union(own,
                           rc_box_around((rc_vec2){-landmark->position_m.x, -landmark->position_m.y}, 0, 0));
        count++;
    }
    *out = (rc_pose){.pivot_m = rc_vec3_add(face->origin_m, (rc_vec3){0, MIDDLE_Y_MM / 1000, 0}),
                     .distance_m = rc_view_from_page(RC_PAGE_FACE, face->origin_m).distance_m,
                     .width = problem->width,
                     .height = problem->height};
    const double scale =
        hypot(seen.x1 - seen.x0, seen.y1 - seen.y0) / hypot(own.x1 - own.x0, own.y1 - own.y0);
    out->value[RC_POSE_LOG_SCALE] = log(scale);
    out->value[RC_POSE_X] = rc_box_centre(seen).x + scale * (-out->pivot_m.x - rc_box_centre(own).x);
    out->value[RC_POSE_Y] = rc_box_centre(seen).y + scale * (-out->pivot_m.y - rc_box_centre(own).y);
    return count;
}

rc_status rc_pose_solve(rc_pose *out, const rc_pose_problem *problem, rc_error *err)
{
    if (start(out, problem) < 3)
        return rc_fail(err, RC_ERR_DATA, "fewer than three of the landmarks are known on V's shape too");
    const rc_view lens = rc_view_from_page(RC_PAGE_FACE, out->pivot_m);
    const double focal_px = rc_camera_from_view(&lens, problem->width, problem->height).focal_px;
    double moved_mm = INFINITY;
    for (int step = 0; step < MOST_STEPS && moved_mm > 0.01; step++) {
        /* A crop makes the face seem nearer than it is, and no page is nearer than the face page. */
        const double nearest_m = lens.distance_m - RC_EYES_AHEAD_M;
        out->distance_m = isnan(problem->distance_m)
                              ? rc_max(focal_px / exp(out->value[RC_POSE_LOG_SCALE]), nearest_m)
                              : problem->distance_m - RC_EYES_AHEAD_M;
        moved_mm = rc_pose_step(out, problem, (double[RC_POSE_STRIDE * RC_POSE_STRIDE]){0});
    }
    if (isnan(moved_mm) || !(fabs(out->value[RC_POSE_TURN]) < 90))
        return rc_fail(err, RC_ERR_DATA,
                       "the landmarks are not those of a face that looks toward the camera");
    if (rc_pose_px_per_mm(out) < RC_LEAST_PX_PER_MM)
        return rc_fail(err, RC_ERR_DATA,
                       "the face is too small to measure: %.0f pixels from the eyes to the chin",
                       -rc_standard_landmarks_mm[RC_FACE_CHIN].y * rc_pose_px_per_mm(out));
    return RC_OK;
}
