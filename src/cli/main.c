/* Finds the command, runs it, and turns its status into a message and an exit code. */
#include "base/text.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "cli/threads.h"
#include <errno.h>
#include <rigcal/file.h>
#include <rigcal/version.h>
#include <signal.h>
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
    rc_threads_start(common.threads);
    call->out = rc_terminal_sink(stdout, (rc_format)common.format);
    call->progress = rc_terminal_progress();
    return command->run(settings, call, err);
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then a failed write, which cleans up after itself */
    rc_file_protect_inputs();
    rc_output_discard_on_signals();

    rc_error err = {""};
    rc_call call = {0};
    rc_status status = run(&call, (rc_words){(const char **)argv + 1, (size_t)argc - 1}, &err);
    rc_terminal_clear_progress();
    rc_arena_free(&call.arena);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == RC_OK)
        status = rc_fail(&err, RC_ERR_IO, "cannot write the results: %s", strerror(errno ? errno : EIO));
    if (status == RC_OK)
        return call.exit_code;
    rc_cli_note("%s", err.message);
    return 2;
}
