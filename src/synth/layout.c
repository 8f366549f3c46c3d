/* Where each file of a session goes, and the claim on its folder. */
#include "synth/plan.h"

#include "base/text.h"
#include "colour/grade.h"
#include "formats/lut/lut_file.h"
#include "os/folder.h"

#define MARKER "synth.json" /* tells a synthetic session from one of real screenshots */

/* As ReShade names them. Captures are a minute apart, and a burst's frames half a second. */
#define SCREENSHOT_DAY "Cyberpunk2077 2026-10-01 "

static const char *const mesh_files[] = {"head.obj",
                                         "head.mtl",
                                         "head.landmarks.json",
                                         "head-skin.png",
                                         "head-ears.png",
                                         "head-eyes.png",
                                         "head-hair.png",
                                         "head-strands.png",
                                         "head-strands-opacity.png",
                                         NULL};
static const char *const lut_files[] = {"lut.bin", "lut.cube", NULL};
static const char *const capture_patterns[] = {
    "game.png",      "game-[0-9]*.png", "before.png",    "regions.json", "studio", "yaw[-0-9]*",
    "creator-*.png", "solo-*.png",      "variant-*.png", "run.json",     NULL,
};

rc_path rc_synth_own_name(const rc_synth_plan *plan, int index, const char *file)
{
    rc_path name;
    snprintf(name.text, sizeof name.text, "%s/%s", plan->planted->captures[index].name, file);
    return name;
}

rc_path rc_synth_game_name(const rc_synth_plan *plan, int index, int burst_index)
{
    rc_path name;
    if (plan->params->bare)
        snprintf(name.text, sizeof name.text, SCREENSHOT_DAY "20-%02d-%02d_%03d.png", index, burst_index / 2,
                 burst_index % 2 * 500);
    else
        snprintf(name.text, sizeof name.text, plan->params->burst > 1 ? "%s/game-%d.png" : "%s/game.png",
                 plan->planted->captures[index].name, burst_index);
    return name;
}

rc_path rc_synth_studio_name(const rc_synth_plan *plan, int index)
{
    const rc_synth_params *params = plan->params;
    rc_path name;
    snprintf(name.text, sizeof name.text, params->orbited && !params->bare ? "%s/studio" : "studio-%s",
             params->orbited ? plan->planted->captures[index].name : "face");
    return name;
}

typedef rc_status visitor(const char *path, rc_error *err);

/* Every folder that any run may make. */
static rc_status each_folder(const char *folder, visitor *visit, rc_error *err)
{
    for (int i = 0; i < 4 * RC_SYNTH_MAX_CAPTURES; i++) {
        char capture[RC_NAME_SIZE], name[2 * RC_NAME_SIZE];
        rc_synth_capture_name(capture, i % 2 ? RC_PAGE_HAIR : RC_PAGE_FACE, i / 4 + 1);
        snprintf(name, sizeof name, "%s%s", i & 2 ? "studio-" : "", capture);
        rc_path path;
        RC_TRY(rc_path_in(&path, folder, name, err));
        RC_TRY(visit(path.text, err));
    }
    return RC_OK;
}

static rc_status check_absent(const char *path, rc_error *err)
{
    if (rc_path_exists(path))
        return rc_fail(err, RC_ERR_USAGE, "%s: is there already, and is not synth's; write to another folder",
                       path);
    return RC_OK;
}

static rc_status check_all_absent(const char *folder, const char *const *names, rc_error *err)
{
    for (; *names; names++) {
        rc_path path;
        RC_TRY(rc_path_in(&path, folder, *names, err));
        RC_TRY(check_absent(path.text, err));
    }
    return RC_OK;
}

static rc_status check_no_screenshots(const char *folder, rc_arena *arena, rc_error *err)
{
    rc_listing listing;
    RC_TRY(rc_folder_list(&listing, arena, folder, err));
    for (size_t i = 0; i < listing.count; i++)
        if (rc_text_starts_with(listing.names[i], SCREENSHOT_DAY))
            return check_all_absent(folder, listing.names + i, err);
    return RC_OK;
}

/* Whatever a later run with `replace` would remove must not be there yet. */
static rc_status check_unused(const char *folder, rc_arena *arena, rc_error *err)
{
    if (!rc_path_is_folder(folder))
        return RC_OK;
    RC_TRY(check_all_absent(folder, (const char *[]){"session.json", "truth.json", NULL}, err));
    RC_TRY(check_all_absent(folder, mesh_files, err));
    RC_TRY(check_all_absent(folder, lut_files, err));
    RC_TRY(check_no_screenshots(folder, arena, err));
    return each_folder(folder, check_absent, err);
}

static rc_status clear_capture(const char *path, rc_error *err)
{
    return rc_folder_clear(path, capture_patterns, err);
}

/* A frame left from an earlier run would be read as one of this run's. A mesh that may be the input is
 * spared. */
static rc_status clear_earlier_run(const rc_synth_params *params, rc_error *err)
{
    RC_TRY(rc_folder_clear(params->folder, (const char *[]){"session.json", SCREENSHOT_DAY "20-*.png", NULL},
                           err));
    if (!params->mesh)
        RC_TRY(rc_folder_clear(params->folder, mesh_files, err));
    RC_TRY(rc_folder_clear(params->folder, lut_files, err));
    return each_folder(params->folder, clear_capture, err);
}

static rc_status save_lut(const rc_synth_plan *plan, rc_error *err)
{
    const rc_lut lut = rc_grade_lut(plan->studio_grade);
    rc_path path;
    RC_TRY(rc_path_in(&path, plan->params->folder, lut_files[!rc_lut_is_plain(&lut)], err));
    return rc_lut_save(path.text, &lut, err);
}

rc_status rc_synth_claim_folder(rc_synth_plan *plan, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    rc_path marker;
    RC_TRY(rc_path_in(&marker, params->folder, MARKER, err));
    const bool earlier = rc_path_exists(marker.text);
    if (earlier && !params->replace)
        return rc_fail(err, RC_ERR_USAGE, "%s: holds a synthetic session already; --force replaces it",
                       params->folder);
    if (!earlier)
        RC_TRY(check_unused(params->folder, &plan->arena, err));
    RC_TRY(rc_folder_create(params->folder, err));

    /* Opened first: where one is an input of this run, the refusal comes before anything is lost. */
    rc_path truth;
    RC_TRY(rc_path_in(&truth, params->folder, "truth.json", err));
    rc_output outputs[2] = {0};
    rc_status status = rc_output_open(&outputs[0], marker.text, err);
    if (status == RC_OK)
        status = rc_output_open(&outputs[1], truth.text, err);
    if (status == RC_OK) {
        rc_synth_describe(outputs[0].stream, params, plan->planted);
        rc_synth_write_truth(outputs[1].stream, plan->planted);
        status = earlier ? clear_earlier_run(params, err) : RC_OK;
    }
    RC_TRY(rc_output_close(outputs, 2, status, err));
    return params->bare ? save_lut(plan, err) : RC_OK;
}
