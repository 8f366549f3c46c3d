#include "commands/fit/hashes.h"

#include "capture/survey.h"

typedef struct {
    const char **paths;
    rc_sha256 *hashes;
} hashing;

static rc_status hash_task(void *context, size_t index, rc_error *err)
{
    const hashing *files = context;
    return rc_file_sha256(&files->hashes[index], files->paths[index], err);
}

rc_status rc_refit_hash_inputs(rc_sha256 **out, rc_refit *refit, rc_error *err)
{
    RC_ALLOC(*out, &refit->arena, refit->survey->input_count, err);
    return rc_parallel_for(refit->survey->input_count, hash_task, &(hashing){refit->survey->inputs, *out},
                           err);
}
