#include "oracles/executor/cache.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>
#include <xxhash.h>

#include "oracles/support/files.h"

/* A bucket is a subdirectory limited to max_bytes / BUCKET_COUNT. MAX_BUCKET_ENTRIES bounds the scan on each store. */
static constexpr uint64_t BUCKET_COUNT = 32;
static constexpr uint64_t MAX_BUCKET_ENTRIES = 256;

char *get_cache_entry_path(const struct object_cache *cache, const struct compiler *compiler, const GPtrArray *command,
                           const char *source) {
  if (!cache->directory || !compiler->identity)
    return nullptr;
  g_autofree char *arguments = join_strings(command, "\n");
  g_autofree char *key = g_strjoin("\n", compiler->identity, arguments, source, nullptr);
  XXH128_hash_t hash = XXH3_128bits(key, strlen(key));
  return g_strdup_printf("%s/%02" PRIx64 "/%016" PRIx64 "%016" PRIx64 ".object", cache->directory,
                         hash.low64 % BUCKET_COUNT, hash.high64, hash.low64);
}

/* The checksum stored after an object's `bytes`. The base name of `entry_path` seeds it, to detect renamed entries. */
static uint64_t compute_checksum(const char *entry_path, const char *bytes, size_t size) {
  return XXH3_64bits_withSeed(bytes, size, XXH3_64bits(basename(entry_path), strlen(basename(entry_path))));
}

bool fetch_cached_object(const char *entry_path, const char *object_path) {
  size_t size = 0;
  g_autofree char *bytes = read_file(entry_path, SIZE_MAX, &size, nullptr);
  if (!bytes || size <= sizeof(uint64_t))
    return false;
  size -= sizeof(uint64_t);
  utime(entry_path, nullptr); /* evict_entries sorts by mtime */
  uint64_t checksum = compute_checksum(entry_path, bytes, size);
  return memcmp(bytes + size, &checksum, sizeof checksum) == 0 && write_file(object_path, bytes, (gssize)size, nullptr);
}

struct cache_entry {
  const char *path;
  struct stat status;
};

static int compare_entries_by_descending_mtime(const void *left, const void *right) {
  struct timespec a = ((const struct cache_entry *)left)->status.st_mtim;
  struct timespec b = ((const struct cache_entry *)right)->status.st_mtim;
  return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                              : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

/* Deletes the least recently used files in `bucket_path` beyond `capacity` bytes or MAX_BUCKET_ENTRIES. The pattern
 * "*.object*" also matches the temporary files left by a process that was killed in write_file. */
static void evict_entries(const char *bucket_path, size_t capacity) {
  g_autoptr(GPtrArray) paths = list_matching_paths(bucket_path, "*.object*");
  g_autoptr(GArray) entries = CREATE_ARRAY(struct cache_entry);
  FOR_EACH_POINTER (const char, path, paths) {
    struct cache_entry entry = {.path = path};
    if (lstat(path, &entry.status) == 0)
      APPEND(entries, entry);
  }
  g_array_sort(entries, compare_entries_by_descending_mtime);
  size_t total_size = 0;
  size_t entry_count = 0;
  FOR_EACH (const struct cache_entry, entry, entries) {
    total_size += entry->status.st_size;
    if (++entry_count > MAX_BUCKET_ENTRIES || total_size > capacity)
      unlink(entry->path);
  }
}

void store_cached_object(const struct object_cache *cache, const char *entry_path, const char *object_path) {
  size_t capacity = cache->max_bytes / BUCKET_COUNT;
  size_t size = 0;
  g_autofree char *bytes = read_file(object_path, capacity, &size, nullptr);
  g_autofree char *bucket_path = g_path_get_dirname(entry_path);
  if (!bytes || !create_directories(bucket_path, nullptr))
    return;
  uint64_t checksum = compute_checksum(entry_path, bytes, size);
  g_autoptr(GString) entry = g_string_new_len(bytes, (gssize)size);
  g_string_append_len(entry, (const char *)&checksum, sizeof checksum);
  (void)write_file(entry_path, entry->str, (gssize)entry->len, nullptr);
  evict_entries(bucket_path, capacity);
}
