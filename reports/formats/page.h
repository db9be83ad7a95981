/* The page layout of the text, Markdown and HTML formats. A page is a sequence of blocks, which each format renders
 * through its `struct markup`. Every argument is plain text, which the format escapes. There is no global state. */
#pragma once

#include "reports/formats/formats.h"

struct table_cell {
  char *text;
  const char *css_class;
  const char *link; /* a relative URL, or nullptr */
};

/* `cells` is in row-major order, and starts with the heading row. */
typedef struct page_table {
  size_t column_count;
  GArray *cells; /* struct table_cell */
} page_table;

struct chart_point {
  double x, y;
};

struct markup {
  void (*write_heading)(FILE *out, int level, const char *text);
  void (*write_paragraph)(FILE *out, const char *text);
  void (*write_code)(FILE *out, const char *text);
  void (*write_table)(FILE *out, const struct page_table *table);
  /* The remaining callbacks are nullptr except in HTML. write_filters emits controls that filter the later findings. */
  void (*write_filters)(FILE *out);
  void (*write_collapsible_finding)(FILE *out, const struct reported_finding *finding, const char *status,
                                    bool is_open);
  /* `points` is a non-empty array of struct chart_point, sorted by x. The two labels mark the ends of the x axis. */
  void (*write_chart)(FILE *out, const char *title, const GArray *points, const char *first_label,
                      const char *last_label);
};

struct page {
  FILE *out;
  const struct markup *markup;
};

/* Each writes the body of a page, without a title. The caller of write_diff_page writes the summary line. */
void write_run_page(const struct page *page, const struct run_report *report);
void write_diff_page(const struct page *page, const struct diff_report *diff);
void write_history_page(const struct page *page, const struct history_report *history);

[[gnu::format(printf, 3, 4)]] void write_heading(const struct page *page, int level, const char *format, ...);
/* `status`, such as "new", is matched by the HTML Status filter. `is_open` expands the finding initially. */
void write_finding(const struct page *page, const struct reported_finding *finding, const char *status, bool is_open);

/* HTML only. write_placement_diagram has a row for each used register or stack slot, and a column for each of `views`
 * (struct reported_view). write_mismatch_diagram highlights where the expected and received bytes differ. */
void write_placement_diagram(FILE *out, const GPtrArray *views);
void write_mismatch_diagram(FILE *out, const struct reported_mismatch *mismatch);

#define CREATE_TABLE(...) create_page_table((const char *const[]){__VA_ARGS__, nullptr})
struct page_table *create_page_table(const char *const *headings);
void free_page_table(struct page_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(page_table, free_page_table)
/* Appends a printf-formatted cell to `table`. Returns the cell, which is valid until the next cell is added. */
[[gnu::format(printf, 3, 4)]] struct table_cell *add_cell(struct page_table *table, const char *css_class,
                                                          const char *format, ...);
void add_count_cell(struct page_table *table, size_t count);
#define ADD_TEXT_CELLS(table, ...) add_text_cells(table, (const char *const[]){__VA_ARGS__, nullptr})
void add_text_cells(struct page_table *table, const char *const *texts);

/* Like fprintf, but escapes each argument for XML and HTML, in content and in quoted attributes. */
[[gnu::format(printf, 2, 3)]] void write_xml(FILE *out, const char *format, ...);
void write_markdown_text(FILE *out, const char *text);
/* Both indent each line of `text` by four spaces. write_indented_code also appends a blank line. */
void write_indented_text(FILE *out, const char *text);
void write_indented_code(FILE *out, const char *text);
