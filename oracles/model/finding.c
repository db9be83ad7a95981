#include "oracles/model/finding.h"

struct finding *create_finding(const struct platform *platform, const char *signature) {
  struct finding *finding = g_new(struct finding, 1);
  *finding =
      (struct finding){.platform = platform,
                       .signature = g_strdup(signature ? signature : ""),
                       .signature_count = 1,
                       .culprit = NO_VALUE,
                       .parties = create_string_list(),
                       .witnesses = create_string_list(),
                       .versions = create_string_list(),
                       .roles = create_string_list(),
                       .explanation = create_string_list(),
                       .views = {{.spans = CREATE_ARRAY(struct byte_span)}, {.spans = CREATE_ARRAY(struct byte_span)}}};
  return finding;
}

void free_finding(struct finding *finding) {
  char *strings[] = {finding->signature,         finding->origin,           finding->sign,
                     finding->directory,         finding->gdb_command,      finding->mismatch.field,
                     finding->mismatch.expected, finding->mismatch.received};
  GPtrArray *lists[] = {finding->parties, finding->witnesses, finding->versions, finding->roles, finding->explanation};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    g_free(strings[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    g_ptr_array_unref(lists[i]);
  g_array_unref(finding->views[0].spans);
  g_array_unref(finding->views[1].spans);
  g_free(finding);
}
