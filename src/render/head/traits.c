/* Which head to build: the average one, or one that a seed draws. */
#include "base/random.h"
#include "render/head/anatomy.h"

static double vary(rc_random *random, double spread)
{
    return rc_random_uniform(random, 1 - spread, 1 + spread);
}

/* From 0 to 1 with that `chance`, and otherwise 0. */
static double sometimes(rc_random *random, double chance)
{
    return rc_max(1 - rc_random_uniform(random, 0, 1) / chance, 0);
}

static rc_linear_rgb any_colour(rc_random *random, double darkest, double lightest)
{
    double channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = darkest * pow(lightest / darkest, rc_random_uniform(random, 0, 1));
    return (rc_linear_rgb){channels[0], channels[1], channels[2]};
}

/* Black, browns, auburn; then red, blondes and grey. */
static const rc_linear_rgb natural_hair[] = {{0.014, 0.011, 0.01}, {0.04, 0.018, 0.009}, {0.075, 0.04, 0.017},
                                             {0.07, 0.019, 0.008}, {0.25, 0.07, 0.02},   {0.25, 0.15, 0.085},
                                             {0.42, 0.29, 0.17},   {0.45, 0.4, 0.3},     {0.25, 0.25, 0.25}};
enum { DARK_HAIRS = 4 };

rc_head_params rc_head_average(void)
{
    return (rc_head_params){.skin_tone = 0.3, .hair_colour = natural_hair[1], .bare_shoulders = true};
}

rc_head_params rc_head_plain(uint64_t seed)
{
    rc_random random = {~seed};
    rc_head_params params = {
        .seed = seed, .variety = 1, .hair = RC_HAIR_TIED, .freckles = 0.3, .texture_size = 512};
    params.skin_tone = rc_random_uniform(&random, 0.27, 0.33);
    params.hair_colour = natural_hair[rc_random_bits(&random) % DARK_HAIRS];
    return params;
}

rc_head_params rc_head_random(uint64_t seed)
{
    static const rc_hair_style styles[] = {RC_HAIR_NONE,  RC_HAIR_TIED, RC_HAIR_TIED, RC_HAIR_SHORT,
                                           RC_HAIR_SHORT, RC_HAIR_LONG, RC_HAIR_LONG, RC_HAIR_LONG,
                                           RC_HAIR_LONG,  RC_HAIR_LONG};
    rc_random random = {~seed};
    rc_head_params params = {.seed = seed, .variety = 2, .texture_size = 512};
    params.skin_tone = pow(rc_random_uniform(&random, 0, 1), 1.6);
    params.makeup = sometimes(&random, 0.65);
    params.freckles = sometimes(&random, 0.5);
    params.stubble = sometimes(&random, 0.2);
    params.blink = rc_min(2 * sometimes(&random, 0.2), 1);
    params.smile = sometimes(&random, 0.3);
    params.piercings = sometimes(&random, 0.3) > 0;
    params.bare_shoulders = sometimes(&random, 0.75) > 0;
    params.hair = styles[rc_random_bits(&random) % RC_COUNT(styles)];
    params.hair_colour = natural_hair[rc_random_bits(&random) % RC_COUNT(natural_hair)];
    if (sometimes(&random, 0.25) > 0)
        params.hair_colour = any_colour(&random, 0.01, 0.5);
    params.hair_cover = sometimes(&random, 0.85);
    params.hair_cover *= rc_random_bits(&random) % 2 ? 1 : -1;
    params.fringe = sometimes(&random, 0.3);
    params.hair_seed = rc_random_bits(&random);
    return params;
}

static void draw_shape(rc_traits *traits, rc_random *random)
{
    const struct {
        double *trait, spread;
    } sizes[] = {
        {&traits->width, 0.035},       {&traits->depth, 0.03},       {&traits->face_length, 0.03},
        {&traits->nose_length, 0.055}, {&traits->chin_length, 0.07}, {&traits->eye_spacing, 0.025},
        {&traits->jaw_width, 0.07},    {&traits->lean, 0.012},       {&traits->forehead, 0.035},
        {&traits->nose_height, 0.1},   {&traits->nose_width, 0.11},  {&traits->nose_bridge, 0.2},
        {&traits->lip_fullness, 0.17}, {&traits->mouth_width, 0.07}, {&traits->muzzle, 0.5},
        {&traits->eye_opening, 0.13},  {&traits->eye_slant, 0.7},    {&traits->sockets, 0.2},
        {&traits->brow_ridge, 0.45},   {&traits->cheekbones, 0.3},   {&traits->jowls, 0.5},
        {&traits->chin, 0.4},          {&traits->hair_volume, 0.15}, {&traits->brow_thickness, 0.22},
        {&traits->brow_height, 0.06},  {&traits->brow_arch, 0.35},
    };
    const rc_head_params *params = &traits->params;
    for (size_t i = 0; i < RC_COUNT(sizes); i++)
        *sizes[i].trait = vary(random, params->variety * sizes[i].spread);
    traits->mouth_corners = 1.5 * (vary(random, params->variety) - 1) + 5.5 * params->smile;
    traits->mouth_width *= 1 + 0.15 * params->smile;
    traits->eye_opening *= 1 - 0.2 * params->smile;
}

static void draw_colours(rc_traits *traits, rc_random *random)
{
    static const rc_linear_rgb irises[] = {
        {0.09, 0.04, 0.015}, {0.03, 0.014, 0.008}, {0.06, 0.09, 0.04}, {0.07, 0.13, 0.19}};
    static const rc_linear_rgb lipsticks[] = {
        {0.3, 0.03, 0.035}, {0.2, 0.045, 0.05}, {0.35, 0.12, 0.12}, {0.06, 0.012, 0.025}};
    static const rc_linear_rgb lightest = {0.55, 0.37, 0.3}, darkest = {0.045, 0.021, 0.013};
    const rc_head_params *params = &traits->params;
    const double tone = params->skin_tone, warmth = vary(random, 0.05 * params->variety);
    traits->skin = (rc_linear_rgb){lightest.r * pow(darkest.r / lightest.r, tone) * warmth,
                                   lightest.g * pow(darkest.g / lightest.g, tone),
                                   lightest.b * pow(darkest.b / lightest.b, tone) / warmth};
    const double brow_level = rc_random_uniform(random, 0.25, 0.7);
    traits->brow = rc_stain(params->hair_colour, brow_level, brow_level, brow_level, 1);
    if (sometimes(random, 0.85) > 0) /* few brows are lighter than the skin */
        traits->brow = rc_blend((rc_linear_rgb){0}, traits->brow,
                                rc_min(0.4 * brow_level * traits->skin.g / rc_max(traits->brow.g, 1e-3), 1));
    traits->iris = irises[rc_random_bits(random) % RC_COUNT(irises)];
    traits->lipstick = lipsticks[rc_random_bits(random) % RC_COUNT(lipsticks)];
    if (sometimes(random, 0.15) > 0)
        traits->lipstick = any_colour(random, 0.01, 0.3);
    traits->eye_shadow = any_colour(random, 0.012, 0.09);
    traits->gaze = 1.2 * (vary(random, params->variety) - 1);
    traits->cloth = (rc_linear_rgb){0.022, 0.026, 0.034};
}

rc_traits rc_traits_draw(const rc_head_params *params)
{
    rc_random random = {params->seed};
    rc_traits traits = {.params = *params};
    draw_shape(&traits, &random);
    draw_colours(&traits, &random);
    traits.noise = (uint32_t)rc_random_bits(&random);
    return traits;
}
