/* The options that say how a session or a folder of screenshots is opened, for any command's table. */
#pragma once

#include "commands/command.h"

#include <rigcal/session.h>

// clang-format off
/* For the rc_session_params at offset `at`. */
#define RC_SESSION_OPTIONS(at)                                                                               \
    {"studio-source", "CHECKOUT", RC_OPTION_TEXT, (at) + offsetof(rc_session_params, studio_source),         \
     .help = "the Studio's folder of source code, where its table and its LUT are found"},                   \
    {"lut", "LUT", RC_OPTION_TEXT, (at) + offsetof(rc_session_params, lut),                                  \
     .help = "the grade (default: the session's, or the one LUT in the folder)"},                            \
    {"rendered-with", "C", RC_OPTION_TEXT, (at) + offsetof(rc_session_params, rendered_with),                \
     .help = "the table that the Studio drew with: shipped, none, a .ts or .json, or its checkout"},         \
    {"rig", "RIG", RC_OPTION_TEXT, (at) + offsetof(rc_session_params, rig),                                  \
     .help = "female, male or a rig file (default: the session's, or that of the solos)"}
// clang-format on

/* What the options stated, with the call's progress line and, where a person is there to answer, a prompt. */
rc_session_params rc_session_params_for(rc_session_params stated, const rc_call *call);
/* On stderr, for a command whose results have no place for them. */
void rc_session_show_notes(const rc_session *session);
