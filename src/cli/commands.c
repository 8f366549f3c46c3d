/* The list of commands. The Makefile writes commands.inc from the names of the folders of commands/. */
#include "commands/command.h"

#define X(name) extern const rc_command rc_cmd_##name;
#include "commands.inc"
#undef X

static const rc_command *const commands[] = {
#define X(name) &rc_cmd_##name,
#include "commands.inc" // NOLINT(readability-duplicate-include)
#undef X
    NULL,
};

const rc_command rc_cmd_root = {
    .name = "rigcal",
    .summary = "Calibrate XF Studio's character-creator rig against game screenshots",
    .details = "From a folder of screenshots to a table: rigcal fit FOLDER.\n"
               "Exit status: 0 for success, 1 when a check failed, 2 for bad usage or input.",
    .subcommands = commands,
};
