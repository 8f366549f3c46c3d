/* Fills page/report.html. The verdict and the table are markup; the rest is data that the page lays out. */
#include <rigcal/report.h>

#include "commands/fit/output.h"
#include "commands/fit/report/figures.h"
#include "commands/fit/report/handout.h"
#include "formats/studio/calibration_file.h"
#include "os/stream.h"
#include "output/html.h"

enum { JPEG_QUALITY = 92 };

typedef struct {
    const rc_refit *refit;
    const rc_review *review;
    const rc_comparison *comparison;
    rc_handout handout;
} fit_page;

static rc_status write_verdict(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    fputs(rc_verdict_names[((const fit_page *)context)->refit->verdict], stream);
    return RC_OK;
}

static rc_status write_title(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const fit_page *page = context;
    if (page->refit->params.studio_method)
        fputs("The Studio’s own method", stream);
    else
        fprintf(stream, "A %s fit%s", rc_verdict_names[page->refit->verdict],
                page->handout.offer == RC_OFFER_UNEXPECTED ? ", but not the expected one" : "");
    return RC_OK;
}

static rc_status write_summary(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    rc_html_put_text(stream, ((const fit_page *)context)->refit->summary);
    return RC_OK;
}

static rc_status write_table(FILE *stream, const void *context, rc_error *err)
{
    const rc_refit *refit = ((const fit_page *)context)->refit;
    if (((const fit_page *)context)->handout.offer != RC_OFFER_TABLE)
        return RC_OK;
    rc_memory_stream memory;
    RC_TRY(rc_memory_stream_open(&memory, err));
    rc_calibration_write_ts(memory.stream, &refit->session->rig, &refit->fit.calibration);
    rc_bytes text;
    RC_TRY(rc_memory_stream_close(&text, &memory, RC_OK, err));
    rc_html_put_text(stream, text.data);
    rc_bytes_free(&text);
    return RC_OK;
}

static rc_status write_faces(FILE *stream, const void *context, rc_error *err)
{
    static const char *const names[RC_PORTRAIT_COUNT] = {"game", "before", "after"};
    const rc_review *review = ((const fit_page *)context)->review;
    for (size_t p = 0; p < review->portrait_count; p++)
        for (int face = 0; face < RC_PORTRAIT_COUNT; face++) {
            fprintf(stream, "\n<img id=\"%s-%zu\" alt=\"\" src=\"", names[face],
                    review->portraits[p].capture);
            RC_TRY(rc_html_put_image(stream, &review->portraits[p].faces[face], JPEG_QUALITY, err));
            fputs("\">", stream);
        }
    return RC_OK;
}

static rc_status write_record(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const fit_page *page = context;
    rc_fit_write_json(stream, page->refit, page->comparison, page->review->hashes);
    return RC_OK;
}

static rc_status write_figures(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const fit_page *page = context;
    rc_json_writer json = {.stream = stream, .one_line = true};
    rc_json_begin_object(&json, NULL);
    rc_handout_put(&json, &page->handout, page->refit);
    rc_review_put_figures(&json, page->refit, page->review);
    rc_json_end_object(&json);
    return RC_OK;
}

rc_status rc_fit_write_page(FILE *stream, const rc_refit *refit, const rc_review *review,
                            const rc_comparison *comparison, rc_error *err)
{
    static const rc_html_slot slots[] = {
        {"verdict", write_verdict}, {"title", write_title},
        {"summary", write_summary}, {"table", write_table},
        {"faces", write_faces},     {"record", write_record},
        {"figures", write_figures}, {0},
    };
    const fit_page page = {refit, review, comparison, rc_handout_of(refit)};
    return rc_html_write(stream, "report.html", slots, &page, err);
}
