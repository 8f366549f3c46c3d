#include "commands/rig/import_output.h"

#include "formats/json/json_writer.h"

static void put_notes(rc_json_writer *json, const char *key, const rc_sector *sector, bool skipped)
{
    rc_json_begin_array(json, key);
    for (const rc_sector_note *note = sector->notes; note < sector->notes + sector->note_count; note++) {
        if (note->skipped != skipped)
            continue;
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "name", note->light);
        rc_json_put_string(json, "reason", note->reason);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
}

static void write_json(FILE *stream, const rc_sector *sector, const char *rig_path)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "file", rig_path);
    rc_json_begin_array(&json, "lights");
    for (size_t i = 0; i < sector->rig.light_count; i++)
        rc_json_put_string(&json, NULL, sector->rig.lights[i].name);
    rc_json_end_array(&json);
    put_notes(&json, "skipped", sector, true);
    put_notes(&json, "renamed", sector, false);
    rc_json_put_number(&json, "other_nodes", (double)sector->other_count);
    rc_json_end_object(&json);
}

void rc_sector_report_write(const rc_sink *sink, const rc_sector *sector, const char *rig_path)
{
    if (sink->format == RC_FORMAT_JSON) {
        write_json(sink->stream, sector, rig_path);
        return;
    }
    const rc_rig *rig = &sector->rig;
    rc_sink_print(sink, RC_TONE_PLAIN, "Wrote %s: %zu spot light%s, head slot at %g m\n", rig_path,
                  rig->light_count, rig->light_count == 1 ? "" : "s", rig->head_slot_m.y);
    for (const rc_sector_note *note = sector->notes; note < sector->notes + sector->note_count; note++)
        rc_sink_print(sink, note->skipped ? RC_TONE_BAD : RC_TONE_PLAIN, "%s %s: %s\n",
                      note->skipped ? "Skipped" : "Kept", note->light, note->reason);
    if (sector->other_count > 0)
        rc_sink_print(sink, RC_TONE_DIM, "Nodes that are not lights: %zu\n", sector->other_count);
    for (size_t i = 0; i < rig->light_count; i++)
        if (rc_light_group(rig->lights[i].name) == RC_GROUP_COUNT)
            rc_sink_print(sink, RC_TONE_DIM, "%s is in no group; fit frees it by name\n",
                          rig->lights[i].name);
}
