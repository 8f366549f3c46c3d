/* How the program shares the cores between OpenMP, OpenBLAS and other processes. */
#pragma once

/* Sets the number of OpenMP threads: `asked`, or for 0 one for each core. */
void rc_threads_start(int asked);
