#include "formats/mesh/obj_text.h"

#include "formats/decimal.h"
#include "formats/mesh/statements.h"
#include <string.h>

static const char *const KEYWORDS[RC_OBJ_ATTRIBUTES] = {"v", "vt", "vn"};
enum { MOST_NUMBERS = 7, MOST_ITEMS = 3 * RC_MAX_TRIANGLES };

typedef struct {
    rc_obj_text *out;
    rc_import *import;
    rc_statements at;
    const char *object, *material;
    /* A face may name a vertex that comes later, so the highest numbers are checked at the end. */
    size_t highest[RC_OBJ_ATTRIBUTES], highest_line[RC_OBJ_ATTRIBUTES];
} obj_reader;

static inline rc_status append(rc_obj_list *list, const void *item, size_t size, rc_error *err)
{
    if (!list->items || list->count == list->room) {
        void *grown = realloc(list->items, (2 * list->room + 256) * size);
        if (!grown)
            return rc_fail_memory(err);
        *list = (rc_obj_list){grown, list->count, 2 * list->room + 256};
    }
    memcpy((char *)list->items + size * list->count++, item, size);
    return RC_OK;
}

static rc_status append_vector(rc_obj_list *list, const double xyz[3], rc_error *err)
{
    return append(list, &(struct aiVector3D){(float)xyz[0], (float)xyz[1], (float)xyz[2]},
                  sizeof(struct aiVector3D), err);
}

static bool has_more(const rc_statements *at)
{
    return *at->arguments && *at->arguments != '#';
}

/* Some programs add red, green and blue to a position, and a few an alpha after them. */
static rc_status add_colour(obj_reader *reader, const double rgb[3], rc_error *err)
{
    if (rc_max(rgb[0], rc_max(rgb[1], rgb[2])) > 2)
        return rc_statements_fail(&reader->at, err, "a vertex's colour must run from 0 to 1, not to 255");
    rc_obj_list *colours = &reader->out->colours;
    while (colours->count < reader->out->attributes[RC_OBJ_POSITION].count)
        RC_TRY(append_vector(colours, (const double[]){NAN, NAN, NAN}, err));
    return append_vector(colours, rgb, err);
}

static rc_status read_attribute(obj_reader *reader, rc_obj_attribute kind, rc_error *err)
{
    rc_statements *at = &reader->at;
    double numbers[MOST_NUMBERS] = {0};
    size_t count = 0;
    while (count < MOST_NUMBERS && has_more(at))
        if (!rc_statements_number(&numbers[count++], at))
            return rc_statements_fail(at, err, "\"%.40s\" is not a number",
                                      rc_statements_word(&at->arguments));
    if (count < (kind == RC_OBJ_UV ? 1 : 3) || count == 5 || has_more(at))
        return rc_statements_fail(at, err, "\"%s\" has too few numbers, or too many", at->keyword);
    if (kind == RC_OBJ_POSITION && !(fabs(numbers[0]) + fabs(numbers[1]) + fabs(numbers[2]) < 1e30))
        return rc_statements_fail(at, err, "a vertex has a position that is not a finite number");
    if (reader->out->attributes[kind].count == MOST_ITEMS)
        return rc_import_fail_too_many(at->path, err);
    if (kind == RC_OBJ_POSITION && count >= 6)
        RC_TRY(add_colour(reader, numbers + 3, err));
    return append_vector(&reader->out->attributes[kind], numbers, err);
}

/* One of v, v/vt, v//vn and v/vt/vn. A negative number counts back from the newest. */
static rc_status read_corner(rc_obj_corner *out, obj_reader *reader, rc_error *err)
{
    const char *word = rc_statements_word(&reader->at.arguments), *at = word;
    *out = (rc_obj_corner){0};
    for (int kind = 0; kind < RC_OBJ_ATTRIBUTES && *at; kind++, at += *at == '/') {
        const bool is_relative = *at == '-';
        const size_t known = reader->out->attributes[kind].count;
        size_t number = 0;
        for (at += is_relative; rc_is_digit(*at) && number <= MOST_ITEMS; at++)
            number = 10 * number + (size_t)(*at - '0');
        if (number > (is_relative ? known : MOST_ITEMS))
            return rc_statements_fail(&reader->at, err, "the corner \"%.40s\" is out of range", word);
        number = is_relative && number ? known + 1 - number : number;
        out->numbers[kind] = (uint32_t)number;
        if (number > reader->highest[kind]) {
            reader->highest[kind] = number;
            reader->highest_line[kind] = reader->at.line;
        }
        if (*at != '/')
            break;
    }
    if (*at || out->numbers[RC_OBJ_POSITION] == 0)
        return rc_statements_fail(&reader->at, err, "\"%.40s\" is not a corner; vertices are numbered from 1",
                                  word);
    return RC_OK;
}

static rc_status read_face(obj_reader *reader, rc_error *err)
{
    rc_obj_text *out = reader->out;
    uint32_t count = 0;
    for (rc_obj_corner corner; has_more(&reader->at); count++) {
        if (count >= 2 && ++out->triangle_count > RC_MAX_TRIANGLES)
            return rc_import_fail_too_many(reader->at.path, err);
        RC_TRY(read_corner(&corner, reader, err));
        RC_TRY(append(&out->corners, &corner, sizeof corner, err));
    }
    if (count < 3) { /* a line, which is not drawn */
        out->corners.count -= count;
        return RC_OK;
    }
    const rc_obj_run *last = out->runs.count ? (rc_obj_run *)out->runs.items + out->runs.count - 1 : NULL;
    if (!last || last->object != reader->object || last->material != reader->material)
        RC_TRY(append(&out->runs, &(rc_obj_run){reader->object, reader->material, 0}, sizeof *last, err));
    ((rc_obj_run *)out->runs.items)[out->runs.count - 1].face_count++;
    return append(&out->faces, &count, sizeof count, err);
}

static void change_name(const char **name, const char *to)
{
    if (*to && (!*name || strcmp(*name, to) != 0))
        *name = to;
}

static rc_status read_statement(obj_reader *reader, rc_error *err)
{
    const char *keyword = reader->at.keyword;
    if (strcmp(keyword, "f") == 0)
        return read_face(reader, err);
    for (int kind = 0; kind < RC_OBJ_ATTRIBUTES; kind++)
        if (strcmp(keyword, KEYWORDS[kind]) == 0)
            return read_attribute(reader, (rc_obj_attribute)kind, err);
    if (strcmp(keyword, "mtllib") == 0)
        return rc_mtl_read(&reader->out->library, reader->import, reader->at.arguments, err);
    if (strcmp(keyword, "surf") == 0)
        return rc_statements_fail(&reader->at, err, "a free-form surface; export it as polygons");
    if (strcmp(keyword, "o") == 0 || strcmp(keyword, "g") == 0)
        change_name(&reader->object, reader->at.arguments);
    else if (strcmp(keyword, "usemtl") == 0)
        change_name(&reader->material, reader->at.arguments);
    return RC_OK;
}

rc_status rc_obj_text_read(rc_obj_text *out, rc_import *import, rc_bytes text, rc_error *err)
{
    *out = (rc_obj_text){0};
    obj_reader reader = {.out = out, .import = import, .object = "the mesh"};
    RC_TRY(rc_statements_open(&reader.at, text, import->path, err));
    while (rc_statements_next(&reader.at))
        RC_TRY(read_statement(&reader, err));
    for (int kind = 0; kind < RC_OBJ_ATTRIBUTES; kind++) {
        reader.at.line = reader.highest_line[kind];
        if (reader.highest[kind] > out->attributes[kind].count)
            return rc_statements_fail(&reader.at, err, "%zu is out of range: the file has %zu \"%s\" lines",
                                      reader.highest[kind], out->attributes[kind].count, KEYWORDS[kind]);
    }
    return RC_OK;
}

void rc_obj_text_free(rc_obj_text *text)
{
    for (int kind = 0; kind < RC_OBJ_ATTRIBUTES; kind++)
        free(text->attributes[kind].items);
    free(text->colours.items);
    free(text->corners.items);
    free(text->faces.items);
    free(text->runs.items);
}
