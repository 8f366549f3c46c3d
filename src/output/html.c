#include "output/html.h"

#include "formats/embedded.h"
#include "formats/image/frame_file.h"
#include <assert.h>
#include <nettle/base64.h>
#include <string.h>

enum { MAX_MODULES = 32 };

typedef struct {
    const rc_embedded *files[MAX_MODULES];
    size_t count;
} module_list;

/* The pages are the project's own, so a name that is not there is our mistake. */
static const rc_embedded *page_file(const char *name, size_t length)
{
    size_t start = length;
    while (start > 0 && name[start - 1] != '/')
        start--;
    char path[RC_NAME_SIZE];
    snprintf(path, sizeof path, "page/%.*s", (int)(length - start), name + start);
    const rc_embedded *file = rc_embedded_find(path);
    assert(file);
    return file;
}

/* Moves *text past `word` if it starts with it. */
static bool take(const char **text, const char *word)
{
    const size_t length = strlen(word);
    const bool found = strncmp(*text, word, length) == 0;
    *text += found ? length : 0;
    return found;
}

/* Returns the file named from *text up to `closing`, and moves past both. */
static const rc_embedded *take_file(const char **text, const char *closing)
{
    const char *name = *text, *end = strstr(name, closing);
    assert(end);
    *text = end + strlen(closing);
    return page_file(name, (size_t)(end - name));
}

static void put_module(FILE *stream, const rc_embedded *file, module_list *done) // NOLINT(misc-no-recursion)
{
    for (size_t i = 0; i < done->count; i++)
        if (done->files[i] == file)
            return;
    assert(done->count < MAX_MODULES);
    done->files[done->count++] = file;
    for (const char *text = file->text; *text;) {
        if (take(&text, "import ")) {
            text = strchr(text, '"');
            assert(text);
            text++;
            put_module(stream, take_file(&text, "\";"), done);
        }
        const size_t length = strcspn(text, "\n");
        fprintf(stream, "%.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static const rc_html_slot *take_slot(const char **text, const rc_html_slot *slots)
{
    const size_t length = strcspn(*text, "}");
    while (slots->name && (strlen(slots->name) != length || strncmp(slots->name, *text, length) != 0))
        slots++;
    assert(slots->name);
    *text += length + strlen("}}");
    return slots;
}

rc_status rc_html_write(FILE *stream, const char *page, const rc_html_slot *slots, const void *context,
                        rc_error *err)
{
    for (const char *text = page_file(page, strlen(page))->text; *text;) {
        if (take(&text, "<link rel=\"stylesheet\" href=\"")) {
            fprintf(stream, "<style>\n%s</style>", take_file(&text, "\">")->text);
        } else if (take(&text, "<script type=\"module\" src=\"")) {
            fputs("<script type=\"module\">\n", stream);
            put_module(stream, take_file(&text, "\">"), &(module_list){0});
        } else if (take(&text, "{{")) {
            RC_TRY(take_slot(&text, slots)->write(stream, context, err));
        } else {
            fputc(*text++, stream);
        }
    }
    return RC_OK;
}

void rc_html_put_text(FILE *stream, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fputc(*text, stream);
    }
}

void rc_html_put_data_url(FILE *stream, const char *media_type, const rc_bytes *bytes)
{
    enum { CHUNK = 3 * 4096 }; /* a multiple of 3, so that only the last is padded */
    char text[BASE64_ENCODE_RAW_LENGTH(CHUNK)];
    fprintf(stream, "data:%s;base64,", media_type);
    for (size_t done = 0; done < bytes->size; done += CHUNK) {
        const size_t count = bytes->size - done < CHUNK ? bytes->size - done : CHUNK;
        base64_encode_raw(text, count, (const uint8_t *)bytes->data + done);
        fwrite(text, 1, BASE64_ENCODE_RAW_LENGTH(count), stream);
    }
}

rc_status rc_html_put_image(FILE *stream, const rc_frame *frame, int quality, rc_error *err)
{
    const bool lossless = quality == RC_HTML_LOSSLESS;
    rc_bytes bytes;
    RC_TRY(lossless ? rc_frame_encode_png(&bytes, frame, err)
                    : rc_frame_encode_jpeg(&bytes, frame, quality, err));
    rc_html_put_data_url(stream, lossless ? "image/png" : "image/jpeg", &bytes);
    rc_bytes_free(&bytes);
    return RC_OK;
}
