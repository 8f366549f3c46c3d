#include "cli/help.h"

#include "cli/options.h"
#include <string.h>

enum { HELP_INDENT = 28, HELP_WIDTH = 100 };

static void extend(rc_option_label *label, const char *separator, const char *text)
{
    const size_t used = strlen(label->text);
    snprintf(label->text + used, sizeof label->text - used, "%s%s", separator, text);
}

rc_option_label rc_help_label(const rc_option *option)
{
    rc_option_label label = {""};
    if (option->letter)
        snprintf(label.text, sizeof label.text, "-%c, ", option->letter);
    extend(&label, "--", option->name);
    if (option->value)
        extend(&label, " ", option->value);
    for (size_t i = 0; !option->value && option->choices && option->choices[i]; i++)
        extend(&label, i == 0 ? " " : "|", option->choices[i]);
    return label;
}

static void write_entry(FILE *stream, const char *label, const char *text, int indent)
{
    int column = fprintf(stream, "  %s", label);
    for (bool first = true; *text; first = false) {
        const int length = (int)strcspn(text, " ");
        if (first ? column >= indent - 1 : column + 1 + length > HELP_WIDTH) {
            fputc('\n', stream);
            column = 0;
        }
        column += fprintf(stream, "%*s%.*s", column < indent ? indent - column : 1, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    fputc('\n', stream);
}

static void write_options(FILE *stream, const rc_option *options)
{
    for (const rc_option *option = options; option && option->name; option++) {
        const rc_option_label label = rc_help_label(option);
        write_entry(stream, label.text, option->help, HELP_INDENT);
    }
}

rc_option_label rc_help_usage(const rc_command *command, const char *invoked)
{
    rc_option_label usage = {""};
    extend(&usage, "", invoked);
    for (const rc_option *option = command->options; option && option->name; option++) {
        if (option->required) {
            extend(&usage, " --", option->name);
            extend(&usage, " ", option->value);
        }
    }
    const char *operands = command->run ? command->operands : "COMMAND";
    if (operands)
        extend(&usage, " ", operands);
    extend(&usage, " ", "[OPTIONS]");
    return usage;
}

void rc_help_write(FILE *stream, const rc_command *command, const char *invoked)
{
    const rc_option_label usage = rc_help_usage(command, invoked);
    fprintf(stream, "%s.\n\nUsage: %s\n", command->summary, usage.text);
    if (command->details)
        fprintf(stream, "\n%s\n", command->details);
    if (command->subcommands) {
        fputs("\nCommands:\n", stream);
        for (const rc_command *const *sub = command->subcommands; *sub; sub++)
            write_entry(stream, (*sub)->name, (*sub)->summary, 14);
        fprintf(stream, "\n'%s COMMAND --help' describes one.\n", invoked);
    }
    if (command->run) {
        fputs("\nOptions:\n", stream);
        write_options(stream, command->options);
        write_options(stream, rc_common_options(command));
    }
}
