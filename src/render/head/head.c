/* Has each part shaped and painted, and carries them from face space into the rig's frame. */
#include "render/head/anatomy.h"
#include <assert.h>
#include <string.h>

enum { MOST_SHEETS = 10 };

typedef struct {
    rc_mesh *mesh;
    rc_traits traits;
    rc_vec3 slot_m;
    rc_sheet sheets[MOST_SHEETS]; /* the skin first */
    size_t sheet_count;
    rc_vec3 *free_points;
} bust;

/* Gives the head its own proportions, and a slight asymmetry, on the way. */
static rc_vec3 rig_from_face(const bust *head, rc_vec3 p)
{
    const rc_traits *traits = &head->traits;
    const double jaw = rc_bump((p.y + 70) / 40, 0), below_eyes = rc_clamp(RC_EYE_Y - p.y, 0, 120);
    const double eyes = rc_bump((fabs(p.x) - RC_EYE_X) / 25, (p.y - RC_EYE_Y) / 30);
    const double nose = (RC_EYE_Y - RC_NOSE_Y) * rc_ease(RC_EYE_Y, RC_NOSE_Y, p.y) * rc_ease(-100, -25, p.y);
    const double chin = (RC_MOUTH_Y - RC_CHIN_Y) * rc_ease(RC_MOUTH_Y, RC_CHIN_Y - 10, p.y);
    const double across =
        traits->width * rc_mix(1, traits->jaw_width, jaw) * rc_mix(1, traits->eye_spacing, eyes);
    const double down = (traits->face_length - 1) * below_eyes + (traits->nose_length - 1) * nose +
                        (traits->chin_length - 1) * chin;
    const double forward = (traits->forehead - 1) * rc_clamp(p.y - 30, 0, 100) * rc_ease(-40, 40, p.z) * 2;
    const rc_vec3 mm = {p.x * across + (traits->lean - 1) * below_eyes, p.y - down,
                        -p.z * traits->depth - forward};
    return rc_vec3_add(head->slot_m, rc_vec3_scale(mm, 0.001));
}

static rc_vec3 normal_at(const rc_sheet *sheet, int row, int column)
{
    const int last = sheet->columns - 1;
    const int before = column > 0 ? column - 1 : (sheet->closed ? last - 1 : 0);
    const int after = column < last ? column + 1 : (sheet->closed ? 1 : last);
    const rc_vec3 *here = sheet->points + (ptrdiff_t)row * sheet->columns;
    const rc_vec3 *above = row > 0 ? here - sheet->columns : here;
    const rc_vec3 *below = row + 1 < sheet->rows ? here + sheet->columns : here;
    return rc_vec3_unit(
        rc_vec3_cross(rc_vec3_sub(here[after], here[before]), rc_vec3_sub(below[column], above[column])));
}

/* Splits the cell along its shorter diagonal, which follows a crease better. */
static void add_cell(rc_mesh *mesh, const rc_sheet *sheet, const rc_vec3 *corner)
{
    const uint32_t a = (uint32_t)mesh->vertex_count, b = a + 1, c = a + (uint32_t)sheet->columns, d = c + 1;
    const rc_vec3 *below = corner + sheet->columns;
    const bool falling =
        rc_vec3_length(rc_vec3_sub(corner[0], below[1])) < rc_vec3_length(rc_vec3_sub(corner[1], below[0]));
    mesh->triangles[mesh->triangle_count++] = (rc_triangle){{a, b, falling ? d : c}, sheet->material};
    mesh->triangles[mesh->triangle_count++] = (rc_triangle){{falling ? a : b, d, c}, sheet->material};
}

/* Leaves the sheet's points in the rig's frame. */
static void add_sheet(bust *head, rc_sheet *sheet)
{
    for (int i = 0; i < sheet->rows * sheet->columns; i++)
        sheet->points[i] = rig_from_face(head, sheet->points[i]);
    const rc_vec3 *p = sheet->points;
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->columns; column++, p++) {
            if (row + 1 < sheet->rows && column + 1 < sheet->columns)
                add_cell(head->mesh, sheet, p);
            const rc_vec3 n = normal_at(sheet, row, column);
            /* Short of the texture's top and bottom edges, where it would wrap. */
            const double v = rc_clamp((double)row / (sheet->rows - 1), 0.01, 0.99);
            head->mesh->vertices[head->mesh->vertex_count++] = (rc_vertex){
                {(float)p->x, (float)p->y, (float)p->z},
                {(float)n.x, (float)n.y, (float)n.z},
                {(float)column / (float)(sheet->columns - 1), (float)v},
            };
        }
    }
}

static rc_status add_landmarks(bust *head, rc_error *err)
{
    const rc_traits *traits = &head->traits;
    const double cornea = rc_eyeball_depth(RC_EYE_X, RC_EYE_Y);
    const rc_mesh_landmark landmarks[] = {
        {"eye_right", {RC_EYE_X, RC_EYE_Y, cornea}},
        {"eye_left", {-RC_EYE_X, RC_EYE_Y, cornea}},
        {"nose_tip", rc_face_point(traits, 0, RC_NOSE_Y)},
        {"mouth", rc_face_point(traits, 0, rc_mouth_line(traits, 0))},
        {"chin", rc_face_point(traits, 0, RC_CHIN_Y)},
    };
    rc_mesh *mesh = head->mesh;
    RC_ALLOC(mesh->landmarks, &mesh->arena, RC_COUNT(landmarks), err);
    for (size_t i = 0; i < RC_COUNT(landmarks); i++) {
        mesh->landmarks[i] = landmarks[i];
        mesh->landmarks[i].position_m = rig_from_face(head, landmarks[i].position_m);
    }
    mesh->landmark_count = RC_COUNT(landmarks);
    return RC_OK;
}

static rc_status add_materials(bust *head, rc_error *err)
{
    const rc_traits *traits = &head->traits;
    const rc_material materials[RC_HEAD_MATERIALS] = {
        {"skin", traits->skin, .roughness = 0.55},
        {"ears", traits->skin, .roughness = 0.55},
        {"eyes", traits->iris, .roughness = 0.16},
        {"hair", traits->params.hair_colour, .roughness = 0.85},
        {"strands", traits->params.hair_colour, .roughness = 0.7, .alpha_cutoff = 0.5, .double_sided = true},
        {"metal", {0.5, 0.5, 0.5}, .roughness = 0.35, .metalness = 1},
    };
    rc_mesh *mesh = head->mesh;
    RC_ALLOC(mesh->materials, &mesh->arena, RC_HEAD_MATERIALS, err);
    mesh->material_count = RC_HEAD_MATERIALS;
    memcpy(mesh->materials, materials, sizeof materials);
    return RC_OK;
}

static rc_status paint(bust *head, rc_head_material index, int width, int height, rc_error *err)
{
    rc_material *material = &head->mesh->materials[index];
    rc_texture *texture = &material->texture;
    material->albedo = (rc_linear_rgb){1, 1, 1};
    *texture = (rc_texture){.width = width, .height = height};
    RC_ALLOC(texture->rgba, &head->mesh->arena, width * height * 4, err);
    if (index == RC_HEAD_SKIN)
        rc_skin_paint(texture, &head->sheets[0], &head->traits);
    else if (index == RC_HEAD_EARS)
        rc_ear_paint(texture, &head->traits);
    else if (index == RC_HEAD_EYES)
        rc_eye_paint(texture, &head->traits);
    else
        rc_hair_paint(texture, &head->traits);
    if (index == RC_HEAD_STRANDS)
        rc_loose_hair_fray(texture, &head->traits);
    return rc_texture_add_halvings(texture, &head->mesh->arena, err);
}

static rc_status paint_all(bust *head, rc_error *err)
{
    const rc_head_params *params = &head->traits.params;
    RC_TRY(paint(head, RC_HEAD_SKIN, params->texture_size, params->texture_size, err));
    RC_TRY(paint(head, RC_HEAD_EARS, 32, 64, err));
    RC_TRY(paint(head, RC_HEAD_EYES, 128, 64, err));
    if (params->hair == RC_HAIR_NONE)
        return RC_OK;
    return paint(head, params->hair == RC_HAIR_TIED ? RC_HEAD_HAIR : RC_HEAD_STRANDS, 1024, 64, err);
}

/* More than the sheets of any head hold. */
enum { MOST_POINTS = RC_SKIN_ROWS * RC_SKIN_COLUMNS + 12000 };

static rc_sheet *new_sheet(bust *head, int rows, int columns, bool closed, rc_head_material material)
{
    rc_sheet *sheet = &head->sheets[head->sheet_count++];
    *sheet = (rc_sheet){rows, columns, closed, material, head->free_points};
    head->free_points += (ptrdiff_t)rows * columns;
    return sheet;
}

static void shape_all(bust *head)
{
    const rc_traits *traits = &head->traits;
    rc_skin_shape(new_sheet(head, RC_SKIN_ROWS, RC_SKIN_COLUMNS, true, RC_HEAD_SKIN), traits);
    for (int side = 1; side >= -1; side -= 2) {
        rc_eye_shape(new_sheet(head, 9, 15, false, RC_HEAD_EYES), side);
        rc_ear_shape(new_sheet(head, 18, 25, true, RC_HEAD_EARS), side);
    }
    for (int i = 0; i < 2 && traits->params.piercings; i++)
        rc_stud_shape(new_sheet(head, 7, 11, true, RC_HEAD_METAL), traits, i);
    if (traits->params.hair == RC_HAIR_TIED) {
        rc_hair_shape(new_sheet(head, 21, 141, true, RC_HEAD_HAIR), traits);
        rc_bun_shape(new_sheet(head, 13, 37, true, RC_HEAD_HAIR), traits);
    } else if (traits->params.hair != RC_HAIR_NONE) {
        for (int layer = 0; layer < 2; layer++)
            rc_curtain_shape(new_sheet(head, 36, 101, false, RC_HEAD_STRANDS), traits, layer);
        if (traits->params.fringe > 0)
            rc_fringe_shape(new_sheet(head, 12, 41, false, RC_HEAD_STRANDS), traits);
    }
}

static rc_status build(bust *head, rc_arena *scratch, rc_error *err)
{
    RC_ALLOC(head->free_points, scratch, MOST_POINTS, err);
    shape_all(head);
    const ptrdiff_t points = head->free_points - head->sheets[0].points;
    assert(points <= MOST_POINTS);
    RC_ALLOC(head->mesh->vertices, &head->mesh->arena, points, err);
    RC_ALLOC(head->mesh->triangles, &head->mesh->arena, 2 * points, err);
    RC_TRY(add_materials(head, err));
    if (head->traits.params.texture_size > 0)
        RC_TRY(paint_all(head, err));
    for (size_t i = 0; i < head->sheet_count; i++)
        add_sheet(head, &head->sheets[i]);
    return add_landmarks(head, err);
}

static rc_status check_params(const rc_head_params *params, rc_error *err)
{
    const struct {
        const char *name;
        double value, low, high;
    } fields[] = {
        {"variety", params->variety, 0, 2},
        {"skin_tone", params->skin_tone, 0, 1},
        {"makeup", params->makeup, 0, 1},
        {"freckles", params->freckles, 0, 1},
        {"stubble", params->stubble, 0, 1},
        {"blink", params->blink, 0, 1},
        {"smile", params->smile, 0, 1},
        {"hair_cover", params->hair_cover, -1, 1},
        {"fringe", params->fringe, 0, 1},
        {"texture_size", params->texture_size ? params->texture_size : 64, 64, 2048},
    };
    for (size_t i = 0; i < RC_COUNT(fields); i++)
        if (!(fields[i].value >= fields[i].low && fields[i].value <= fields[i].high))
            return rc_fail(err, RC_ERR_USAGE, "the head's %s must be from %g to %g", fields[i].name,
                           fields[i].low, fields[i].high);
    return RC_OK;
}

rc_status rc_head_build_from(rc_mesh *out, const rc_head_params *params, rc_vec3 head_slot_m, rc_error *err)
{
    *out = (rc_mesh){0};
    RC_TRY(check_params(params, err));
    bust head = {.mesh = out, .traits = rc_traits_draw(params), .slot_m = head_slot_m};
    rc_arena scratch = {0};
    const rc_status status = build(&head, &scratch, err);
    rc_arena_free(&scratch);
    if (status != RC_OK) {
        rc_arena_free(&out->arena);
        *out = (rc_mesh){0};
    }
    return status;
}

rc_status rc_head_build(rc_mesh *out, uint64_t seed, rc_vec3 head_slot_m, rc_error *err)
{
    const rc_head_params params = rc_head_plain(seed);
    return rc_head_build_from(out, &params, head_slot_m, err);
}
