/* A copy of V for one picture, with stray strands of hair laid over her face. */
#include "scene/mesh.h"
#include "synth/plan.h"

#include <string.h>

enum { MOST_STRANDS = 40, STRAND_JOINTS = 12, DEPTH_CELLS = 40 };
#define DEPTH_CELL 0.1 /* in eye distances */

/* How far the face stands out, for strands to lie on. Places are in eye distances from between the eyes. */
typedef struct {
    rc_face_place face;
    double front[DEPTH_CELLS][DEPTH_CELLS];
} relief;

static int cell_of(double place)
{
    return (int)rc_clamp(place / DEPTH_CELL + DEPTH_CELLS / 2.0, 0, DEPTH_CELLS - 1);
}

static void measure_relief(relief *out, const rc_mesh *mesh)
{
    out->face = rc_synth_face_place(mesh);
    for (int i = 0; i < DEPTH_CELLS * DEPTH_CELLS; i++)
        out->front[i / DEPTH_CELLS][i % DEPTH_CELLS] = -1;
    for (const rc_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        const rc_vec3 p =
            rc_vec3_scale(rc_vec3_sub(rc_vec3_from_floats(v->position_m), out->face.between_eyes_m),
                          1 / out->face.eye_distance_m);
        double *front = &out->front[cell_of(p.y)][cell_of(p.x)];
        *front = rc_max(-p.z, *front);
    }
}

typedef struct {
    rc_vec2 root, tip;
    double bow, width;
} strand;

/* The same draws give both sides' strands. In the Studio they are swept toward one temple; in the game they
 * have fallen, and a few reach the cheek. */
static strand draw_strand(rc_random *random, double side, bool in_game)
{
    const double root_x = rc_random_uniform(random, 0, 0.5), length = rc_random_uniform(random, 0, 1);
    const double stray = rc_random_uniform(random, -0.05, 0.05);
    strand drawn = {.root = {side * root_x, 1.2}, .width = rc_random_uniform(random, 0.008, 0.024)};
    drawn.bow = side * rc_random_uniform(random, -0.02, 0.06);
    if (!in_game)
        drawn.tip = (rc_vec2){side * (0.55 + 0.6 * root_x + stray), 0.85 - 0.45 * length};
    else if (root_x > 0.38)
        drawn.tip = (rc_vec2){side * (root_x + 0.33 + stray), -0.2 - 0.7 * length};
    else
        drawn.tip = (rc_vec2){side * (0.1 + 1.3 * root_x + stray), 0.7 - 0.3 * length};
    return drawn;
}

static void add_strand(rc_mesh *mesh, const relief *under, const strand *hair)
{
    const uint32_t material = (uint32_t)mesh->material_count - 1;
    double front = -1;
    for (int joint = 0; joint < STRAND_JOINTS; joint++) {
        const double t = joint / (STRAND_JOINTS - 1.0), half_width = hair->width * (1 - 0.8 * t * t) / 2;
        const double x =
            hair->root.x + (hair->tip.x - hair->root.x) * t * (2 - t) + hair->bow * 4 * t * (1 - t);
        const double y = hair->root.y + (hair->tip.y - hair->root.y) * t;
        front =
            rc_max(front, under->front[cell_of(y)][cell_of(x)] + 0.04); /* it hangs, and never turns back */
        const uint32_t first = (uint32_t)mesh->vertex_count;
        for (int edge = -1; edge <= 1; edge += 2) {
            const rc_vec3 offset =
                rc_vec3_scale((rc_vec3){x + edge * half_width, y, -front}, under->face.eye_distance_m);
            rc_vertex *vertex = &mesh->vertices[mesh->vertex_count++];
            rc_floats_from_vec3(vertex->position_m, rc_vec3_add(under->face.between_eyes_m, offset));
            rc_floats_from_vec3(vertex->normal, rc_vec3_unit((rc_vec3){x + 0.5 * edge, 0.2, -1}));
        }
        if (joint > 0) {
            mesh->triangles[mesh->triangle_count++] = (rc_triangle){{first - 2, first - 1, first}, material};
            mesh->triangles[mesh->triangle_count++] = (rc_triangle){{first - 1, first + 1, first}, material};
        }
    }
}

/* NULL when memory runs out. */
static void *copy_with_room(rc_arena *arena, const void *items, size_t count, size_t room, size_t size)
{
    void *copy = rc_arena_alloc(arena, count + room, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static rc_status copy_mesh(rc_mesh *out, rc_arena *arena, const rc_mesh *mesh, size_t room, rc_error *err)
{
    *out = *mesh;
    out->arena = (rc_arena){0};
    out->vertices = copy_with_room(arena, mesh->vertices, mesh->vertex_count, room, sizeof(rc_vertex));
    out->triangles = copy_with_room(arena, mesh->triangles, mesh->triangle_count, room, sizeof(rc_triangle));
    out->materials = copy_with_room(arena, mesh->materials, mesh->material_count, 1, sizeof(rc_material));
    out->landmarks =
        copy_with_room(arena, mesh->landmarks, mesh->landmark_count, 0, sizeof(rc_mesh_landmark));
    if (!out->vertices || !out->triangles || !out->materials || !out->landmarks)
        return rc_fail_memory(err);
    if (!mesh->colours)
        return RC_OK;
    RC_ALLOC(out->colours, arena, mesh->vertex_count + room, err);
    for (size_t i = 0; i < 3 * (mesh->vertex_count + room); i++)
        out->colours[i / 3][i % 3] = i / 3 < mesh->vertex_count ? mesh->colours[i / 3][i % 3] : 1;
    return RC_OK;
}

rc_status rc_synth_dress(rc_mesh *out, rc_arena *arena, const rc_mesh *mesh, const rc_synth_plan *plan,
                         bool in_game, rc_error *err)
{
    const size_t strands = (size_t)ceil(MOST_STRANDS * plan->planted->flaws[RC_FLAW_FRINGE]);
    RC_TRY(copy_mesh(out, arena, mesh, strands * STRAND_JOINTS * 2, err));
    if (strands == 0)
        return RC_OK;
    out->materials[out->material_count++] =
        (rc_material){"fringe", {0.035, 0.02, 0.012}, .roughness = 0.7, .double_sided = true};
    relief under;
    measure_relief(&under, mesh);
    rc_random random = rc_synth_random(plan->params->seed, RC_DRAW_FRINGE, 0);
    const double side = rc_random_bits(&random) % 2 ? 1 : -1;
    for (size_t i = 0; i < strands; i++) {
        const strand hair = draw_strand(&random, side, in_game);
        add_strand(out, &under, &hair);
    }
    return RC_OK;
}
