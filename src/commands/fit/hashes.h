/* What identifies a refit's inputs. */
#pragma once

#include "os/file.h"
#include <rigcal/refit.h>

/* The SHA-256 of each of the survey's inputs, in the refit's arena. */
rc_status rc_refit_hash_inputs(rc_sha256 **out, rc_refit *refit, rc_error *err);
