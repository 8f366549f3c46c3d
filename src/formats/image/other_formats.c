#include "formats/image/other_formats.h"

#include "formats/image/declared.h"
#include <rigcal/geometry.h>
#include <string.h>

static const struct {
    const char *name, *magic;
    size_t offset;
    bool holds_hdr; /* it is what capture tools save when HDR is on */
} formats[] = {
    {"JPEG XR", "II\xbc", 0, true},   {"AVIF", "ftypavi", 4, true},     {"HEIF or AVIF", "ftypmif", 4, true},
    {"HEIF", "ftyphei", 4, true},     {"JPEG XL", "\xff\x0a", 0, true}, {"JPEG XL", "JXL ", 4, true},
    {"Radiance HDR", "#?R", 0, true}, {"WebP", "WEBP", 8, false},       {"DDS", "DDS ", 0, false},
    {"KTX", "\xabKTX", 0, false},     {"TIFF", "II*", 0, false},        {"GIF", "GIF8", 0, false},
    {"BMP", "BM", 0, false},          {"Photoshop", "8BPS", 0, false},  {"the game's .xbm", "CR2W", 0, false},
};

rc_status rc_fail_other_format(FILE *file, bool is_texture, rc_error *err)
{
    char start[16] = {0};
    const char *refusal = is_texture ? "not a PNG or JPEG image" : "not a PNG, JPEG or OpenEXR image";
    const size_t size = fread(start, 1, sizeof start, file);
    for (size_t i = 0; i < RC_COUNT(formats); i++) {
        if (memcmp(start + formats[i].offset, formats[i].magic, strlen(formats[i].magic)) != 0)
            continue;
        if (formats[i].holds_hdr && !is_texture)
            return rc_fail(err, RC_ERR_FORMAT,
                           "%s, but %s, in which screenshots are saved when HDR is on. HDR cannot be used, "
                           "even after converting it; " RC_HDR_ADVICE,
                           refusal, formats[i].name);
        return rc_fail(err, RC_ERR_FORMAT, "%s, but %s; save or convert it as PNG", refusal, formats[i].name);
    }
    return size ? rc_fail(err, RC_ERR_FORMAT, "%s; save or convert it as PNG", refusal)
                : rc_fail(err, RC_ERR_FORMAT, "the file is empty");
}
