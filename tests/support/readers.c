#include "support/readers.h"

#include "formats/frame_list.h"
#include "formats/image/frame_file.h"
#include "formats/json/classes_file.h"
#include "formats/json/patch_file.h"
#include "formats/json/regions_file.h"
#include "formats/json/sector_file.h"
#include "formats/json/strength_file.h"
#include "formats/json/template_file.h"
#include "formats/lut/lut_file.h"
#include "formats/studio/calibration_file.h"
#include <rigcal/mesh.h>
#include <rigcal/rig.h>
#include <rigcal/session.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *claim, const rc_error *err)
{
    if (holds)
        return;
    fprintf(stderr, "expected that %s (%s)\n", claim, err->message);
    abort();
}

static void save(const char *path, const void *bytes, size_t size, rc_error *err)
{
    remove(path); /* some file systems flush a file that is truncated and written again */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "the folder is writable", err);
}

static rc_status read_lut(const char *path, rc_arena *arena, rc_error *err)
{
    (void)arena;
    rc_lut lut;
    RC_TRY(rc_lut_load(&lut, NULL, path, err));
    const rc_lut_rgb out = rc_lut_sample(&lut, (rc_lut_rgb){{0, 0.4, 1}});
    require(isfinite(out.rgb[0] + out.rgb[1] + out.rgb[2]), "a LUT gives finite numbers", err);
    rc_lut_free(&lut);
    return RC_OK;
}

/* A header may rightly ask for gigabytes, so only a corner is kept. */
static rc_status read_frame(const char *path, rc_arena *arena, rc_error *err)
{
    (void)arena;
    static const rc_rect corners[] = {{0, 0, 64, 64}, {1, 1, 4, 3}}; /* all of a sample, and a part of it */
    rc_status status = RC_OK;
    for (size_t i = 0; i < RC_COUNT(corners); i++) {
        rc_frame frame;
        status = rc_frame_load(&frame, path, &corners[i], err);
        rc_frame_free(&frame);
    }
    return status;
}

static rc_status read_mesh(const char *path, rc_arena *arena, rc_error *err)
{
    rc_mesh mesh;
    RC_TRY(rc_mesh_load(&mesh, path, err));
    *arena = mesh.arena;
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++)
        require(mesh.triangles[i / 3].corners[i % 3] < mesh.vertex_count, "corners are vertices", err);
    return RC_OK;
}

static rc_status read_landmarks(const char *path, rc_arena *arena, rc_error *err)
{
    /* Not OBJ, for which Assimp clears tens of megabytes each time. */
    static const char triangle[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": "
        "[{\"mesh\": 0}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": [{\"byteLength\": 36, \"uri\":"
        "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";
    save("mesh.gltf", triangle, strlen(triangle), err);
    const rc_status status = read_mesh("mesh.gltf", arena, err);
    remove(path);
    return status;
}

static rc_status read_rig(const char *path, rc_arena *arena, rc_error *err)
{
    (void)arena;
    return rc_rig_load(&(rc_rig){0}, path, err);
}

static rc_status read_sector(const char *path, rc_arena *arena, rc_error *err)
{
    return rc_sector_load(&(rc_sector){0}, arena, path, (rc_sector_choices){0}, err);
}

static const rc_rig *female(rc_error *err)
{
    static rc_rig rig;
    require(rig.light_count || rc_rig_load(&rig, "female", err) == RC_OK, "the rig is built in", err);
    return &rig;
}

static rc_status read_calibration(const char *path, rc_arena *arena, rc_error *err)
{
    (void)arena;
    return rc_calibration_load(&(rc_calibration){0}, female(err), path, err);
}

static rc_status read_and_update(const char *path, rc_arena *arena, rc_error *err)
{
    (void)rc_calibration_check_replaceable(path, err);
    RC_TRY(read_calibration(path, arena, err));
    const rc_rig *rig = female(err);
    rc_calibration written = rc_calibration_shipped(rig), found;
    written.yaw_offset_deg = -2.5;
    rc_output output;
    rc_status status = rc_calibration_update_ts(&output, path, rig, &written, err);
    output.durable = false;
    status = rc_output_close(&output, 1, status, err);
    require(status == RC_OK && rc_calibration_load(&found, rig, path, err) == RC_OK,
            "a table that can be read can be updated and read again", err);
    bool same = found.exposure == written.exposure && found.yaw_offset_deg == written.yaw_offset_deg;
    for (size_t i = 0; i < rig->light_count; i++)
        same = same && found.gains[i] == written.gains[i];
    require(same, "an updated table holds the new values", err);
    return RC_OK;
}

static rc_status read_session(const char *path, rc_arena *arena, rc_error *err)
{
    (void)arena;
    rc_session *session;
    RC_TRY(rc_session_load(&session, path, err));
    rc_session_free(session);
    return RC_OK;
}

static rc_status read_regions(const char *path, rc_arena *arena, rc_error *err)
{
    RC_TRY(rc_regions_load(&(rc_regions){0}, arena, path, "hair", err));
    return rc_classes_load_regions(&(rc_class_layout){0}, arena, path, true, err);
}

static rc_status read_patches(const char *path, rc_arena *arena, rc_error *err)
{
    return rc_patch_set_load(&(rc_patch_set){0}, arena, path, err);
}

static rc_status read_template(const char *path, rc_arena *arena, rc_error *err)
{
    static const char marks[] = "{\"game\": {\"landmarks\": {\"eye_right\": [55, 41], \"eye_left\": [73, 41],"
                                "\"nose_tip\": [64, 50], \"chin\": [65, 73]}}}";
    save("marks.json", marks, strlen(marks), err);
    return rc_regions_load(&(rc_regions){0}, arena, "marks.json", path, err);
}

static rc_status read_classes(const char *path, rc_arena *arena, rc_error *err)
{
    return rc_classes_load(&(rc_class_layout){0}, arena, path, err);
}

static rc_status read_strengths(const char *path, rc_arena *arena, rc_error *err)
{
    (void)arena;
    return rc_strength_look_up(&(double){0}, path, "street", err);
}

static rc_status read_frame_list(const char *path, rc_arena *arena, rc_error *err)
{
    (void)arena;
    rc_frame_list list = {.name = path};
    RC_TRY(rc_file_open(&list.stream, path, err));
    rc_path entry;
    rc_status status;
    do
        status = rc_frame_list_next(&entry, &list, err);
    while (status == RC_OK && entry.text[0]);
    fclose(list.stream);
    return status;
}

const rc_test_reader rc_test_readers[] = {
    {"cube", "lut.cube", read_lut, false},
    {"volume", "lut.bin", read_lut, false},
    {"volume", "lut.dds", read_lut, false},
    {"volume", "lut.xbm.json", read_lut, false},
    {"frame", "frame.png", read_frame, false},
    {"frame", "frame-interlaced.png", read_frame, false},
    {"frame", "frame.jpg", read_frame, true},
    {"frame", "frame.exr", read_frame, false},
    {"list", "frames.txt", read_frame_list, true},
    {"obj", "mesh.obj", read_mesh, true},
    {"gltf", "mesh.gltf", read_mesh, false},
    {"glb", "mesh.glb", read_mesh, false},
    {"landmarks", "mesh.landmarks.json", read_landmarks, false},
    {"rig", "rig.json", read_rig, false},
    {"sector", "sector.json", read_sector, false},
    {"calibration", "calibration.json", read_calibration, false},
    {"typescript", "calibration.ts", read_and_update, true},
    {"session", "session.json", read_session, false},
    {"regions", "regions.json", read_regions, false},
    {"patches", "patches.json", read_patches, false},
    {"template", "template.json", read_template, false},
    {"classes", "classes.json", read_classes, false},
    {"strengths", "strengths.json", read_strengths, false},
    {0},
};

rc_status rc_test_feed(const rc_test_reader *reader, const void *bytes, size_t size, rc_error *err)
{
    err->message[0] = '\0';
    save(reader->sample, bytes, size, err);
    rc_arena arena = {0};
    const rc_status status = reader->read(reader->sample, &arena, err);
    rc_arena_free(&arena);
    require(status == RC_OK || err->message[0], "a failure has a message", err);
    return status;
}
