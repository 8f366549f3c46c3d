#include "support/sphere.h"

#include <rigcal/rig.h>
#include <rigcal/scene.h>

static const float ALBEDO[3] = {0.3F, 0.18F, 0.14F};
static const double RADIUS_M = 0.09;

static rc_vec3 normal_of(size_t cell)
{
    const size_t row = cell / RC_SPHERE_SIDE, column = cell % RC_SPHERE_SIDE;
    return rc_vec3_unit((rc_vec3){(double)column - 5.5, (double)row - 5.5, -5});
}

/* At unit gains. */
static void turn_rig(rc_lighting *out, const rc_rig *rig, double yaw_deg)
{
    rc_calibration unit = rc_calibration_none();
    unit.yaw_offset_deg = yaw_deg;
    rc_lighting_from_rig(out, rig, &unit, (rc_switches){0}, NULL);
}

static double diffuse_of(const rc_light *light, const rc_rig *rig, size_t cell)
{
    const rc_vec3 normal = normal_of(cell),
                  at = rc_vec3_add(rig->head_slot_m, rc_vec3_scale(normal, RADIUS_M));
    return rc_light_illuminance(light, at) *
           rc_max(rc_vec3_dot(normal, rc_vec3_unit(rc_vec3_sub(light->position_m, at))), 0) / RC_PI;
}

void rc_test_sphere_observe(rc_test_sphere *sphere, size_t capture, const double tint[3])
{
    const rc_calibration *planted = &sphere->planted;
    rc_lighting lighting;
    turn_rig(&lighting, &sphere->rig, planted->yaw_offset_deg - sphere->evidence[capture].turn_deg);
    for (size_t cell = 0; cell < RC_SPHERE_CELLS; cell++) {
        double *observed = sphere->evidence[capture].cells[cell].observed;
        memset(observed, 0, 3 * sizeof *observed);
        for (size_t l = 0; l < lighting.light_count; l++) {
            const rc_light *light = &lighting.lights[l];
            const double colour[3] = {light->colour.r, light->colour.g, light->colour.b},
                         lit = planted->exposure * planted->gains[l] * diffuse_of(light, &sphere->rig, cell);
            for (int c = 0; c < 3; c++)
                observed[c] += lit * colour[c] * tint[c] * ALBEDO[c];
        }
    }
}

static void make_capture(rc_test_sphere *sphere, size_t capture, double turn_deg)
{
    rc_evidence *out = &sphere->evidence[capture];
    *out = (rc_evidence){.cell_count = RC_SPHERE_CELLS,
                         .light_count = sphere->rig.light_count,
                         .yaw_count = 25,
                         .first_yaw_deg = -30,
                         .yaw_step_deg = 2.5,
                         .turn_deg = turn_deg,
                         .measured_from_deg = -90,
                         .measured_to_deg = 90,
                         .albedo_known = true,
                         .shape_known = true};
    ASSERT_OK(rc_evidence_allocate(out, &sphere->arena, &err));
    for (size_t cell = 0; cell < RC_SPHERE_CELLS; cell++) {
        const rc_vec3 mm = rc_vec3_scale(normal_of(cell), 1000 * RADIUS_M);
        out->cells[cell] = (rc_cell){.weight = 1, .place_mm = {mm.x, mm.y}, .openness = 1};
        memcpy(out->cells[cell].albedo, ALBEDO, sizeof ALBEDO);
    }
    for (size_t knot = 0; knot < out->yaw_count; knot++) {
        rc_lighting lighting;
        turn_rig(&lighting, &sphere->rig, out->first_yaw_deg + (double)knot * out->yaw_step_deg - turn_deg);
        for (size_t l = 0; l < out->light_count; l++) {
            out->colours[l] = lighting.lights[l].colour;
            for (size_t cell = 0; cell < RC_SPHERE_CELLS; cell++)
                rc_evidence_terms(out, cell, knot)[RC_TERM_DIFFUSE * out->light_count + l] =
                    (float)diffuse_of(&lighting.lights[l], &sphere->rig, cell);
        }
    }
    rc_test_sphere_observe(sphere, capture, (const double[]){1, 1, 1});
}

void rc_test_sphere_plant(rc_test_sphere *sphere, double fills, double highlight, double yaw_deg)
{
    const rc_rig *rig = &sphere->rig;
    ASSERT_OK(rc_rig_load(&sphere->rig, "female", &err));
    sphere->planted = rc_calibration_none();
    sphere->planted.exposure = 0.8;
    sphere->planted.yaw_offset_deg = yaw_deg;
    sphere->planted.gains[RC_MAIN_FACE] = 1.5;
    sphere->planted.gains[RC_HIGHLIGHT_RIGHT] = highlight;
    for (size_t l = RC_FILL_UPPER; l < RC_FILL_UPPER + 4; l++)
        sphere->planted.gains[l] = fills;
    sphere->params = (rc_fit_params){
        rig, rc_calibration_none(),
        .free = {rc_rig_group(rig, RC_GROUP_KEY), rc_rig_group(rig, RC_GROUP_FILLS)}, .free_count = 2};
    make_capture(sphere, 0, 0);
    make_capture(sphere, 1, 20);
}
