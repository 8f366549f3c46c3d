/* Pictures that declare their encoding. The figures are those of H.273, IEC 61966-2-1 and the makers'
 * profiles. */
#include "support/support.h"

#include "formats/image/frame_file.h"
#include <openexr.h>
#include <stdlib.h>
#include <zlib.h>

typedef struct {
    uint8_t bytes[4096];
    size_t size;
} blob;

static void put(blob *to, const void *bytes, size_t size)
{
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void put_word(blob *to, uint32_t word)
{
    put(to, (uint8_t[]){word >> 24, word >> 16, word >> 8, word}, 4);
}

/* Each number times `scale`, as a big-endian word. */
#define WORDS(scale, ...)                                                                                    \
    words(scale, (const double[]){__VA_ARGS__}, RC_COUNT(((const double[]){__VA_ARGS__})))
static blob words(double scale, const double *numbers, size_t count)
{
    blob made = {0};
    for (size_t i = 0; i < count; i++)
        put_word(&made, (uint32_t)lround(numbers[i] * scale));
    return made;
}

static const rc_frame DOT = {1, 1, {0, 0, 1, 1}, RC_SAMPLE_U8, .samples = (uint8_t[]){10, 20, 30}};

static rc_status load(const char *path)
{
    rc_frame frame;
    const rc_status status = rc_frame_load(&frame, path, NULL, &err);
    rc_frame_free(&frame);
    return status;
}

static rc_status insert_and_load(const char *path, size_t offset, const blob *added)
{
    size_t size;
    const char *bytes = rc_test_read(path, &size);
    blob file = {0};
    put(&file, bytes, offset);
    put(&file, added->bytes, added->size);
    put(&file, bytes + offset, size - offset);
    rc_test_write_bytes(path, file.bytes, file.size);
    return load(path);
}

/* Adds a chunk to a.png, after its header. */
static rc_status and_chunk(const char *name, blob data)
{
    blob chunk = {0};
    put_word(&chunk, (uint32_t)data.size);
    put(&chunk, name, 4);
    put(&chunk, data.bytes, data.size);
    put_word(&chunk, (uint32_t)crc32(0, chunk.bytes + 4, (uInt)chunk.size - 4));
    return insert_and_load("a.png", 33, &chunk);
}

static rc_status with_chunk(const char *name, blob data)
{
    ASSERT_OK(rc_frame_save("a.png", &DOT, &err));
    return and_chunk(name, data);
}

#define CICP(...)                                                                                            \
    "cICP", (blob)                                                                                           \
    {                                                                                                        \
        {__VA_ARGS__}, 4                                                                                     \
    }
#define CHRM(...) "cHRM", WORDS(1e5, 0.3127, 0.329, __VA_ARGS__)

START_TEST(the_ways_of_saying_srgb_are_read)
{
    ASSERT_OK(with_chunk(CICP(1, 13, 0, 1)));
    ASSERT_OK(with_chunk(CICP(2, 2, 0, 1)));
    ASSERT_OK(with_chunk("gAMA", WORDS(1e5, 0.45455)));
    ASSERT_OK(and_chunk(CHRM(0.64, 0.33, 0.3, 0.6, 0.15, 0.06)));
    ASSERT_OK(and_chunk("cLLI", WORDS(1e4, 100, 50)));
}
END_TEST

START_TEST(another_encoding_is_refused_by_its_name)
{
    ASSERT_FAILS(with_chunk(CICP(12, 13, 0, 1)), "Display P3");
    ASSERT_FAILS(with_chunk(CICP(1, 8, 0, 1)), "linear values (cICP)");
    ASSERT_FAILS(with_chunk(CICP(1, 13, 0, 0)), "narrow range");
    ASSERT_FAILS(with_chunk("gAMA", WORDS(1e5, 1)), "linear values (gAMA)");
    ASSERT_FAILS(with_chunk("gAMA", WORDS(1e5, 1 / 1.8)), "another gamma");
    ASSERT_FAILS(with_chunk(CHRM(0.68, 0.32, 0.265, 0.69, 0.15, 0.06)), "Display P3");
}
END_TEST

START_TEST(hdr_is_known_without_cicp)
{
    ASSERT_FAILS(with_chunk(CHRM(0.708, 0.292, 0.17, 0.797, 0.131, 0.046)), "an HDR capture");
    ASSERT_FAILS(with_chunk("cLLi", WORDS(1e4, 1000, 200)), "an HDR capture");
    ASSERT_FAILS(with_chunk("mDCV", WORDS(1e4, 0, 0, 0, 0, 1000, 0)), "an HDR capture");
}
END_TEST

START_TEST(chunks_rank_as_the_specification_has_them)
{
    ASSERT_FAILS(with_chunk("gAMA", WORDS(1e5, 1)), "gAMA");
    ASSERT_OK(and_chunk("sRGB", (blob){{0}, 1}));
    ASSERT_FAILS(and_chunk("iCCP", (blob){"p\0\0x", 4}), "ICC profile");
    ASSERT_OK(and_chunk(CICP(1, 13, 0, 1)));
}
END_TEST

START_TEST(stored_values_can_be_measured_where_no_grade_is_undone)
{
    ASSERT_FAILS(with_chunk("gAMA", WORDS(1e5, 1)), "gAMA");
    ck_assert_double_eq(
        rc_test_number(rc_test_json(rc_test_output("rigcal patches --format json a.png")), "0/srgb/1"), 20);
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral a.png -o a.exr"), "not sRGB");
    ASSERT_CONTAINS(rc_test_shell("rigcal patches --lut neutral a.png").errors, "not sRGB");
}
END_TEST

static const double SRGB[] = {0.4361, 0.2225, 0.0139, 0.3851, 0.7169, 0.0971, 0.1431, 0.0606, 0.7141},
                    P3[] = {0.5151, 0.2412, -0.0011, 0.2920, 0.6922, 0.0419, 0.1571, 0.0666, 0.7841},
                    BT2020[] = {0.6734, 0.2790, -0.0019, 0.1656, 0.6753, 0.0300, 0.1251, 0.0456, 0.7969};

static blob tag(const char *type, blob data)
{
    blob made = {0};
    put(&made, type, 4);
    put_word(&made, 0);
    put(&made, data.bytes, data.size);
    return made;
}

static blob profile(const double colorants[9], blob curve)
{
    blob made = {.size = 128};
    put_word(&made, 6);
    for (size_t i = 0; i < 6; i++) {
        put(&made, &"rXYZgXYZbXYZrTRCgTRCbTRC"[4 * i], 4);
        put_word(&made, 204 + 20 * (i < 3 ? i : 3));
        put_word(&made, i < 3 ? 20 : curve.size);
    }
    for (size_t c = 0; c < 3; c++)
        put(&made, tag("XYZ ", words(65536, colorants + 3 * c, 3)).bytes, 20);
    put(&made, curve.bytes, curve.size);
    return made;
}

static rc_status png_with(blob icc)
{
    blob data = {"name", 6};
    uLongf size = 2000;
    compress(data.bytes + 6, &size, icc.bytes, icc.size);
    data.size += size;
    return with_chunk("iCCP", data);
}

static rc_status jpeg_with_marker(int number, const char *label, size_t label_size, blob data)
{
    rc_bytes plain;
    ASSERT_OK(rc_frame_encode_jpeg(&plain, &DOT, 90, &err));
    rc_test_write_bytes("a.jpg", plain.data, plain.size);
    rc_bytes_free(&plain);
    blob marker = {0};
    put_word(&marker, (0xffe0U + number) << 16 | (2 + label_size + data.size));
    put(&marker, label, label_size);
    put(&marker, data.bytes, data.size);
    return insert_and_load("a.jpg", 20, &marker);
}

static rc_status jpeg_with(blob icc)
{
    return jpeg_with_marker(2, "ICC_PROFILE\0\1\1", 14, icc);
}

START_TEST(an_icc_profile_is_judged_by_its_colorants_and_curves)
{
    const blob formula = tag("para", WORDS(65536, 3, 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045));
    blob table = WORDS(1, 64);
    for (int i = 0; i < 64; i++) {
        const long light = lround(65535 * (i < 3 ? i / 63.0 / 12.92 : pow((i / 63.0 + 0.055) / 1.055, 2.4)));
        put(&table, (uint8_t[]){light >> 8, light}, 2);
    }
    for (int format = 0; format < 2; format++) {
        rc_status (*with)(blob) = format ? jpeg_with : png_with;
        ASSERT_OK(with(profile(SRGB, formula)));
        ASSERT_OK(with(profile(SRGB, tag("curv", table))));
        ASSERT_FAILS(with(profile(SRGB, tag("curv", WORDS(1, 0)))), "linear values");
        ASSERT_FAILS(with(profile(SRGB, tag("para", WORDS(65536, 0, 1.8)))), "another curve");
        ASSERT_FAILS(with(profile(P3, formula)), "Display P3");
        ASSERT_FAILS(with(profile(BT2020, formula)), "an HDR capture");
    }
}
END_TEST

START_TEST(a_jpeg_with_a_gain_map_is_hdr)
{
    ASSERT_FAILS(jpeg_with_marker(2, "urn:iso:std:iso:ts:21496:-1", 28, (blob){.size = 4}), "an HDR capture");
}
END_TEST

/* One black pixel. */
static rc_status exr_with(const exr_attr_chromaticities_t *chromaticities)
{
    ASSERT_OK(rc_frame_save(
        "a.exr", &(rc_frame){1, 1, {0, 0, 1, 1}, RC_SAMPLE_LINEAR, .samples = (float[3]){0}}, &err));
    blob attribute = {"chromaticities\0chromaticities\0\40", 34};
    put(&attribute, chromaticities, 32);
    insert_and_load("a.exr", 8, &attribute);
    return rc_frame_probe(&(rc_frame){0}, "a.exr", &err); /* the header alone: the pixels have moved */
}

START_TEST(an_exr_must_have_the_primaries_of_rec_709)
{
    ASSERT_OK(
        exr_with(&(exr_attr_chromaticities_t){0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F}));
    ASSERT_FAILS(exr_with(&(exr_attr_chromaticities_t){0.713F, 0.293F, 0.165F, 0.83F, 0.128F, 0.044F,
                                                       0.32168F, 0.33767F}),
                 "save it as linear Rec. 709");
}
END_TEST

RC_SUITE(declared, the_ways_of_saying_srgb_are_read, another_encoding_is_refused_by_its_name,
         hdr_is_known_without_cicp, chunks_rank_as_the_specification_has_them,
         stored_values_can_be_measured_where_no_grade_is_undone,
         an_icc_profile_is_judged_by_its_colorants_and_curves, a_jpeg_with_a_gain_map_is_hdr,
         an_exr_must_have_the_primaries_of_rec_709)
