#include "commands/common/frame_options.h"
#include "commands/common/lut_options.h"
#include "commands/patches/box_options.h"

#include "commands/series/output.h"
#include "formats/json/classes_file.h"

typedef struct series_settings series_settings;
struct series_settings {
    rc_status (*answer)(const series_settings *settings, const rc_series_input *input, rc_call *call,
                        rc_error *err);
    size_t least_frames;
    rc_lut_choice lut;
    rc_box_choice boxes;
    const char *classes;
    double limit;
    rc_words studio;
    rc_ambient_params ambient;
    rc_numbers from, to;
    rc_line line;
};

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const series_settings *settings = data;
    rc_words paths;
    RC_TRY(rc_cli_frame_paths(&paths, call, settings->least_frames, err));
    rc_grade *grade;
    RC_TRY(rc_grade_load(&grade, settings->lut.name, settings->lut.encodings, err));
    const rc_status status =
        settings->answer(settings, &(rc_series_input){paths.items, paths.count, grade}, call, err);
    rc_grade_free(grade);
    return status;
}

static rc_status load_classes(rc_class_layout *out, const series_settings *settings, rc_call *call,
                              rc_error *err)
{
    if (!settings->classes == !settings->boxes.regions)
        return rc_fail(err, RC_ERR_USAGE,
                       "give either --regions or --classes, to say where the skin and hair are");
    if (settings->classes)
        return rc_classes_load(out, &call->arena, settings->classes, err);
    return rc_classes_load_regions(out, &call->arena, settings->boxes.regions, settings->studio.count > 0,
                                   err);
}

static rc_status steady(const series_settings *settings, const rc_series_input *input, rc_call *call,
                        rc_error *err)
{
    rc_class_layout layout;
    RC_TRY(load_classes(&layout, settings, call, err));
    rc_series series;
    RC_TRY(rc_series_measure(&series, &call->arena, input,
                             &(rc_series_params){&layout.game, .progress = call->progress}, err));
    call->exit_code = rc_series_unsteadiness(&series) > settings->limit;
    return rc_steady_report_write(&call->out, &series, settings->limit, err);
}

static rc_status match(const series_settings *settings, const rc_series_input *input, rc_call *call,
                       rc_error *err)
{
    if (input->count != 2)
        return rc_fail(err, RC_ERR_USAGE, "%zu frames; match compares two", input->count);
    rc_class_layout layout;
    RC_TRY(load_classes(&layout, settings, call, err));
    rc_series series;
    RC_TRY(rc_series_measure(&series, &call->arena, input,
                             &(rc_series_params){&layout.game, .percentiles = true}, err));
    call->exit_code = rc_series_mismatch(&series) > settings->limit;
    return rc_match_report_write(&call->out, &series, settings->limit, err);
}

/* One colour cannot pick the hair on every rung. */
static rc_status require_hair_box(const rc_classes *classes, const series_settings *settings, rc_error *err)
{
    const int hair = rc_classes_find(classes, "hair");
    if (hair >= 0 && classes->items[hair].seed_from_box)
        return RC_OK;
    if (settings->classes)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: a ladder needs a class named \"hair\" with a \"seed_box\", since its colour "
                       "changes from rung to rung",
                       settings->classes);
    return rc_fail(err, RC_ERR_DATA, "%s: a ladder needs a box named hair_*", settings->boxes.regions);
}

static rc_status ladder(const series_settings *settings, const rc_series_input *input, rc_call *call,
                        rc_error *err)
{
    const rc_series_input renders = {settings->studio.items, settings->studio.count, input->grade};
    if (renders.count > 0 && renders.count != input->count)
        return rc_fail(err, RC_ERR_USAGE,
                       "%zu rungs but %zu Studio frames; give one for each rung, in the same order",
                       input->count, renders.count);
    rc_class_layout layout;
    RC_TRY(load_classes(&layout, settings, call, err));
    RC_TRY(require_hair_box(&layout.game, settings, err));
    rc_series game, studio;
    RC_TRY(rc_series_measure(&game, &call->arena, input, &(rc_series_params){&layout.game, .reseed = true},
                             err));
    if (renders.count == 0)
        return rc_ladder_report_write(&call->out, &game, NULL, err);
    RC_TRY(require_hair_box(&layout.studio, settings, err));
    const rc_series_params params = {&layout.studio, .reseed = true,
                                     .like = layout.studio_placed ? NULL : &game};
    RC_TRY(rc_series_measure(&studio, &call->arena, &renders, &params, err));
    return rc_ladder_report_write(&call->out, &game, &studio, err);
}

static rc_status ambient(const series_settings *settings, const rc_series_input *input, rc_call *call,
                         rc_error *err)
{
    if (!settings->boxes.regions && !settings->boxes.patches && !settings->boxes.model)
        return rc_fail(
            err, RC_ERR_USAGE,
            "give --regions, --patches or --template, to say where the forehead, shadow and metal are");
    rc_patches_params boxes = {0};
    RC_TRY(rc_cli_load_boxes(&boxes, &call->arena, &settings->boxes, err));
    rc_ambient_bounds bounds;
    RC_TRY(rc_series_ambient(&bounds, &call->arena, input, &boxes, &settings->ambient, err));
    return rc_ambient_report_write(&call->out, &bounds, &settings->ambient, err);
}

static rc_status profile(const series_settings *settings, const rc_series_input *input, rc_call *call,
                         rc_error *err)
{
    if (settings->from.count != 2 || settings->to.count != 2)
        return rc_fail(err, RC_ERR_USAGE, "give the line's ends as --from X,Y --to X,Y");
    rc_line line = settings->line;
    line.from = (rc_vec2){settings->from.items[0], settings->from.items[1]};
    line.to = (rc_vec2){settings->to.items[0], settings->to.items[1]};
    if (hypot(line.to.x - line.from.x, line.to.y - line.from.y) < 1)
        return rc_fail(err, RC_ERR_USAGE, "--from and --to must be at least a pixel apart");
    rc_profile *profiles;
    RC_TRY(rc_series_profiles(&profiles, &call->arena, input, &line, err));
    return rc_profile_report_write(&call->out, profiles, input->count, err);
}

// clang-format off
#define FIELD(name) offsetof(series_settings, name)
#define GRADE_OPTIONS RC_LUT_OPTIONS(FIELD(lut), "the frames' grade", true)
#define CLASS_OPTIONS                                                                                        \
    {"regions", "FILE", RC_OPTION_TEXT, FIELD(boxes.regions),                                                \
     .help = "take the classes skin and hair from a regions file"},                                          \
    {"classes", "FILE", RC_OPTION_TEXT, FIELD(classes),                                                      \
     .help = "or from a classes file: a polygon and a seed for each"},                                       \
    GRADE_OPTIONS
#define SETTINGS(...)                                                                                        \
    .defaults = &(const series_settings){__VA_ARGS__, .lut = RC_LUT_CHOICE(NULL)},                           \
    .settings_size = sizeof(series_settings), .run = run
// clang-format on

static const rc_option steady_options[] = {
    CLASS_OPTIONS,
    {"limit", "PERCENT", RC_OPTION_NUMBER, FIELD(limit), "the most that counts as steady, as ± (default 5)",
     .low = 0, .high = 100},
    {0},
};

static const rc_command steady_command = {
    .name = "steady",
    .operands = "FRAME...",
    .summary = "Is the exposure steady over a burst?",
    .details = "Gives each class's scene-linear level in each frame, and its range as ± %. Exits with 1 past "
               "the limit.",
    .most_operands = SIZE_MAX,
    .options = steady_options,
    SETTINGS(steady, 2, .limit = 5),
};

static const rc_option match_options[] = {
    CLASS_OPTIONS,
    {"limit", "CODES", RC_OPTION_NUMBER, FIELD(limit),
     "the most that a percentile may differ, of 255 (default 1)", .low = 0, .high = 255},
    {0},
};

static const rc_command match_command = {
    .name = "match",
    .operands = "FRAME FRAME",
    .summary = "Do two frames match, such as noon and midnight?",
    .details =
        "Compares the 5th, 25th, 50th, 75th and 95th percentiles of each class. Exits with 1 past the limit.",
    .most_operands = 2,
    .options = match_options,
    SETTINGS(match, 2, .limit = 1),
};

static const rc_option ladder_options[] = {
    CLASS_OPTIONS,
    {"studio", "FRAME...", RC_OPTION_TEXTS, FIELD(studio),
     .help = "the Studio's frame of each rung, in order"},
    {0},
};

static const rc_command ladder_command = {
    .name = "ladder",
    .operands = "FRAME...",
    .summary = "Compare hair colours with the first, and with the Studio's",
    .details = "Gives scene-linear ratios and OKLab differences. Name the game's frames before --studio.",
    .most_operands = SIZE_MAX,
    .prints = RC_PRINTS_ROWS,
    .options = ladder_options,
    SETTINGS(ladder, 1),
};

static const rc_option ambient_options[] = {
    RC_BOX_OPTIONS(FIELD(boxes)),
    GRADE_OPTIONS,
    {"k", "K", RC_OPTION_NUMBER, FIELD(ambient.exposure), "the fitted exposure (default 1)", .low = 0.01,
     .high = 20},
    {"albedo", "A", RC_OPTION_NUMBER, FIELD(ambient.albedo), "the skin's albedo (default 0.35)", .low = 0.01,
     .high = 1},
    {"reflectance", "F0", RC_OPTION_NUMBER, FIELD(ambient.reflectance),
     "the metal's reflectance (default 0.95, silver)", .low = 0.01, .high = 1},
    {0},
};

static const rc_command ambient_command = {
    .name = "ambient",
    .operands = "FRAME...",
    .summary = "Bound the ambient by the nose shadow and by metal",
    .details = "Reads the boxes forehead, nose_shadow and metal*, and gives the colour of the metal's "
               "unclipped\nhighlights.",
    .most_operands = SIZE_MAX,
    .options = ambient_options,
    SETTINGS(ambient, 1, .ambient = {.exposure = 1, .albedo = 0.35, .reflectance = 0.95}),
};

static const rc_option profile_options[] = {
    {"from", "X,Y", RC_OPTION_NUMBERS, FIELD(from), "one end of the line, in pixels", .low = 0,
     .high = RC_MAX_IMAGE_SIDE},
    {"to", "X,Y", RC_OPTION_NUMBERS, FIELD(to), "the other end", .low = 0, .high = RC_MAX_IMAGE_SIDE},
    {"width", "PIXELS", RC_OPTION_INTEGER, FIELD(line.width_px),
     "average this many across the line (default 1)", .low = 1, .high = 1000},
    {"step", "PIXELS", RC_OPTION_NUMBER, FIELD(line.step_px), "between points (default 1)", .low = 0.1,
     .high = RC_MAX_IMAGE_SIDE},
    GRADE_OPTIONS,
    {0},
};

static const rc_command profile_command = {
    .name = "profile",
    .operands = "FRAME...",
    .summary = "Print scene-linear light along a line, such as across the nose shadow",
    .most_operands = SIZE_MAX,
    .prints = RC_PRINTS_ROWS,
    .options = profile_options,
    SETTINGS(profile, 1, .line = {.width_px = 1, .step_px = 1}),
};

const rc_command rc_cmd_series = {
    .name = "series",
    .summary = "Answer the capture protocol's questions about several frames",
    .details = "The idle moves the head, so steady, match and ladder measure classes of pixels, picked in "
               "each frame\n"
               "by a seed colour within a polygon. With no FRAME, paths are read from standard input.",
    .subcommands = (const rc_command *const[]){&steady_command, &match_command, &ladder_command,
                                               &ambient_command, &profile_command, NULL},
};
