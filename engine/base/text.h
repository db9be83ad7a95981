/* A stdio stream that writes to a heap buffer. A text_stream must not be moved while it is open. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

struct text_stream {
  FILE *stream;
  char *bytes;
  size_t size;
};

static inline FILE *vf_open_text_stream(struct text_stream *text) {
  text->bytes = nullptr;
  text->stream = open_memstream(&text->bytes, &text->size);
  return text->stream;
}

/* Closes `text` and returns its contents, which the caller frees, or nullptr if opening or any write failed. */
static inline char *vf_close_text_stream(struct text_stream *text) {
  if (!text->stream)
    return nullptr;
  bool has_error = ferror(text->stream);
  if (fclose(text->stream) == 0 && !has_error)
    return text->bytes;
  free(text->bytes);
  return nullptr;
}
