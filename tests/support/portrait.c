#include "support/portrait.h"

#include "base/random.h"
#include "formats/image/frame_file.h"
#include "support/grades.h"
#include "support/support.h"

static const rc_vec2 face_centre = {220, 190};

static double or_one(double value)
{
    return value == 0 ? 1 : value;
}

rc_vec2 rc_test_portrait_place(const rc_test_pose *pose, rc_vec2 at)
{
    const double angle = rc_rad_from_deg(pose->roll_deg), size = or_one(pose->face_size);
    const double x = (at.x - face_centre.x) * size, y = (at.y - face_centre.y) * size;
    return (rc_vec2){(face_centre.x + pose->shift.x + x * cos(angle) - y * sin(angle)) * or_one(pose->scale),
                     (face_centre.y + pose->shift.y + x * sin(angle) + y * cos(angle)) * or_one(pose->scale)};
}

/* From -1 to 1, smooth between whole coordinates. */
static double noise(double x, double y)
{
    const double left = floor(x), top = floor(y);
    double sum = 0;
    for (int dy = 0; dy < 2; dy++)
        for (int dx = 0; dx < 2; dx++) {
            rc_random random = {(uint64_t)(int64_t)((left + dx) * 7919 + (top + dy) * 104729)};
            sum += rc_random_uniform(&random, -1, 1) * (dx ? x - left : 1 - x + left) *
                   (dy ? y - top : 1 - y + top);
        }
    return sum;
}

static double blob(double x, double y, double width, double height)
{
    return exp(-x * x / (width * width) - y * y / (height * height));
}

/* (x, y) is from the face's centre. False beside the head. */
static bool shade_head(double rgb[3], const rc_test_pose *pose, double x, double y)
{
    static const double skin[3] = {0.40, 0.26, 0.21}, brown[3] = {0.030, 0.020, 0.014};
    if (x * x / (85 * 85) + y * y / (130 * 130) > 1)
        return false;
    const double grain = 1 + 0.1 * noise(x / 3, y / 3);
    const double shadows = 0.8 * blob(fabs(x) - 35, y + 15, 16, 6) + 0.9 * blob(x + 12, y - 15, 7, 16) +
                           0.6 * blob(x, y - 60, 25, 5);
    const double light = (1 + x / 170) * (1 - rc_min(shadows, 0.95)) + pose->ambient;
    for (int c = 0; c < 3; c++)
        rgb[c] = grain * (y > -80 ? skin[c] * light : pose->hair[1] > 0 ? pose->hair[c] : brown[c]);
    return true;
}

rc_frame rc_test_portrait(const rc_test_pose *pose)
{
    const int scale = (int)or_one(pose->scale);
    const double size = or_one(pose->face_size), angle = rc_rad_from_deg(pose->roll_deg);
    const double along = cos(angle) / size, across = sin(angle) / size;
    rc_frame frame;
    ASSERT_OK(rc_frame_create(&frame, 640 * scale, 360 * scale, RC_SAMPLE_LINEAR, &err));
    for (int row = 0; row < frame.height; row++)
        for (int column = 0; column < frame.width; column++) {
            const double px = (column + 0.5) / scale, py = (row + 0.5) / scale;
            const double x = px - face_centre.x - pose->shift.x, y = py - face_centre.y - pose->shift.y;
            double rgb[3] = {(int)py % 6 < 3 ? 0.05 : 0.045, 0.004, 0.008};
            shade_head(rgb, pose, x * along + y * across, y * along - x * across);
            const bool covered =
                px >= pose->cover.x0 && px < pose->cover.x1 && py >= pose->cover.y0 && py < pose->cover.y1;
            for (int c = 0; c < 3; c++)
                ((float *)rc_frame_at(&frame, column, row))[c] =
                    (float)((covered ? 0.01 + 0.05 * (c == 2) : rgb[c]) * or_one(pose->exposure));
        }
    return frame;
}

void rc_test_save_graded(const char *path, rc_frame *scene)
{
    rc_frame shown;
    ASSERT_OK(rc_frame_create(&shown, scene->width, scene->height, RC_SAMPLE_U8, &err));
    rc_grade_pixels(shown.samples, rc_test_grade("neutral"), scene->samples,
                    (size_t)scene->width * scene->height, 1);
    ASSERT_OK(rc_frame_save(path, &shown, &err));
    rc_frame_free(&shown);
    rc_frame_free(scene);
}

void rc_test_save_portrait(const char *path, const rc_test_pose *pose)
{
    rc_frame scene = rc_test_portrait(pose);
    rc_test_save_graded(path, &scene);
}

void rc_test_write_portrait_regions(void)
{
    rc_test_write(
        "regions.json",
        "{\"game\": {\"boxes\": {\"forehead\": [220, 140, 40, 20], \"cheek_left\": [260, 215, 16, 16],"
        "\"nose_shadow\": [208, 205, 4, 8], \"chin\": [220, 285, 20, 12], \"hair_top\": [220, 88, 30, 16],"
        "\"background\": [560, 60, 30, 30]}}}");
}

const char *rc_test_run_manual(const char *page)
{
    return rc_test_output(
        "awk '/^```/ {on = ($0 == \"```sh\"); next} on' \"$RIGCAL_SOURCE/docs/%s\" >recipes.sh && "
        "HOME=$PWD bash -eo pipefail recipes.sh",
        page);
}
