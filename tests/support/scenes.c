#include "support/scenes.h"
#include "scene/mesh.h"

#include <stdio.h>

enum { MOST_VERTICES = 60000, MOST_PARTS = 8, MOST_RENDERINGS = 256 };

/* Kept reachable, so that the leak checker has only the library to report on. */
static rc_arena lasting;
static rc_rendering renderings[MOST_RENDERINGS];
static size_t rendering_count;

static void *lasting_room(size_t count, size_t size)
{
    void *room = rc_arena_alloc(&lasting, count, size);
    ck_assert_ptr_nonnull(room);
    return room;
}

rc_test_scene *rc_test_scene_new(int size, double distance_m, double elevation_deg)
{
    rc_test_scene *scene = lasting_room(1, sizeof *scene);
    rc_mesh *mesh = &scene->mesh;
    mesh->vertices = lasting_room(MOST_VERTICES, sizeof *mesh->vertices);
    mesh->triangles = lasting_room(MOST_VERTICES / 3, sizeof *mesh->triangles);
    mesh->parts = lasting_room(MOST_PARTS, sizeof *mesh->parts);
    mesh->materials = lasting_room(RC_TEST_MATERIALS, sizeof *mesh->materials);
    for (; mesh->material_count < RC_TEST_MATERIALS; mesh->material_count++) {
        rc_material *material = &mesh->materials[mesh->material_count];
        *material = (rc_material){.albedo = {1, 1, 1}, .roughness = 1};
        snprintf(material->name, sizeof material->name, "m%zu", mesh->material_count);
    }
    const rc_view view = {
        .distance_m = distance_m, .elevation_deg = elevation_deg, .vertical_fov_deg = 30, .far_m = 200};
    scene->lighting = (rc_lighting){.exposure = 1, .camera = rc_camera_from_view(&view, size, size)};
    scene->lighting.camera.focal_px = 100 * distance_m;
    scene->params = rc_render_defaults();
    scene->params.material = RC_MATERIAL_LAMBERT;
    return scene;
}

void rc_test_add_triangle(rc_test_scene *scene, rc_vec3 a, rc_vec3 b, rc_vec3 c, uint32_t material)
{
    rc_mesh *mesh = &scene->mesh;
    const uint32_t first = (uint32_t)mesh->vertex_count;
    if (first + 3 > MOST_VERTICES)
        ck_abort_msg("the scene is full");
    const rc_vec3 corners[3] = {a, b, c},
                  normal = rc_vec3_unit(rc_vec3_cross(rc_vec3_sub(b, a), rc_vec3_sub(c, a)));
    for (int k = 0; k < 3; k++) {
        rc_vertex *vertex = &mesh->vertices[mesh->vertex_count++];
        rc_floats_from_vec3(vertex->position_m, corners[k]);
        rc_floats_from_vec3(vertex->normal, normal);
    }
    mesh->triangles[mesh->triangle_count++] = (rc_triangle){{first, first + 1, first + 2}, material};
}

void rc_test_add_sheet(rc_test_scene *scene, rc_vec3 centre_m, rc_vec3 across_m, rc_vec3 upward_m, int cuts,
                       uint32_t material)
{
    static const int halves[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    for (int i = 0; i < 2 * cuts * cuts; i++) {
        const int column = i / 2 % cuts, row = i / 2 / cuts;
        rc_vec2 uv[3];
        rc_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            uv[k] = (rc_vec2){(double)(column + halves[i % 2][k][0]) / cuts,
                              (double)(row + halves[i % 2][k][1]) / cuts};
            corners[k] = rc_vec3_add(centre_m, rc_vec3_add(rc_vec3_scale(across_m, uv[k].x - 0.5),
                                                           rc_vec3_scale(upward_m, uv[k].y - 0.5)));
        }
        rc_test_add_triangle(scene, corners[0], corners[1], corners[2], material);
        for (int k = 0; k < 3; k++)
            memcpy(scene->mesh.vertices[scene->mesh.vertex_count - 3 + k].uv,
                   (const float[]){(float)uv[k].x, (float)uv[k].y}, 2 * sizeof(float));
    }
}

void rc_test_add_floor(rc_test_scene *scene, rc_vec3 centre_m, double side_m, int cuts)
{
    rc_test_add_sheet(scene, centre_m, (rc_vec3){0, 0, side_m}, (rc_vec3){side_m, 0, 0}, cuts, 0);
}

void rc_test_begin_part(rc_test_scene *scene, rc_part_kind kind, int baked)
{
    rc_mesh *mesh = &scene->mesh;
    if (!mesh->colours)
        mesh->colours = lasting_room(MOST_VERTICES, sizeof *mesh->colours);
    for (size_t i = mesh->vertex_count; i < MOST_VERTICES; i++)
        mesh->colours[i][0] = mesh->colours[i][1] = mesh->colours[i][2] = (float)baked / 255;
    mesh->parts[mesh->part_count++] = (rc_part){kind, mesh->triangle_count};
    scene->lighting.environment.prelit = true;
}

rc_light *rc_test_add_lamp(rc_test_scene *scene, rc_vec3 position_m, double candela)
{
    rc_light *light = &scene->lighting.lights[scene->lighting.light_count++];
    *light = (rc_light){position_m,    {0, -1, 0},      {1, 1, 1},
                        candela,       .cos_outer = -2, .cos_inner = -1,
                        .softness = 1, .radius_m = 1e3, .type = RC_LIGHT_POINT};
    return light;
}

rc_light *rc_test_add_sun(rc_test_scene *scene, rc_vec3 toward)
{
    rc_light *light = rc_test_add_lamp(scene, rc_vec3_unit(toward), RC_PI);
    light->axis = rc_vec3_scale(light->position_m, -1);
    light->type = RC_LIGHT_DIRECTIONAL;
    return light;
}

rc_rendering rc_test_draw(const rc_test_scene *scene)
{
    rc_rendering *rendering = &renderings[rendering_count++ % MOST_RENDERINGS];
    rc_rendering_free(rendering);
    ASSERT_OK(rc_render(rendering, &scene->mesh, &scene->lighting, &scene->params, &err));
    return *rendering;
}

double rc_test_value_at(const rc_test_scene *scene, const rc_image *image, rc_vec3 point_m)
{
    const rc_vec2 pixel = rc_pixel_from_point(&scene->lighting.camera, point_m);
    ck_assert(pixel.x >= 0 && pixel.y >= 0 && pixel.x < image->width && pixel.y < image->height);
    return *rc_image_at(image, (int)pixel.x, (int)pixel.y);
}

double rc_test_shade_at(const rc_test_scene *scene, rc_vec3 point_m)
{
    const rc_rendering rendering = rc_test_draw(scene);
    return rc_test_value_at(scene, &rendering.linear, point_m);
}

double rc_test_image_mean(const rc_image *image)
{
    const size_t count = rc_image_pixels(image) * (size_t)image->channels;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += image->values[i];
    return sum / (double)count;
}

bool rc_test_images_equal(const rc_image *a, const rc_image *b)
{
    const size_t size = rc_image_pixels(a) * (size_t)a->channels * sizeof(float);
    return a->width == b->width && a->height == b->height &&
           memcmp((const void *)a->values, (const void *)b->values, size) == 0;
}
