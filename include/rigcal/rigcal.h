/* All of librigcal (docs/library.md). Each of these headers can also be included alone. */
#pragma once

#define RC_VERSION "0.2.1"

#include <rigcal/arena.h>
#include <rigcal/colour.h>
#include <rigcal/error.h>
#include <rigcal/find.h>
#include <rigcal/geometry.h>
#include <rigcal/grade.h>
#include <rigcal/image.h>
#include <rigcal/mesh.h>
#include <rigcal/refit.h>
#include <rigcal/render.h>
#include <rigcal/report.h>
#include <rigcal/rig.h>
#include <rigcal/scene.h>
#include <rigcal/session.h>
#include <rigcal/synth.h>
