#include "capture/allowances.h"

#include "fit/assumptions.h"

static const double BOUNCE_MM = 14, NUDGE_DEG = 2, NUDGE_M = 0.02, TONE_NUDGE = 0.15;
/* Of uniform light, skin mirrors about this much. */
static const float AMBIENT_GLOSS = 0.035F;

/* Broad patches in which skin may be lighter or of another colour, the same on both sides: x and y on the
 * standard face, in millimetres. */
static const double PATCHES_MM[RC_PATCH_COUNT][2] = {{0, 45}, {0, -15}, {36, -22}, {46, -60}, {0, -88}};
static const double PATCH_MM = 22;

typedef struct {
    const rc_sighting *sighting;
    const rc_rig *rig;
    const rc_calibration *likely;
    rc_cell *cells;
    rc_relit relit;
    float *light, (*drawn)[3]; /* a map; [cell], under `likely` */
    rc_arena arena;
} describer;

static void relight(const describer *d, const rc_stance *stance, rc_light_set lights)
{
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, stance, d->rig, d->likely, (rc_switches){0});
    rc_relight(&d->relit, d->sighting->face, &lighting, lights, rc_face_span(d->sighting->face, 1));
}

static float relit_mean(const describer *d, size_t cell, int channel)
{
    const rc_footprint *footprint = &d->sighting->footprints.items[cell];
    return d->cells[cell].albedo[channel] * rc_footprint_mean(footprint, d->relit.diffuse[channel]) +
           rc_footprint_mean(footprint, d->relit.gloss[channel]);
}

static void regrade(double out[3], const rc_grade *from, const rc_grade *to, const double light[3],
                    double gamma)
{
    const rc_srgb shown = rc_srgb_from_linear(from, (rc_linear_rgb){light[0], light[1], light[2]});
    const rc_linear_rgb scene =
        rc_linear_from_srgb(to, (rc_srgb){pow(shown.r, gamma), pow(shown.g, gamma), pow(shown.b, gamma)})
            .scene;
    memcpy(out, (const double[]){scene.r, scene.g, scene.b}, 3 * sizeof *out);
}

/* How a gamma changes the log of each channel, at some stops about the skin's colour. The stops are far
 * apart, so that the facets of the grade's table do not show. */
enum { TONE_STOPS = 7, MIDDLE_STOP = 4 };

typedef struct {
    double skin[3], change[TONE_STOPS][3];
} tone_curve;

static void trace_tones(tone_curve *curve, const rc_grade *grade)
{
    for (int stop = 0; stop < TONE_STOPS; stop++) {
        double light[3], toned[2][3];
        for (int c = 0; c < 3; c++)
            light[c] = ldexp(curve->skin[c], stop - MIDDLE_STOP);
        for (int side = 0; side < 2; side++)
            regrade(toned[side], grade, grade, light, 1 + (2 * side - 1) * TONE_NUDGE);
        for (int c = 0; c < 3; c++)
            curve->change[stop][c] = log((toned[1][c] + light[c] / 4 + RC_DARK_NOISE) /
                                         (toned[0][c] + light[c] / 4 + RC_DARK_NOISE)) *
                                     1.25 / (2 * TONE_NUDGE);
    }
}

/* What the lens and the screen may have done. It is told from the light that is expected in a cell and not
 * from the light that is seen, whose own errors it would then explain. */
static void describe_frame(const describer *d)
{
    const rc_sighting *sighting = d->sighting;
    const double width = sighting->pose.width, height = sighting->pose.height;
    tone_curve curve = {0};
    double drawn[3] = {1e-9, 1e-9, 1e-9}, area = 1e-9;
    for (size_t i = 0; i < sighting->footprints.count; i++) {
        area += d->cells[i].weight;
        for (int c = 0; c < 3; c++) {
            curve.skin[c] += d->cells[i].weight * sighting->lights[i].light[c];
            drawn[c] += d->cells[i].weight * d->drawn[i][c];
        }
    }
    for (int c = 0; c < 3; c++)
        curve.skin[c] /= area;
    trace_tones(&curve, sighting->grade);
    for (size_t i = 0; i < sighting->footprints.count; i++) {
        const rc_vec2 middle = rc_box_centre(sighting->footprints.items[i].box);
        const double outward = 4 * (pow(middle.x - width / 2, 2) + pow(middle.y - height / 2, 2)) /
                               (width * width + height * height);
        for (int c = 0; c < 3; c++) {
            const double relative = d->drawn[i][c] * area / drawn[c],
                         place = rc_clamp(log2(relative) + MIDDLE_STOP, 0, TONE_STOPS - 1.001);
            const int stop = (int)place;
            float(*allowances)[3] = d->cells[i].allowances;
            const double tone = rc_clamp(log(relative), -2, 1.5);
            allowances[RC_ALLOW_TONE + 2 * c][c] = (float)tone;
            allowances[RC_ALLOW_TONE + 2 * c + 1][c] = (float)(tone * tone / 2);
            allowances[RC_ALLOW_VIGNETTE][c] = (float)-outward;
            allowances[RC_ALLOW_BLOOM][c] =
                (float)rc_min(sighting->lights[i].surround[c] / (relative * curve.skin[c] + 1e-6) - 1, 5);
            allowances[RC_ALLOW_GAMMA][c] =
                (float)(curve.change[stop][c] +
                        (place - stop) * (curve.change[stop + 1][c] - curve.change[stop][c]));
        }
    }
}

static void describe_light(rc_cell *cell, const rc_sighting *sighting, size_t index,
                           const rc_grade *other_grade)
{
    for (int c = 0; c < 3; c++) {
        cell->observed[c] = sighting->lights[index].light[c];
        cell->slack[c] = sighting->lights[index].slack[c];
    }
    if (other_grade)
        regrade(cell->observed, sighting->grade, other_grade, cell->observed, 1);
}

static rc_vec3 footprint_mean3(const rc_footprint *footprint, float *const maps[3])
{
    return (rc_vec3){rc_footprint_mean(footprint, maps[0]), rc_footprint_mean(footprint, maps[1]),
                     rc_footprint_mean(footprint, maps[2])};
}

static void describe_place(rc_cell *cell, const rc_face *face, const rc_footprint *footprint)
{
    const rc_vec3 mm = rc_face_local_mm(face, footprint_mean3(footprint, face->position_m));
    cell->weight = footprint->area;
    cell->place_mm = footprint->count > 0 ? (rc_vec2){mm.x, mm.y} : (rc_vec2){0};
    for (int i = 0; i < RC_PATCH_COUNT; i++)
        cell->patches[i] =
            (float)exp(-(pow(fabs(mm.x) - PATCHES_MM[i][0], 2) + pow(mm.y - PATCHES_MM[i][1], 2)) /
                       (2 * PATCH_MM * PATCH_MM));
    for (int c = 0; c < 3; c++)
        cell->albedo[c] = rc_footprint_mean(footprint, face->albedo[c]);
    cell->openness = rc_footprint_mean(footprint, face->openness);
    cell->ambient_gloss = AMBIENT_GLOSS;
}

static rc_status describe_shading(const describer *d, int c, rc_error *err)
{
    const rc_footprints *footprints = &d->sighting->footprints;
    RC_TRY(rc_face_blur(d->light, d->sighting->face, d->relit.diffuse[c], BOUNCE_MM, err));
    double log_albedo = 0, area = 1e-9;
    for (size_t i = footprints->region_count; i < footprints->count; i++) {
        log_albedo += d->cells[i].weight * log(d->cells[i].albedo[c] + RC_DARKEST_ALBEDO);
        area += d->cells[i].weight;
    }
    for (size_t i = 0; i < footprints->count; i++) {
        rc_cell *cell = &d->cells[i];
        const float albedo = cell->albedo[c], drawn = d->drawn[i][c] = relit_mean(d, i, c) + 1e-6F;
        const float diffuse = albedo * rc_footprint_mean(&footprints->items[i], d->relit.diffuse[c]) / drawn;
        cell->allowances[RC_ALLOW_CONTRAST][c] =
            diffuse * (float)(log(albedo + RC_DARKEST_ALBEDO) - log_albedo / area);
        cell->allowances[RC_ALLOW_BOUNCE][c] =
            (float)rc_min(RC_PI * albedo * albedo * (1 - cell->openness) *
                              rc_footprint_mean(&footprints->items[i], d->light) / drawn,
                          2);
    }
    return RC_OK;
}

static void describe_move(const describer *d, rc_allowance allowance, const rc_stance *moved, double amount)
{
    relight(d, moved, ~(rc_light_set)0);
    for (size_t i = 0; i < d->sighting->footprints.count; i++)
        for (int c = 0; c < 3; c++)
            d->cells[i].allowances[allowance][c] =
                (float)(log((relit_mean(d, i, c) + 1e-6) / d->drawn[i][c]) / amount);
}

/* `logs` is a change in R, G and B, of which `part` is one standard deviation. */
static void add_doubt(rc_cell *cell, const float logs[3], double part)
{
    const double residuals[3] = {(logs[0] + 2 * logs[1]) / 3, logs[0] - logs[1], logs[2] - logs[1]};
    for (int k = 0; k < 3; k++)
        cell->doubt[k] = hypot(cell->doubt[k], part * residuals[k]);
}

/* Whether hair hides a light from behind is the least sure thing about a face. */
static void describe_rims(const describer *d)
{
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, &d->sighting->stance, d->rig, d->likely, (rc_switches){0});
    rc_light_set behind = 0;
    for (size_t l = 0; l < d->rig->light_count; l++)
        if (rc_vec3_unit(rc_vec3_sub(lighting.lighting.lights[l].position_m, d->sighting->face->origin_m)).z >
            RC_BEHIND_SINE)
            behind |= rc_light_bit(l);
    relight(d, &d->sighting->stance, behind);
    for (size_t i = 0; i < d->sighting->footprints.count; i++) {
        float parts[3];
        for (int c = 0; c < 3; c++)
            parts[c] = relit_mean(d, i, c) / d->drawn[i][c];
        add_doubt(&d->cells[i], parts, RC_RIM_SD);
    }
}

/* Adds how each broad bend in depth would change a cell, whose light changes by `change` for a slope of 1
 * along `way`. */
static void add_bends(rc_cell *cell, const rc_face *face, const rc_footprint *footprint, rc_vec3 way,
                      const float change[3])
{
    const double step_mm = RC_CELL_MM / 2.0;
    const rc_vec3 normal = footprint_mean3(footprint, face->normal),
                  middle_m = footprint_mean3(footprint, face->position_m);
    /* Along the surface, and not just across the picture. */
    const rc_vec3 step_m =
        rc_vec3_scale(rc_vec3_add(way, (rc_vec3){0, 0, -rc_vec3_dot(way, normal) / rc_min(normal.z, -0.3)}),
                      step_mm / 1000);
    float ahead[RC_BEND_COUNT], behind[RC_BEND_COUNT];
    rc_bends_at(ahead, face, rc_vec3_add(middle_m, step_m));
    rc_bends_at(behind, face, rc_vec3_sub(middle_m, step_m));
    for (int bend = 0; bend < RC_SHAPE_BENDS; bend++)
        for (int c = 0; c < 3; c++)
            cell->allowances[RC_ALLOW_SHAPE + bend][c] +=
                (float)(rc_bend_sd_mm(face, bend) * (ahead[bend] - behind[bend]) / (2 * step_mm)) * change[c];
}

/* A normal that is a little off matters most on a highlight's flank and where a light grazes. */
static rc_status describe_tilts(describer *d, rc_error *err)
{
    const rc_face *face = d->sighting->face;
    const bool stand_in = !face->albedo_known;
    const double slope = face->slope_sd;
    rc_face tilted = *face;
    RC_TRY(rc_maps_create(tilted.normal, 3, &d->arena, face->count, err));
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, &d->sighting->stance, d->rig, d->likely, (rc_switches){0});
    for (int up = 0; up < 2; up++) {
        const rc_vec3 way = {!up, up, 0};
        float(*changes)[3];
        RC_ALLOC(changes, &d->arena, d->sighting->footprints.count, err);
        for (int side = -1; side <= 1; side += 2) {
            for (size_t i = 0; i < face->count; i++) {
                const rc_vec3 normal = rc_vec3_at(face->normal, i);
                rc_vec3_put(tilted.normal, i,
                            rc_vec3_unit(rc_vec3_add(normal, rc_vec3_scale(way, side * slope * normal.z))));
            }
            rc_relight(&d->relit, &tilted, &lighting, ~(rc_light_set)0, rc_face_span(face, 1));
            for (size_t i = 0; i < d->sighting->footprints.count; i++) {
                float logs[3];
                for (int c = 0; c < 3; c++) {
                    logs[c] = logf((relit_mean(d, i, c) + 1e-6F) / d->drawn[i][c]);
                    changes[i][c] += (float)(side / (2 * slope)) * logs[c];
                }
                add_doubt(&d->cells[i], logs, sqrt(0.5));
            }
        }
        for (size_t i = 0; stand_in && i < d->sighting->footprints.count; i++)
            add_bends(&d->cells[i], face, &d->sighting->footprints.items[i], way, changes[i]);
    }
    return RC_OK;
}

static rc_status describe(describer *d, const rc_grade *other_grade, rc_error *err)
{
    const rc_sighting *sighting = d->sighting;
    RC_TRY(rc_relit_create(&d->relit, &d->arena, sighting->face, err));
    RC_TRY(rc_maps_create(&d->light, 1, &d->arena, sighting->face->count, err));
    RC_ALLOC(d->drawn, &d->arena, sighting->footprints.count, err);
    for (size_t i = 0; i < sighting->footprints.count; i++) {
        describe_place(&d->cells[i], sighting->face, &sighting->footprints.items[i]);
        describe_light(&d->cells[i], sighting, i, other_grade);
    }
    relight(d, &sighting->stance, ~(rc_light_set)0);
    for (int c = 0; c < 3; c++)
        RC_TRY(describe_shading(d, c, err));
    describe_frame(d);
    const rc_stance nodded = rc_stance_nodded(&sighting->stance, NUDGE_DEG);
    rc_stance lifted = sighting->stance;
    lifted.lift_m += NUDGE_M;
    describe_move(d, RC_ALLOW_NOD, &nodded, NUDGE_DEG);
    describe_move(d, RC_ALLOW_HEIGHT, &lifted, NUDGE_M);
    describe_rims(d);
    return describe_tilts(d, err);
}

rc_status rc_describe_cells(rc_cell *cells, const rc_sighting *sighting, const rc_rig *rig,
                            const rc_calibration *likely, const rc_grade *other_grade, rc_error *err)
{
    describer d = {sighting, rig, likely, .cells = cells};
    const rc_status status = describe(&d, other_grade, err);
    rc_arena_free(&d.arena);
    return status;
}
