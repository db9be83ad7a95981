name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      # Debian 12 has no GCC 16, so tools/setup takes it from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache/restore@v4
        with:
          path: nights
          key: nights-${{ github.run_id }}
          restore-keys: nights-
      - run: tools/nightly --dir nights --time 1h --seed "$GITHUB_RUN_ID" --shard "$SHARD"
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      # An archive keeps the scripts executable.
      - if: ${{ !cancelled() }}
        run: tar -C nights -czf "shard-$INDEX.tar.gz" "shards/$INDEX" "corpus/shard-$INDEX"
        env:
          INDEX: ${{ matrix.shard }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.tar.gz

  join:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      # Debian 12 has no GCC 16, so tools/setup takes it from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache/restore@v4
        with:
          path: nights
          key: nights-${{ github.run_id }}
          restore-keys: nights-
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: |
          mkdir -p nights
          rm -rf nights/shards
          for archive in shard-*.tar.gz; do
            index=${archive#shard-}
            rm -rf "nights/corpus/shard-${index%.tar.gz}"
            tar -C nights -xzf "$archive"
          done
          tools/nightly --dir nights --join
      - if: ${{ !cancelled() }}
        run: test ! -f nights/latest/diff.md || head -c 1000000 nights/latest/diff.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: nights
          key: nights-${{ github.run_id }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: |
            nights/history.html
            nights/runs/*/*.html
            nights/latest/findings
