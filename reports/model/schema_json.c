/* Converts records to and from JSON. */
#include <jansson.h>
#include <string.h>

#include "reports/model/report_schema.h"

static constexpr char FILE_URL_PREFIX[] = "file://";

static json_t *encode_field(const struct field *field, const void *record);

static json_t *encode_string(const char *text, bool is_exact_path) {
  g_autofree char *printable = copy_printable_text(text);
  if (!is_exact_path || strcmp(printable, text) == 0)
    return printable ? json_string(printable) : json_null();
  g_autofree char *escaped = g_uri_escape_string(text, "/", false);
  return json_sprintf("%s%s", FILE_URL_PREFIX, escaped);
}

static bool is_field_present(const struct field *field, const void *record) {
  if (field->presence_offset)
    return GET_MEMBER(bool, record, field->presence_offset);
  if (!(field->flags & OMIT_IF_EMPTY))
    return true;
  return field->type == FIELD_LIST ? GET_MEMBER(GPtrArray *, record, field->offset)->len > 0
                                   : GET_MEMBER(void *, record, field->offset) != nullptr;
}

/* Returns the last field of `schema` if its `key` is nullptr: that field is a MAP entry's JSON value. Else nullptr. */
static const struct field *get_inline_field(const struct schema *schema) {
  return schema->fields_end[-1].key ? nullptr : &schema->fields_end[-1];
}

static json_t *encode_record(const struct schema *schema, const void *record) {
  if (!record)
    return json_null();
  if (get_inline_field(schema))
    return encode_field(get_inline_field(schema), record);
  json_t *object = json_object();
  FOR_EACH_FIELD (field, schema)
    if (field->key && is_field_present(field, record))
      json_object_set_new(object, field->key, encode_field(field, record));
  return object;
}

static json_t *encode_list(const struct field *field, const GPtrArray *list) {
  json_t *json = field->flags & MAP ? json_object() : json_array();
  FOR_EACH_POINTER (void, item, list) {
    json_t *value =
        field->schema ? encode_record(field->schema, item) : encode_string(item, field->flags & EXACT_PATHS);
    if (field->schema && field->flags & MAP)
      json_object_set_new(json, GET_MEMBER(char *, item, field->schema->fields->offset), value);
    else
      json_array_append_new(json, value);
  }
  return json;
}

static json_t *encode_field(const struct field *field, const void *record) {
  switch (field->type) {
  case FIELD_COUNT:
    return json_integer((json_int_t)GET_MEMBER(size_t, record, field->offset));
  case FIELD_INTEGER:
    return json_integer(GET_MEMBER(int, record, field->offset));
  case FIELD_REAL:
    return json_real(GET_MEMBER(double, record, field->offset));
  case FIELD_BOOLEAN:
    return json_boolean(GET_MEMBER(bool, record, field->offset));
  case FIELD_STRING:
    return encode_string(GET_MEMBER(char *, record, field->offset), false);
  case FIELD_LIST:
    return encode_list(field, GET_MEMBER(GPtrArray *, record, field->offset));
  case FIELD_POINTER:
    return encode_record(field->schema, GET_MEMBER(void *, record, field->offset));
  case FIELD_EMBEDDED:
    return encode_record(field->schema, &GET_MEMBER(char, record, field->offset));
  }
  unreachable();
}

char *format_record_json(const struct schema *schema, const void *record) {
  json_auto_t *json = encode_record(schema, record);
  g_autofree char *text = require_allocation(json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(6)));
  return g_strconcat(text, "\n", nullptr);
}

static bool set_json_type_error(GError **error, const json_t *json, const char *expected) {
  g_autofree char *actual = require_allocation(json_dumps(json, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
  return set_error(error, "must be %s; its value is %.40s", expected, actual);
}

/* In the decode_ functions, `key_path` is the path of `json` in the document, such as ".targets[0].calls". On failure
 * it is the path of the invalid value, and decode_document prepends it to the `error` message, such as "is missing". */
static bool decode_field(const struct field *field, void *record, json_t *json, GString *key_path, GError **error);

static bool decode_record(const struct schema *schema, void *record, json_t *json, GString *key_path, GError **error) {
  if (get_inline_field(schema))
    return decode_field(get_inline_field(schema), record, json, key_path, error);
  if (!json_is_object(json))
    return set_json_type_error(error, json, "an object");
  FOR_EACH_FIELD (field, schema)
    if (field->presence_offset && json_object_get(json, field->key))
      GET_MEMBER(bool, record, field->presence_offset) = true;
  size_t path_length = key_path->len;
  FOR_EACH_FIELD (field, schema) {
    if (!field->key)
      continue;
    json_t *value = json_object_get(json, field->key);
    g_string_append(g_string_append_c(key_path, '.'), field->key);
    if (!value && is_field_present(field, record))
      return set_error(error, "is missing");
    if (value && !decode_field(field, record, value, key_path, error))
      return false;
    g_string_truncate(key_path, path_length);
  }
  return true;
}

static char *decode_string(const json_t *json, bool is_exact_path) {
  const char *text = json_string_value(json);
  char *path = is_exact_path && g_str_has_prefix(text, FILE_URL_PREFIX)
                   ? g_uri_unescape_string(text + strlen(FILE_URL_PREFIX), nullptr)
                   : nullptr;
  return path ? path : copy_printable_text(text);
}

static bool decode_list(const struct field *field, GPtrArray *list, json_t *json, GString *key_path, GError **error) {
  if (!json_is_array(json))
    return set_json_type_error(error, json, "an array");
  size_t path_length = key_path->len;
  for (size_t i = 0; i < json_array_size(json); i++) {
    json_t *item = json_array_get(json, i);
    g_string_append_printf(key_path, "[%zu]", i);
    if (!field->schema && !json_is_string(item))
      return set_json_type_error(error, item, "a string");
    g_ptr_array_add(list,
                    field->schema ? create_record(field->schema) : decode_string(item, field->flags & EXACT_PATHS));
    if (field->schema && !decode_record(field->schema, list->pdata[i], item, key_path, error))
      return false;
    g_string_truncate(key_path, path_length);
  }
  return true;
}

static bool decode_map(const struct schema *schema, GPtrArray *list, json_t *json, GString *key_path, GError **error) {
  if (!json_is_object(json))
    return set_json_type_error(error, json, "an object");
  size_t path_length = key_path->len;
  const char *key = nullptr;
  json_t *value = nullptr;
  json_object_foreach (json, key, value) {
    void *entry = create_record(schema);
    g_ptr_array_add(list, entry);
    const char *name = GET_MEMBER(char *, entry, schema->fields->offset) = copy_printable_text(key);
    g_string_append_printf(key_path, ".%s", name);
    if (!decode_record(schema, entry, value, key_path, error))
      return false;
    g_string_truncate(key_path, path_length);
  }
  return true;
}

static bool decode_field(const struct field *field, void *record, json_t *json, GString *key_path, GError **error) {
  void *member = &GET_MEMBER(char, record, field->offset);
  json_int_t integer = json_integer_value(json);
  if (json_is_null(json) && field->flags & (NULLABLE | OMIT_IF_EMPTY))
    return true;
  switch (field->type) {
  case FIELD_COUNT:
    *(size_t *)member = (size_t)integer;
    return (json_is_integer(json) && integer >= 0) || set_json_type_error(error, json, "a non-negative integer");
  case FIELD_INTEGER:
    *(int *)member = (int)integer;
    return (json_is_integer(json) && integer == (int)integer) || set_json_type_error(error, json, "a 32-bit integer");
  case FIELD_REAL:
    *(double *)member = json_number_value(json);
    return json_is_number(json) || set_json_type_error(error, json, "a number");
  case FIELD_BOOLEAN:
    *(bool *)member = json_is_true(json);
    return json_is_boolean(json) || set_json_type_error(error, json, "true or false");
  case FIELD_STRING:
    *(char **)member = decode_string(json, false);
    return json_is_string(json) || set_json_type_error(error, json, "a string");
  case FIELD_LIST:
    return field->flags & MAP ? decode_map(field->schema, *(GPtrArray **)member, json, key_path, error)
                              : decode_list(field, *(GPtrArray **)member, json, key_path, error);
  case FIELD_POINTER:
    *(void **)member = create_record(field->schema);
    return decode_record(field->schema, *(void **)member, json, key_path, error);
  case FIELD_EMBEDDED:
    return decode_record(field->schema, member, json, key_path, error);
  }
  unreachable();
}

static bool decode_document(const struct schema *schema, void *record, const char *path, GError **error) {
  json_error_t syntax_error;
  json_auto_t *json = json_load_file(path, 0, &syntax_error);
  if (!json && json_error_code(&syntax_error) == json_error_cannot_open_file)
    return set_system_error(error, "cannot open the report %s", path);
  if (!json)
    return set_error(error, "%s:%d:%d: the report is not valid JSON: %s", path, syntax_error.line, syntax_error.column,
                     syntax_error.text);
  /* Check FORMAT_VERSION_KEY first, because a newer format may have different keys. */
  const json_t *version_json = json_object_get(json, FORMAT_VERSION_KEY);
  json_int_t version = json_is_integer(version_json) ? json_integer_value(version_json) : 1;
  if (version > (json_int_t)REPORT_FORMAT_VERSION)
    return set_error(error, "%s: format %lld needs a newer abifuzz; expected 'format' to be at most %zu", path, version,
                     REPORT_FORMAT_VERSION);
  if (!json_is_object(json))
    return set_error(error, "%s is not the report of a run: the top-level JSON value must be an object", path);
  if (version < 1)
    return set_error(error, "%s is not the report of a run: 'format' is %lld; expected at least 1", path, version);
  g_autoptr(GString) key_path = g_string_new("");
  if (decode_record(schema, record, json, key_path, error))
    return true;
  g_prefix_error(error, "%s: invalid report: key '%s' ", path, key_path->str + 1);
  return false;
}

void *read_record(const struct schema *schema, const char *path, GError **error) {
  void *record = create_record(schema);
  if (decode_document(schema, record, path, error))
    return record;
  free_record(schema, record);
  return nullptr;
}
