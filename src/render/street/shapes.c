#include "render/street/builder.h"
#include "scene/mesh.h"

void rc_street_begin_part(const rc_street_builder *builder, rc_part_kind kind)
{
    rc_mesh *mesh = builder->mesh;
    if (mesh->parts)
        mesh->parts[mesh->part_count] = (rc_part){kind, mesh->triangle_count};
    mesh->part_count++;
}

/* The night sky, less of it low between the houses, and the pools of the lamps that the world does not get
 * live. */
static rc_vec3 baked_light(const rc_lighting *lighting, rc_vec3 point_m, rc_vec3 normal)
{
    const double from_wall_m = rc_max(RC_STREET_WALL_X_M - fabs(point_m.x), 0);
    const double sky = (0.75 + 0.25 * normal.y) * (1 - 0.45 * exp(-0.6 * (from_wall_m + point_m.y)));
    rc_vec3 sum = rc_vec3_scale((rc_vec3){0.10, 0.125, 0.2}, sky);
    for (const rc_light *light = lighting->lights; light < lighting->lights + lighting->light_count;
         light++) {
        const double cosine = rc_vec3_dot(rc_vec3_unit(rc_vec3_sub(light->position_m, point_m)), normal);
        if (light->objects_only && light->type != RC_LIGHT_DIRECTIONAL && cosine > 0)
            sum = rc_vec3_add(sum, rc_vec3_scale((rc_vec3){light->colour.r, light->colour.g, light->colour.b},
                                                 rc_light_illuminance(light, point_m) * cosine / RC_PI));
    }
    return sum;
}

/* `light` is stored as a console would: in 8 bits, where 0x80 is 1. */
static void add_vertex(rc_mesh *mesh, rc_vec3 position_m, rc_vec3 normal, rc_vec2 uv, rc_vec3 light)
{
    const size_t index = mesh->vertex_count++;
    if (!mesh->vertices)
        return;
    mesh->vertices[index] = (rc_vertex){.uv = {(float)uv.x, (float)uv.y}};
    rc_floats_from_vec3(mesh->vertices[index].position_m, position_m);
    rc_floats_from_vec3(mesh->vertices[index].normal, normal);
    const double channels[3] = {light.x, light.y, light.z};
    for (int c = 0; c < 3; c++)
        mesh->colours[index][c] = (float)(rc_min(round(128 * channels[c]), 255) / 255);
}

/* Joins the last columns x rows vertices. */
static void add_grid(rc_mesh *mesh, rc_street_material material, uint32_t columns, uint32_t rows)
{
    const uint32_t first = (uint32_t)mesh->vertex_count - columns * rows;
    for (uint32_t row = 0; row + 1 < rows; row++)
        for (uint32_t column = 0; column + 1 < columns; column++, mesh->triangle_count += 2) {
            const uint32_t low = first + row * columns + column, high = low + columns;
            if (!mesh->triangles)
                continue;
            mesh->triangles[mesh->triangle_count] = (rc_triangle){{low, low + 1, high + 1}, material};
            mesh->triangles[mesh->triangle_count + 1] = (rc_triangle){{low, high + 1, high}, material};
        }
}

void rc_street_sheet(const rc_street_builder *builder, rc_street_material material, rc_vec3 corner_m,
                     rc_vec3 across_m, rc_vec3 upward_m)
{
    const rc_vec3 normal = rc_vec3_unit(rc_vec3_cross(across_m, upward_m));
    const uint32_t columns = (uint32_t)ceil(rc_vec3_length(across_m)),
                   rows = (uint32_t)ceil(rc_vec3_length(upward_m));
    const double per_m = 1 / rc_street_repeat_m(material);
    const bool baked = builder->mesh->vertices && !rc_street_glows(material);
    for (uint32_t row = 0; row <= rows; row++)
        for (uint32_t column = 0; column <= columns; column++) {
            const rc_vec3 at =
                rc_vec3_add(corner_m, rc_vec3_add(rc_vec3_scale(across_m, (double)column / columns),
                                                  rc_vec3_scale(upward_m, (double)row / rows)));
            const rc_vec2 uv = normal.y != 0 ? (rc_vec2){at.x * per_m + 0.5, at.z * per_m}
                                             : (rc_vec2){(at.x + at.z) * per_m, -at.y * per_m};
            add_vertex(builder->mesh, at, normal, uv,
                       baked ? baked_light(builder->lighting, at, normal) : (rc_vec3){2, 2, 2});
        }
    add_grid(builder->mesh, material, columns + 1, rows + 1);
}

void rc_street_block(const rc_street_builder *builder, rc_street_material material, rc_vec3 a_m, rc_vec3 b_m)
{
    const rc_vec3 low = {rc_min(a_m.x, b_m.x), rc_min(a_m.y, b_m.y), rc_min(a_m.z, b_m.z)};
    const rc_vec3 edges[3] = {
        {fabs(a_m.x - b_m.x), 0, 0}, {0, fabs(a_m.y - b_m.y), 0}, {0, 0, fabs(a_m.z - b_m.z)}};
    for (int axis = 0; axis < 3; axis++) {
        rc_street_sheet(builder, material, rc_vec3_add(low, edges[axis]), edges[(axis + 1) % 3],
                        edges[(axis + 2) % 3]);
        rc_street_sheet(builder, material, low, edges[(axis + 2) % 3], edges[(axis + 1) % 3]);
    }
}

static rc_vec3 turned(rc_vec3 v, rc_vec3 axis)
{
    const rc_vec3 y = rc_vec3_length(axis) > 0 ? rc_vec3_unit(axis) : (rc_vec3){0, 1, 0};
    const rc_vec3 x = rc_vec3_unit(rc_vec3_cross(y, (rc_vec3){0, 1e-3, 1}));
    return rc_vec3_add(rc_vec3_scale(x, v.x),
                       rc_vec3_add(rc_vec3_scale(y, v.y), rc_vec3_scale(rc_vec3_cross(x, y), v.z)));
}

/* An ellipsoid's eight octants are pulled apart, and each has its own edge vertices; a last ring closes each
 * end. */
void rc_street_add_solid(const rc_street_builder *builder, rc_street_material material, rc_street_solid solid)
{
    enum { ARC = 4, COLUMNS = 4 * (ARC + 1) + 1, ROWS = 2 * (ARC + 2) };
    const rc_vec3 r = solid.rounding_m, core = rc_vec3_sub(solid.half_m, r);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const int quarter = column / (ARC + 1) % 4, upper = row >= ROWS / 2;
            const double around = RC_PI / 2 * (quarter + (double)(column % (ARC + 1)) / ARC);
            const double up = RC_PI / 2 * rc_clamp((double)(row - 1 - upper) / ARC - 1, -1, 1);
            const rc_vec3 d = {sin(around) * cos(up), sin(up), cos(around) * cos(up)};
            const double y = (upper ? core.y : -core.y) + r.y * d.y;
            const double width = row == 0 || row == ROWS - 1 ? 0 : 1 + solid.taper * y / solid.half_m.y;
            const rc_vec3 at = {width * ((quarter < 2 ? core.x : -core.x) + r.x * d.x), y,
                                width * ((quarter % 3 == 0 ? core.z : -core.z) + r.z * d.z)};
            const rc_vec3 normal = rc_vec3_unit((rc_vec3){d.x / r.x, d.y / r.y, d.z / r.z});
            add_vertex(builder->mesh, rc_vec3_add(solid.centre_m, turned(at, solid.axis)),
                       turned(normal, solid.axis), (rc_vec2){0}, (rc_vec3){2, 2, 2});
        }
    add_grid(builder->mesh, material, COLUMNS, ROWS);
}

void rc_street_limb(const rc_street_builder *builder, rc_street_material material, rc_vec3 from_m,
                    rc_vec3 to_m, double radius_m)
{
    const rc_vec3 along = rc_vec3_sub(to_m, from_m);
    rc_street_add_solid(builder, material,
                        (rc_street_solid){rc_vec3_add(from_m, rc_vec3_scale(along, 0.5)),
                                          {radius_m, rc_vec3_length(along) / 2 + radius_m, radius_m},
                                          {radius_m, radius_m, radius_m},
                                          .axis = along});
}
