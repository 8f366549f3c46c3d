/* What the names of screenshots and Studio folders say. Letter case is ignored. */
#pragma once

#include <rigcal/scene.h>

/* `word` stands in `text` with no letter before it and no letter or digit after it. */
bool rc_name_has_word(const char *text, const char *word);
/* The length of `path` without its extension. */
size_t rc_name_stem_length(const char *path);
/* Both lie in one folder. */
bool rc_name_same_folder(const char *a, const char *b);

/* ReShade can save one moment three times: without its effects, with them, and with its own window too. */
typedef enum { RC_SHOT_PLAIN, RC_SHOT_BEFORE, RC_SHOT_AFTER, RC_SHOT_OVERLAY } rc_shot_variant;
rc_shot_variant rc_name_variant(const char *path);
/* Two pictures in one folder whose names differ in no more than the variant and the milliseconds. */
bool rc_name_same_moment(const char *a, const char *b);
/* As ReShade, Steam, the game and rigcal name screenshots. */
bool rc_name_is_screenshot(const char *path);

/* From paths within the session's folder: face.png, face/game.png, face/game-0.png, studio-face and
 * face/studio all give "face". There is room left for a number. */
void rc_name_from_picture(char name[RC_NAME_SIZE], const char *path);
void rc_name_from_studio(char name[RC_NAME_SIZE], const char *path);
/* True for "hair" and "hair-2", and not for "long hair". */
bool rc_name_page(rc_page *out, const char *name);
