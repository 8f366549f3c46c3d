#include "cli/describe/describe.h"

#include "cli/options.h"
#include <rigcal/rigcal.h>
#include <string.h>

/* One line of text that roff must not interpret. */
static void write_line(FILE *stream, const char *text, size_t length)
{
    if (text[0] == '.')
        fputs("\\&", stream);
    for (size_t i = 0; i < length; i++) {
        const char *escape = text[i] == '\\'   ? "\\e"
                             : text[i] == '-'  ? "\\-"
                             : text[i] == '\'' ? "\\(aq"
                             : text[i] == '`'  ? "\\(ga"
                                               : NULL;
        if (escape)
            fputs(escape, stream);
        else
            fputc(text[i], stream);
    }
    fputc('\n', stream);
}

static void write_text(FILE *stream, const char *before, const char *text)
{
    fputs(before, stream);
    write_line(stream, text, strlen(text));
}

/* Blank lines part paragraphs, and indented lines are examples. */
static void write_details(FILE *stream, const char *text)
{
    bool in_example = false, new_paragraph = true;
    while (*text) {
        const size_t length = strcspn(text, "\n");
        const bool example = text[0] == ' ';
        if (in_example && !example)
            fputs(".EE\n", stream);
        if (length > 0 && new_paragraph)
            fputs(".PP\n", stream);
        if (example && !in_example)
            fputs(".EX\n", stream);
        if (length > 0)
            write_line(stream, text, length);
        in_example = example;
        new_paragraph = length == 0;
        text += length + (text[length] == '\n');
    }
    if (in_example)
        fputs(".EE\n", stream);
}

static void write_options(FILE *stream, const rc_option *options)
{
    for (const rc_option *option = options; option && option->name; option++) {
        const rc_option_label label = rc_help_label(option);
        write_text(stream, ".TP\n.B ", label.text);
        write_text(stream, "", option->help);
    }
}

static void write_command(FILE *stream, const rc_command *command, const char *invoked)
{
    if (command == &rc_cmd_root)
        return;
    const rc_option_label usage = rc_help_usage(command, invoked);
    fprintf(stream, ".SS %s\n", invoked);
    write_text(stream, ".B ", usage.text);
    write_text(stream, ".PP\n", command->summary);
    if (command->details)
        write_details(stream, command->details);
    write_options(stream, command->options);
    if (command->prints == RC_PRINTS_ROWS)
        fputs(".PP\nPrints rows, so\n.B \\-\\-format\nalso takes csv and jsonl.\n", stream);
}

void rc_man_page_write(FILE *stream)
{
    fputs(".TH RIGCAL 1 \"" RC_VERSION "\" rigcal \"User Commands\"\n.nh\n.ad l\n", stream);
    write_text(stream, ".SH NAME\nrigcal \\- ", rc_cmd_root.summary);
    const rc_option_label usage = rc_help_usage(&rc_cmd_root, "rigcal");
    write_text(stream, ".SH SYNOPSIS\n.B ", usage.text);
    fputs(".SH DESCRIPTION\nResults go to standard output; progress and diagnostics to standard error.\n",
          stream);
    write_details(stream, rc_cmd_root.details);
    for (const rc_command *const *command = rc_cmd_root.subcommands; *command; command++) {
        write_text(stream, ".TP\n.B ", (*command)->name);
        write_text(stream, "", (*command)->summary);
    }
    fputs(".SH OPTIONS\nEvery command takes these.\n", stream);
    write_options(stream, rc_common_options(&rc_cmd_root));
    fputs(".SH COMMANDS\n", stream);
    rc_describe_each(stream, write_command, &rc_cmd_root, "rigcal");
    fputs(".SH ENVIRONMENT\n"
          ".TP\n.B NO_COLOR\nTurns colour off. There is none except on a terminal.\n"
          ".TP\n.B OMP_NUM_THREADS\nThe default for\n.BR \\-\\-threads .\n"
          ".SH FILES\n"
          ".TP\n.I share/rigcal/schemas/\nJSON Schemas for the files that you edit, under the install "
          "prefix.\n",
          stream);
}
