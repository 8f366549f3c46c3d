#include "formats/image/declared.h"

#include <rigcal/colour.h>
#include <string.h>

enum {
    CICP_BT709 = 1,
    CICP_UNSPECIFIED = 2,
    CICP_LINEAR = 8,
    CICP_BT2020 = 9,
    CICP_SRGB = 13,
    CICP_PQ = 16,
    CICP_HLG = 18
};
enum { ICC_HEADER_BYTES = 128, ICC_TAG_BYTES = 12 };

static const double SAME_CHROMATICITY = 0.005; /* a quarter of the way to the nearest other standard, P3 */
static const double SAME_LIGHT = 0.003;        /* at code 25, a pure gamma of 2.2 is 0.004 from sRGB */

bool rc_declared_by_cicp(rc_declared *out, const uint8_t codes[4])
{
    const int primaries = codes[0], curve = codes[1];
    *out = (rc_declared){.by = "cICP"};
    if (curve == CICP_PQ || curve == CICP_HLG)
        *out = (rc_declared){curve == CICP_PQ ? "16, PQ" : "18, HLG", "cICP transfer", true, true};
    else if (primaries == CICP_BT2020)
        *out = (rc_declared){"BT.2020 primaries", "cICP", .is_hdr = true};
    else if (primaries != CICP_BT709 && primaries != CICP_UNSPECIFIED)
        out->what = "other primaries, such as Display P3's";
    else if (!codes[3])
        out->what = "narrow range (16 to 235)";
    else if (curve != CICP_SRGB && curve != CICP_UNSPECIFIED)
        out->what = curve == CICP_LINEAR ? "linear values" : "another curve, such as video's";
    return out->what || (primaries != CICP_UNSPECIFIED && curve != CICP_UNSPECIFIED);
}

static bool all_near(const double found[][2], const double wanted[][2], size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabs(found[i][0] - wanted[i][0]) <= tolerance && fabs(found[i][1] - wanted[i][1]) <= tolerance))
            return false;
    return true;
}

/* Only HDR captures come in BT.2020, whose green lies far from any other's. */
static rc_declared other_primaries(const double green[2], const char *by)
{
    if (hypot(green[0] - 0.170, green[1] - 0.797) < 0.03)
        return (rc_declared){"BT.2020 primaries", by, .is_hdr = true};
    return (rc_declared){"other primaries or another white, such as Display P3's or ACES's", .by = by};
}

rc_declared rc_declared_by_chromaticities(const double xy[4][2], const char *by)
{
    static const double bt709[4][2] = {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, {0.3127, 0.3290}};
    return all_near(xy, bt709, 4, SAME_CHROMATICITY) ? (rc_declared){0} : other_primaries(xy[1], by);
}

bool rc_declared_mentions(const uint8_t *bytes, size_t size, const char *text)
{
    const size_t length = strlen(text);
    for (size_t at = 0; at + length <= size; at++)
        if (memcmp(bytes + at, text, length) == 0)
            return true;
    return false;
}

/* Part of an ICC profile. Reading past its end gives zeros. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} span;

static uint32_t big_endian(span from, size_t at, size_t length)
{
    uint32_t value = 0;
    for (size_t i = 0; at + length <= from.size && i < length; i++)
        value = value << 8 | from.bytes[at + i];
    return value;
}

static double fixed_point(span from, size_t at)
{
    return (int32_t)big_endian(from, at, 4) / 65536.0;
}

/* Empty where the profile lacks it. */
static span find_tag(span profile, const char name[4])
{
    size_t at = ICC_HEADER_BYTES + 4;
    for (uint32_t left = big_endian(profile, ICC_HEADER_BYTES, 4);
         left > 0 && at + ICC_TAG_BYTES <= profile.size; left--, at += ICC_TAG_BYTES) {
        const size_t offset = big_endian(profile, at + 4, 4), size = big_endian(profile, at + 8, 4);
        if (memcmp(profile.bytes + at, name, 4) == 0 && size >= ICC_TAG_BYTES &&
            offset + size <= profile.size)
            return (span){profile.bytes + offset, size};
    }
    return (span){0};
}

/* The light that a `curv` or `para` tag gives for x, from 0 to 1. The sRGB curve is `para`'s type 3 or 4. */
static double curve_at(span tag, double x)
{
    if (tag.size && memcmp(tag.bytes, "para", 4) == 0) {
        double p[7] = {0}; /* g, a, b, c, d, e, f */
        const uint32_t type = big_endian(tag, 8, 2);
        for (size_t i = 0; i < (type == 4 ? 7 : 5); i++)
            p[i] = fixed_point(tag, 12 + 4 * i);
        if (type < 3)
            return pow(x, p[0]);
        return x >= p[4] ? pow(p[1] * x + p[2], p[0]) + p[5] : p[3] * x + p[6];
    }
    const uint32_t count = big_endian(tag, 8, 4);
    if (count < 2)
        return pow(x, count ? big_endian(tag, 12, 2) / 256.0 : 1);
    const double place = x * (count - 1), part = place - floor(place);
    const size_t at = 12 + 2 * (size_t)place;
    return ((1 - part) * big_endian(tag, at, 2) + part * big_endian(tag, at + 2, 2)) / 65535;
}

static rc_declared check_curve(span tag, const char *by)
{
    static const double codes[] = {0.1, 0.25, 0.5, 0.75, 0.9};
    for (size_t i = 0; i < RC_COUNT(codes); i++)
        if (!(fabs(curve_at(tag, codes[i]) - rc_srgb_decode(codes[i])) <= SAME_LIGHT))
            return (rc_declared){fabs(curve_at(tag, 0.5) - 0.5) < 0.01 ? "linear values" : "another curve",
                                 .by = by};
    return (rc_declared){0};
}

/* Descriptions are ASCII up to version 2, and UTF-16 from version 4. */
static bool is_called_srgb(span profile)
{
    const span description = find_tag(profile, "desc");
    for (size_t at = 0; at + 8 <= description.size; at++)
        if (memcmp(description.bytes + at, "sRGB", 4) == 0 ||
            memcmp(description.bytes + at, "\0s\0R\0G\0B", 8) == 0)
            return true;
    return false;
}

rc_declared rc_declared_by_icc(const uint8_t *profile, size_t size)
{
    static const char by[] = "its ICC profile";
    static const char *const colorants[] = {"rXYZ", "gXYZ", "bXYZ"}, *const curves[] = {"rTRC", "gTRC",
                                                                                        "bTRC"};
    static const double bt709_under_d50[3][2] = {{0.6484, 0.3309}, {0.3212, 0.5979}, {0.1559, 0.0660}};
    const span all = {profile, size}, cicp = find_tag(all, "cicp"), grey = find_tag(all, "kTRC");
    rc_declared found = {0};
    if (cicp.size && rc_declared_by_cicp(&found, cicp.bytes + 8))
        return found;
    if (grey.size)
        return check_curve(grey, by);
    if (!find_tag(all, colorants[0]).size) /* it is made of tables, or is damaged */
        return (rc_declared){is_called_srgb(all) ? NULL : "colours that rigcal cannot read", .by = by};
    double xy[3][2];
    for (size_t c = 0; c < 3; c++) {
        const span tag = find_tag(all, colorants[c]);
        const double x = fixed_point(tag, 8), y = fixed_point(tag, 12), sum = x + y + fixed_point(tag, 16);
        xy[c][0] = x / sum;
        xy[c][1] = y / sum;
    }
    if (!all_near(xy, bt709_under_d50, 3, SAME_CHROMATICITY))
        return other_primaries(xy[1], by);
    for (size_t c = 0; c < 3 && !found.what; c++)
        found = check_curve(find_tag(all, curves[c]), by);
    return found;
}

rc_status rc_declared_check(rc_declared declared, bool is_scene_linear, rc_error *err)
{
    if (!declared.what)
        return RC_OK;
    if (is_scene_linear)
        return rc_fail(err, RC_ERR_FORMAT,
                       "it is not in linear Rec. 709, but declares %s (%s); save it as linear Rec. 709",
                       declared.what, declared.by);
    if (declared.is_hdr)
        return rc_fail(
            err, RC_ERR_FORMAT,
            "an HDR capture (%s%s %s), which the SDR display transform cannot invert; " RC_HDR_ADVICE,
            declared.by, declared.is_certain ? "" : ":", declared.what);
    return rc_fail(err, RC_ERR_FORMAT,
                   "it is not sRGB, but declares %s (%s); use the screenshot as the game or ReShade saved "
                   "it, or convert this one to sRGB",
                   declared.what, declared.by);
}
