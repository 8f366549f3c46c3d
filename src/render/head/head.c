/* Draws the traits, has each part shaped and painted, and carries them from face space into the rig's frame.
 */
#include <rigcal/render.h>

#include "base/random.h"
#include "render/head/anatomy.h"
#include <stdio.h>

enum { SKIN, RIGHT_EYE, LEFT_EYE, RIGHT_EAR, LEFT_EAR, HAIR, BUN, SHEET_COUNT };

typedef struct {
    rc_mesh *mesh;
    rc_traits traits;
    rc_vec3 slot_m;
    rc_sheet sheets[SHEET_COUNT];
} bust;

static double vary(rc_random *random, double spread)
{
    return rc_random_uniform(random, 1 - spread, 1 + spread);
}

static rc_traits draw_traits(uint64_t seed)
{
    static const rc_linear_rgb hairs[] = {
        {0.04, 0.018, 0.009}, {0.014, 0.011, 0.01}, {0.07, 0.019, 0.008}, {0.075, 0.04, 0.017}};
    static const rc_linear_rgb irises[] = {{0.09, 0.04, 0.015}, {0.05, 0.08, 0.04}, {0.05, 0.08, 0.11}};
    rc_random random = {seed};
    rc_traits traits = {.cloth = {0.022, 0.026, 0.034}};
    const struct {
        double *trait, spread;
    } sizes[] = {
        {&traits.width, 0.04},       {&traits.depth, 0.03},         {&traits.face_length, 0.04},
        {&traits.jaw_width, 0.07},   {&traits.lean, 0.015},         {&traits.nose_height, 0.13},
        {&traits.nose_width, 0.1},   {&traits.lip_fullness, 0.14},  {&traits.eye_opening, 0.1},
        {&traits.brow_ridge, 0.5},   {&traits.cheekbones, 0.4},     {&traits.chin, 0.4},
        {&traits.hair_volume, 0.15}, {&traits.brow_thickness, 0.2},
    };
    for (size_t i = 0; i < RC_COUNT(sizes); i++)
        *sizes[i].trait = vary(&random, sizes[i].spread);
    const double level = vary(&random, 0.08), warmth = vary(&random, 0.04);
    traits.skin = (rc_linear_rgb){0.26 * level * warmth, 0.155 * level, 0.12 * level / warmth};
    traits.hair = hairs[rc_random_bits(&random) % RC_COUNT(hairs)];
    traits.iris = irises[rc_random_bits(&random) % RC_COUNT(irises)];
    traits.noise = (uint32_t)rc_random_bits(&random);
    return traits;
}

/* Gives the head its own proportions, and a slight asymmetry, on the way. */
static rc_vec3 rig_from_face(const bust *head, rc_vec3 p)
{
    const rc_traits *traits = &head->traits;
    const double jaw = rc_bump((p.y + 70) / 40, 0), below_eyes = rc_clamp(RC_EYE_Y - p.y, 0, 120);
    const rc_vec3 mm = {p.x * traits->width * rc_mix(1, traits->jaw_width, jaw) +
                            (traits->lean - 1) * below_eyes,
                        p.y - (traits->face_length - 1) * below_eyes, -p.z * traits->depth};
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
        {"eye_right", {RC_EYE_X, RC_EYE_Y, cornea}},   {"eye_left", {-RC_EYE_X, RC_EYE_Y, cornea}},
        {"nose_tip", rc_face_point(traits, 0, -12.5)}, {"mouth", rc_face_point(traits, 0, rc_mouth_line(0))},
        {"chin", rc_face_point(traits, 0, -87)},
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
    static const rc_material materials[RC_HEAD_MATERIALS] = {
        {"skin", .texture = {.width = 512, .height = 512}, .roughness = 0.55},
        {"ears", .texture = {.width = 32, .height = 64}, .roughness = 0.55},
        {"eyes", .texture = {.width = 128, .height = 64}, .roughness = 0.16},
        {"hair", .texture = {.width = 1024, .height = 64}, .roughness = 0.85},
    };
    rc_mesh *mesh = head->mesh;
    RC_ALLOC(mesh->materials, &mesh->arena, RC_HEAD_MATERIALS, err);
    mesh->material_count = RC_HEAD_MATERIALS;
    for (size_t i = 0; i < RC_HEAD_MATERIALS; i++) {
        rc_material *material = &mesh->materials[i];
        *material = materials[i];
        material->albedo = (rc_linear_rgb){1, 1, 1};
        RC_ALLOC(material->texture.rgba, &mesh->arena, material->texture.width * material->texture.height * 4,
                 err);
    }
    rc_skin_paint(&mesh->materials[RC_HEAD_SKIN].texture, &head->sheets[SKIN], &head->traits);
    rc_ear_paint(&mesh->materials[RC_HEAD_EARS].texture, &head->traits);
    rc_eye_paint(&mesh->materials[RC_HEAD_EYES].texture, &head->traits);
    rc_hair_paint(&mesh->materials[RC_HEAD_HAIR].texture, &head->traits);
    for (size_t i = 0; i < RC_HEAD_MATERIALS; i++)
        RC_TRY(rc_texture_add_halvings(&mesh->materials[i].texture, &mesh->arena, err));
    return RC_OK;
}

static rc_status build(bust *head, rc_arena *scratch, rc_error *err)
{
    rc_sheet *sheets = head->sheets;
    int points = 0;
    for (rc_sheet *sheet = sheets; sheet < sheets + SHEET_COUNT; sheet++) {
        RC_ALLOC(sheet->points, scratch, sheet->rows * sheet->columns, err);
        points += sheet->rows * sheet->columns;
    }
    RC_ALLOC(head->mesh->vertices, &head->mesh->arena, points, err);
    RC_ALLOC(head->mesh->triangles, &head->mesh->arena, 2 * points, err);
    rc_skin_shape(&sheets[SKIN], &head->traits);
    rc_eye_shape(&sheets[RIGHT_EYE], 1);
    rc_eye_shape(&sheets[LEFT_EYE], -1);
    rc_ear_shape(&sheets[RIGHT_EAR], 1);
    rc_ear_shape(&sheets[LEFT_EAR], -1);
    rc_hair_shape(&sheets[HAIR], &head->traits);
    rc_bun_shape(&sheets[BUN], &head->traits);
    RC_TRY(add_materials(head, err));
    for (size_t i = 0; i < SHEET_COUNT; i++)
        add_sheet(head, &sheets[i]);
    return add_landmarks(head, err);
}

rc_status rc_head_build(rc_mesh *out, uint64_t seed, rc_vec3 head_slot_m, rc_error *err)
{
    *out = (rc_mesh){0};
    bust head = {out, draw_traits(seed), head_slot_m,
                 .sheets = {
                     [SKIN] = {RC_SKIN_ROWS, RC_SKIN_COLUMNS, true, .material = RC_HEAD_SKIN},
                     [RIGHT_EYE] = {9, 15, false, .material = RC_HEAD_EYES},
                     [LEFT_EYE] = {9, 15, false, .material = RC_HEAD_EYES},
                     [RIGHT_EAR] = {18, 25, true, .material = RC_HEAD_EARS},
                     [LEFT_EAR] = {18, 25, true, .material = RC_HEAD_EARS},
                     [HAIR] = {21, 141, true, .material = RC_HEAD_HAIR},
                     [BUN] = {13, 37, true, .material = RC_HEAD_HAIR},
                 }};
    rc_arena scratch = {0};
    const rc_status status = build(&head, &scratch, err);
    rc_arena_free(&scratch);
    if (status != RC_OK) {
        rc_arena_free(&out->arena);
        *out = (rc_mesh){0};
    }
    return status;
}
