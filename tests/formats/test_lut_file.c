#include "support/support.h"

#include "formats/lut/lut_file.h"
#include <nettle/base64.h>
#include <stdint.h>
#include <stdio.h>

/* Every file here holds a cube of edge 2 that gives (r, g / 2, b / 4). */
typedef enum { FLOAT, HALF, UNORM } texel_type;

typedef struct {
    uint8_t bytes[512];
    size_t size;
} blob;

static void append(blob *to, const void *bytes, size_t size)
{
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void append_texels(blob *to, texel_type type, bool green_reversed)
{
    static const uint16_t words[3][3] = {[HALF] = {0x3c00, 0x3800, 0x3400}, [UNORM] = {65535, 32768, 16384}};
    for (int node = 0; node < 8; node++)
        for (int c = 0; c < 4; c++) {
            const bool is_high = c < 3 && (node ^ (green_reversed ? 2 : 0)) >> c & 1;
            if (type == FLOAT)
                append(to, &(float){c == 3 ? NAN : is_high ? 1.0F / (float)(1 << c) : 0}, 4);
            else
                append(to, &(uint16_t){is_high ? words[type][c] : 0}, 2);
        }
}

static blob xlut(uint32_t version, uint32_t edge, uint32_t channels)
{
    blob file = {"XLUT", 4};
    append(&file, (uint32_t[]){version, edge, channels}, 12);
    append_texels(&file, FLOAT, false);
    return file;
}

static blob dds(uint32_t format, texel_type type, bool green_reversed)
{
    blob file = {0};
    append(&file,
           (uint32_t[37]){0x20534444, 124, [3] = 2, 2, [6] = 2, [19] = 32, 4, 0x30315844, [32] = format, 4, 0,
                          1},
           148);
    append_texels(&file, type, green_reversed);
    return file;
}

static blob with_word(blob file, size_t offset, uint32_t word)
{
    memcpy(file.bytes + offset, &word, sizeof word);
    return file;
}

static const char *saved(blob file)
{
    rc_test_write_bytes("grade", file.bytes, file.size);
    return "grade";
}

/* `edit` is a sed script. */
static const char *wolvenkit(const char *raw_format, texel_type type, const char *edit)
{
    blob texels = {0};
    append_texels(&texels, type, false);
    char base64[256] = "";
    base64_encode_raw(base64, texels.size, texels.bytes);
    FILE *file = fopen("a.xbm.json", "w");
    fprintf(file,
            "{\"Header\": {}, \"Data\": {\"RootChunk\": {\"$type\": \"CBitmapTexture\",\n"
            "\"width\": 2, \"height\": 2, \"depth\": 2, \"setup\": {\"rawFormat\": \"%s\", \"compression\": "
            "\"TCM_None\"},\n"
            "\"renderTextureResource\": {\"renderResourceBlobPC\": {\"Data\": {\"textureData\": {\"Bytes\": "
            "\"%s\"}}}}}}}\n",
            raw_format, base64);
    fclose(file);
    rc_test_output("sed -i '%s' a.xbm.json", edit);
    return "a.xbm.json";
}

static void assert_reads(const char *path, const char *expected_form)
{
    rc_lut lut;
    const char *form = NULL;
    ASSERT_OK(rc_lut_load(&lut, &form, path, &err));
    const rc_lut_rgb output = rc_lut_sample(&lut, (rc_lut_rgb){{0.1, 0.4, 0.6}});
    rc_lut_free(&lut);
    ck_assert_str_eq(form, expected_form);
    const double expected[3] = {0.1, 0.2, 0.15};
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(output.rgb[c], expected[c], 1e-5); /* a step of 16 bits */
}

static void assert_refused(const char *path, const char *words)
{
    rc_lut lut;
    ASSERT_FAILS(rc_lut_load(&lut, NULL, path, &err), words);
    ASSERT_CONTAINS(err.message, path);
}

START_TEST(xlut_is_read_whatever_its_alpha)
{
    assert_reads(saved(xlut(1, 2, 4)), "XLUT");
}
END_TEST

START_TEST(a_damaged_xlut_is_refused)
{
    assert_refused(saved(xlut(2, 2, 4)), "version 2");
    assert_refused(saved(xlut(1, 2, 3)), "3 channels");
    assert_refused(saved(xlut(1, 257, 4)), "256");
    assert_refused(saved(xlut(1, 256, 4)), "truncated");
    assert_refused(saved(with_word(xlut(1, 2, 4), 16 + 5 * 16, 0x7fc00000)), "texel at (1, 0, 1)");
    blob longer = xlut(1, 2, 4);
    append(&longer, "x", 1);
    assert_refused(saved(longer), "longer");
}
END_TEST

START_TEST(dds_is_read_in_both_green_directions)
{
    assert_reads(saved(dds(2, FLOAT, false)), "DDS");
    assert_reads(saved(dds(2, FLOAT, true)), "DDS, green reversed");
}
END_TEST

START_TEST(dds_is_read_at_16_bits)
{
    assert_reads(saved(dds(10, HALF, false)), "DDS");
    assert_reads(saved(dds(11, UNORM, true)), "DDS, green reversed");
}
END_TEST

START_TEST(a_dds_that_is_no_lut_is_refused)
{
    assert_refused(saved(dds(98, FLOAT, false)), "DXGI format 98");
    assert_refused(saved(with_word(dds(2, FLOAT, false), 132, 3)), "not a volume");
    assert_refused(saved(with_word(dds(2, FLOAT, false), 24, 1)), "2 x 2 x 1");
    assert_refused(saved(with_word(dds(2, FLOAT, false), 84, 0)), "DX10");
}
END_TEST

START_TEST(wolvenkit_json_is_read_in_its_three_texel_types)
{
    assert_reads(wolvenkit("TRF_HDRFloat", FLOAT, ""), "WolvenKit JSON");
    assert_reads(wolvenkit("TRF_HDRHalf", HALF, ""), "WolvenKit JSON");
    assert_reads(wolvenkit("TRF_DeepColor", UNORM, ""), "WolvenKit JSON");
}
END_TEST

START_TEST(wolvenkit_json_may_have_a_bom_and_crlf)
{
    assert_reads(wolvenkit("TRF_HDRHalf", HALF, "1s/^/\\xef\\xbb\\xbf/; s/$/\\r/"), "WolvenKit JSON");
}
END_TEST

START_TEST(a_trimmed_export_says_what_to_do)
{
    const char *edits[] = {"s/\"Bytes\": \"[^\"]*\"//", "s/\"Bytes\": \"[^\"]*\"/\"Bytes\": \"\"/",
                           "s/\"Bytes\": \"[^\"]*\"/\"Bytes\": \"<trimmed>\"/", "s/textureData/other/"};
    for (size_t i = 0; i < RC_COUNT(edits); i++)
        assert_refused(wolvenkit("TRF_HDRFloat", FLOAT, edits[i]), "a trimmed export");
}
END_TEST

START_TEST(wolvenkit_json_that_is_no_lut_is_refused)
{
    assert_refused(wolvenkit("TRF_HDRHalf", FLOAT, ""), "128 bytes of texels");
    assert_refused(wolvenkit("TRF_TrueColor", FLOAT, ""), "rawFormat");
    assert_refused(wolvenkit("TRF_HDRFloat", FLOAT, "s/TCM_None/TCM_QualityColor/"), "compressed");
    assert_refused(wolvenkit("TRF_HDRFloat", FLOAT, "s/CBitmapTexture/CMesh/"), "CMesh");
    assert_refused(wolvenkit("TRF_HDRFloat", FLOAT, "s/: 2,/: 4096,/g"), "256");
    assert_refused(wolvenkit("TRF_HDRFloat", FLOAT, "s/\"depth\": 2/\"depth\": 1/"), "not a cube");
    assert_refused(wolvenkit("TRF_HDRFloat", FLOAT, "s/2, \"height/2 \"height/"), "line 2");
}
END_TEST

START_TEST(other_files_are_named_for_what_they_are)
{
    assert_refused(saved((blob){"CR2W\xc3\0\0\0", 8}), "raw .xbm; in WolvenKit");
    assert_refused(saved((blob){"\xff\xfe{\0}\0", 6}), "UTF-16");
    assert_refused(saved((blob){"\x89PNG\r\n", 6}), "a picture");
    assert_refused(saved((blob){"PK\3\4\0\0", 6}), "not a LUT");
    rc_test_write("grade.3DL", "0 1023\n0 0 0\n");
    assert_refused("grade.3DL", ".3dl (Autodesk");
    assert_refused(saved((blob){"SPILUT 1.0\n", 11}), ".spi3d");
    assert_refused(saved((blob){"<?xml?>", 7}), "XML, such as .clf");
    assert_refused("nuetral", "\"neutral\"");
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    size_t json_size = 0;
    const char *json = rc_test_read(wolvenkit("TRF_HDRHalf", HALF, ""), &json_size);
    blob files[3] = {xlut(1, 2, 4), dds(2, FLOAT, true)};
    append(&files[2], json, json_size - 1);
    for (size_t i = 0; i < RC_COUNT(files); i++)
        while (files[i].size--)
            assert_refused(saved(files[i]), "grade");
}
END_TEST

RC_SUITE(lut_file, xlut_is_read_whatever_its_alpha, a_damaged_xlut_is_refused,
         dds_is_read_in_both_green_directions, dds_is_read_at_16_bits, a_dds_that_is_no_lut_is_refused,
         wolvenkit_json_is_read_in_its_three_texel_types, wolvenkit_json_may_have_a_bom_and_crlf,
         a_trimmed_export_says_what_to_do, wolvenkit_json_that_is_no_lut_is_refused,
         other_files_are_named_for_what_they_are, every_truncation_is_refused)
