#include "commands/common/shot_options.h"

#include "commands/render/contact_sheet.h"
#include "commands/render/output.h"
#include "formats/image/frame_file.h"

static const char CONTACT_SHEET[] = "contact-sheet.png";

typedef struct {
    rc_shot_source source;
    rc_studio_frames frames;
    rc_numbers yaws;
    int shadows_off;
    bool timing;
} render_settings;

#define FIELD(name) offsetof(render_settings, name)
static const rc_option options[] = {
    {"output", "DIR", RC_OPTION_TEXT, FIELD(frames.folder), "the folder to write into", .letter = 'o',
     .required = true},
    {"rig", "RIG", RC_OPTION_TEXT, FIELD(source.rig),
     .help = "female (default), male, a built-in setup or a file"},
    RC_RIG_OPTIONS(FIELD(source)),
    {"ambient", "A", RC_OPTION_NUMBER, FIELD(source.ambient), "uniform, neutral light (default 0)", .low = 0,
     .high = 1000},
    RC_SCENE_OPTIONS(FIELD(source)),
    {"size", "WxH", RC_OPTION_SIZE, FIELD(source.size), .help = "in pixels (default 990x648)"},
    RC_PICTURE_OPTIONS(FIELD(source)),
    {"material", NULL, RC_OPTION_CHOICE, FIELD(source.render.material),
     "with or without specular (default standard)", .choices = rc_material_names},
    {"shadows", NULL, RC_OPTION_CHOICE, FIELD(shadows_off), "cast shadows (default on)",
     .choices = (const char *const[]){"on", "off", NULL}},
    {"shadow-map", "N", RC_OPTION_INTEGER, FIELD(source.render.shadow_map_size),
     "texels across a shadow map (default 1024)", .low = 512, .high = 2048},
    {"quality", NULL, RC_OPTION_CHOICE, FIELD(source.render.quality),
     "faithful (default) is the Studio's lights and shadow maps; the rest add passes",
     .choices = rc_quality_names},
    {"shadow-strength", "S", RC_OPTION_NUMBER, FIELD(source.shadow_strength),
     "how dark the sun's shadow is in a prelit setup (default: from the table)", .low = 0, .high = 1},
    {"strengths", "FILE", RC_OPTION_TEXT, FIELD(source.strengths),
     .help = "a table of shadow strengths, in place of the built-in one"},
    {"solo", NULL, RC_OPTION_FLAG, FIELD(frames.solos), .help = "also each light alone, and a contact sheet"},
    {"yaws", "LIST", RC_OPTION_NUMBERS, FIELD(yaws), "also all lights at each of these absolute yaws",
     .low = -360, .high = 360},
    {"solo-yaws", NULL, RC_OPTION_FLAG, FIELD(frames.solos_at_yaws),
     .help = "also the solos at each of --yaws, in yaw<d>/"},
    {"variants", NULL, RC_OPTION_FLAG, FIELD(frames.variants),
     .help = "also all four readings of --intensity and --cone"},
    {"exr", NULL, RC_OPTION_FLAG, FIELD(frames.exr), .help = "scene-linear OpenEXR in place of graded PNG"},
    {"timing", NULL, RC_OPTION_FLAG, FIELD(timing),
     .help = "report frame_ms, from shadow maps to graded pixels"},
    {0},
};

static rc_status draw(const render_settings *settings, rc_call *call, const rc_loaded_shot *loaded,
                      rc_contact_sheet *sheet, rc_error *err)
{
    const rc_shot *shot = &loaded->shot;
    rc_studio_frames frames = settings->frames;
    frames.no_shadows = true;
    frames.yaws_deg = settings->yaws.items;
    frames.yaw_count = settings->yaws.count;
    frames.progress = call->progress;
    if (frames.solos) {
        RC_TRY(rc_contact_sheet_create(sheet, shot->rig, shot->camera.width, shot->camera.height, err));
        frames.viewer = rc_contact_sheet_viewer(sheet);
    }
    rc_frame_time time;
    rc_render_report report = {shot,
                               loaded->mesh_name,
                               settings->source.calibration,
                               loaded->lut_name,
                               loaded->page_name,
                               settings->source.orbit_deg,
                               frames.folder,
                               .contact_sheet = frames.solos ? CONTACT_SHEET : NULL,
                               .time = settings->timing ? &time : NULL};
    if (settings->timing)
        RC_TRY(rc_shot_time(&time, shot, err));
    RC_TRY(rc_studio_render(&report.frames, &call->arena, shot, &frames, err));
    if (frames.solos) {
        const char *path = rc_arena_printf(&call->arena, "%s/%s", frames.folder, CONTACT_SHEET);
        RC_TRY(path ? rc_frame_save(path, &sheet->picture, err) : rc_fail_memory(err));
    }
    RC_TRY(rc_render_report_save(&report, err));
    if (report.frames.left_over)
        rc_cli_note("%s also holds frames from an earlier run, such as %s; remove them before a fit reads "
                    "this folder",
                    frames.folder, report.frames.left_over);
    rc_render_report_write(&call->out, &report);
    return RC_OK;
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const render_settings *settings = data;
    if (settings->frames.solos_at_yaws && settings->yaws.count == 0)
        return rc_fail(err, RC_ERR_USAGE, "--solo-yaws needs --yaws");
    rc_shot_source source = settings->source;
    source.render.shadows = !settings->shadows_off;
    rc_loaded_shot loaded;
    rc_contact_sheet sheet = {0};
    rc_status status = rc_shot_load(&loaded, &source, err);
    if (status == RC_OK)
        status = draw(settings, call, &loaded, &sheet, err);
    rc_frame_free(&sheet.picture);
    rc_loaded_shot_free(&loaded);
    return status;
}

const rc_command rc_cmd_render = {
    .name = "render",
    .summary = "Draw a mesh under a rig or a lighting setup, under the Studio's file names",
    .details =
        "Writes creator-all, creator-no-shadows and run.json, and on request the rest of a Studio folder.\n"
        "The built-in setups are soft, key, flat, rim, mirror and street.\n\n"
        "  rigcal render --calibration shipped --solo --yaws -10,0,10 -o studio\n"
        "  rigcal render --rig street --quality high --samples 4 -o street",
    .options = options,
    .defaults = &(const render_settings){.source = {RC_SHOT_SOURCE_FIELDS, .rig = "female",
                                                    .render = {RC_RENDER_FIELDS}}},
    .settings_size = sizeof(render_settings),
    .run = run,
};
