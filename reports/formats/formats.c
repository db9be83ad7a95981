#include "reports/formats/formats.h"

static const struct report_format *const formats[] = {&text_format, &json_format, &junit_format, &markdown_format,
                                                      &html_format};

const struct report_format *find_report_format(const char *name, GError **error) {
  g_autoptr(GString) names = g_string_new("");
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    if (g_str_equal(formats[i]->name, name))
      return formats[i];
    if (i)
      g_string_append(names, i + 1 == G_N_ELEMENTS(formats) ? " or " : ", ");
    g_string_append(names, formats[i]->name);
  }
  set_error(error, "--format is '%s'; expected %s", name, names->str);
  return nullptr;
}
