/* Regions as a JSON value: all of a regions file, or a part of another document. */
#pragma once

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "measure/regions.h"
#include "os/file.h"

/* The picture that landmarks were placed on. */
typedef struct {
    const char *name; /* NULL where the file does not say */
    int width, height;
    rc_sha256 sha256; /* may be empty */
} rc_frame_stamp;

/* Regions as they are stored, with no template placed. */
typedef struct {
    rc_regions regions;
    rc_frame_stamp game, studio;
    bool auto_mask;   /* "mask": "auto", which asks for a mask even though there are boxes */
    const char *json; /* the whole value again, with its comments */
    double saved_ms;  /* since 1970, in a download; else 0 */
} rc_regions_record;

rc_status rc_regions_read(rc_regions_record *out, rc_arena *arena, rc_json at, rc_error *err);
/* Empty where the key is absent. */
rc_status rc_regions_read_sha256(rc_sha256 *out, rc_json at, rc_error *err);
void rc_regions_put(rc_json_writer *json, const char *key, const rc_regions *regions);
/* As the member "landmarks" of the open object. */
void rc_regions_put_landmarks(rc_json_writer *json, const rc_landmarks *landmarks);
