#include "measure/marks.h"
#include "colour/grade.h"

#include <string.h>

static const double ratio_limit = 0.10, hue_limit_deg = 5, delta_e_limit = 0.02, repeat_limit_codes = 1;
/* A mean under one code holds rounding and nothing else; so does one within half a code of white. */
static const double black_level = 1 / 255.0, clipped_level = 254.5 / 255;
/* Skin this close in both frames is at one exposure: regrading would move a ratio by under 1 %. */
static const double same_exposure = 0.02;
/* One code in one channel of a grey makes about this much chroma, so anything less has no hue. */
static const double least_chroma = 0.002;

/* Sets of patches, as tests of their names. */
typedef bool patch_test(const char *name);

static bool is_forehead(const char *name)
{
    return strcmp(name, "forehead") == 0;
}

static bool is_left_cheek(const char *name)
{
    return strcmp(name, "cheek_left") == 0;
}

static bool is_right_cheek(const char *name)
{
    return strcmp(name, "cheek_right") == 0;
}

static bool is_skin(const char *name)
{
    return is_forehead(name) || is_left_cheek(name) || is_right_cheek(name) || strcmp(name, "chin") == 0;
}

static bool is_hair(const char *name)
{
    return rc_region_kind_of(name) == RC_REGION_HAIR;
}

static bool is_brow(const char *name)
{
    return rc_region_kind_of(name) == RC_REGION_BROW;
}

static bool is_lash(const char *name)
{
    return rc_region_kind_of(name) == RC_REGION_LASH;
}

typedef struct {
    const rc_marks_params *params;
    double gain;     /* fitted exposure over the Studio's */
    bool comparable; /* the Studio's patches are at the game's exposure, by regrading or by luck */
} judging;

static const rc_patch_means *find_patch(const rc_marks_params *params, const char *name)
{
    for (size_t i = 0; i < params->count; i++)
        if (strcmp(params->patches[i].name, name) == 0)
            return &params->patches[i];
    return NULL;
}

static double brightest(rc_srgb colour)
{
    return rc_max(rc_max(colour.r, colour.g), colour.b);
}

/* Adds the change that the gain makes, so that the inverse's own small error cancels and a gain of 1 changes
 * nothing. */
static rc_srgb studio_at_game_exposure(const judging *judge, const rc_patch_means *patch)
{
    const rc_grade *grade = judge->params->grade;
    const rc_srgb shown = patch->studio;
    if (!grade || judge->gain == 1)
        return shown;
    const rc_linear_rgb scene = rc_linear_from_srgb(grade, shown).scene;
    const rc_srgb before = rc_srgb_from_linear(grade, scene);
    const rc_srgb after = rc_srgb_from_linear(
        grade, (rc_linear_rgb){scene.r * judge->gain, scene.g * judge->gain, scene.b * judge->gain});
    return (rc_srgb){rc_clamp(shown.r + after.r - before.r, 0, 1),
                     rc_clamp(shown.g + after.g - before.g, 0, 1),
                     rc_clamp(shown.b + after.b - before.b, 0, 1)};
}

typedef struct {
    double game, studio;
    size_t count;
} group_luminance;

static group_luminance mean_luminance(const judging *judge, patch_test *in_group)
{
    group_luminance mean = {0};
    for (size_t i = 0; i < judge->params->count; i++) {
        const rc_patch_means *patch = &judge->params->patches[i];
        if (!in_group(patch->name))
            continue;
        mean.game += rc_display_luminance(patch->game);
        mean.studio += rc_display_luminance(studio_at_game_exposure(judge, patch));
        mean.count++;
    }
    if (mean.count) {
        mean.game /= (double)mean.count;
        mean.studio /= (double)mean.count;
    }
    return mean;
}

static rc_mark unjudged(double limit)
{
    return (rc_mark){.game = NAN, .studio = NAN, .value = NAN, .limit = limit};
}

static rc_mark ratio_mark(const judging *judge, patch_test *above, patch_test *below)
{
    rc_mark mark = unjudged(ratio_limit);
    const group_luminance top = mean_luminance(judge, above), bottom = mean_luminance(judge, below);
    if (!top.count || !bottom.count)
        return mark;
    mark.game = top.game / bottom.game;
    mark.studio = top.studio / bottom.studio;
    if (!judge->comparable) {
        mark.verdict = RC_VERDICT_NEEDS_GRADE;
        return mark;
    }
    mark.value =
        mark.studio == mark.game ? 0 : mark.studio / mark.game - 1; /* black hair may match black hair */
    mark.verdict = fabs(mark.value) <= ratio_limit ? RC_VERDICT_PASS : RC_VERDICT_FAIL;
    return mark;
}

typedef double colour_distance(rc_oklab a, rc_oklab b);

static double delta_e(rc_oklab a, rc_oklab b)
{
    return rc_vec3_length((rc_vec3){a.l - b.l, a.a - b.a, a.b - b.b});
}

/* Two greys agree. A grey and a colour count as a quarter turn, the mean of what noise would give. */
static double hue_gap_deg(rc_oklab a, rc_oklab b)
{
    if (rc_min(hypot(a.a, a.b), hypot(b.a, b.b)) < least_chroma)
        return hypot(a.a - b.a, a.b - b.b) < 2 * least_chroma ? 0 : 90;
    return fabs(remainder(rc_deg_from_rad(atan2(a.b, a.a) - atan2(b.b, b.a)), 360));
}

static void keep_worst(rc_mark *mark, double value, const char *name)
{
    if (!mark->worst || value > mark->value) {
        mark->value = value;
        mark->worst = name;
    }
}

static rc_mark colour_mark(const judging *judge, patch_test *in_group, colour_distance *distance,
                           double limit)
{
    rc_mark mark = unjudged(limit);
    for (size_t i = 0; i < judge->params->count; i++) {
        const rc_patch_means *patch = &judge->params->patches[i];
        if (!in_group(patch->name))
            continue;
        if (!judge->params->grade) {
            mark.verdict = RC_VERDICT_NEEDS_GRADE;
            break;
        }
        const rc_oklab game = rc_oklab_from_display(rc_display_from_srgb(patch->game));
        const rc_oklab studio =
            rc_oklab_from_display(rc_display_from_srgb(studio_at_game_exposure(judge, patch)));
        keep_worst(&mark, distance(game, studio), patch->name);
        mark.verdict = mark.value <= limit ? RC_VERDICT_PASS : RC_VERDICT_FAIL;
    }
    return mark;
}

static rc_mark repeat_mark(const rc_marks_params *params)
{
    rc_mark mark = unjudged(repeat_limit_codes);
    for (size_t i = 0; params->has_repeat && i < params->count; i++) {
        const rc_srgb a = params->patches[i].game, b = params->patches[i].repeat;
        const double gap = 255 * brightest((rc_srgb){fabs(a.r - b.r), fabs(a.g - b.g), fabs(a.b - b.b)});
        keep_worst(&mark, gap, params->patches[i].name);
        /* A step of exactly one code fails, on whichever side its division by 255 rounded. */
        mark.verdict = mark.value < repeat_limit_codes - 1e-9 ? RC_VERDICT_PASS : RC_VERDICT_FAIL;
    }
    return mark;
}

static rc_status require_light(double luminance, const char *frame, const char *what, rc_error *err)
{
    if (rc_srgb_encode(luminance) < black_level)
        return rc_fail(err, RC_ERR_DATA, "%s: %s is black: an empty frame, or boxes that miss the face",
                       frame, what);
    return RC_OK;
}

static rc_status forehead_grey(double *out, const rc_grade *grade, rc_srgb colour, const char *frame,
                               rc_error *err)
{
    RC_TRY(require_light(rc_display_luminance(colour), frame, "the forehead patch", err));
    *out = rc_grey_from_display_luminance(grade, rc_display_luminance(colour));
    const double grey = *out;
    const unsigned flags =
        rc_linear_from_srgb(grade, rc_srgb_from_linear(grade, (rc_linear_rgb){grey, grey, grey})).flags;
    if (brightest(colour) > clipped_level || !(grey > 0) || flags & RC_INVERSE_FLAT)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the forehead patch (%.0f %.0f %.0f) is clipped or where the grade is flat, so it "
                       "gives no exposure; move the box off the highlight",
                       frame, 255 * colour.r, 255 * colour.g, 255 * colour.b);
    return RC_OK;
}

static rc_status fit_exposure(rc_marks *out, judging *judge, rc_error *err)
{
    const rc_marks_params *params = judge->params;
    const rc_patch_means *forehead = find_patch(params, "forehead"),
                         *nose = find_patch(params, "nose_shadow");
    if (!forehead)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: no patch is named \"forehead\", and the exposure is fitted on it",
                       params->patches_name);
    double game, studio;
    RC_TRY(forehead_grey(&game, params->grade, forehead->game, params->game_name, err));
    RC_TRY(forehead_grey(&studio, params->grade, forehead->studio, params->studio_name, err));
    judge->gain = game / studio;
    judge->comparable = true;
    out->exposure = params->exposure * judge->gain;
    if (nose)
        out->nose_shadow_over_forehead =
            rc_grey_from_display_luminance(params->grade, rc_display_luminance(nose->game)) / game;
    return RC_OK;
}

static rc_status match_exposures(rc_marks *out, judging *judge, rc_error *err)
{
    const rc_marks_params *params = judge->params;
    const group_luminance skin = mean_luminance(judge, is_skin),
                          forehead = mean_luminance(judge, is_forehead);
    if (skin.count) {
        RC_TRY(require_light(skin.game, params->game_name, "the skin", err));
        RC_TRY(require_light(skin.studio, params->studio_name, "the skin", err));
    }
    if (params->grade)
        return fit_exposure(out, judge, err);
    const group_luminance reference = forehead.count ? forehead : skin;
    judge->comparable = fabs(reference.studio / reference.game - 1) <= same_exposure;
    return RC_OK;
}

rc_status rc_marks_judge(rc_marks *out, const rc_marks_params *params, rc_error *err)
{
    *out = (rc_marks){.exposure = NAN, .nose_shadow_over_forehead = NAN, .background_codes = NAN};
    judging judge = {.params = params, .gain = 1};
    RC_TRY(match_exposures(out, &judge, err));
    out->marks[RC_MARK_CHEEK_RATIO] = ratio_mark(&judge, is_left_cheek, is_right_cheek);
    out->marks[RC_MARK_HAIR_RATIO] = ratio_mark(&judge, is_hair, is_skin);
    out->marks[RC_MARK_HAIR_HUE] = colour_mark(&judge, is_hair, hue_gap_deg, hue_limit_deg);
    out->marks[RC_MARK_BROW_RATIO] = ratio_mark(&judge, is_brow, is_skin);
    out->marks[RC_MARK_BROW_HUE] = colour_mark(&judge, is_brow, hue_gap_deg, hue_limit_deg);
    out->marks[RC_MARK_LASH_RATIO] = ratio_mark(&judge, is_lash, is_skin);
    out->marks[RC_MARK_LASH_HUE] = colour_mark(&judge, is_lash, hue_gap_deg, hue_limit_deg);
    out->marks[RC_MARK_SKIN_DELTA_E] = colour_mark(&judge, is_skin, delta_e, delta_e_limit);
    out->marks[RC_MARK_REPEAT] = repeat_mark(params);
    const rc_patch_means *background = find_patch(params, "background");
    if (background)
        out->background_codes = 255 * brightest(background->game);
    return RC_OK;
}
