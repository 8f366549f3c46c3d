#include "support/sessions.h"

void rc_test_synth(const char *options)
{
    rc_test_output("rigcal synth -o s --size 1280x720 --studio-size 660x432 %s", options);
}

void rc_test_copy_example(void)
{
    rc_test_output("cp -r \"$RIGCAL_SOURCE/captures.example\" s");
}

void rc_test_edit(const char *path, const char *filter)
{
    rc_test_output("jq '%s' %s >edited && mv edited %s", filter, path, path);
}

const cJSON *rc_test_fit(const char *options)
{
    return rc_test_json(rc_test_output("rigcal fit s --format json %s", options));
}
