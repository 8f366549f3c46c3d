/* The statements of an OBJ file, as lists.
 *
 * Assimp takes several times as long over them, and longer for each object that came before. It also drops
 * some vertices, such as indented ones, without a word, which renumbers the rest. */
#pragma once

#include "formats/mesh/mtl_file.h"

typedef enum { RC_OBJ_POSITION, RC_OBJ_UV, RC_OBJ_NORMAL, RC_OBJ_ATTRIBUTES } rc_obj_attribute;

typedef struct {
    uint32_t numbers[RC_OBJ_ATTRIBUTES]; /* counted from 1; 0 for none */
} rc_obj_corner;

/* Faces that follow each other, of one object and one material. The names are borrowed from the text. */
typedef struct {
    const char *object, *material; /* the material may be NULL */
    size_t face_count;
} rc_obj_run;

typedef struct {
    void *items;
    size_t count, room;
} rc_obj_list;

typedef struct {
    rc_obj_list attributes[RC_OBJ_ATTRIBUTES]; /* of aiVector3D */
    rc_obj_list colours; /* of aiVector3D, up to the last position that has one; NaN where there is none */
    rc_obj_list corners, faces, runs; /* a face is its uint32_t count of corners */
    size_t triangle_count;
    rc_mtl_library library;
} rc_obj_text;

/* Cuts up `text`. Every corner's numbers are in range. Release *out with rc_obj_text_free, even on failure.
 */
rc_status rc_obj_text_read(rc_obj_text *out, rc_import *import, rc_bytes text, rc_error *err);
void rc_obj_text_free(rc_obj_text *text);
