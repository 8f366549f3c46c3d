/* Assembles one self-contained page from the files of the page/ folders, whose names all differ. In its
 * source:
 *
 *     <link rel="stylesheet" href="base.css">          becomes a style element with that file's text
 *     <script type="module" src="page.js"></script>    becomes that module, after the ones that it imports
 *     {{name}}                                         is filled by the caller
 *
 * The modules of a page end up in one scope, so their top-level names must differ. They import with
 * `import { a, b } from "./other.js";` at the start of a line, and without renaming. */
#pragma once

#include "formats/json/json_writer.h"
#include "os/file.h"
#include <rigcal/image.h>

typedef struct {
    const char *name; /* NULL ends the table */
    rc_status (*write)(FILE *stream, const void *context, rc_error *err);
} rc_html_slot;

/* `page` is a file's name, such as "pick.html". The caller checks the stream. */
rc_status rc_html_write(FILE *stream, const char *page, const rc_html_slot *slots, const void *context,
                        rc_error *err);

/* Users' text, for an element or a quoted attribute, in HTML or inline SVG. Data for a script goes through
 * rc_json_writer into <script type="application/json">{{slot}}</script> instead. */
void rc_html_put_text(FILE *stream, const char *text);

void rc_html_put_data_url(FILE *stream, const char *media_type, const rc_bytes *bytes);

enum { RC_HTML_LOSSLESS = 0 };

/* A whole 8-bit frame as a data: URL: a JPEG of `quality` 1 to 100, or a PNG for RC_HTML_LOSSLESS. */
rc_status rc_html_put_image(FILE *stream, const rc_frame *frame, int quality, rc_error *err);
