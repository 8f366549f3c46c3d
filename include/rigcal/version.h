/* The release that this header belongs to. */
#pragma once

#define RC_VERSION "0.1.0"
