#include "lesson.h"

#include "base/lanes.h"
#include "capture/find/glance.h"

/* rc_lanes is four wide in this file: one pixel. */

rc_status rc_lesson_create(rc_lesson *out, const rc_net_design *design, rc_arena *arena, rc_error *err)
{
    const int side = design->side_px;
    *out = (rc_lesson){.picture = {side, side, 4, NULL},
                       .backdrop = {side, side, 4, NULL},
                       .plate = {RC_PLATE_SIDE, RC_PLATE_SIDE, 4, NULL}};
    RC_ALLOC(out->picture.values, arena, 4 * side * side, err);
    RC_ALLOC(out->backdrop.values, arena, 4 * side * side, err);
    RC_ALLOC(out->skin, arena, side * side, err);
    RC_ALLOC(out->plate.values, arena, 4 * RC_PLATE_SIDE * RC_PLATE_SIDE, err);
    return RC_OK;
}

static float uniform(rc_random *random, double low, double high)
{
    return (float)rc_random_uniform(random, low, high);
}

static rc_lanes any_colour(rc_random *random, double brightest)
{
    const float level = uniform(random, 0, brightest), grey = uniform(random, 0, 1);
    rc_lanes colour = {0};
    for (int c = 0; c < 3; c++)
        colour[c] = level * uniform(random, grey, 1);
    return colour;
}

/* A box, an ellipse, an outline, or rows of something like text. */
static void scribble(rc_image *image, double largest, double brightest, rc_random *random)
{
    const float x0 = uniform(random, 0, image->width), y0 = uniform(random, 0, image->height);
    const float half_width = (float)rc_random_factor(random, 1, largest);
    const float half_height = (float)rc_random_factor(random, 1, largest);
    const int kind = (int)uniform(random, 0, 5), pitch = (int)uniform(random, 2, 9);
    const float opacity = uniform(random, 0.3, 1), slant = kind < 2 ? uniform(random, -0.6, 0.6) : 0;
    const rc_lanes colour = any_colour(random, brightest);
    for (int y = rc_max_int((int)(y0 - half_height), 0);
         y < rc_min_int((int)(y0 + half_height) + 1, image->height); y++) {
        const float middle = x0 + slant * ((float)y - y0), v = fabsf((float)y - y0) / half_height;
        for (int x = rc_max_int((int)(middle - half_width), 0);
             x < rc_min_int((int)(middle + half_width) + 1, image->width); x++) {
            const float u = fabsf((float)x - middle) / half_width;
            float cover = 1;
            if (kind == 0)
                cover = (float)rc_clamp((1 - u * u - v * v) * (float)pitch / 2, 0, 1);
            else if (kind == 3)
                cover = (1 - u) * half_width < 1 || (1 - v) * half_height < 1;
            else if (kind == 4)
                cover = y % pitch < pitch / 2 ? uniform(random, 0, 1) : 0;
            float *pixel = rc_image_at(image, x, y);
            rc_lanes_store(pixel, rc_lanes_load(pixel) + (colour - rc_lanes_load(pixel)) * (cover * opacity));
        }
    }
}

/* Black as in the Studio, dim as in the creator, or a cluttered room. */
static void draw_backdrop(rc_image *image, bool busy, rc_random *random)
{
    const float kind = busy ? 1 : uniform(random, 0, 1);
    const double brightest = kind < 0.15 ? 0 : kind < 0.65 ? 0.25 : 1;
    const rc_lanes top = any_colour(random, brightest), bottom = any_colour(random, brightest);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            rc_lanes_store(rc_image_at(image, x, y),
                           top + (bottom - top) * ((float)y / (float)image->height));
    const int count = kind < 0.5 ? 0 : (int)rc_random_factor(random, 2, 60);
    for (int i = 0; i < count; i++)
        scribble(image, 35, 1, random);
}

/* The marker meets faces that are nearly centred and of nearly the right size; the spotter, any. */
static rc_glance frame_plate(rc_lesson *lesson, const rc_net_design *design, const rc_plate *plate,
                             bool detail, rc_random *random)
{
    const bool close = design == &rc_marker;
    const double spread = close ? (rc_random_chance(random, 0.7) ? 1.1 : 1.3) : 1.35;
    double step =
        rc_face_size(plate->landmarks_px) / design->face_px * rc_random_factor(random, 1 / spread, spread);
    if (detail)
        step /= rc_random_uniform(random, 2.4, 5);
    const double reach = detail ? 50 : step * (close ? 45 * (spread - 1) : 0.36 * design->side_px);
    rc_vec2 centre = rc_face_middle(plate->landmarks_px);
    centre.x += rc_random_within(random, reach);
    centre.y += rc_random_within(random, reach);
    const bool mirrored = rc_random_chance(random, 0.5);
    rc_glance glance =
        rc_glance_around(centre, design->side_px, step, 0.09 * rc_random_normal(random), mirrored);
    const double wider = rc_random_factor(random, 0.96, 1.04);
    glance.across = (rc_vec2){glance.across.x * wider, glance.across.y * wider};
    for (int k = 0; k < RC_FACE_LANDMARK_COUNT; k++)
        lesson->landmarks_px[mirrored && k <= RC_FACE_EYE_LEFT ? 1 - k : k] =
            rc_glance_from_picture(&glance, plate->landmarks_px[k]);
    lesson->turn_deg = mirrored ? -plate->turn_deg : plate->turn_deg;
    return glance;
}

/* Another grade: a curve and a cast for each channel. */
static void grade_plate(rc_image *out, const rc_plate *plate, rc_random *random)
{
    const double gamma = rc_random_factor(random, 0.65, 1.6), shoulder = rc_random_factor(random, 0.5, 2.2);
    const double contrast = rc_random_uniform(random, -0.2, 0.7);
    float curves[3][256];
    for (int c = 0; c < 3; c++) {
        const float own = (float)(gamma * rc_random_factor(random, 0.9, 1.1)),
                    gain = uniform(random, 0.87, 1.1);
        for (int code = 0; code < 256; code++) {
            double v = powf((float)code / 255, own);
            v = shoulder * v / (1 + (shoulder - 1) * v);
            curves[c][code] = gain * (float)(v + contrast * (v * v * (3 - 2 * v) - v));
        }
    }
    const uint8_t *pixel = plate->pixels[0][0];
    for (float *v = out->values; v < out->values + sizeof plate->pixels; v += 4, pixel += 4)
        rc_lanes_store(v, (rc_lanes){curves[0][pixel[0]], curves[1][pixel[1]], curves[2][pixel[2]],
                                     (float)pixel[3] / RC_PLATE_COVERED});
}

/* Lays the sitter over the backdrop, in uneven light. */
static void compose(rc_lesson *lesson, rc_random *random)
{
    const int side = lesson->picture.width;
    const float saturation = rc_random_chance(random, 0.06) ? 0 : uniform(random, 0.5, 1.5);
    float waves[2][RC_PLATE_SIDE] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const float depth = uniform(random, 0, 0.2), rate = uniform(random, 2, 12),
                    phase = uniform(random, 0, 7);
        for (int i = 0; i < side; i++)
            waves[axis][i] = 1 + depth * sinf(phase + rate * (float)i / (float)side);
    }
    for (int i = 0; i < side * side; i++) {
        rc_lanes pixel = rc_lanes_load(lesson->picture.values + 4 * i);
        const float grey = (pixel[0] + pixel[1] + pixel[2]) / 3, bare = pixel[3] > 1 ? pixel[3] - 1 : 0;
        const float clear = 1 - pixel[3] + bare;
        lesson->skin[i] = bare;
        pixel = (grey + (pixel - grey) * saturation) * (waves[0][i % side] * waves[1][i / side]);
        rc_lanes_store(lesson->picture.values + 4 * i,
                       pixel + clear * rc_lanes_load(lesson->backdrop.values + 4 * i));
    }
}

/* Blur or sharpening, grain, and the edge of a cropped frame. */
static void photograph(rc_lesson *lesson, rc_random *random)
{
    const int side = lesson->picture.width;
    const float blur = uniform(random, -0.22, 0.14), grain = (float)rc_random_factor(random, 0.002, 0.03);
    const float lift = rc_random_chance(random, 0.3) ? uniform(random, -0.05, 0.12) : 0;
    const float level = rc_random_chance(random, 0.2) ? uniform(random, 0.35, 1) : 1;
    int inside[4] = {0, 0, side, side};
    for (int edge = 0; edge < 4; edge++)
        if (rc_random_chance(random, 0.05))
            inside[edge] += (edge < 2 ? 1 : -1) * (int)uniform(random, 0, 0.2 * side);
    rc_image *from = &lesson->backdrop;
    memcpy(from->values, lesson->picture.values, 4 * rc_image_pixels(from) * sizeof(float));
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const float *at = rc_image_at(from, x, y);
            rc_lanes pixel = rc_lanes_load(at);
            if (x > 0 && y > 0 && x + 1 < side && y + 1 < side)
                pixel += blur * (rc_lanes_load(at - 4) + rc_lanes_load(at + 4) +
                                 rc_lanes_load(at - 4 * side) + rc_lanes_load(at + 4 * side) - 4 * pixel);
            pixel = rc_lanes_clamp(level * (pixel + lift + grain * uniform(random, -1, 1)), 0, 1);
            if (x < inside[0] || y < inside[1] || x >= inside[2] || y >= inside[3]) {
                pixel = (rc_lanes){0};
                lesson->skin[y * side + x] = 0;
            }
            rc_lanes_store(rc_image_at(&lesson->picture, x, y), pixel);
        }
    }
}

void rc_lesson_draw(rc_lesson *lesson, const rc_net_design *design, const rc_plate *plate, rc_random *random)
{
    const float kind = uniform(random, 0, 1);
    const bool empty = kind < 0.04, detail = !empty && kind < (design == &rc_marker ? 0.08 : 0.15);
    lesson->has_face = plate->is_face && !empty && !detail;
    const rc_glance glance = frame_plate(lesson, design, plate, detail, random);
    if (empty) {
        memset(lesson->picture.values, 0, 4 * rc_image_pixels(&lesson->picture) * sizeof(float));
    } else {
        grade_plate(&lesson->plate, plate, random);
        rc_glance_take(&lesson->picture, &lesson->plate, &glance);
    }
    draw_backdrop(&lesson->backdrop, empty, random);
    compose(lesson, random);
    for (int i = rc_random_chance(random, 0.25) ? (int)uniform(random, 1, 5) : 0; i > 0; i--)
        scribble(&lesson->picture, 0.18 * design->face_px, 1, random);
    photograph(lesson, random);
}
