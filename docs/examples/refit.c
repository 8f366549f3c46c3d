/* cc refit.c $(pkg-config --cflags --libs rigcal) -o refit && ./refit session.json */
#include <rigcal/rigcal.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    const rc_refit_params params = {.survey = RC_SURVEY_DEFAULTS}; /* the key, fills, exposure and yaw */
    rc_refit *refit;
    rc_error err;
    if (rc_refit_session(&refit, argc > 1 ? argv[1] : "session.json", &params, &err) != RC_OK) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    const bool usable = refit->verdict != RC_VERDICT_POOR;
    fprintf(stderr, "%s\n", refit->summary);
    if (usable)
        rc_calibration_write_ts(stdout, &refit->session->rig, &refit->fit.calibration);
    rc_refit_free(refit);
    return usable ? 0 : 1;
}
