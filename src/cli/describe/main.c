/* rigcal-describe, which the Makefile runs and does not install. */
#include "cli/describe/describe.h"

#include <string.h>

// NOLINTNEXTLINE(misc-no-recursion): as deep as the subcommands nest
void rc_describe_each(FILE *stream, rc_command_writer *write, const rc_command *command, const char *invoked)
{
    write(stream, command, invoked);
    for (const rc_command *const *sub = command->subcommands; sub && *sub; sub++) {
        char longer[RC_INVOKED_SIZE];
        snprintf(longer, sizeof longer, "%s %s", invoked, (*sub)->name);
        rc_describe_each(stream, write, *sub, longer);
    }
}

int main(int argc, char **argv)
{
    const char *form = argc == 2 ? argv[1] : "";
    if (strcmp(form, "man") == 0) {
        rc_man_page_write(stdout);
    } else if (strcmp(form, "bash") == 0) {
        rc_completion_write(stdout);
    } else {
        fputs("usage: rigcal-describe man|bash\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0 || ferror(stdout) ? 2 : 0;
}
