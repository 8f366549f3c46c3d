#include "commands/strength/output.h"

#include "formats/json/json_writer.h"

void rc_strength_report_write(const rc_sink *sink, const rc_shot *shot, const rc_strength_fit *fit)
{
    const char *quality = rc_quality_names[shot->render.quality];
    if (sink->format == RC_FORMAT_TABLE) {
        rc_sink_print(sink, RC_TONE_HEADING, "Shadow strength of %s: %.3f\n", shot->rig->name, fit->strength);
        rc_sink_print(sink, RC_TONE_PLAIN, "Half of %zu shadowed pixels give %.3f to %.3f, at quality %s\n",
                      fit->shadowed_pixels, fit->quartiles[0], fit->quartiles[1], quality);
        rc_sink_print(sink, RC_TONE_PLAIN,
                      "Outside the shadows: exposure x %.3f, median difference %.1f %%\n", fit->exposure,
                      100 * fit->mismatch);
        if (!fit->consistent)
            rc_sink_print(
                sink, RC_TONE_BAD,
                "No one strength suits this picture: its shadows differ in depth, or lie elsewhere\n");
        for (size_t i = 0; i < shot->mesh->note_count; i++)
            rc_sink_print(sink, RC_TONE_PLAIN, "Note: %s\n", shot->mesh->notes[i]);
        return;
    }
    rc_json_writer json = {.stream = sink->stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "scene", shot->rig->name);
    rc_json_put_string(&json, "quality", quality);
    rc_json_put_number(&json, "shadow_strength", fit->strength);
    rc_json_put_numbers(&json, "quartiles", fit->quartiles, 2);
    rc_json_put_bool(&json, "consistent", fit->consistent);
    rc_json_put_number(&json, "shadowed_pixels", (double)fit->shadowed_pixels);
    rc_json_put_number(&json, "exposure", fit->exposure);
    rc_json_put_number(&json, "mismatch", fit->mismatch);
    rc_json_begin_array(&json, "notes");
    for (size_t i = 0; i < shot->mesh->note_count; i++)
        rc_json_put_string(&json, NULL, shot->mesh->notes[i]);
    rc_json_end_array(&json);
    rc_json_end_object(&json);
}
