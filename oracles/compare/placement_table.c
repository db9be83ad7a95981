#include "oracles/compare/placement_table.h"

#include "oracles/compare/placement.h"
#include "oracles/support/text.h"

constexpr size_t MAX_PRINTED_GAPS = 12;

static bool was_party_probed(const struct test_case *test_case, size_t party) {
  FOR_EACH (const struct placement_span, span, test_case->result.spans)
    if (span->party == party)
      return true;
  return false;
}

/* Appends the placement of `party` to `row->cells`. Sets `row->has_difference` if its reads and writes differ. */
static void add_placement_cell(struct placement_row *row, const struct test_case *test_case, size_t party) {
  struct party_access reads = {party, ACCESS_READ};
  struct party_access writes = {party, ACCESS_WRITE};
  struct text_stream stream;
  FILE *out = open_text_stream(&stream);
  bool is_inconsistent = has_placement_difference(test_case, writes, reads, row->value_index, nullptr, nullptr);
  if (is_inconsistent && !has_same_placement(test_case, writes, test_case, reads, row->value_index)) {
    fputs("writes ", out);
    print_placement(out, test_case, writes, row->value_index);
    fputs("; reads ", out);
  }
  struct party_access shown = has_placement(test_case, reads, row->value_index) ? reads : writes;
  if (has_placement(test_case, shown, row->value_index))
    print_placement(out, test_case, shown, row->value_index);
  g_ptr_array_add(row->cells, close_text_stream(&stream));
  row->has_difference |= is_inconsistent;
}

/* Formats a value's size, alignment and padding. `mask` has its non-padding bits set; nullptr produces "". */
static char *format_layout(const struct recorded_value *mask) {
  if (!mask)
    return g_strdup("");
  GString *text = g_string_new("");
  size_t size = mask->record.size;
  g_string_printf(text, "size %zu, alignment %u", size, mask->record.align);
  for (size_t i = 0, gap_count = 0; i < size && gap_count < MAX_PRINTED_GAPS; i++) {
    size_t first = i;
    uint8_t bits = mask->bytes[first];
    if (bits == 0xff)
      continue;
    while (i + 1 < size && mask->bytes[i + 1] == bits)
      i++;
    g_string_append_printf(text, "%s%zu..%zu", gap_count++ ? ", " : "; padding in bytes ", first, i);
    if (bits)
      g_string_append_printf(text, " (bits %#x)", (uint8_t)~bits);
  }
  return g_string_free(text, false);
}

static struct placement_row create_placement_row(const struct test_case *test_case,
                                                 const struct vffi_signature *signature, size_t value_index) {
  struct placement_row row = {value_index, format_value_label(signature, value_index), .cells = create_string_list(),
                              .layouts = create_string_list()};
  const char *first_cell = nullptr;
  for (size_t party = 0; party < test_case->platform->party_count; party++) {
    if (!was_party_probed(test_case, party))
      continue;
    add_placement_cell(&row, test_case, party);
    g_ptr_array_add(row.layouts, format_layout(find_recorded_value(test_case, party, MASK_SET, value_index)));
    const char *cell = get_string(row.cells, row.cells->len - 1);
    if (*cell && !first_cell)
      first_cell = cell;
    row.has_difference |= *cell && !g_str_equal(first_cell, cell);
  }
  return row;
}

struct placement_table *create_placement_table(const struct test_case *test_case,
                                               const struct vffi_signature *named_signature, const char *origin) {
  struct placement_table *table = g_new(struct placement_table, 1);
  *table = (struct placement_table){.platform = test_case->platform,
                                    .origin = g_strdup(origin),
                                    .signature = g_strdup(test_case->text),
                                    .parties = create_string_list(),
                                    .roles = create_string_list(),
                                    .skip_messages = create_string_list(),
                                    .rows = CREATE_ARRAY(struct placement_row)};
  for (size_t i = 0; i < test_case->platform->party_count; i++) {
    const struct party *party = &test_case->platform->parties[i];
    if (was_party_probed(test_case, i)) {
      append_string(table->parties, party->name);
      append_string(table->roles, get_party_role(party->id));
    } else if (test_case->result.skip_reasons[i] > SKIP_NOT_REQUESTED && !party->role.is_interpreted) {
      append_formatted_string(table->skip_messages, "%s: %s", party->name, test_case->result.skip_messages[i]);
    }
  }
  for (size_t i = named_signature->result->kind == VFFI_VOID; i <= named_signature->count; i++)
    APPEND(table->rows, create_placement_row(test_case, named_signature, i));
  return table;
}

void free_placement_table(struct placement_table *table) {
  FOR_EACH (struct placement_row, row, table->rows) {
    g_free(row->label);
    g_ptr_array_unref(row->cells);
    g_ptr_array_unref(row->layouts);
  }
  g_array_unref(table->rows);
  g_ptr_array_unref(table->parties);
  g_ptr_array_unref(table->roles);
  g_ptr_array_unref(table->skip_messages);
  g_free(table->origin);
  g_free(table->signature);
  g_free(table);
}
