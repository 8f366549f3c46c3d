#include "cli/terminal.h"

#include "os/clock.h"
#include "os/stream.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Work shorter than this shows no progress line, and the line is redrawn no more often. */
static const double PROGRESS_INTERVAL_MS = 200;
static double progress_drawn_ms;
static bool progress_showing;

static bool is_terminal(FILE *stream)
{
    const char *term = getenv("TERM");
    return rc_stream_is_terminal(stream) && !(term && strcmp(term, "dumb") == 0);
}

rc_sink rc_terminal_sink(FILE *stream, rc_format format)
{
    const char *no_colour = getenv("NO_COLOR");
    return (rc_sink){stream, format, is_terminal(stream) && !(no_colour && no_colour[0])};
}

void rc_terminal_clear_progress(void)
{
    if (progress_showing)
        fputs("\r\033[K", stderr);
    fflush(stderr); /* it is buffered on Windows */
    progress_showing = false;
}

static void draw_progress(const char *what, size_t done, size_t total)
{
    if (total > 0 && done >= total) {
        rc_terminal_clear_progress();
    } else if (rc_clock_ms() - progress_drawn_ms >= PROGRESS_INTERVAL_MS) {
        fprintf(stderr, "\r\033[K%s %zu", what, done);
        if (total > 0)
            fprintf(stderr, " of %zu", total);
        fflush(stderr);
        progress_drawn_ms = rc_clock_ms();
        progress_showing = true;
    }
}

rc_progress rc_terminal_progress(void)
{
    progress_drawn_ms = rc_clock_ms();
    return (rc_progress){is_terminal(stderr) ? draw_progress : NULL};
}

void rc_cli_note(const char *format, ...)
{
    char note[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    rc_terminal_clear_progress();
    if (rc_stream_is_terminal(stdout))
        fflush(stdout);
    const rc_sink sink = {.stream = stderr};
    rc_sink_print(&sink, RC_TONE_PLAIN, "rigcal: %s\n", note);
    fflush(stderr);
}
