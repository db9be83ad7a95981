#include "oracles/compare/placement.h"

constexpr size_t MAX_PRINTED_SPANS = 8;

struct span_range {
  const struct placement_span *begin, *end;
};

/* Returns the placement_span records of `access` and `value_index`. The runner stores them together in byte order. */
static struct span_range find_spans(const struct test_case *test_case, struct party_access access, size_t value_index) {
  struct span_range range = {};
  FOR_EACH (const struct placement_span, span, test_case->result.spans)
    if (span->party == access.party && span->access == access.access && span->value_index == value_index)
      range = (struct span_range){range.begin ? range.begin : span, span + 1};
  return range;
}

bool has_placement(const struct test_case *test_case, struct party_access access, size_t value_index) {
  return find_spans(test_case, access, value_index).begin != nullptr;
}

static bool is_location_mismatch(struct location a, struct location b) {
  if (a.kind == LOCATION_UNKNOWN || b.kind == LOCATION_UNKNOWN)
    return false;
  return a.kind == LOCATION_LOST || !is_same_location(a, b);
}

bool has_placement_difference(const struct test_case *test_case, struct party_access a, struct party_access b,
                              size_t value_index, difference_visitor *visit, void *context) {
  struct span_range first = find_spans(test_case, a, value_index);
  struct span_range second = find_spans(test_case, b, value_index);
  bool has_difference = false;
  while (first.begin != first.end && second.begin != second.end) {
    bool has_overlap = first.begin->begin < second.begin->end && second.begin->begin < first.begin->end;
    if (has_overlap && is_location_mismatch(first.begin->location, second.begin->location)) {
      has_difference = true;
      if (visit)
        visit(context, first.begin->location, second.begin->location);
    }
    if (first.begin->end <= second.begin->end)
      first.begin++;
    else
      second.begin++;
  }
  return has_difference;
}

bool has_same_placement(const struct test_case *a, struct party_access access_a, const struct test_case *b,
                        struct party_access access_b, size_t value_index) {
  struct span_range first = find_spans(a, access_a, value_index);
  struct span_range second = find_spans(b, access_b, value_index);
  while (first.begin != first.end && second.begin != second.end &&
         is_same_location(first.begin->location, second.begin->location)) {
    first.begin++;
    second.begin++;
  }
  return first.begin == first.end && second.begin == second.end;
}

static void print_span(FILE *out, const struct target *target, const struct placement_span *span, bool is_whole_value) {
  struct location location = span->location;
  int offset = get_span_stack_offset(span);
  if (location.by_reference && is_whole_value)
    fputs("by reference", out);
  else if (span->end - span->begin == 1)
    fprintf(out, "byte %u", span->begin);
  else
    fprintf(out, "bytes %u..%u", span->begin, span->end - 1);
  if (location.by_reference && !is_whole_value)
    fputs(" by reference", out);
  if (location.kind == LOCATION_UNKNOWN || location.kind == LOCATION_LOST) {
    fprintf(out, " %s", get_location_name(location));
  } else if (location.kind == LOCATION_STACK) {
    fprintf(out, " at sp+%d", offset);
  } else {
    fputs(" in ", out);
    target->print_register(out, location, offset + (span->end - span->begin - 1));
    if (offset)
      fprintf(out, "+%d", offset);
  }
}

void print_placement(FILE *out, const struct test_case *test_case, struct party_access access, size_t value_index) {
  struct span_range range = find_spans(test_case, access, value_index);
  if (!range.begin)
    fputs("nothing", out);
  for (size_t i = 0; range.begin && range.begin + i < range.end; i++) {
    fputs(i ? ", " : "", out);
    if (i == MAX_PRINTED_SPANS) {
      fputs("and more", out);
      return;
    }
    print_span(out, test_case->platform->target, &range.begin[i], range.begin + 1 == range.end);
  }
}

char *format_value_label(const struct vffi_signature *signature, size_t value_index) {
  const char *type = vf_get_type_label(get_value_type(signature, value_index));
  return value_index ? g_strdup_printf("argument %zu (%s)", value_index, type)
                     : g_strdup_printf("the result (%s)", type);
}

const char *get_location_name(struct location location) {
  static const char *const names[] = {[LOCATION_UNKNOWN] = "unknown", [LOCATION_LOST] = "lost",
                                      [LOCATION_GPR] = "gpr",         [LOCATION_VECTOR] = "vector",
                                      [LOCATION_X87] = "x87",         [LOCATION_PREDICATE] = "predicate",
                                      [LOCATION_STACK] = "stack"};
  return location.by_reference ? "reference" : names[location.kind];
}
