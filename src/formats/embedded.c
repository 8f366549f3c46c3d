#include "formats/embedded.h"

#include "base/text.h"

const rc_embedded *rc_embedded_find(const char *path)
{
    for (const rc_embedded *file = rc_embedded_files; file->path; file++)
        if (rc_text_equal(file->path, path))
            return file;
    return NULL;
}
