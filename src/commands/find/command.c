#include "commands/common/frame_options.h"

#include "commands/find/find.h"
#include "commands/find/output.h"
#include <stdint.h>

typedef struct {
    bool no_header, null_separated;
} find_settings;

static const rc_option options[] = {
    RC_LIST_OPTIONS(offsetof(find_settings, no_header), offsetof(find_settings, null_separated)),
    {0},
};

static rc_status print_frame(void *context, const rc_searched_frame *frame, rc_error *err)
{
    rc_frame_rows *output = context;
    if (frame->status != RC_OK) {
        rc_frame_rows_fail(output, &frame->error);
        return RC_OK;
    }
    if (frame->face.found == RC_FOUND_UNSURE)
        rc_cli_note("%s: unsure of this face; check its landmarks before you use them", frame->path.text);
    RC_TRY(rc_frame_rows_begin(output, err));
    rc_find_add_row(output->rows, frame);
    return rc_frame_rows_end(output, err);
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const find_settings *settings = data;
    rc_column columns[RC_FIND_COLUMN_COUNT];
    rc_find_columns(columns);
    rc_frame_rows output = {call, columns, RC_FIND_COLUMN_COUNT, .no_header = settings->no_header};
    rc_cli_frames frames;
    const rc_status status =
        rc_find_run(rc_cli_frame_source(&frames, call, settings->null_separated), print_frame, &output, err);
    rc_frame_rows_close(&output);
    return status;
}

const rc_command rc_cmd_find = {
    .name = "find",
    .operands = "[FRAME...]",
    .summary = "Find V's landmarks and her turn in any number of frames",
    .details =
        "Gives her eyes, nose tip, mouth and chin in pixels, and her turn in degrees to her left. They are\n"
        "unknown where there is no V, and only a guess where `sure` is false. With no FRAME, or in place of "
        "-,\n"
        "paths are read from standard input. A bad frame is reported and the rest go on, with exit 2.\n\n"
        "  rigcal find --format jsonl screenshots/*.png",
    .most_operands = SIZE_MAX,
    .prints = RC_PRINTS_ROWS,
    .options = options,
    .defaults = &(const find_settings){0},
    .settings_size = sizeof(find_settings),
    .run = run,
};
