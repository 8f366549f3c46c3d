#include "commands/synth/output.h"

#include <inttypes.h>

static void print_value(const rc_sink *sink, const char *name, double planted, double studio)
{
    rc_sink_print(sink, RC_TONE_PLAIN, "%-18s %8g %8g\n", name, planted, studio);
}

static void print_flaws(const rc_sink *sink, const rc_synth_result *planted)
{
    enum { IN_A_LINE = 6 };
    int count = 0;
    for (size_t i = 0; i < RC_FLAW_COUNT; i++) {
        if (planted->flaws[i] == 0)
            continue;
        const char *before = count == 0 ? "\nImperfections: " : count % IN_A_LINE ? ", " : ",\n  ";
        rc_sink_print(sink, RC_TONE_PLAIN, "%s%s %g", before, rc_flaw_kinds[i].name, planted->flaws[i]);
        count++;
    }
    if (count > 0)
        rc_sink_print(sink, RC_TONE_PLAIN, "\n");
}

void rc_synth_report_write(const rc_sink *sink, const rc_synth_params *params, const rc_synth_result *planted)
{
    if (sink->format == RC_FORMAT_JSON) {
        rc_synth_describe(sink->stream, params, planted);
        return;
    }
    rc_sink_print(sink, RC_TONE_PLAIN,
                  "Wrote %s: %d synthetic capture%s, seed %" PRIu64 ", rig %s, LUT %s\n\n", params->folder,
                  planted->capture_count, planted->capture_count == 1 ? "" : "s", params->seed,
                  planted->rig.name, params->lut);
    const rc_calibration *truth = &planted->truth, *studio = &planted->rendered_with;
    rc_sink_print(sink, RC_TONE_HEADING, "%-18s %8s %8s\n", "value", "planted", "Studio");
    for (size_t i = 0; i < planted->rig.light_count; i++)
        if (truth->gains[i] != 1 || studio->gains[i] != 1)
            print_value(sink, planted->rig.lights[i].name, truth->gains[i], studio->gains[i]);
    print_value(sink, "exposure", truth->exposure, studio->exposure);
    print_value(sink, "yawOffset", truth->yaw_offset_deg, studio->yaw_offset_deg);
    print_flaws(sink, planted);
    for (size_t i = 0; i < planted->mesh_note_count; i++)
        rc_sink_print(sink, RC_TONE_PLAIN, "Note: %s\n", planted->mesh_notes[i]);
}
