/* The limits of docs/limits.md, through the command line. */
#include "support/support.h"

#include "formats/image/frame_file.h"
#include <rigcal/session.h>
#include <stdint.h>
#include <zlib.h>

#ifdef __SANITIZE_ADDRESS__
#define UNDER_ASAN
#elif defined __has_feature
#if __has_feature(address_sanitizer)
#define UNDER_ASAN
#endif
#endif

/* Defines `within MB ARGUMENT...`, which runs rigcal with that much more address space than the least that it
 * takes. AddressSanitizer reserves terabytes and Wine gigabytes, so there nothing is limited. */
#ifdef UNDER_ASAN
#define WITHIN "within() { shift; rigcal \"$@\"; }; "
#else
#define WITHIN                                                                                               \
    "within() { ([[ $RIGCAL_EXE ]] || ulimit -v $((384 + $1 << 10)) -t ${seconds:-60}; shift; exec rigcal "  \
    "\"$@\" --threads 1); }; "
#endif

/* `arguments` are refused in the least memory and a second of processor time. */
static void assert_refused_early(const char *arguments, const char *words)
{
    rc_test_refused(rc_test_shell(WITHIN "seconds=1 within 0 %s", arguments), words);
}

/* `item` is a format for seq. */
static void write_list(const char *path, const char *start, const char *item, int count, const char *end)
{
    rc_test_output("{ echo '%s'; seq -s, -f '%s' %d; echo '%s'; } >%s", start, item, count, end, path);
}

static void write_black_png(const char *path, int width, int height)
{
    rc_frame frame;
    ASSERT_OK(rc_frame_create(&frame, width, height, RC_SAMPLE_U8, &err));
    ASSERT_OK(rc_frame_save(path, &frame, &err));
    rc_frame_free(&frame);
}

static void put_big_endian(uint8_t *at, unsigned long value, int size)
{
    while (size--)
        *at++ = (uint8_t)(value >> 8 * size);
}

static uint8_t *find(uint8_t *bytes, const char *mark)
{
    while (memcmp(bytes, mark, strlen(mark)) != 0)
        bytes++;
    return bytes;
}

/* big.png, big.jpg and big.exr: small pictures whose headers claim a square of this side. */
static void write_headers(int side)
{
    size_t size;
    uint8_t *bytes = (uint8_t *)rc_test_read(rc_test_source("tests/fuzz/samples/frame.png"), &size);
    uint8_t *at = find(bytes, "IHDR");
    put_big_endian(at + 4, side, 4);
    put_big_endian(at + 8, side, 4);
    put_big_endian(at + 17, crc32(0, at, 17), 4);
    rc_test_write_bytes("big.png", bytes, size);

    bytes = (uint8_t *)rc_test_read(rc_test_source("tests/fuzz/samples/frame.jpg"), &size);
    at = find(bytes, "\xff\xc0");
    put_big_endian(at + 5, side, 2);
    put_big_endian(at + 7, side, 2);
    rc_test_write_bytes("big.jpg", bytes, size);

    bytes = (uint8_t *)rc_test_read(rc_test_source("tests/fuzz/samples/frame.exr"), &size);
    const int32_t corner[2] = {side - 1, side - 1};
    memcpy(find(bytes, "dataWindow") + sizeof "dataWindow" + sizeof "box2i" + 12, corner, sizeof corner);
    rc_test_write_bytes("big.exr", bytes, size);
}

/* All zeros, and sparse on the disk. */
static void write_xlut(uint32_t edge)
{
    uint32_t header[4] = {0, 1, edge, 4};
    memcpy(header, (char[]){'X', 'L', 'U', 'T'}, 4);
    rc_test_write_bytes("big.bin", header, sizeof header);
    rc_test_output("truncate -s %u big.bin", 16 + 16 * edge * edge * edge);
}

START_TEST(a_picture_may_have_16384_pixels_a_side)
{
    write_black_png("wide.png", 16384, 2);
    write_black_png("tall.png", 2, 16384);
    const cJSON *rows = rc_test_json(rc_test_output("rigcal patches wide.png tall.png --format json"));
    ck_assert(rc_test_number(rows, "0/pixels") == 32768 && rc_test_number(rows, "1/pixels") == 32768);
    write_headers(16385);
    assert_refused_early("lut invert --lut neutral big.png -o a.exr", "the limit is 16384 a side");
    assert_refused_early("lut invert --lut neutral big.jpg -o a.exr", "the limit is 16384 a side");
    assert_refused_early("lut invert --lut neutral big.exr -o a.exr", "the limit is 16384 a side");
    assert_refused_early("render --size 16385x16384 -o a", "16385 is outside 1 to 16384");
}

START_TEST(a_lut_may_have_an_edge_of_256)
{
    write_xlut(256);
    ck_assert_double_eq(
        rc_test_number(rc_test_json(rc_test_output("rigcal lut sample big.bin 1 1 1 --format json")),
                       "rgb/0"),
        0);
    write_xlut(257);
    assert_refused_early("lut info big.bin", "256");
    rc_test_write("big.cube", "LUT_3D_SIZE 257\n0 0 0\n");
    assert_refused_early("lut info big.cube", "256");
    assert_refused_early("lut convert neutral --size 257 -o a.bin", "256");
}

START_TEST(json_may_have_256_mb)
{
    rc_test_output(
        "rig=$RIGCAL_SOURCE/rigs/male.json\n"
        "rigcal rig <(cat \"$rig\"; head -c $(((256 << 20) - $(wc -c <\"$rig\"))) /dev/zero | tr '\\0' ' ')");
    rc_test_output("echo '{' >big.json; truncate -s $(((256 << 20) + 1)) big.json");
    assert_refused_early("rig big.json", "big.json: larger than the limit of 256 MB");
    assert_refused_early("rig import big.json -o a.json", "larger than the limit of 256 MB");
}

static void write_rig(int lights)
{
    write_list(
        "rig.json", "{\"name\": \"many\", \"head_slot\": [0, 1.62, 0], \"lights\": [",
        "{\"name\": \"L%g\", \"type\": \"directional\", \"lux\": 1, \"azimuth\": 0, \"elevation\": 30}",
        lights, "]}");
}

START_TEST(a_rig_may_have_64_lights)
{
    write_rig(64);
    rc_test_output(
        "rigcal render --rig rig.json --size 32x32 --shadows off --solo -o a && test -s a/solo-L64.png");
    write_rig(65);
    assert_refused_early("rig rig.json", "lights: 65 entries; the limit is 64");
}

static void write_session(int captures)
{
    write_list("session.json", "{\"lut\": \"neutral\", \"captures\": [",
               "{\"game\": \"%g.png\", \"regions\": \"r.json\"}", captures, "]}");
}

START_TEST(a_session_may_have_256_captures)
{
    write_session(256);
    rc_session *session;
    ASSERT_OK(rc_session_load(&session, "session.json", &err));
    ck_assert_str_eq(session->captures[255].game[0], "256.png");
    rc_session_free(session);
    write_session(257);
    assert_refused_early("fit session.json", "captures: 257 entries; the limit is 256");
}

static void write_boxes(int count)
{
    write_list("patches.json", "{\"units\": \"pixels\", \"game\": {", "\"b%g\": [1, 1, 2, 2]", count, "}}");
    write_list("regions.json", "{\"game\": {\"boxes\": {", "\"b%g\": [2, 2, 2, 2]", count, "}}}");
}

START_TEST(a_file_may_have_10000_boxes)
{
    write_black_png("a.png", 8, 8);
    write_boxes(10000);
    ck_assert_str_eq(rc_test_output("rigcal patches --patches patches.json a.png --format jsonl | wc -l"),
                     "10000\n");
    ck_assert_str_eq(rc_test_output("rigcal patches --regions regions.json a.png --format jsonl | wc -l"),
                     "10000\n");
    write_boxes(10001);
    assert_refused_early("patches --patches patches.json a.png", "10001 entries; the limit is 10000");
    assert_refused_early("patches --regions regions.json a.png", "10001 entries; the limit is 10000");
}

static void write_obj(int triangles)
{
    rc_test_output("{ printf 'v 0 0 0\\nv 1 0 0\\nv 0 1 0\\n'; head -%d < <(yes 'f 1 2 3'); } >big.obj",
                   triangles);
}

START_TEST(a_mesh_may_not_have_over_5_million_triangles)
{
    write_obj(5000001);
    /* An OBJ declares no count, so it is read as far as the limit. */
    rc_test_refused(rc_test_shell(WITHIN "within 600 render --mesh big.obj -o a"), "5000000 triangles");
    rc_test_output("sed 's/5123, \"count\": 3/5123, \"count\": 15000003/' "
                   "\"$RIGCAL_SOURCE/tests/fuzz/samples/mesh.gltf\" >big.gltf");
    assert_refused_early("render --mesh big.gltf -o a", "5000000 triangles");
}

#ifdef UNDER_ASAN
#define MEMORY_TESTS
#else
#define MEMORY_TESTS                                                                                         \
    , memory_that_runs_out_is_named_as_the_cause, every_amount_of_memory_gives_a_result_or_an_error

START_TEST(memory_that_runs_out_is_named_as_the_cause)
{
    rc_test_refused(rc_test_shell(WITHIN "within -100 rig"), "needs at least 384 MB");
    write_headers(16384);
    assert_refused_early("lut invert --lut neutral big.png -o a.exr", "memory");
    write_xlut(256);
    assert_refused_early("lut info big.bin", "memory");
    write_list("big.json", "{\"comment\": [", "%.0f", 2000000, "]}");
    assert_refused_early("rig big.json", "big.json: out of memory");
    assert_refused_early("render --size 16384x16384 -o a", "memory");
    write_obj(2000000);
    rc_test_refused(rc_test_shell(WITHIN "within 0 render --mesh big.obj -o a"), "big.obj: out of memory");
}

START_TEST(every_amount_of_memory_gives_a_result_or_an_error)
{
    rc_test_output("rigcal synth -o s --orbited --captures 1 --size 480x270 --studio-size 330x216 --samples "
                   "1 --lut neutral");
    for (const char *const *command =
             (const char *[]){"fit s", "render --size 64x64 --quality ultra -o a", NULL};
         *command; command++)
        rc_test_output(WITHIN
                       "for ((mb = 0; mb < 2000; mb += 8 + mb / 4)); do within $mb %s 2>errors; status=$?\n"
                       "((status == 0)) && exit; ((status == 2)) && grep -qi memory errors || break; done\n"
                       "echo \"exit $status with $mb MB: $(cat errors)\" >&2; exit 1",
                       *command);
}
#endif

RC_SUITE(limits, a_picture_may_have_16384_pixels_a_side, a_lut_may_have_an_edge_of_256, json_may_have_256_mb,
         a_rig_may_have_64_lights, a_session_may_have_256_captures, a_file_may_have_10000_boxes,
         a_mesh_may_not_have_over_5_million_triangles MEMORY_TESTS)
