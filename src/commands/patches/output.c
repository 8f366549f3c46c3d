#include "commands/patches/output.h"

#include "colour/grade.h"
#include "formats/image/frame_file.h"
#include "output/overlay.h"
#include <stdlib.h>

void rc_patches_columns(rc_column columns[RC_PATCH_COLUMN_COUNT], const rc_patches_params *params)
{
    const bool graded = params->grade != NULL;
    const rc_column all[RC_PATCH_COLUMN_COUNT] = {
        {.name = "file"},
        {.name = "patch"},
        {"centre", RC_COLUMN_NUMBER, 1, .parts = "xy"},
        {"pixels", RC_COLUMN_NUMBER, .decimals = 0},
        {"srgb", RC_COLUMN_NUMBER, 2, .parts = "rgb"},
        {"display_luminance", RC_COLUMN_NUMBER, 4, .not_in_table = graded},
        {"display_ratio", RC_COLUMN_NUMBER, 3, .not_in_table = graded},
        {"oklab", RC_COLUMN_NUMBER, 3, "lab", .not_in_table = graded},
        {"linear", RC_COLUMN_NUMBER, 4, "rgb", .not_in_table = !graded},
        {"spread", RC_COLUMN_NUMBER, 4, "rgb", .not_in_table = true},
        {"luminance", RC_COLUMN_NUMBER, 4, .not_in_table = !graded},
        {"ratio", RC_COLUMN_NUMBER, 3, .not_in_table = !graded},
        {"rg", RC_COLUMN_NUMBER, 3, .not_in_table = !graded},
        {"bg", RC_COLUMN_NUMBER, 3, .not_in_table = !graded},
        {"clipped", RC_COLUMN_NUMBER, 3, .not_in_table = !graded},
        {"match", RC_COLUMN_NUMBER, 2, .not_in_table = !params->track},
        {"lost", RC_COLUMN_BOOL, .not_in_table = !params->track},
        {"lossy", .type = RC_COLUMN_BOOL},
        {"sha256", .not_in_table = true},
        {"hidden", RC_COLUMN_BOOL, .not_in_table = !params->boxes.model},
        {"on_hair", RC_COLUMN_BOOL, .not_in_table = !rc_box_source_finds_face(&params->boxes)},
    };
    for (size_t i = 0; i < RC_PATCH_COLUMN_COUNT; i++)
        columns[i] = all[i];
}

void rc_patches_add_rows(rc_rows *rows, const rc_measured_frame *frame)
{
    const rc_measured_patch *forehead = rc_measured_patch_find(frame, "forehead");
    if (forehead && rc_patch_is_on_hair(forehead))
        forehead = NULL;
    const double scene_reference = forehead ? rc_linear_luminance(forehead->sample.linear) : NAN;
    const double display_reference = forehead ? rc_display_luminance(forehead->sample.srgb) : NAN;
    for (const rc_measured_patch *patch = frame->patches.items;
         patch < frame->patches.items + frame->patches.count; patch++) {
        const rc_sample *sample = &patch->sample;
        const rc_linear_rgb linear = sample->linear;
        const rc_oklab oklab = rc_oklab_from_display(rc_display_from_srgb(sample->srgb));
        const rc_vec2 centre = patch->lost ? (rc_vec2){NAN, NAN} : patch->centre;
        const double display = rc_display_luminance(sample->srgb),
                     scene = rc_linear_luminance(sample->linear);
        const rc_value values[RC_PATCH_COLUMN_COUNT] = {
            {.text = frame->path.text},
            {.text = patch->name},
            {.numbers = {centre.x, centre.y}},
            {.numbers = {(double)sample->pixels}},
            {.numbers = {255 * sample->srgb.r, 255 * sample->srgb.g, 255 * sample->srgb.b}},
            {.numbers = {display}},
            {.numbers = {display / display_reference}},
            {.numbers = {oklab.l, oklab.a, oklab.b}},
            {.numbers = {linear.r, linear.g, linear.b}},
            {.numbers = {sample->spread.r, sample->spread.g, sample->spread.b}},
            {.numbers = {scene}},
            {.numbers = {scene / scene_reference}},
            {.numbers = {linear.r / linear.g}},
            {.numbers = {linear.b / linear.g}},
            {.numbers = {sample->clipped}, .tone = sample->clipped > 0 ? RC_TONE_BAD : RC_TONE_PLAIN},
            {.numbers = {patch->match}},
            {.numbers = {patch->lost}, .tone = patch->lost ? RC_TONE_BAD : RC_TONE_PLAIN},
            {.numbers = {frame->header.lossy}},
            {.text = frame->sha256.hex[0] ? frame->sha256.hex : NULL},
            {.numbers = {patch->hidden}, .tone = patch->hidden ? RC_TONE_BAD : RC_TONE_PLAIN},
            {.numbers = {isnan(patch->hair) ? NAN : (double)rc_patch_is_on_hair(patch)},
             .tone = rc_patch_is_on_hair(patch) ? RC_TONE_BAD : RC_TONE_PLAIN},
        };
        rc_rows_add(rows, values);
    }
}

/* `regions` is room for every patch. */
static void draw_boxes(const rc_overlay *overlay, rc_region *regions, const rc_measured_frame *frame,
                       bool faulty)
{
    size_t count = 0;
    for (size_t i = 0; i < frame->patches.count; i++) {
        const rc_measured_patch *patch = &frame->patches.items[i];
        const char *fault = rc_patch_fault(patch);
        if ((fault != NULL) != faulty)
            continue;
        snprintf(regions[count].name, RC_NAME_SIZE, fault ? "%s (%s)" : "%s", patch->name, fault);
        regions[count++].box = rc_box_from_rect(patch->rect);
    }
    rc_overlay_regions(overlay, regions, count, faulty ? RC_INK_VERMILION : RC_INK_YELLOW);
}

rc_status rc_patches_save_overlay(const char *path, const rc_measured_frame *frame, const rc_frame *pixels,
                                  rc_error *err)
{
    rc_frame picture;
    RC_TRY(rc_overlay_backdrop(&picture, pixels, pixels->window, 1, err));
    rc_region *regions = calloc(frame->patches.count, sizeof *regions);
    if (regions) {
        const rc_overlay overlay = rc_overlay_on(&picture);
        draw_boxes(&overlay, regions, frame, false);
        draw_boxes(&overlay, regions, frame, true);
    }
    const rc_status status = regions ? rc_frame_save(path, &picture, err) : rc_fail_memory(err);
    free(regions);
    rc_frame_free(&picture);
    return status;
}
