/* From words on the command line to a command's settings. */
#pragma once

#include "commands/command.h"

typedef struct {
    int format;  /* an rc_format */
    int threads; /* 0: every core */
    bool help, version;
} rc_common_settings;

/* The options that every command takes, which fill an rc_common_settings. */
const rc_option *rc_common_options(const rc_command *command);

/* Fills `settings`, `common` and call->operands. With --help or --version, nothing is required. */
rc_status rc_options_parse(void *settings, rc_common_settings *common, rc_call *call,
                           const rc_command *command, rc_words words, rc_error *err);
