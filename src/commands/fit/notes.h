/* What a refit assumed, passed over or set aside. None of it changes the verdict. */
#pragma once

#include <rigcal/refit.h>

rc_status rc_refit_add_notes(rc_refit *refit, rc_error *err);
