# Copy to .github/workflows/world.yml, and set the repository variable FORGE_GIT to where forge is cloned from.
name: world
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked --git "$FORGE_GIT" townforge
        env:
          FORGE_GIT: ${{ vars.FORGE_GIT }}
      # If out/ is not committed, run `forge check` instead.
      - run: forge ship --check --deny-warnings --message-format github
