/* Every prior and threshold on the way from a frame to a verdict (docs/method.md). Beside each is the range
 * within which it could be argued, and the reason. An SD is a standard deviation; one of light is relative.
 * Shapes, such as where a face's features lie, stand with the code that draws them. */
#pragma once

/* ---- Statistics. */

#define RC_SD_PER_MEDIAN_SIZE 1.4826 /* exact: of a normal variable */
#define RC_SDS_AT_95 1.96            /* exact, likewise: the half-width of an interval */
#define RC_CAUCHY_SQUARES 5.0        /* 4 to 6: a Cauchy loss is then 95 % efficient on normal errors */
#define RC_STUDENT_FREEDOMS 4.0      /* 3 to 6: cells' errors have tails about this heavy */
#define RC_CONTRADICTING_SDS 3.5     /* 3 to 4: chance gives this once in 2,000 tests */

/* ---- Frames. */

#define RC_PITCH_MM 1.7         /* 1.2 to 2: between points; shows a strand of hair and a nostril */
#define RC_CELL_MM 8.0          /* 6 to 10: averages grain and pores, and resolves the nose's shadow */
#define RC_LEAST_CELL_AREA 0.25 /* 0.2 to 0.5: less of a cell is mostly edge */
#define RC_LEAST_CELLS 12.0     /* 10 to 30: a capture has five values of its own to fit */
#define RC_LEAST_PX_PER_MM 0.35 /* 0.3 to 0.6: a cell is then three pixels wide */
#define RC_DARK_NOISE 0.0007    /* 0.0003 to 0.001: one code of a dark pixel, scene-linear */
#define RC_DARK_FRACTION 0.25   /* 0.1 to 0.4 of the median: below it, stray light rules */
#define RC_CLIPPED_REACH 2.0    /* 1.5 to 4: a clipped pixel has at most this times the light that clips */
#define RC_BOUNDED_SLACK 0.25   /* 0.1 to 0.5: with this much slack, a value is only a bound */
#define RC_DIM_SLACK 0.02   /* 0.015 to 0.06 of their light: with more slack, solos alone give poor normals */
#define RC_MOST_BOUNDED 0.8 /* 0.7 to 0.9 of the skin: past it, the frame is black or burnt out */
#define RC_RINGING_SHARE 0.0003   /* 0.0001 to 0.001 of a JPEG's codes: so many ring past its range */
#define RC_MOST_BURST_CHANGE 0.05 /* 0.03 to 0.1: the idle moves the face's mean light by 1 or 2 % */

/* ---- The face. */

#define RC_SKIN_ROUGHNESS 0.52 /* 0.4 to 0.6: of skin in real-time renderers; a start, where solos tell */
#define RC_MATERIAL_SD 0.04    /* 0.02 to 0.08: GGX over Lambert against a pixel of the Studio's skin */
#define RC_ALBEDO_SD 0.2       /* 0.1 to 0.3: of a point of skin about the face's usual albedo */
#define RC_DARKEST_ALBEDO 0.01 /* 0.005 to 0.02: added before logs; the blue of very dark skin */
#define RC_NORMAL_SD 0.5       /* 0.3 to 1 radian: of a normal about its start, where no light shows it */
#define RC_OFF_SKIN_TRUST 0.03 /* 0.01 to 0.3: in a slope on hair or an eye, beside one on skin */
/* 0.008 to 0.02: of the eyes ahead of the slot; V's are at 0.06, others' 0.08 */
#define RC_FACE_DEPTH_SD_M 0.012
#define RC_ASYMMETRY_MM 1.5        /* 1 to 3: between the two sides of a face */
#define RC_FALSE_ASYMMETRY 0.7     /* 0.5 to 1: of a recovered depth's asymmetry, this part is error */
#define RC_TWIN_SLOPE_SD 0.03      /* 0.015 to 0.05: between a normal and its twin's on the other side */
#define RC_NEIGHBOURS_MM 1.0       /* 0.5 to 2: normals this close differ no more than that */
#define RC_SHADOW_CLEARANCE_MM 0.7 /* 0.5 to 1.5: the Studio's shadow maps have a bias of this order */
#define RC_PENUMBRA 0.2            /* 0.1 to 0.3: as a sine; the Studio's 3 mm, at a nose's height */
#define RC_SHADOW_SD 0.12          /* 0.05 to 0.2: of a caster's visibility, from one trial yaw to the next */
#define RC_RIM_SD 0.4              /* 0.3 to 1: the same for a light from behind, which hair may hide */
#define RC_BEHIND_SINE 0.2         /* 0 to 0.4: a light this far behind the face's plane is such a rim */
#define RC_SHADOW_MEMORY_DEG 30.0  /* 15 to 60: over which a correction to the shadows fades */
#define RC_MOST_SEEN 1.4           /* 1.1 to 2: more would be noise on a light that barely arrives */

/* ---- Bare skin. */

#define RC_MIDDLE 0.3         /* 0.2 to 0.5 of the way in from the outline: hair seldom reaches further */
#define RC_LEAST_FACING 0.35  /* 0.2 to 0.4: as a cosine; at more of a slant a pixel is three points wide */
#define RC_HIDING_MARGIN 1.15 /* 1 to 1.3: on the angle of view, since a recovered nose is too flat */
#define RC_ODD_SPREADS 4.0    /* 3 to 5: of the skin's own, past which a point is something else */
#define RC_ODD_LEVEL 0.5      /* 0.3 to 0.7: and by at least this much in albedo; half as much in light */
#define RC_ODD_COLOUR 0.2     /* 0.15 to 0.3: the same for R/G and B/G */
#define RC_STRAND_LEVEL 0.12  /* 0.08 to 0.2: against its surroundings; one strand darkens a point so much */
#define RC_STREAK_CONTRAST 0.02 /* 0.015 to 0.03 a millimetre: hair in real frames has 0.05, skin 0.01 */
#define RC_CROWD_MM 2.0         /* 1.5 to 3: odd points this close together are one thing */
#define RC_CROWDED 0.35         /* 0.25 to 0.5: this part of a neighbourhood takes the rest with it */

/* ---- The pose. */

#define RC_LANDMARK_SD_MM 2.5     /* 1.5 to 4: people and the finder both differ so much over a chin */
#define RC_IDLE_SD_DEG 3.0        /* 2 to 4: of the head about the body, in turn and in nod */
#define RC_STATED_TURN_SD_DEG 5.0 /* 3 to 10: of a turn that a person judged, unless the session says */
#define RC_ORBIT_SD_DEG 1.0       /* 0.5 to 2: of the Studio's camera, where it was orbited by hand */
#define RC_ORBIT_RANGE_DEG 10.0   /* 8 to 15: five landmarks give a stranger's turn to 3° */
#define RC_FACE_SIZE_RANGE 0.18   /* 0.12 to 0.2: adults' faces differ by less, and the pages by more */
#define RC_OWN_SIZE_RANGE 0.08    /* 0.05 to 0.1: for her own face, which the idle moves to and fro */
#define RC_MOST_WIDENING 0.07     /* 0.05 to 0.09: of her own face; 16:9 shown at 16:10 is narrower by 0.1 */
#define RC_DETAIL_PATCHES 8.0     /* 4 to 12: errors of detail are alike over this many times its size */
#define RC_DETAIL_FACING 0.45     /* 0.3 to 0.6: as a cosine; detail at more of a slant slides with depth */
#define RC_LEAST_MATCH 0.25       /* 0.2 to 0.4: one V's detail has correlated by 0.28, under a fringe */
#define RC_POSE_SD_DEG 0.4        /* 0.3 to 1: shading that differs moves a pose, with no residual to show */
#define RC_POSE_SD_PER_DEG 0.012  /* 0.01 to 0.04: and so does the depth, for each degree that V is turned */
#define RC_POSE_SD_PER_MISMATCH 2.5 /* 2 to 6 degrees: and so does detail that fails to correlate */
#define RC_GENERIC_POSE_SD_DEG 2.0  /* 1 to 3: the same for another person's face */
#define RC_SIDESTEP_DOUBT 0.15    /* 0.1 to 0.5 of its angle: that the game's camera steps aside is assumed */
#define RC_USUAL_SIDESTEP_DEG 1.8 /* 1 to 3: V stands up to 4° left of the centre, which a crop hides; */
#define RC_CROP_SD_DEG 1.1        /* 1 to 2: about that */
#define RC_SEEN_HEIGHT_SD_M 0.007 /* 0.003 to 0.01: of the head, from a whole frame */
#define RC_HEIGHT_SD_M 0.02       /* 0.01 to 0.03: from a crop; posed and bind-pose heads are 0.05 apart */
#define RC_MOST_MISPLACED_M 0.03  /* 0.02 to 0.04: the two rigs' heads are 0.05 apart */

/* ---- The first guess at the lighting, which only aligns and masks. */

#define RC_GUESS_SD 0.1         /* 0.05 to 0.2: of a point's light under it */
#define RC_GUESS_FREEDOMS 40.0  /* 20 to 100: independent patches in a face */
#define RC_GUESS_GAIN_SD 0.5    /* 0.3 to 1: of the key, the fills, the gloss and the softness */
#define RC_GUESS_YAW_SD_DEG 3.0 /* 2 to 6: of its yaw */

/* ---- The Studio's frames. */

#define RC_MOST_SUM_ERROR 0.03        /* 0.01 to 0.05: 0.2 % under the right LUT, and 7 % under a wrong one */
#define RC_MOST_TWIN_DIFFERENCE 0.001 /* 0.0005 to 0.003: one degree of yaw moves the mean pixel by 1 % */
#define RC_MOST_STRENGTH_ERROR 0.18   /* 0.12 to 0.3: a right solo's strength comes back within 7 % */
#define RC_MOST_LEAN_DEG 5.0          /* 4 to 10: right solos give a face that leans by under 4° */
#define RC_MOST_TRIAL_ERROR 0.15 /* 0.1 to 0.25: a right trial frame is within 5 % of the face's account */
#define RC_TELLING_MISFIT 0.85   /* 0.7 to 0.9: another yaw must suit a trial frame this much better */
#define RC_LEAST_TELLING_YAW_DEG 8.0 /* 5 to 10: a trial frame nearer than this adds nothing to the solos */
#define RC_MOST_TELLING_YAW_DEG 50.0 /* 40 to 70: further, the rims reach the face */
#define RC_LEAST_TELLING_SHARE 0.03  /* 0.02 to 0.05 of the face's light: a weaker light cannot be checked */

/* ---- The model's priors. Each is centred on the Studio's picture. */

#define RC_GAIN_SD 1.5         /* 1 to 3 times the gain, or 1: says nothing, and keeps the open ones finite */
#define RC_NEAR_SCATTER_MM 3.0 /* 2 to 4: how far light spreads in skin; red has a longer tail, */
#define RC_FAR_SCATTER_MM 9.0  /* 6 to 12: of about this */
#define RC_NEAR_SD 0.6         /* 0.4 to 1: any part of the light may spread a little way */
#define RC_FAR_SD 0.25         /* 0.15 to 0.4: and less of it far */
#define RC_ROUGHNESS_RATIO 1.3 /* 1.2 to 1.5: of the sharp and broad lobes to the face's own */
#define RC_GLOSS_SD 0.4        /* 0.2 to 0.6: skin's F0 is given from 0.028 to 0.05 */
#define RC_LOBE_SD 0.6         /* 0.4 to 1: the gloss may be all in another lobe */
#define RC_CASTING_SD 0.5      /* 0.3 to 1: the game's other lights may all cast, or none */
#define RC_COLOUR_SD 0.03      /* 0.01 to 0.04: the lights' colours are the game's data, if decoded rightly */
#define RC_CONTRAST_SD 0.2     /* 0.1 to 0.3: two decodings of a texture differ by such an exponent */
#define RC_BOUNCE_SD 0.7       /* 0.3 to 1: 1 is a whole bounce, as ray tracing gives */
#define RC_AMBIENT_SD 0.02     /* 0.01 to 0.04: at most 4 % of the forehead has been seen in shadow */
#define RC_VIGNETTE_SD 0.15    /* 0.1 to 0.3 of the corners' light */
#define RC_BLOOM_SD 0.04       /* 0.02 to 0.1 of the light */
#define RC_GAMMA_SD 0.01       /* 0.005 to 0.02: the LUT is taken to be right until it is shown not to be */
#define RC_OTHER_GRADE_SD 0.2  /* 0.1 to 0.4: the game's grade and mods' differ so much in slope */
#define RC_PATCH_SD 0.01       /* 0 to 0.03: of broad patches of a known albedo */
#define RC_UNKNOWN_PATCH_SD 0.12 /* 0.08 to 0.2: and of an unknown one, with blush, stubble and freckles */
#define RC_COLOUR_PATCH 0.4      /* 0.3 to 0.6: their colour varies this much less than their lightness */
#define RC_OWN_SLOPE_SD 0.04     /* 0.02 to 0.06: of a cell's normal, from solos or her mesh */
#define RC_SLACK_SLOPE_SD 0.12   /* 0.05 to 0.2: more, times the square of the solos' slack */
#define RC_GENERIC_SLOPE_SD 0.1  /* 0.08 to 0.15: and on another person's face */

/* ---- The errors. */

#define RC_LEAST_SCATTER 0.004   /* 0.002 to 0.006: eight bits and resampling leave this in any cell */
#define RC_CORRELATION_MM 22.0   /* 15 to 30: over which cells err alike; how alike is measured */
#define RC_CORRELATED_CELLS 20.0 /* 10 to 30: that many lie within such a reach, on a face */
#define RC_ALIKE_TURN_DEG 10.0   /* 5 to 15: captures within this of each other repeat their errors */
#define RC_SHARED_BY_ALL 0.3     /* 0.1 to 0.5 of the variance: is the face's own, at any turn */
#define RC_UNSEEN_GAIN 0.02      /* 0.015 to 0.05: what no residual shows, chosen for 95 % coverage */
#define RC_UNSEEN_YAW_DEG 0.3    /* 0.2 to 0.6: likewise */
#define RC_UNSEEN_EXPOSURE 0.02  /* 0.01 to 0.05: likewise; a paler skin looks just like more exposure */
#define RC_UNSEEN_PER_LEFT 0.4   /* 0.3 to 1: more in a gain or the exposure, times the error that is left */
#define RC_UNSEEN_DEG_PER_LEFT 8.0 /* 5 to 20: and in the yaw; it misleads the pose too */
/* 2 to 4: times both on a stand-in, whose allowances hide most of its error */
#define RC_GENERIC_PER_LEFT 3.0
#define RC_USUAL_RMS 0.06            /* 0.05 to 0.08: two renderers leave up to this on one V, */
#define RC_STRANGE_DEG_PER_LEFT 80.0 /* 50 to 150: and past it the yaw is this much less sure */
#define RC_UNSEEN_GLOSSY_DEG 2.7 /* 1.5 to 3: more, for each degree of turn, where all the light is gloss */
#define RC_GLOSS_AS_ALBEDO 0.03  /* 0.02 to 0.05: skin this dark gives as much gloss as diffuse light */
#define RC_UNSEEN_GENERIC 6.0    /* 3 to 8: times those, on another person's face */
/* 10 to 30: and as much again for so many degrees beyond the trial frames */
#define RC_UNSEEN_DOUBLING_DEG 15.0
#define RC_RIVAL_PART 0.5           /* 0.3 to 0.7 of the gap to a model that is as likely: either may hold */
#define RC_OTHER_GRADE_PART 0.7     /* 0.5 to 1: the same for other tones, where they explain much */
#define RC_DISTURBANCE_VARIANCE 0.5 /* 0.3 to 1 of the squared gap to a model with a disturbance */
#define RC_GAMMA_VARIANCE 2.5       /* 1.5 to 4: the same for a gamma, part of which passes for contrast */
#define RC_WEAK_GAIN 0.6            /* 0.4 to 1: a weaker light is known no better in absolute terms */
#define RC_OUTLIER_SCATTERS 5.0     /* 4 to 6: a cell is named as an outlier past this, */
#define RC_OUTLIER_LEVEL 0.15       /* 0.1 to 0.25: and past this much, which a person can see */

/* ---- The verdict. */

#define RC_LEAST_HELD_SHARE 0.1     /* 0.05 to 0.2: with less light, the held ones cannot fix the scale */
#define RC_SUSPECT_CHANGE 0.2       /* 0.15 to 0.3: a light that moves more than this has changed */
#define RC_SUSPECT_RIM_CHANGE 0.6   /* 0.4 to 0.8: the rims move with any change of shading */
#define RC_TELLING_SQUARES 0.82     /* 0.7 to 0.88: freeing what is right leaves 0.9 of the squares or more */
#define RC_OTHER_GRADE_SQUARES 0.79 /* 0.7 to 0.8: freeing the tones leaves 0.82 under another shader */
#define RC_MOST_GAIN_SD 0.35        /* 0.25 to 0.5 of the gain, or of 1: past it a light is undetermined */
#define RC_MOST_YAW_SD_DEG 10.0     /* 7 to 15: likewise the yaw */
#define RC_CONFOUNDED_CORRELATION 0.85 /* 0.8 to 0.95 */
#define RC_NEGLIGIBLE_GAP 0.05         /* 0.02 to 0.1 of a held-out error: nobody could see less */
#define RC_EVIDENT_SDS 3.0             /* 2.5 to 4: in right sessions a disturbance has come to 2 at most */
#define RC_LIKELY_SDS 1.6              /* 1.5 to 2: there, the odds on one are even */
#define RC_LEAST_DISTURBANCE_SDS 1.5   /* 1 to 3 of its prior: a smaller disturbance is allowed for already */
#define RC_LEAST_GAMMA 0.08      /* 0.05 to 0.15: a smaller error in the gamma moves a gain by under 10 % */
#define RC_MOST_LEVEL_SPREAD 1.3 /* 1.2 to 1.4: captures of two Vs have differed by 14 % */
#define RC_MOST_TINT 0.45        /* 0.35 to 0.6 in log R/G or B/G: two renderers have differed by 0.29 */
#define RC_ROUGH_GAIN 0.25       /* 0.15 to 0.3: a wider interval is a rough answer */
#define RC_ROUGH_YAW_DEG 4.0     /* 3 to 5: likewise */
#define RC_ROUGH_RMS 0.1         /* 0.08 to 0.15: two renderers leave 0.06, */
#define RC_POOR_RMS 0.25         /* 0.2 to 0.3: and a stranger's head 0.2 */
