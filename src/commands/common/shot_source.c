#include "commands/common/shot_source.h"

#include "base/text.h"
#include "formats/json/strength_file.h"
#include "formats/lut/grade_file.h"
#include "formats/studio/calibration_file.h"
#include "render/street/street.h"
#include <rigcal/mesh.h>
#include <rigcal/render.h>
#include <rigcal/rig.h>

rc_status rc_shot_load_lights(rc_loaded_shot *out, const rc_shot_source *source, rc_error *err)
{
    *out = (rc_loaded_shot){
        .shot = {.rig = &out->rig, .switches = source->switches, .ambient = source->ambient}};
    RC_TRY(rc_rig_load(&out->rig, source->rig, err));
    RC_TRY(rc_calibration_load(&out->shot.calibration, &out->rig, source->calibration, err));
    if (!isnan(source->yaw_deg))
        out->shot.calibration.yaw_offset_deg = source->yaw_deg;
    return RC_OK;
}

static const char *first_of(const char *given, const char *own, const char *otherwise)
{
    return given ? given : *own ? own : otherwise;
}

static rc_status load_mesh(rc_loaded_shot *out, const rc_shot_source *source, rc_error *err)
{
    const char *name = out->mesh_name = first_of(source->mesh, out->rig.presentation.mesh, "head");
    out->shot.mesh = &out->mesh;
    if (rc_text_equal(name, "head"))
        return rc_head_build(&out->mesh, (uint64_t)source->seed, out->rig.head_slot_m, err);
    if (rc_text_equal(name, "street") && !out->rig.presentation.has_view)
        return rc_fail(err, RC_ERR_USAGE, "the street needs a setup with a \"camera\": try --rig street");
    if (rc_text_equal(name, "street"))
        return rc_street_build(&out->mesh, &out->rig, err);
    RC_TRY(rc_mesh_load(&out->mesh, name, err));
    /* The wider pages may show a body without its head. */
    if (out->page_name && source->page <= RC_PAGE_SKIN)
        RC_TRY(rc_mesh_check_placement(&out->mesh, out->rig.head_slot_m, name, err));
    return rc_mesh_check_view(&out->mesh, &out->shot.camera, name, err);
}

static void aim_camera(rc_loaded_shot *out, const rc_shot_source *source)
{
    rc_view view = out->rig.presentation.view;
    if (source->page != RC_PAGE_UNSTATED || !out->rig.presentation.has_view) {
        const rc_page page = source->page == RC_PAGE_UNSTATED ? RC_PAGE_FACE : (rc_page)source->page;
        view = rc_view_from_page(page, out->rig.head_slot_m);
        out->page_name = rc_page_names[page];
    }
    view.orbit_deg += source->orbit_deg;
    out->shot.camera = rc_camera_from_view(&view, source->size[0], source->size[1]);
}

static rc_status choose_shadow_strength(rc_rig *rig, const rc_shot_source *source, rc_error *err)
{
    double strength = source->shadow_strength;
    if (!rig->environment.prelit && (!isnan(strength) || source->strengths))
        return rc_fail(err, RC_ERR_USAGE, "a shadow strength applies to prelit setups, and \"%s\" is not one",
                       rig->name);
    if (rig->environment.prelit && isnan(strength))
        RC_TRY(rc_strength_look_up(&strength, source->strengths, rig->name, err));
    rig->environment.has_shadow_strength = !isnan(strength);
    rig->environment.shadow_strength = isnan(strength) ? 0 : strength;
    return RC_OK;
}

rc_status rc_shot_load(rc_loaded_shot *out, const rc_shot_source *source, rc_error *err)
{
    RC_TRY(rc_shot_load_lights(out, source, err));
    RC_TRY(choose_shadow_strength(&out->rig, source, err));
    aim_camera(out, source);
    out->lut_name = first_of(source->lut, out->rig.presentation.lut, "neutral");
    RC_TRY(rc_grade_load(&out->grade, out->lut_name, source->encodings, err));
    out->shot.render = source->render;
    out->shot.render.grade = out->grade;
    return load_mesh(out, source, err);
}

void rc_loaded_shot_free(rc_loaded_shot *loaded)
{
    rc_arena_free(&loaded->mesh.arena);
    rc_grade_free(loaded->grade);
    loaded->grade = NULL;
}
