#include "commands/pick/output.h"

static void print_capture(const rc_sink *sink, const rc_pick_capture *capture)
{
    static const char *const found_words[] = {[RC_FOUND_NOTHING] = "no face was found",
                                              [RC_FOUND_UNSURE] = "the face is a guess, to be confirmed",
                                              [RC_FOUND_SURE] = "the face was found"};
    const rc_found found = capture->game->face.found;
    rc_sink_print(sink, RC_TONE_PLAIN, "  %s: ", capture->source->name);
    if (capture->problem)
        rc_sink_print(sink, RC_TONE_BAD, "%s\n", capture->problem);
    else if (capture->stored.json)
        rc_sink_print(sink, RC_TONE_PLAIN, "from %s\n", capture->source->regions);
    else
        rc_sink_print(sink, found == RC_FOUND_SURE ? RC_TONE_PLAIN : RC_TONE_BAD, "%s\n", found_words[found]);
}

static void put_json(FILE *stream, const char *page_path, const rc_pick *pick)
{
    const rc_pick_capture *end = pick->captures + pick->capture_count;
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "page", page_path);
    rc_json_begin_object(&json, "regions");
    for (const rc_pick_capture *capture = pick->captures; capture < end; capture++)
        rc_json_put_string(&json, capture->source->name, capture->source->regions_home);
    rc_json_end_object(&json);
    rc_json_begin_object(&json, "problems");
    for (const rc_pick_capture *capture = pick->captures; capture < end; capture++)
        if (capture->problem)
            rc_json_put_string(&json, capture->source->name, capture->problem);
    rc_json_end_object(&json);
    rc_json_end_object(&json);
}

void rc_pick_announce(const rc_sink *sink, const char *page_path, const rc_pick *pick)
{
    if (sink->format == RC_FORMAT_JSON) {
        put_json(sink->stream, page_path, pick);
        return;
    }
    rc_sink_print(sink, RC_TONE_PLAIN, "Wrote %s\n", page_path);
    for (size_t i = 0; i < pick->capture_count; i++)
        print_capture(sink, &pick->captures[i]);
    rc_sink_print(sink, RC_TONE_PLAIN, "Open it in a browser, correct what is off, and save.\n");
}
