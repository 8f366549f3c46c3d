#include "formats/json/regions_file.h"

#include "formats/json/regions_download.h"
#include "formats/json/template_file.h"
#include "measure/regions_check.h"
#include <string.h>

typedef struct {
    rc_regions_record *record;
    rc_arena *arena;
    const char *game_path; /* NULL where the regions are for no picture in particular */
} record_reading;

static rc_status read_record(void *out, rc_json root, rc_error *err)
{
    const record_reading *reading = out;
    if (!rc_regions_is_download(root))
        return rc_regions_read(reading->record, reading->arena, root, err);
    if (reading->game_path)
        return rc_regions_download_read(reading->record, reading->arena, root, reading->game_path, err);
    return rc_json_fail(root, err,
                        "this is the picker's download for a whole folder, which fit reads from there. For "
                        "one frame's regions file, run rigcal pick --game FRAME --regions FILE");
}

rc_status rc_regions_record_load(rc_regions_record *out, rc_arena *arena, const char *path,
                                 const char *game_path, rc_error *err)
{
    return rc_json_read_file(&(record_reading){out, arena, game_path}, read_record, path, err);
}

/* Boxes that the user gave stay in place of the template's, and exclusions after the template's. */
static rc_status fill_from_template(rc_regions *regions, rc_arena *arena, const char *path,
                                    const char *template_name, rc_error *err)
{
    const rc_regions given = *regions;
    rc_template model;
    RC_TRY(rc_template_load(&model, arena, template_name, err));
    const rc_status status = rc_template_place(regions, arena, &model, err);
    if (status != RC_OK) {
        rc_error_prefix(err, "%s: placing the \"%s\" template on game.landmarks", path, template_name);
        return status;
    }
    if (given.box_count) {
        regions->boxes = given.boxes;
        regions->box_count = given.box_count;
        regions->from_template = false;
    }
    const rc_box *placed = regions->exclusions;
    const size_t placed_count = regions->exclusion_count;
    regions->exclusion_count += given.exclusion_count;
    RC_ALLOC(regions->exclusions, arena, regions->exclusion_count, err);
    for (size_t i = 0; i < regions->exclusion_count; i++)
        regions->exclusions[i] = i < placed_count ? placed[i] : given.exclusions[i - placed_count];
    return RC_OK;
}

rc_status rc_regions_load(rc_regions *out, rc_arena *arena, const char *path, const char *template_name,
                          rc_error *err)
{
    rc_regions_record record = {0};
    *out = (rc_regions){0};
    RC_TRY(rc_regions_record_load(&record, arena, path, NULL, err));
    *out = record.regions;
    const bool unfinished = out->mask.count == 0 && (out->box_count == 0 || record.auto_mask);
    return template_name && out->game.count > 0 && unfinished
               ? fill_from_template(out, arena, path, template_name, err)
               : RC_OK;
}

static rc_status require_size(const rc_frame_stamp *stamp, const rc_frame *frame, const char *whose,
                              rc_error *err)
{
    if (!stamp->name || !frame || (stamp->width == frame->width && stamp->height == frame->height))
        return RC_OK;
    return rc_fail(err, RC_ERR_DATA, "made for %s, of %d x %d, but the %s frame is %d x %d", stamp->name,
                   stamp->width, stamp->height, whose, frame->width, frame->height);
}

/* The Studio draws V in the same place each time, so only the size of its frame matters. */
rc_status rc_regions_record_check(const rc_regions_record *record, const rc_regions_frames *frames,
                                  rc_error *err)
{
    RC_TRY(require_size(&record->game, frames->game, "game's", err));
    RC_TRY(require_size(&record->studio, frames->studio, "Studio's", err));
    if (record->game.sha256.hex[0]) {
        rc_sha256 actual;
        RC_TRY(rc_file_sha256(&actual, frames->game_path, err));
        if (strcmp(actual.hex, record->game.sha256.hex) != 0)
            return rc_fail(err, RC_ERR_DATA, "made for another picture (%s) than %s", record->game.name,
                           frames->game_path);
    }
    return rc_regions_check(&record->regions, frames->game, frames->studio, err);
}

rc_status rc_regions_open(rc_regions *out, rc_arena *arena, const char *path, const rc_regions_frames *frames,
                          rc_error *err)
{
    rc_regions_record record = {0};
    RC_TRY(rc_regions_record_load(&record, arena, path, frames->game_path, err));
    *out = record.regions;
    const rc_status status = rc_regions_record_check(&record, frames, err);
    if (status != RC_OK)
        rc_error_set(err, "%s: %s. Correct it with rigcal pick", path, err->message);
    return status;
}

void rc_regions_write(FILE *stream, const rc_regions *regions)
{
    rc_regions_put(&(rc_json_writer){.stream = stream}, NULL, regions);
}
