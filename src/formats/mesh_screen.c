#include "formats/assimp_import.h"

#include <rigcal/formats/file.h>

rc_status rc_import_screen(const char *path, bool is_obj, rc_error *err)
{
    (void)is_obj;
    FILE *file;
    RC_TRY(rc_file_open(&file, path, err));
    fclose(file);
    return RC_OK;
}
