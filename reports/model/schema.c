/* Creates, copies, frees, finds and sums the records that a struct schema describes. */
#include "reports/model/schema.h"

char *copy_printable_text(const char *text) {
  char *copy = g_strdup(text);
  unsigned char highest_byte = text && g_utf8_validate(text, -1, nullptr) ? 0xff : 0x7f;
  for (unsigned char *byte = (unsigned char *)copy; byte && *byte; byte++)
    if (*byte > highest_byte || (g_ascii_iscntrl(*byte) && *byte != '\n' && *byte != '\t'))
      *byte = '?';
  return copy;
}

static GPtrArray *copy_list(const struct field *field, const GPtrArray *list) {
  GPtrArray *copy = field->schema ? g_ptr_array_new() : create_string_list();
  for (size_t i = 0; list && i < list->len; i++) {
    if (field->schema)
      append_record(field->schema, copy, list->pdata[i]);
    else
      g_ptr_array_add(copy,
                      field->flags & EXACT_PATHS ? g_strdup(list->pdata[i]) : copy_printable_text(list->pdata[i]));
  }
  return copy;
}

/* Replaces each borrowed pointer in `record` by a copy that the record owns. */
static void copy_members(const struct schema *schema, void *record) {
  FOR_EACH_FIELD (field, schema) {
    size_t offset = field->offset;
    if (field->type == FIELD_STRING)
      GET_MEMBER(char *, record, offset) = copy_printable_text(GET_MEMBER(char *, record, offset));
    else if (field->type == FIELD_LIST)
      GET_MEMBER(GPtrArray *, record, offset) = copy_list(field, GET_MEMBER(GPtrArray *, record, offset));
    else if (field->type == FIELD_POINTER)
      GET_MEMBER(void *, record, offset) = copy_record(field->schema, GET_MEMBER(void *, record, offset));
    else if (field->type == FIELD_EMBEDDED)
      copy_members(field->schema, &GET_MEMBER(char, record, offset));
  }
}

void *create_record(const struct schema *schema) {
  void *record = g_malloc0(schema->record_size);
  copy_members(schema, record);
  return record;
}

void *copy_record(const struct schema *schema, const void *record) {
  void *copy = g_memdup2(record, schema->record_size);
  if (copy)
    copy_members(schema, copy);
  return copy;
}

void *append_record(const struct schema *schema, GPtrArray *list, const void *record) {
  void *copy = copy_record(schema, record);
  g_ptr_array_add(list, copy);
  return copy;
}

static void free_members(const struct schema *schema, void *record) {
  FOR_EACH_FIELD (field, schema) {
    size_t offset = field->offset;
    if (field->type == FIELD_STRING) {
      g_free(GET_MEMBER(char *, record, offset));
    } else if (field->type == FIELD_LIST) {
      GPtrArray *list = GET_MEMBER(GPtrArray *, record, offset);
      for (size_t i = 0; field->schema && i < list->len; i++)
        free_record(field->schema, list->pdata[i]);
      g_ptr_array_unref(list);
    } else if (field->type == FIELD_POINTER) {
      free_record(field->schema, GET_MEMBER(void *, record, offset));
    } else if (field->type == FIELD_EMBEDDED) {
      free_members(field->schema, &GET_MEMBER(char, record, offset));
    }
  }
}

void free_record(const struct schema *schema, void *record) {
  if (record)
    free_members(schema, record);
  g_free(record);
}

char *format_record_identity(const struct schema *schema, const void *record) {
  GString *identity = g_string_new("");
  FOR_EACH_FIELD (field, schema)
    if (field->flags & IDENTIFIER)
      g_string_append_c(g_string_append(identity, GET_MEMBER(char *, record, field->offset)), '\n');
  return g_string_free(identity, false);
}

void *find_record(const struct schema *schema, const GPtrArray *list, const void *pattern) {
  FOR_EACH_POINTER (void, record, list) {
    bool is_match = true;
    FOR_EACH_FIELD (field, schema)
      if (field->flags & IDENTIFIER)
        is_match &= g_str_equal(GET_MEMBER(char *, record, field->offset), GET_MEMBER(char *, pattern, field->offset));
    if (is_match)
      return record;
  }
  return nullptr;
}

void accumulate_record(const struct schema *schema, void *sum, const void *other) {
  FOR_EACH_FIELD (field, schema) {
    size_t offset = field->offset;
    if (field->presence_offset)
      GET_MEMBER(bool, sum, field->presence_offset) |= GET_MEMBER(bool, other, field->presence_offset);
    if (field->type == FIELD_COUNT)
      GET_MEMBER(size_t, sum, offset) += GET_MEMBER(size_t, other, offset);
    else if (field->type == FIELD_STRING && !GET_MEMBER(char *, sum, offset))
      GET_MEMBER(char *, sum, offset) = g_strdup(GET_MEMBER(char *, other, offset));
    else if (field->type == FIELD_LIST && field->schema)
      accumulate_records(field->schema, GET_MEMBER(GPtrArray *, sum, offset), GET_MEMBER(GPtrArray *, other, offset));
    else if (field->type == FIELD_EMBEDDED)
      accumulate_record(field->schema, &GET_MEMBER(char, sum, offset), &GET_MEMBER(char, other, offset));
  }
}

void accumulate_records(const struct schema *schema, GPtrArray *sums, const GPtrArray *others) {
  FOR_EACH_POINTER (void, other, others) {
    void *sum = find_record(schema, sums, other);
    if (sum)
      accumulate_record(schema, sum, other);
    else
      append_record(schema, sums, other);
  }
}

void append_missing_records(const struct schema *schema, GPtrArray *list, const GPtrArray *others) {
  g_autoptr(GHashTable) identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  FOR_EACH_POINTER (void, record, list)
    g_hash_table_add(identities, format_record_identity(schema, record));
  FOR_EACH_POINTER (void, other, others)
    if (g_hash_table_add(identities, format_record_identity(schema, other)))
      append_record(schema, list, other);
}
