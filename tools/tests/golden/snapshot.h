/* Converts abifuzz's output to a snapshot: line-oriented text without the values that depend on
 * the machine, the time or the wording of a message. The caller owns every argument. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Appends a `path = value` line for each member of `document`, with object keys sorted. */
void append_json_snapshot(GString *snapshot, json_t *document);

/* Appends the signature log and the file names of the findings of the stored run in `directory`. */
void append_stored_run_snapshot(GString *snapshot, const char *directory);
