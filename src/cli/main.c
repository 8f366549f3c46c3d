/* Finds the command, runs it, and turns its status into a message and an exit code. */
#include "base/text.h"
#include "cli/drop.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "os/changes.h"
#include "os/crash.h"
#include "os/file.h"
#include "os/process.h"
#include <errno.h>
#include <rigcal/rigcal.h>
#include <string.h>

typedef struct {
    const rc_command *command;
    char invoked[RC_INVOKED_SIZE]; /* such as "rigcal lut info" */
    rc_words words;                /* what follows it */
} invocation;

/* Follows the leading words down through the subcommands. */
static rc_status find_command(invocation *found, rc_error *err)
{
    while (found->command->subcommands && found->words.count > 0 && found->words.items[0][0] != '-') {
        const char *names[64] = {0};
        for (size_t i = 0; found->command->subcommands[i]; i++)
            names[i] = found->command->subcommands[i]->name;
        int index;
        const rc_status status = rc_text_choose(&index, found->words.items[0], names, "command", err);
        if (status != RC_OK)
            return found->command->run ? RC_OK : status; /* the word is an operand */
        found->command = found->command->subcommands[index];
        found->words = (rc_words){found->words.items + 1, found->words.count - 1};
        const size_t used = strlen(found->invoked);
        snprintf(found->invoked + used, sizeof found->invoked - used, " %s", found->command->name);
    }
    return RC_OK;
}

/* Operands are inputs before they are read, so an output that is one of them is refused at once. */
static rc_status protect_operands(rc_words operands, rc_error *err)
{
    bool noted = rc_changes_note_input(rc_disk_stream_entry(stdin));
    for (size_t i = 0; i < operands.count && noted; i++)
        noted = rc_changes_note_input(rc_disk_entry(operands.items[i]));
    return noted ? RC_OK : rc_fail_memory(err);
}

static rc_status run(rc_call *call, rc_words words, rc_error *err)
{
    rc_common_settings common = {.help = words.count > 0 && strcmp(words.items[0], "help") == 0};
    invocation found = {&rc_cmd_root, "rigcal", {words.items + common.help, words.count - common.help}};
    RC_TRY(find_command(&found, err));
    const rc_command *command = found.command;
    char *settings;
    RC_ALLOC(settings, &call->arena, command->settings_size, err);
    if (command->defaults)
        memcpy(settings, command->defaults, command->settings_size);
    if (rc_options_parse(settings, &common, call, command, found.words, err) != RC_OK)
        return rc_fail(err, RC_ERR_USAGE, "%s\nSee '%s --help'.", err->message, found.invoked);

    if (common.version) {
        puts("rigcal " RC_VERSION);
        return RC_OK;
    }
    if (common.help || !command->run) {
        rc_help_write(common.help ? stdout : stderr, command, found.invoked);
        call->exit_code = common.help ? 0 : 2;
        return RC_OK;
    }
    RC_TRY(protect_operands(call->operands, err));
    rc_process_set_threads(common.threads);
    call->out = rc_terminal_sink(stdout, (rc_format)common.format);
    call->progress = rc_terminal_progress();
    return command->run(settings, call, err);
}

/* No file takes its place unless the command succeeded and its results were printed whole. */
static int finish(rc_status status, int exit_code, rc_error *err)
{
    rc_terminal_clear_progress();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == RC_OK)
        status = rc_fail(err, RC_ERR_IO, "cannot write the results: %s", rc_disk_cause(errno ? errno : EIO));
    if (rc_changes_settle(status, err) == RC_OK)
        return exit_code;
    rc_cli_note("%s", err->message);
    return 2;
}

int main(int argc, char **argv)
{
    (void)argc;
    rc_error err = {""};
    rc_call call = {0};
    rc_words words = {0};
    const char *report = NULL;
    rc_status status = rc_process_start(&words.items, &words.count, &call.arena, argv, &err);
    rc_file_protect_inputs();
    rc_changes_hold();
    rc_output_discard_on_signals();
    rc_crash_report_blamed();
    if (status == RC_OK)
        status = rc_drop_start(&words, &report, &call.arena, &err);
    if (status == RC_OK)
        status = run(&call, words, &err);
    const int exit_code = finish(status, call.exit_code, &err);
    rc_drop_finish(report, exit_code);
    rc_arena_free(&call.arena);
    return exit_code;
}
