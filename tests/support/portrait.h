/* A flat stand-in for a screenshot, whose every colour and place is known: a freckled face under a cap of
 * hair, before a striped red menu that stays still. Places are given for a picture of 640 x 360. */
#pragma once

#include <rigcal/image.h>

typedef struct {
    int scale;        /* of the picture; 0 means 1 */
    rc_vec2 shift;    /* of the head */
    double roll_deg;  /* about the face's centre */
    double face_size; /* 0 means 1 */
    double exposure;  /* 0 means 1 */
    double ambient;   /* added to the skin's illumination, which is 1 on the forehead's centre */
    double hair[3];   /* scene-linear; zeros mean dark brown */
    rc_rect cover;    /* hidden behind a blue panel */
} rc_test_pose;

/* Where a point of the unmoved head is, in the picture's pixels. */
rc_vec2 rc_test_portrait_place(const rc_test_pose *pose, rc_vec2 at);
/* Scene-linear. The caller frees it. */
rc_frame rc_test_portrait(const rc_test_pose *pose);
/* Graded with the neutral LUT. */
void rc_test_save_portrait(const char *path, const rc_test_pose *pose);
/* The same for any scene-linear frame, which is freed. */
void rc_test_save_graded(const char *path, rc_frame *scene);
/* Writes regions.json: forehead at (220, 140), cheek_left at (260, 215), nose_shadow, chin, hair_top and
 * background. */
void rc_test_write_portrait_regions(void);
/* Runs the `sh` blocks of a page of the manual, stopping at the first command that fails. */
const char *rc_test_run_manual(const char *page);
