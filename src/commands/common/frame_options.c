#include "commands/common/frame_options.h"

#include "os/stream.h"
#include <errno.h>
#include <string.h>

static rc_status next_frame(void *context, rc_path *out, rc_error *err)
{
    rc_cli_frames *frames = context;
    for (out->text[0] = '\0'; !out->text[0] && (frames->in_list || frames->operands.count > 0);) {
        if (frames->in_list) {
            RC_TRY(rc_frame_list_next(out, &frames->list, err));
            frames->in_list = out->text[0] != '\0';
            continue;
        }
        const char *word = *frames->operands.items++;
        frames->operands.count--;
        frames->in_list = strcmp(word, "-") == 0;
        if (!word[0] || strlen(word) >= sizeof out->text)
            return rc_fail(err, RC_ERR_USAGE, "a frame's path is %s", word[0] ? "too long" : "empty");
        if (!frames->in_list)
            memcpy(out->text, word, strlen(word) + 1);
    }
    return RC_OK;
}

rc_frame_source rc_cli_frame_source(rc_cli_frames *frames, const rc_call *call, bool null_separated)
{
    *frames = (rc_cli_frames){
        .operands = call->operands,
        .list = {.stream = stdin, .name = "standard input", .null_separated = null_separated},
        .in_list = call->operands.count == 0 && !rc_stream_is_terminal(stdin),
    };
    return (rc_frame_source){next_frame, frames};
}

rc_status rc_cli_frame_paths(rc_words *out, rc_call *call, size_t least, rc_error *err)
{
    rc_cli_frames frames;
    rc_cli_frame_source(&frames, call, false);
    *out = (rc_words){0};
    for (size_t room = 0;; out->count++) {
        rc_path path;
        RC_TRY(next_frame(&frames, &path, err));
        if (!path.text[0])
            break;
        if (out->count == room) {
            const char **old = out->items;
            room = 2 * room + 16;
            RC_ALLOC(out->items, &call->arena, room, err);
            for (size_t i = 0; i < out->count; i++)
                out->items[i] = old[i];
        }
        if (!(out->items[out->count] = rc_arena_printf(&call->arena, "%s", path.text)))
            return rc_fail_memory(err);
    }
    if (out->count < least)
        return rc_fail(err, RC_ERR_USAGE,
                       "give at least %zu frame%s, as arguments or as a list on standard input", least,
                       least == 1 ? "" : "s");
    return RC_OK;
}

rc_status rc_frame_rows_begin(rc_frame_rows *output, rc_error *err)
{
    output->frames++;
    if (output->rows)
        return RC_OK;
    return rc_rows_open(&output->rows, &output->call->out, output->columns, output->column_count,
                        output->no_header, err);
}

rc_status rc_frame_rows_end(rc_frame_rows *output, rc_error *err)
{
    if (fflush(output->call->out.stream) != 0)
        return rc_fail(err, RC_ERR_IO, "cannot write the results: %s", strerror(errno));
    return RC_OK;
}

void rc_frame_rows_fail(rc_frame_rows *output, const rc_error *failure)
{
    rc_cli_note("%s", failure->message);
    output->frames++;
    output->failed++;
}

void rc_frame_rows_close(rc_frame_rows *output)
{
    rc_rows_close(output->rows);
    if (output->failed > 0)
        output->call->exit_code = 2;
    if (output->failed > 0 && output->frames > 1)
        rc_cli_note("%zu of %zu frames could not be measured", output->failed, output->frames);
}
