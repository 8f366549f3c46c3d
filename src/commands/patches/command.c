#include "commands/common/frame_options.h"
#include "commands/common/lut_options.h"
#include "commands/patches/box_options.h"

#include "base/text.h"
#include "commands/patches/output.h"
#include <string.h>

typedef struct {
    rc_box_choice boxes;
    rc_lut_choice lut;
    const char *overlay;
    bool no_header, null_separated;
} patches_settings;

#define FIELD(name) offsetof(patches_settings, name)
static const rc_option options[] = {
    RC_BOX_OPTIONS(FIELD(boxes)),
    RC_LUT_OPTIONS(FIELD(lut), "the frames' grade, for scene-linear values", false),
    {"overlay", "PATH", RC_OPTION_TEXT, FIELD(overlay),
     .help = "draw the boxes: into a .png for one frame, or into a folder for each"},
    RC_LIST_OPTIONS(FIELD(no_header), FIELD(null_separated)),
    {0},
};

typedef struct {
    const patches_settings *settings;
    rc_frame_rows rows;
} patches_output;

static bool is_one_overlay(const char *path)
{
    return path && rc_text_ends_with(path, ".png");
}

static rc_status save_overlay(void *context, const rc_measured_frame *frame, const rc_frame *pixels,
                              rc_error *err)
{
    const char *target = ((patches_output *)context)->settings->overlay;
    if (is_one_overlay(target))
        return rc_patches_save_overlay(target, frame, pixels, err);
    /* The number keeps apart frames of one name from different folders. */
    const char *name = frame->path.text + strlen(frame->path.text);
    while (name > frame->path.text && !strchr("/\\", name[-1]))
        name--;
    const char *dot = strrchr(name, '.');
    char path[2 * RC_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%04zu-%.*s.png", target, frame->index + 1,
             (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    RC_TRY(rc_folder_create(target, err));
    return rc_patches_save_overlay(path, frame, pixels, err);
}

/* True when there were any. */
static bool note_lost_boxes(const rc_measured_frame *frame)
{
    enum { MOST_NAMED = 8 };
    char names[MOST_NAMED * (RC_NAME_SIZE + 2)] = "";
    size_t lost = 0;
    for (size_t i = 0; i < frame->patches.count; i++)
        if (frame->patches.items[i].lost && lost++ < MOST_NAMED)
            snprintf(names + strlen(names), RC_NAME_SIZE + 2, "%s%s", lost > 1 ? ", " : "",
                     frame->patches.items[i].name);
    if (lost)
        rc_cli_note("%s: lost %zu of %zu boxes: %s%s", frame->path.text, lost, frame->patches.count, names,
                    lost > MOST_NAMED ? ", ..." : "");
    return lost > 0;
}

static rc_status print_frame(void *context, const rc_measured_frame *frame, rc_error *err)
{
    rc_frame_rows *output = &((patches_output *)context)->rows;
    if (frame->status == RC_ERR_USAGE) /* the command is at fault, not the frame */
        return rc_fail(err, RC_ERR_USAGE, "%s", frame->error.message);
    if (frame->status != RC_OK) {
        rc_frame_rows_fail(output, &frame->error);
        return RC_OK;
    }
    if (note_lost_boxes(frame))
        output->call->exit_code = 1;
    RC_TRY(rc_frame_rows_begin(output, err));
    rc_patches_add_rows(output->rows, frame);
    return rc_frame_rows_end(output, err);
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const patches_settings *settings = data;
    if (is_one_overlay(settings->overlay) &&
        (call->operands.count != 1 || !strcmp(call->operands.items[0], "-")))
        return rc_fail(err, RC_ERR_USAGE, "--overlay %s holds one frame; for several, name a folder",
                       settings->overlay);
    rc_column columns[RC_PATCH_COLUMN_COUNT];
    patches_output output = {settings,
                             {call, columns, RC_PATCH_COLUMN_COUNT, .no_header = settings->no_header}};
    rc_patches_params params = {
        .hash = call->out.format != RC_FORMAT_TABLE,
        .inspect = settings->overlay ? save_overlay : NULL,
        .deliver = print_frame,
        .context = &output,
    };
    RC_TRY(rc_cli_load_boxes(&params, &call->arena, &settings->boxes, err));
    rc_grade *grade = NULL;
    if (settings->lut.name)
        RC_TRY(rc_grade_load(&grade, settings->lut.name, settings->lut.encodings, err));
    params.grade = grade;
    rc_patches_columns(columns, &params);

    rc_cli_frames frames;
    const rc_status status =
        rc_patches_run(&params, rc_cli_frame_source(&frames, call, settings->null_separated), err);
    rc_frame_rows_close(&output.rows);
    rc_grade_free(grade);
    return status;
}

const rc_command rc_cmd_patches = {
    .name = "patches",
    .operands = "[FRAME...]",
    .summary = "Measure boxes in any number of frames, a row for each",
    .details = "Frames are PNG, JPEG or OpenEXR. With no FRAME, or in place of -, their paths are read from "
               "standard\n"
               "input, one a line. With no boxes, each frame is one patch named \"frame\". A bad frame is "
               "reported and\n"
               "the rest go on. Exit status: 2 after a bad frame, otherwise 1 after a lost box.\n\n"
               "  rigcal patches --template face --format csv screenshots/*.png\n"
               "  rigcal patches --regions regions.json --lut grade.bin --track --format csv burst/*.png",
    .most_operands = SIZE_MAX,
    .prints = RC_PRINTS_ROWS,
    .options = options,
    .defaults = &(const patches_settings){.lut = RC_LUT_CHOICE(NULL)},
    .settings_size = sizeof(patches_settings),
    .run = run,
};
