/* A program that crashes as a parser might, with an output open. No file is known that makes rigcal.exe do
 * so. */
#include "os/crash.h"
#include "os/file.h"
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    rc_output output;
    if (argc != 2 || rc_output_open(&output, "out", &(rc_error){""}) != RC_OK)
        return 1;
    rc_crash_report_blamed();
    rc_crash_blame("%s: damaged", "head.glb");
    if (strcmp(argv[1], "abort") == 0)
        abort();
    int *volatile nowhere = NULL;
    return *nowhere; // NOLINT(clang-analyzer-core.NullDereference)
}
