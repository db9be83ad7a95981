#include "engine/syntax/printer.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/base/text.h"
#include "engine/types/type.h"

static uint32_t *find_bucket(const struct type_table *table, const struct vffi_type *type) {
  for (uint64_t i = vf_get_type_hash(type);; i++) {
    uint32_t *bucket = &table->buckets[i & (table->bucket_count - 1)];
    if (!*bucket || vf_is_same_type(table->types[*bucket - 1], type))
      return bucket;
  }
}

static const struct vffi_type *get_innermost_element(const struct vffi_type *type) {
  while (is_plain_array(type))
    type = type->element;
  return type;
}

static void collect_types(struct type_table *table, const struct vffi_type *type) {
  type = get_innermost_element(type);
  if (is_scalar(type) || *find_bucket(table, type))
    return;
  if (type->underlying || type->element)
    collect_types(table, type->underlying ? type->underlying : type->element);
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    collect_types(table, type->members[i].type);
  table->types[table->count++] = type;
  *find_bucket(table, type) = (uint32_t)table->count;
}

bool vf_init_type_table(struct type_table *table, const struct vffi_signature *signature, const char *prefix) {
  size_t node_count = 0;
  for (size_t i = 0; i <= signature->count; i++)
    node_count += get_type_impl(get_value_type(signature, i))->node_count;
  *table = (struct type_table){.bucket_count = round_up_to_power_of_two(2 * node_count), .prefix = prefix};
  table->types = (const struct vffi_type **)calloc(node_count, sizeof(void *));
  table->buckets = calloc(table->bucket_count, sizeof *table->buckets);
  if (!table->types || !table->buckets) {
    vf_free_type_table(table);
    return false;
  }
  for (size_t i = 0; i <= signature->count; i++)
    collect_types(table, get_value_type(signature, i));
  return true;
}

void vf_free_type_table(struct type_table *table) {
  free((void *)table->types);
  free(table->buckets);
  *table = (struct type_table){};
}

size_t vf_get_type_index(const struct type_table *table, const struct vffi_type *type) {
  return *find_bucket(table, type) - 1;
}

static void print_vector_name(FILE *out, const struct type_table *table, const struct vffi_type *type) {
  static const char *const lane_suffixes[SCALAR_KIND_COUNT] = {
      [VFFI_CHAR] = "c",     [VFFI_SCHAR] = "sc",       [VFFI_UCHAR] = "uc",   [VFFI_SHORT] = "s",
      [VFFI_USHORT] = "us",  [VFFI_INT] = "i",          [VFFI_UINT] = "ui",    [VFFI_LONG] = "l",
      [VFFI_ULONG] = "ul",   [VFFI_LLONG] = "ll",       [VFFI_ULLONG] = "ull", [VFFI_INT128] = "q",
      [VFFI_UINT128] = "uq", [VFFI_FLOAT16] = "h",      [VFFI_BF16] = "bf",    [VFFI_FLOAT] = "f",
      [VFFI_DOUBLE] = "d",   [VFFI_LONG_DOUBLE] = "ld", [VFFI_FLOAT128] = "qf"};
  const struct vffi_type *lane = type->element;
  fprintf(out, "%sv%zu", table->prefix, type->count);
  if (lane->kind == VFFI_ENUM)
    fprintf(out, "e%zu", vf_get_type_index(table, lane));
  else if (lane->kind == VFFI_BIT_INT)
    fprintf(out, "%sb%zu", lane->element->kind == VFFI_UINT ? "u" : "", lane->count);
  else
    fputs(lane_suffixes[lane->kind], out);
}

static const char *get_tag_keyword(const struct vffi_type *type) {
  static const char *const keywords[] = {[VFFI_ENUM] = "enum", [VFFI_STRUCT] = "struct", [VFFI_UNION] = "union"};
  return keywords[type->kind];
}

static void print_tag(FILE *out, const struct type_table *table, const struct vffi_type *type) {
  fprintf(out, " %s%.1s%zu", table->prefix, get_tag_keyword(type), vf_get_type_index(table, type));
}

void vf_print_type(FILE *out, const struct type_table *table, const struct vffi_type *type) {
  if (type->underlying) {
    fprintf(out, "%st%zu", table->prefix, vf_get_type_index(table, type));
  } else if (is_scalar(type)) {
    fputs(type->name, out);
  } else if (type->kind == VFFI_BIT_INT) {
    fprintf(out, "%s_BitInt(%zu)", type->element->kind == VFFI_UINT ? "unsigned " : "", type->count);
  } else if (type->kind == VFFI_COMPLEX) {
    fprintf(out, "_Complex %s", type->element->name);
  } else if (type->kind == VFFI_SCALABLE) {
    fprintf(out, "sv%s", vf_get_acle_lane_name(type->element->kind));
    if (type->count > 1)
      fprintf(out, "x%zu", type->count);
    fputs("_t", out);
  } else if (type->kind == VFFI_VECTOR) {
    print_vector_name(out, table, type);
  } else {
    fputs(get_tag_keyword(type), out);
    print_tag(out, table, type);
  }
}

/* The text between the name of `type` and a declarator: empty after `void *`, and otherwise a space. */
static const char *get_declarator_separator(const struct vffi_type *type) {
  return type == vffi_scalar(VFFI_POINTER) ? "" : " ";
}

static void print_array_lengths(FILE *out, const struct vffi_type *type) {
  for (; is_plain_array(type); type = type->element) {
    if (type->is_flexible)
      fputs("[]", out);
    else
      fprintf(out, "[%zu]", type->count);
  }
}

static void print_packing(FILE *out, struct vffi_packing packing) {
  if (!has_packing(packing))
    return;
  fprintf(out, " __attribute__((%s", packing.is_packed ? "packed" : "");
  if (packing.align)
    fprintf(out, "%saligned(%zu)", packing.is_packed ? ", " : "", packing.align);
  fputs("))", out);
}

static void print_members(FILE *out, const struct type_table *table, const struct vffi_type *type) {
  for (size_t i = 0; i < type->count; i++) {
    const struct vffi_member *member = &type->members[i];
    const struct vffi_type *element = get_innermost_element(member->type);
    vf_print_type(out, table, element);
    if (!member->is_padding)
      fprintf(out, "%sm%zu", get_declarator_separator(element), i);
    print_array_lengths(out, member->type);
    if (member->is_bit_field)
      fprintf(out, " : %u", member->bit_width);
    print_packing(out, member->packing);
    fputs("; ", out);
  }
}

static void print_enumerators(FILE *out, const struct type_table *table, size_t index) {
  const struct vffi_type *type = table->types[index];
  if (type->least == INT64_MIN) /* -INT64_MIN is not representable as a signed literal */
    fprintf(out, "%se%zu_least = %" PRId64 " - 1, ", table->prefix, index, type->least + 1);
  else if (type->least < 0)
    fprintf(out, "%se%zu_least = %" PRId64 ", ", table->prefix, index, type->least);
  fprintf(out, "%se%zu_greatest = %#" PRIx64 " ", table->prefix, index, type->greatest);
}

static void print_vector_size(FILE *out, const struct type_table *table, const struct vffi_type *type) {
  if (!is_power_of_two(type->count)) {
    fprintf(out, " __attribute__((ext_vector_type(%zu)))", type->count);
  } else if (has_target_dependent_size(type->element)) {
    fprintf(out, " __attribute__((vector_size(%zu * sizeof(", type->count);
    vf_print_type(out, table, type->element);
    fputs("))))", out);
  } else {
    fprintf(out, " __attribute__((vector_size(%zu)))", type->count * get_lane_size(type->element));
  }
}

static void print_typedef(FILE *out, const struct type_table *table, const struct vffi_type *type) {
  const struct vffi_type *base = get_innermost_element(type->underlying ? type->underlying : type->element);
  fputs("typedef ", out);
  vf_print_type(out, table, base);
  fputs(get_declarator_separator(base), out);
  vf_print_type(out, table, type);
  if (type->underlying) {
    print_array_lengths(out, type->underlying);
    print_packing(out, (struct vffi_packing){.align = type->typedef_align});
  } else {
    print_vector_size(out, table, type);
  }
  fputs(";\n", out);
}

void vf_print_definitions(FILE *out, const struct type_table *table) {
  for (size_t i = 0; i < table->count; i++) {
    const struct vffi_type *type = table->types[i];
    if (type->underlying || type->kind == VFFI_VECTOR) {
      print_typedef(out, table, type);
    } else if (is_record(type) || type->kind == VFFI_ENUM) {
      fputs(get_tag_keyword(type), out);
      print_packing(out, type->packing);
      print_tag(out, table, type);
      fputs(" { ", out);
      if (type->kind == VFFI_ENUM)
        print_enumerators(out, table, i);
      else
        print_members(out, table, type);
      fputs("};\n", out);
    }
  }
}

void vf_print_prototype(FILE *out, const struct type_table *table, const struct vffi_signature *signature) {
  if (signature->features & DECLARED_CONVENTIONS)
    fprintf(out, "__attribute__((%s)) ", vf_get_feature_name(signature->features & DECLARED_CONVENTIONS));
  vf_print_type(out, table, signature->result);
  fprintf(out, "%s%sf(%s", get_declarator_separator(signature->result), table->prefix, signature->count ? "" : "void");
  for (size_t i = 0; i < signature->count; i++) {
    fputs(i ? ", " : "", out);
    vf_print_type(out, table, signature->params[i]);
    if (signature->variadic && i + 1 == signature->named_count)
      fputs(", ...", out);
  }
  fputs(");\n", out);
}

char *vffi_print(const struct vffi_signature *signature) {
  struct type_table table;
  if (!signature || !vf_init_type_table(&table, signature, ""))
    return nullptr;
  struct text_stream text;
  FILE *out = vf_open_text_stream(&text);
  if (out) {
    vf_print_definitions(out, &table);
    vf_print_prototype(out, &table, signature);
  }
  vf_free_type_table(&table);
  return vf_close_text_stream(&text);
}
