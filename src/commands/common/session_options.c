#include "commands/common/session_options.h"

#include "os/stream.h"
#include <stdlib.h>

static size_t ask(const char *question, const char *const *choices, size_t count)
{
    const rc_sink sink = {.stream = stderr};
    rc_cli_note("%s", question);
    for (size_t i = 0; i < count; i++)
        rc_sink_print(&sink, RC_TONE_PLAIN, "  %zu  %s\n", i + 1, choices[i]);
    for (;;) {
        char line[64];
        fprintf(stderr, "Type a number from 1 to %zu, or only Enter to stop: ", count);
        fflush(stderr);
        if (!fgets(line, sizeof line, stdin) || line[0] == '\n' || line[0] == '\r')
            return count;
        const size_t number = strtoul(line, NULL, 10);
        if (number >= 1 && number <= count)
            return number - 1;
    }
}

rc_session_params rc_session_params_for(rc_session_params stated, const rc_call *call)
{
    stated.progress = call->progress.report;
    stated.ask = rc_stream_is_terminal(stdin) && rc_stream_is_terminal(stderr) ? ask : NULL;
    return stated;
}

void rc_session_show_notes(const rc_session *session)
{
    for (size_t i = 0; i < session->note_count; i++)
        rc_cli_note("%s", session->notes[i]);
}
