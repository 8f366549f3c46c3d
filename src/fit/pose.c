#include "fit/pose.h"

#include "fit/solver.h"

enum { LOG_DISTANCE, SHIFT_X, SHIFT_Y, ELEVATION, ROLL, ORBIT, PARAMETER_COUNT };
enum { PRIOR_COUNT = 3 };

/* A landmark is clicked to about this fraction of the picture's height, and the idle tilts the head this far.
 */
static const double CLICK_ERROR = 1e-3, ELEVATION_SD_DEG = 2, ROLL_SD_DEG = 10, ORBIT_SD_DEG = 90;

static rc_pose pose_at(const rc_pose_problem *problem, const double *x)
{
    rc_pose pose = {rc_view_from_page(RC_PAGE_FACE, problem->target_m), .rms_px = 0};
    pose.view.distance_m = 0.3 + exp(x[LOG_DISTANCE]); /* never inside the head */
    pose.view.elevation_deg = x[ELEVATION];
    pose.view.roll_deg = x[ROLL];
    pose.view.orbit_deg = isnan(problem->orbit_deg) ? x[ORBIT] : problem->orbit_deg;
    const rc_vec3 aside =
        rc_vec3_yaw((rc_vec3){x[SHIFT_X], x[SHIFT_Y], 0}, -rc_rad_from_deg(pose.view.orbit_deg));
    pose.view.target_m = rc_vec3_add(pose.view.target_m, aside);
    return pose;
}

static rc_vec2 miss_px(const rc_pose_problem *problem, const rc_camera *camera, size_t i)
{
    const rc_vec2 at = rc_pixel_from_point(camera, problem->points_m[i]);
    return (rc_vec2){at.x - problem->pixels[i].x, at.y - problem->pixels[i].y};
}

static void evaluate(double *residuals, double *jacobian, const double *x, void *context)
{
    (void)jacobian;
    const rc_pose_problem *problem = context;
    const rc_pose pose = pose_at(problem, x);
    const rc_camera camera = rc_camera_from_view(&pose.view, problem->width, problem->height);
    *residuals++ = x[ELEVATION] / ELEVATION_SD_DEG;
    *residuals++ = x[ROLL] / ROLL_SD_DEG;
    *residuals++ = x[ORBIT] / ORBIT_SD_DEG;
    for (size_t i = 0; i < problem->count; i++) {
        const rc_vec2 miss = miss_px(problem, &camera, i);
        *residuals++ = miss.x / (CLICK_ERROR * problem->height);
        *residuals++ = miss.y / (CLICK_ERROR * problem->height);
    }
}

rc_status rc_pose_solve(rc_pose *out, const rc_pose_problem *problem, rc_error *err)
{
    /* GSL's differences are relative to each value, so none starts so near zero that its step vanishes. */
    double x[PARAMETER_COUNT] = {0.2, 0.01, 0.01, 0.1, 0.1, 1};
    const rc_problem least_squares = {
        .residual_count = PRIOR_COUNT + 2 * problem->count,
        .parameter_count = PARAMETER_COUNT,
        .evaluate = evaluate,
        .context = (void *)problem,
        .numeric_jacobian = true,
        .max_iterations = 100,
    };
    RC_TRY(rc_solve(x, &least_squares, err));
    *out = pose_at(problem, x);
    const rc_camera camera = rc_camera_from_view(&out->view, problem->width, problem->height);
    double squares = 0;
    for (size_t i = 0; i < problem->count; i++) {
        const rc_vec2 miss = miss_px(problem, &camera, i);
        squares += miss.x * miss.x + miss.y * miss.y;
    }
    out->rms_px = sqrt(squares / (double)problem->count);
    return RC_OK;
}
