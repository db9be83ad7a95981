#include "ffi/cache.h"

#include "ffi/translation.h"

/* The size limit of the keys and plans in vf_permanent_entries. Half of it, and half of PERMANENT_CAPACITY, is reserved
 * for signatures that reach FREQUENT_USE_THRESHOLD. */
constexpr size_t MAX_PERMANENT_BYTES = 8 << 20;
constexpr unsigned FREQUENT_USE_THRESHOLD = 64;
constexpr unsigned RECENT_CAPACITY = 64;
constexpr unsigned USE_COUNTER_COUNT = 1 << 12;
constexpr unsigned BUCKET_COUNT = 2 * PERMANENT_CAPACITY; /* a load factor of at most 0.5 keeps linear probing short */

struct recent_entry {
  struct key key;
  struct vffi_plan *plan;
};

/* A Boyer-Moore majority vote among colliding hashes, so a rare signature does not evict a frequent one's `count`. */
struct use_counter {
  uint32_t hash, count;
};

struct callable vf_permanent_entries[PERMANENT_CAPACITY];
static struct key permanent_keys[PERMANENT_CAPACITY];
static _Atomic uint16_t buckets[BUCKET_COUNT];

/* The variables below are protected by vf_lock_runtime, which is never held across another call into libvffi. */
static size_t permanent_count, permanent_bytes;
static struct recent_entry recent_entries[RECENT_CAPACITY];
static struct use_counter use_counters[USE_COUNTER_COUNT];

/* Returns the index of `key` in vf_permanent_entries, or 0 if absent. Sets `*bucket` to the last bucket probed. */
static inline unsigned search_buckets(const struct key *key, size_t *bucket) {
  for (*bucket = key->hash % BUCKET_COUNT;; *bucket = (*bucket + 1) % BUCKET_COUNT) {
    unsigned index = atomic_load_explicit(&buckets[*bucket], memory_order_acquire);
    if (!index || is_same_key(&permanent_keys[index], key))
      return index;
  }
}

unsigned vf_find_permanent_entry(const struct key *key) {
  size_t bucket = 0;
  return search_buckets(key, &bucket);
}

/* Returns a deep copy of `key`, whose `nodes` is nullptr if allocation fails. */
static struct key copy_key(const struct key *key) {
  struct key copy = {key->hash, key->length, malloc(key->length * sizeof *key->nodes)};
  if (copy.nodes)
    memcpy(copy.nodes, key->nodes, key->length * sizeof *key->nodes);
  return copy;
}

/* Reserves `bytes` and an index in vf_permanent_entries, even if the caller's insertion later fails. Returns the index,
 * or 0 at the entry or byte limit. Both limits are halved unless `is_frequent` is set. */
static unsigned reserve_entry(size_t bytes, bool is_frequent) {
  size_t budget_divisor = is_frequent ? 1 : 2;
  vf_lock_runtime();
  bool fits = permanent_count + 1 < PERMANENT_CAPACITY / budget_divisor &&
              permanent_bytes + bytes <= MAX_PERMANENT_BYTES / budget_divisor;
  unsigned index = fits ? (unsigned)++permanent_count : 0;
  permanent_bytes += fits ? bytes : 0;
  vf_unlock_runtime();
  return index;
}

static bool insert_permanent_plan(const struct key *key, struct vffi_plan *plan, bool is_frequent) {
  unsigned index = reserve_entry((key->length * sizeof *key->nodes) + vf_get_plan_size(&plan->placement), is_frequent);
  if (!index)
    return false;
  permanent_keys[index] = copy_key(key);
  if (!permanent_keys[index].nodes)
    return false;
  vf_permanent_entries[index] = create_callable(retain_plan(plan), key->nodes[1].code);
  size_t bucket = 0;
  vf_lock_runtime();
  if (!search_buckets(key, &bucket)) /* another thread may have inserted the same key */
    atomic_store_explicit(&buckets[bucket], (uint16_t)index, memory_order_release);
  vf_unlock_runtime();
  return true;
}

/* Counts one use of the signature with `hash`. Returns true when its count reaches FREQUENT_USE_THRESHOLD. */
static bool record_signature_use(uint64_t hash) {
  struct use_counter *counter = &use_counters[hash % USE_COUNTER_COUNT];
  if (!counter->count)
    counter->hash = (uint32_t)(hash >> 32);
  counter->count += counter->hash == hash >> 32 ? 1 : -1;
  counter->count %= FREQUENT_USE_THRESHOLD;
  return !counter->count && counter->hash == hash >> 32;
}

static struct vffi_plan *find_recent_plan(const struct key *key, bool *is_frequent) {
  struct recent_entry *entry = &recent_entries[key->hash % RECENT_CAPACITY];
  vf_lock_runtime();
  struct vffi_plan *plan = is_same_key(&entry->key, key) ? retain_plan(entry->plan) : nullptr;
  *is_frequent = record_signature_use(key->hash);
  vf_unlock_runtime();
  return plan;
}

static void insert_recent_plan(const struct key *key, struct vffi_plan *plan) {
  struct key copy = copy_key(key);
  if (!copy.nodes)
    return;
  struct recent_entry *entry = &recent_entries[key->hash % RECENT_CAPACITY];
  vf_lock_runtime();
  struct recent_entry evicted = *entry;
  *entry = (struct recent_entry){copy, retain_plan(plan)};
  vf_unlock_runtime();
  free(evicted.key.nodes);
  vffi_plan_free(evicted.plan);
}

struct vffi_plan *vf_find_or_create_plan(const struct key *key) {
  bool is_frequent = false;
  struct vffi_plan *recent_plan = find_recent_plan(key, &is_frequent);
  struct vffi_plan *plan = recent_plan ? recent_plan : vf_translate_key(key);
  if (plan && (is_frequent || !recent_plan) && !insert_permanent_plan(key, plan, is_frequent) && !recent_plan)
    insert_recent_plan(key, plan);
  return plan;
}
