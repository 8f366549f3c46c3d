#include "support/grades.h"

#include "colour/grade.h"
#include "formats/lut/grade_file.h"
#include "support/support.h"

const char *const rc_test_grade_names[] = {"neutral", "standin-vanilla", "standin-nova", "standin-preem",
                                           NULL};

static rc_grade *grades[64];
static size_t grade_count;

static rc_grade **next_grade(void)
{
    ck_assert_uint_lt(grade_count, RC_COUNT(grades));
    return &grades[grade_count++];
}

const rc_grade *rc_test_grade(const char *name)
{
    rc_grade **grade = next_grade();
    ASSERT_OK(rc_grade_load(grade, name, (rc_encodings)RC_ENCODINGS_UNSTATED, &err));
    return *grade;
}

const rc_grade *rc_test_baked_grade(int edge, rc_lut_function *function, rc_encodings encodings)
{
    rc_lut lut;
    rc_grade **grade = next_grade();
    ASSERT_OK(rc_lut_bake(&lut, edge, function, NULL, &err));
    ASSERT_OK(rc_grade_create(grade, &lut, encodings, &err));
    return *grade;
}

double rc_test_codes_apart(rc_srgb a, rc_srgb b)
{
    return 255 * rc_max(fabs(a.r - b.r), rc_max(fabs(a.g - b.g), fabs(a.b - b.b)));
}
